// Leaving an overlap: after a spawn in the floor, a collider that was moved, or a skin that rounding has worn away.
#pragma once

#include <cstdint>

#include "movement/capsule/surroundings.hpp"

namespace sidle::detail {

/// The skin is restored once this much of it is lost, beyond what rounding the position can take.
constexpr float tolerated_wear = 0.8f * touch;

/// A quick test, after a look.
inline bool may_overlap(const Surroundings& around) {
  return around.has_box() || (!around.planes().empty() && around.planes().front().gap < -tolerated_wear);
}

enum class Escape : std::uint8_t {
  needless,   // it is clear, or only its skin is squeezed
  moved,      // it has to look again, and may need to go on
  impossible  // it is crushed
};

/// Pushes the capsule out by the shortest way that takes it no deeper into anything. Unless it has moved, the planes
/// of the last look stay. With `may_move` false it only judges.
Escape escape_overlap(Surroundings& around, bool may_move);

}  // namespace sidle::detail
