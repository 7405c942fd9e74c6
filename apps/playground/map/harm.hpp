// Whether a player has run into a hazard or a pit.
#pragma once

#include <sidle/scene.hpp>

namespace sidle::playground {

/// From the side, what its body is in counts, and from above the floor under its centre, so that a bridge is safe.
/// In both, so does a solid hazard that the middle of one of its sides touches.
bool is_harmed(const Scene2& scene, CharacterId hero);

}  // namespace sidle::playground
