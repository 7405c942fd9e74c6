// Turns the time between frames into fixed ticks.
#pragma once

#include <algorithm>

#include "sample.hpp"

namespace sidle::playground {

class Clock {
 public:
  /// A longer frame counts as this long, in seconds, so that a stall is not followed by a burst of ticks.
  static constexpr float longest_frame = 0.25f;
  static constexpr float slow_motion_speed = 0.2f;

  bool is_paused = false;
  bool is_slow = false;

  /// How many ticks are due after a frame of this many seconds.
  int advance(float seconds) {
    if (is_paused) return 0;
    share_ += std::min(seconds, longest_frame) * (is_slow ? slow_motion_speed : 1) / samples::tick_seconds;
    const int ticks = static_cast<int>(share_);
    share_ -= static_cast<float>(ticks);
    return ticks;
  }

  /// Where to draw between the last tick but one, at 0, and the last, at 1.
  float blend() const { return is_paused ? 1 : share_; }

 private:
  float share_ = 0;  ///< Of the next tick.
};

}  // namespace sidle::playground
