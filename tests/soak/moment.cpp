#include "soak/moment.hpp"

#include <algorithm>

#include "soak/code.hpp"

namespace sidle::soak {
namespace {

template <int D>
bool is_conveyor(const ColliderDef<D>& def) {
  const TileGrid* grid = grid_of(def);
  const TileKind* kind = grid != nullptr ? grid->kind(belt) : nullptr;
  return def.surface_velocity != Vec<D>{} || (kind != nullptr && kind->surface_velocity != Vec2{});
}

}  // namespace

template <int D>
void Moment<D>::remove_props(const std::function<bool(std::size_t)>& is_gone) {
  std::vector<Prop<D>> kept;
  std::vector<ColliderId> new_ids(props.size());
  for (std::size_t i = 0; i < props.size(); ++i) {
    if (is_gone(i)) continue;
    new_ids[i] = collider_at(kept.size());
    kept.push_back(props[i]);
  }
  renumber(state, [&](ColliderId id) { return id.index < new_ids.size() ? new_ids[id.index] : ColliderId{}; });
  props = std::move(kept);
}

template <int D>
bool Moment<D>::is_still() const {
  return state.ground_velocity == Vec<D>{} && state.ride == Ride<D>{} &&
         std::none_of(props.begin(), props.end(),
                      [](const Prop<D>& prop) { return prop.is_platform() || is_conveyor(prop); });
}

template <int D>
Moment<D> Moment<D>::with_all_solid() const {
  Moment moment = *this;
  for (Prop<D>& prop : moment.props) {
    if constexpr (D == 2) {
      if (const TileGrid* grid = grid_of(prop); grid != nullptr && is_passable(prop)) {
        prop.shape = with_tiles(
            *grid, [&](Cell cell) { return grid->tile(cell).id == shelf ? Tile{solid_shelf} : grid->tile(cell); });
      }
    }
    prop.one_way.reset();
  }
  return moment;
}

template <int D>
Script<D> Moment<D>::script() const {
  Script<D> one_tick = {.dt = dt, .characters = {{settings, state}}, .salt = salt};
  one_tick.ticks.emplace_back().shift = shift;
  one_tick.colliders.assign(props.begin(), props.end());
  for (std::size_t i = 0; i < props.size(); ++i) {
    if (!props[i].target) continue;
    one_tick.ticks[0].on_colliders.push_back({ColliderAction<D>::Kind::move_to, i, *props[i].target});
  }
  one_tick.ticks[0].on_characters.push_back({.input = input});
  return one_tick;
}

template <int D>
Scene<D> Moment<D>::scene() const {
  const Script<D> one_tick = script();
  Play<D> play(one_tick);
  play.prepare();
  return std::move(play.scene);
}

template <int D>
std::string Moment<D>::played(std::string_view name) const {
  return code_to_play(script(), name);
}

template <int D>
CharacterState<D> state_in_moment(const Play<D>& play, std::size_t character) {
  CharacterState<D> state = play.scene.state(play.characters[character]);
  renumber(state, [&](ColliderId id) {
    const auto found = std::find(play.colliders.begin(), play.colliders.end(), id);
    // One that was removed gets the first id that is not in use, which is as stale.
    return collider_at(static_cast<std::size_t>(found - play.colliders.begin()));
  });
  return state;
}

template <int D>
Moment<D> moment_of(const Play<D>& play, std::size_t character, float dt, std::uint64_t salt) {
  Moment<D> moment = {.settings = play.scene.settings(play.characters[character]),
                      .state = state_in_moment(play, character),
                      .input = play.inputs[character],
                      .dt = dt,
                      .salt = salt};
  for (std::size_t i = 0; i < play.colliders.size(); ++i) {
    moment.props.push_back({*play.scene.world().get(play.colliders[i]), play.targets[i]});
  }
  return moment;
}

TileGrid with_tiles(const TileGrid& grid, const std::function<Tile(Cell)>& new_tile,
                    const std::optional<TileKind>& new_kind) {
  TileGridDef def = {grid.width(), grid.height(), grid.tile_size(), {}, {}, grid.solid_outside()};
  for (std::uint32_t id = slope; id <= water; ++id) {
    if (const TileKind* kind = grid.kind(id)) def.kinds.push_back(*kind);
  }
  if (new_kind) def.kinds.push_back(*new_kind);
  TileGrid copy = *TileGrid::create(def);
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) copy.set_tile({x, y}, new_tile({x, y}));
  }
  return copy;
}

template struct Moment<2>;
template struct Moment<3>;
template CharacterState2 state_in_moment(const Play<2>&, std::size_t);
template CharacterState3 state_in_moment(const Play<3>&, std::size_t);
template Moment<2> moment_of(const Play<2>&, std::size_t, float, std::uint64_t);
template Moment<3> moment_of(const Play<3>&, std::size_t, float, std::uint64_t);

}  // namespace sidle::soak
