// A scene as plain data, which can be played, shrunk and printed.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <sidle/motor.hpp>
#include <sidle/scene.hpp>

#include "soak/scenes/features.hpp"

namespace sidle::soak {

/// The tag of a closed, convex shell round its own position. Whoever is in it has no way out.
inline constexpr std::uint64_t hull_tag = 1;

/// The ids of tiles. Those without a `TileKind` fill their cells.
enum TileId : std::uint32_t { no_tile, rock, spikes, slope, slab, shelf, belt, water, solid_shelf, drawn_rock };

/// What a game does to a character before a tick.
template <int D>
struct CharacterAction {
  enum class Kind {
    set_input,
    drive,
    set_controls,
    turn_up,
    teleport,
    try_resize,
    force_resize,
    set_enabled,
    remove_and_add
  };

  Kind kind = Kind::set_input;
  std::size_t character = 0;
  Input<D> input = {};        ///< To `set_input`. A motor's gets only its `displacement` added.
  Controls<D> controls = {};  ///< To `drive`, or to `set_controls`, which first gives a motor to whoever has none.
  Vec<D> vector = {};         ///< The new `up`, or the place to teleport to or to be added at.
  Shape<D> shape = {};        ///< To resize to.
  bool enabled = true;
  Vec<D> velocity = {};  ///< To teleport with.
};

/// What a game does to a collider before a tick.
template <int D>
struct ColliderAction {
  enum class Kind { move_by, move_to, teleport, replace, remove_and_add, set_tile };

  Kind kind = Kind::move_by;
  std::size_t collider = 0;
  Pose<D> pose = {};  ///< For `move_by`, the offset and the rotation on top of the present ones.
  ColliderDef<D> def = {};
  Cell cell = {};
  Tile tile = {};
};

/// All that a game does before one tick, in this order.
template <int D>
struct Actions {
  std::optional<Vec<D>> shift = {};
  std::vector<ColliderAction<D>> on_colliders = {};
  std::vector<CharacterAction<D>> on_characters = {};
  bool rolls_back = false;  ///< It saves, ticks twice and restores.
};

template <int D>
struct Actor {
  CharacterSettings<D> settings = {};
  CharacterState<D> state = {};  ///< Its ids are those that the colliders get in a new scene.
  MotorSettings handling = {};
};

/// What the one character of a course must do. A course leaves a margin, so no rounding decides it.
template <int D>
struct Goal {
  std::string_view law;
  std::string_view words;
  Vec<D> direction = {};  ///< Of length 1.
  float least = 0;        ///< Where it must end along that direction, from the position of the first collider.
  float most = 0;
  bool stays_on_ground = false;
  float least_speed = 0;  ///< If above 0: along that direction, in the second half of the course.
};

template <int D>
struct Script {
  float dt = 1.f / 60;
  std::vector<ColliderDef<D>> colliders = {};
  std::vector<Actor<D>> characters = {};
  std::vector<Actions<D>> ticks = {};
  std::optional<Goal<D>> goal = {};
  std::uint64_t salt = 0;  ///< Seeds what the laws draw: twins, queries and probes.
  Features features = {};

  bool has(Feature feature) const { return features[static_cast<std::size_t>(feature)]; }
  bool is_a_crowd() const { return has(Feature::crowds); }
};

/// The id that a new scene gives to the collider that is added at this index.
constexpr ColliderId collider_at(std::size_t index) { return {static_cast<std::uint32_t>(index), 1}; }

/// The grid of a collider, or null.
template <int D>
const TileGrid* grid_of([[maybe_unused]] const ColliderDef<D>& def) {
  if constexpr (D == 2) return def.shape.template get_if<TileGrid>();
  return nullptr;
}

/// Replaces each collider id of a state, but for null ones, by `new_id(id)`.
template <int D, class NewId>
void renumber(CharacterState<D>& state, const NewId& new_id) {
  if (state.ground_collider) state.ground_collider = new_id(state.ground_collider);
  for (ColliderId& crusher : state.ride.crushers) crusher = crusher ? new_id(crusher) : crusher;
  std::stable_partition(state.ride.crushers.begin(), state.ride.crushers.end(),
                        [](ColliderId id) { return static_cast<bool>(id); });
}

/// Replaces each direction and velocity of a state by `turned(vector)`.
template <int D, class Turned>
void turn_vectors(CharacterState<D>& state, const Turned& turned) {
  for (Vec<D>* vector : {&state.velocity, &state.up, &state.ground_normal, &state.ground_velocity, &state.slide_normal,
                         &state.ride.remainder, &state.ride.conveyor_velocity}) {
    *vector = turned(*vector);
  }
}

}  // namespace sidle::soak
