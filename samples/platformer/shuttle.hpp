// The timetable of a lift or a crusher: it waits, goes out, waits, and comes back.
#pragma once

#include <algorithm>
#include <cmath>

#include <sidle/sidle.hpp>

namespace sidle::samples::platformer {

class Shuttle {
 public:
  /// From the properties `travel_x` and `travel_y`, in pixels, and `out`, `back` and `wait`, in seconds.
  explicit Shuttle(const MapObject& object)
      : home_(object.centre),
        travel_{find_number(object.properties, "travel_x").value_or(0),
                find_number(object.properties, "travel_y").value_or(0)},
        out_(find_number(object.properties, "out").value_or(1)),
        back_(find_number(object.properties, "back").value_or(1)),
        wait_(find_number(object.properties, "wait").value_or(0)) {}

  Vec2 position_at(float seconds) const {
    const float clock = std::fmod(seconds, out_ + back_ + 2 * wait_);
    return home_ + travel_ * (eased((clock - wait_) / out_) - eased((clock - out_ - 2 * wait_) / back_));
  }

 private:
  static float eased(float share) {
    share = std::clamp(share, 0.f, 1.f);
    return share * share * (3 - 2 * share);
  }

  Vec2 home_;
  Vec2 travel_;
  float out_;
  float back_;
  float wait_;
};

}  // namespace sidle::samples::platformer
