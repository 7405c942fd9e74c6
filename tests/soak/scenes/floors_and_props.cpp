#include <algorithm>

#include "soak/scenes/structures.hpp"

namespace sidle::soak {
namespace {

template <int D>
Vec<D> near_a_character(Site<D>& site, float radii) {
  const Vec<D> place = site.script.characters[site.dice.below(site.script.characters.size())].state.position;
  return place + site.dice.template within<D>(radii * site.unit);
}

/// Of the collider that was added last.
template <int D>
void maybe_set_adrift(Site<D>& site) {
  Dice& dice = site.dice;
  if (dice.one_in(3)) return;
  const bool may_rotate = grid_of(site.script.colliders.back()) == nullptr;
  const Vec<D> velocity = site.uses(Feature::moving) ? dice.within<D>(30 * site.unit) : Vec<D>{};
  const bool rotates = may_rotate && dice.one_in(2) && site.uses(Feature::rotating);
  const Rotation<D> turn = rotates ? dice.rotation<D>(std::min(1.f, 4 * site.script.dt)) : Rotation<D>{};
  if (rotates || velocity != Vec<D>{})
    site.keep_moving(site.script.colliders.size() - 1, velocity, turn, 5 + dice.below(40));
}

/// A grid that has floors of two heights, and holes.
void make_paving(Site<2>& site, ColliderDef2& def) {
  Dice& dice = site.dice;
  constexpr int side = 8;
  const Vec2 belt_velocity = site.uses(Feature::conveyors) ? dice.within<2>(20 * site.unit) : Vec2{};
  std::vector<std::uint32_t> cells(std::size_t{side} * side);
  for (std::uint32_t& cell : cells) cell = std::array{no_tile, belt, water, water}[dice.below(4)];
  const float size = dice.between(1, 4) * site.unit;
  def = {.shape = *TileGrid::create(
             {side,
              side,
              {size, size},
              cells,
              {{.id = belt, .surface_velocity = belt_velocity, .floor = 3}, {.id = water, .floor = 1}}}),
         .position = def.position - Vec2{size, size} * (side / 2.f)};
}

template <int D>
void add_floor_from_above(Site<D>& site) {
  Dice& dice = site.dice;
  ColliderDef<D> def = any_primitive(site);
  def.position = near_a_character(site, 3);
  def.scale *= dice.between(1, 4);
  def.floor = 1 + static_cast<int>(dice.below(4));
  def.trigger = dice.one_in(4) && site.uses(Feature::triggers);
  if (dice.one_in(2) && site.uses(Feature::conveyors)) def.surface_velocity = dice.within<D>(20 * site.unit);
  if constexpr (D == 2) {
    if (dice.one_in(3)) make_paving(site, def);
  }
  site.script.colliders.push_back(def);
  maybe_set_adrift(site);
}

template <int D>
void add_prop(Site<D>& site) {
  ColliderDef<D> def = site.dice.one_in(3) ? any_clutter(site) : any_primitive(site);
  def.position = near_a_character(site, 6);
  def.light = true;
  site.script.colliders.push_back(def);
  maybe_set_adrift(site);
}

}  // namespace

template <int D>
void add_floors_and_props(Site<D>& site) {
  site.dice = Dice(~site.script.salt);
  if (site.dice.one_in(site.has(Feature::top_down) ? 2 : 8)) site.switch_on(Feature::floors);
  if (site.dice.one_in(5)) site.switch_on(Feature::props);
  for (std::size_t i = 1 + site.dice.below(4); i > 0 && site.uses(Feature::floors); --i) add_floor_from_above(site);
  for (std::size_t i = 1 + site.dice.below(4); i > 0 && site.uses(Feature::props); --i) add_prop(site);
}

template void add_floors_and_props(Site<2>&);
template void add_floors_and_props(Site<3>&);

}  // namespace sidle::soak
