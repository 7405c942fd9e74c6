// The scripted route in a level that nobody has seen yet: a jump, and then there and back along each axis.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "play/number_text.hpp"
#include "sample.hpp"

namespace sidle::playground {

class Route {
 public:
  /// The hands for the next tick, after one that went as `scene` tells.
  template <int D>
  std::optional<samples::Hands> next(const Scene<D>& scene, CharacterId hero) {
    distance_ += length(scene.last_step(hero).motion);
    if (!scene.world().fits(scene.settings(hero).shape, scene.state(hero).position)) ++overlaps_;
    const std::size_t leg = ticks_++ / ticks_per_leg;
    if (leg >= legs.size()) return {};
    return samples::Hands{.stick = legs[leg], .jump = leg == 0};
  }

  samples::Verdict verdict(float hero_width, const std::string& unit) const {
    const std::string overlaps = overlaps_ == 0 ? "never" : "for " + std::to_string(overlaps_) + " ticks";
    return {.passed = overlaps_ == 0 && distance_ > 2 * hero_width,
            .story = "moved " + fixed(distance_, 1) + " " + unit + ", " + overlaps + " in a wall"};
  }

 private:
  static constexpr std::array<Vec2, 4> legs = {{{0, -1}, {0, 1}, {1, 0}, {-1, 0}}};
  static constexpr std::size_t ticks_per_leg = 45;

  std::size_t ticks_ = 0;
  int overlaps_ = 0;
  float distance_ = 0;
};

}  // namespace sidle::playground
