// Leaving an overlap: after a spawn in the floor, a collider that was moved, or a skin that rounding has worn away.
#pragma once

#include <cstdint>

#include "movement/capsule/contact_planes.hpp"

namespace sidle::detail {

/// The skin is restored once this much of it is lost, beyond what rounding the position can take.
constexpr float tolerated_wear = 0.8f * touch;

/// A quick test, once the planes are found.
inline bool may_overlap(const ContactPlanes& around) {
  return around.has_solid() || (!around.planes().empty() && around.planes().front().gap < -tolerated_wear);
}

enum class Depenetration : std::uint8_t {
  needless,   // it is clear, or only its skin is squeezed
  moved,      // it has to find its planes again, and may need to go on
  impossible  // it is crushed
};

/// Pushes the capsule out by the shortest way that takes it no deeper into anything. Unless it has moved, the planes
/// stay as they were found. With `may_move` false it only judges.
Depenetration depenetrate(ContactPlanes& around, bool may_move);

}  // namespace sidle::detail
