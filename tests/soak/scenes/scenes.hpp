// Scripts from seeds.
#pragma once

#include <cstddef>
#include <cstdint>

#include "soak/scenes/script.hpp"

namespace sidle::soak {

/// A few characters who do anything, in a structure with clutter, while the game meddles.
template <int D>
Script<D> random_scene(std::uint64_t seed);

/// The same with up to 20 who collide with each other, in most scenes with masses.
template <int D>
Script<D> random_crowd(std::uint64_t seed);

/// One character with a goal that leaves a margin: up the stairs, over the gap, round the planet.
template <int D>
Script<D> random_course(std::uint64_t seed);

struct CrowdPlan {
  std::uint64_t seed = 1;
  std::size_t walkers = 24;
  bool has_machines = true;  ///< Moving colliders and conveyors.
  bool has_edits = true;     ///< Things come and go, solid ones also inside walkers.
  bool walkers_collide = true;
  bool has_masses = false;  ///< Most of the walkers do.
};

/// The tag of what is never moved or edited in a crowd's scene.
inline constexpr std::uint64_t fixed_tag = 2;

/// Ten seconds of a crowd that mills about among machines in a hull, which a wall at x = 0 cuts in two. It is in metres
/// with +y up, at 60 Hz. It is for ordinary tests.
template <int D>
Script<D> crowd_scene(const CrowdPlan& plan);

}  // namespace sidle::soak
