// What the character logic, which is the same in 2D and 3D, asks of a solver, and what it gets back.
#pragma once

#include <cstddef>

#include <sidle/character.hpp>

#include "movement/move_context.hpp"

namespace sidle::detail {

/// Stands for `walkable` in a move without gravity: no cosine reaches it, so nothing is a floor.
constexpr float nothing_walkable = 2;

/// A character's settings with the defaults filled in, in world units.
struct WalkLimits {
  float walkable = 0;  // the cosine of the steepest slope, less a little, so that the limit itself is walkable
  float step_height = 0;
  float snap_distance = 0;
  float corner_correction = 0;
};

/// A move under gravity.
template <int D>
struct WalkMove {
  Vec<D> horizontal = {};  // across `up`; on ground, its length is measured along the slope or the tread
  float rise = 0;          // along `up`, for as long as the character is off the ground
  bool on_ground = false;
  bool drops = false;  // through the one-way surface underfoot
  float footing = 0;   // this and the next are as in `CharacterState`
  Vec<D> ground_normal = {};
  Vec<D> last_motion = {};  // by its old velocity, which tells whether walls are likely to hold it back
  float free_fall = 0;      // how far gravity would take it from rest in this move
};

/// A move without gravity.
template <int D>
struct SlideMove {
  Vec<D> motion = {};
  Vec<D> came_along = {};  // the velocity before, which decides between two openings
  float corner_correction = 0;
};

/// How a move ended.
template <int D>
struct MoveResult {
  Vec<D> position = {};
  Ground ground = Ground::air;
  ColliderId ground_collider = {};
  CharacterId ground_character = {};
  Vec<D> ground_normal = {};
  float footing = 0;
  float step_rise = 0;
  bool landed = false;
  bool hit_ceiling = false;
  bool blocked = false;  // something took a part of the horizontal motion
  bool crushed = false;
  bool was_crushed = false;                      // at any time of the move
  bool is_whole = true;                          // if not, the solver has run out of substeps on the way
  std::size_t touching = Contacts<D>::capacity;  // at most this many of the contacts are touched at the end
};

}  // namespace sidle::detail
