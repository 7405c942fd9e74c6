// One tick of one character, cut out of its scene. A law changes a moment into its twin, and plays both.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "soak/scenes/play.hpp"

namespace sidle::soak {

/// Whether it is a floor seen from above, or a grid of those.
template <int D>
bool has_floors(const ColliderDef<D>& def) {
  const TileKind* kind = grid_of(def) != nullptr ? grid_of(def)->kind(belt) : nullptr;
  return def.floor > 0 || (kind != nullptr && kind->floor > 0);
}

template <int D>
struct Prop : ColliderDef<D> {
  std::optional<Pose<D>> target = {};  ///< Where it moves in the tick.

  bool is_platform() const { return target && (!this->trigger || this->floor > 0); }
};

template <int D>
struct Moment {
  std::vector<Prop<D>> props = {};
  CharacterSettings<D> settings = {};
  CharacterState<D> state = {};  ///< It knows the props by `collider_at` their index.
  Input<D> input = {};
  float dt = 0;
  std::optional<Vec<D>> shift = {};  ///< Of the origin, before the tick. The targets count from the new one.
  std::uint64_t salt = 0;            ///< As in `Script`.

  /// Leaves out the props for whose index `is_gone` is true.
  void remove_props(const std::function<bool(std::size_t)>& is_gone);
  /// Whether no solid moves, and nothing carries the character.
  bool is_still() const;

  /// The velocity that its input asks for, if any.
  std::optional<Vec<D>> steering() const { return input.launch ? input.launch : (input.fly ? input.fly : input.move); }
  /// The acceleration that acts on it in this tick.
  float gravity() const { return input.fly ? 0 : settings.gravity * input.gravity_scale; }

  /// The same with nothing one-way.
  Moment with_all_solid() const;

  Script<D> script() const;
  /// Ready for the tick.
  Scene<D> scene() const;
  /// Statements that play it in a scene of that name.
  std::string played(std::string_view name = "scene") const;
};

/// The one character of a moment's scene.
inline constexpr CharacterId hero = {0, 1};

/// The salt of one move. The first move of a script has the script's own, so a moment's script draws the same.
template <int D>
std::uint64_t salt_of(const Script<D>& script, std::size_t tick, std::size_t character) {
  return script.salt + tick * script.characters.size() + character;
}

/// What a play is about to do with one of its characters.
template <int D>
Moment<D> moment_of(const Play<D>& play, std::size_t character, float dt, std::uint64_t salt);

/// The state of one of a play's characters, with the ids that it has in a moment.
template <int D>
CharacterState<D> state_in_moment(const Play<D>& play, std::size_t character);

template <int D>
struct Outcome {
  CharacterState<D> state = {};
  Step<D> step = {};
};

template <int D>
Outcome<D> outcome_of(const Moment<D>& moment) {
  Scene<D> scene = moment.scene();
  scene.tick(moment.dt);
  return {scene.state(hero), scene.last_step(hero)};
}

/// A world of one collider.
template <int D>
World<D> world_of(const ColliderDef<D>& def) {
  World<D> world;
  world.add(def);
  return world;
}

/// Sees no light collider, as a character may be in those. The world must outlive it.
template <int D>
Filter all_but_light(const World<D>& world) {
  return {.predicate = [&world](ColliderId id, std::uint64_t /*tag*/) { return !world.get(id)->light; }};
}

/// A statement that gives that filter the name `solids`.
inline constexpr std::string_view solids_code =
    "const Filter solids = {.predicate = [&](ColliderId id, std::uint64_t) { return !scene.world().get(id)->light; "
    "}};\n";

/// Whether it is a trigger, a floor or one-way, or may have such tiles.
template <int D>
bool is_passable(const ColliderDef<D>& def) {
  const TileGrid* grid = grid_of(def);
  const TileKind* kind = grid != nullptr ? grid->kind(shelf) : nullptr;
  return def.trigger || has_floors(def) || def.one_way || (kind != nullptr && kind->one_way);
}

/// The same grid with `new_tile(cell)` in each cell, and perhaps one more kind.
TileGrid with_tiles(const TileGrid& grid, const std::function<Tile(Cell)>& new_tile,
                    const std::optional<TileKind>& new_kind = {});

}  // namespace sidle::soak
