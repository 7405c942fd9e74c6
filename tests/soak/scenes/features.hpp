// What a scene may have or lack. Each is switched on or off for a whole scene, so that rare pairs meet.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <string_view>

namespace sidle::soak {

// clang-format off
enum class Feature {
  two_d, three_d,
  box_body, ball_body, capsule_body,
  slow_ticks, fast_ticks,
  top_down, tilted, far_out, turning_up,
  motor, root_motion, eased_stick,
  tiles, outlines, meshes, height_fields,
  moving, rotating, one_way, conveyors, triggers,
  edits, resizes, teleports, restores, shifts,
  crowds, masses,
  modes, floors, props,
};

inline constexpr auto feature_names = std::to_array<std::string_view>({
  "2D", "3D",
  "box body", "ball body", "capsule body",
  "slow ticks", "fast ticks",
  "top-down", "tilted", "far out", "turning up",
  "motor", "root motion", "eased stick",
  "tiles", "outlines", "meshes", "height fields",
  "moving", "rotating", "one-way", "conveyors", "triggers",
  "edits", "resizes", "teleports", "restores", "shifts",
  "crowds", "masses",
  "modes", "floors", "props",
});
// clang-format on

inline constexpr std::size_t feature_count = feature_names.size();
static_assert(static_cast<std::size_t>(Feature::props) + 1 == feature_count);

using Features = std::bitset<feature_count>;

/// The only dimension that has the feature, or 0 if both do.
constexpr int dimension_of(Feature feature) {
  using enum Feature;
  if (feature == two_d || feature == box_body || feature == tiles || feature == outlines) return 2;
  if (feature == three_d || feature == capsule_body || feature == meshes || feature == height_fields) return 3;
  return 0;
}

/// Whether one scene can have both. It has one dimension, one kind of body and one tick rate.
constexpr bool can_meet(Feature a, Feature b) {
  const auto are_among = [&](Feature first, Feature last) {
    return a >= first && a <= last && b >= first && b <= last;
  };
  if (dimension_of(a) != 0 && dimension_of(b) != 0 && dimension_of(a) != dimension_of(b)) return false;
  return !are_among(Feature::box_body, Feature::capsule_body) && !are_among(Feature::slow_ticks, Feature::fast_ticks);
}

}  // namespace sidle::soak
