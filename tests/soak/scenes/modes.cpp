#include "soak/scenes/modes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sidle::soak {
namespace {

template <int D>
ColliderDef<D>& add_volume(Site<D>& site, std::uint32_t layer, float left, float right, float bottom, float top) {
  ColliderDef<D>& def = site.add_block(left, right, bottom, top);
  def.layer |= layer;
  def.trigger = true;
  return def;
}

/// Each lies near a character's start, and some lean, move or flow.
template <int D>
void add_ladders_and_water(Site<D>& site, Dice& dice) {
  for (const Actor<D>& actor : site.script.characters) {
    if (site.script.colliders.size() > 24) return;
    const bool is_water = dice.one_in(3);
    const float width = is_water ? 20 : dice.magnitude(0.1f, 8);
    ColliderDef<D>& def = add_volume(site, is_water ? water_layer : ladder_layer, 0, width, 0, dice.between(2, 16));
    def.position = actor.state.position + dice.within<D>(3 * site.unit);
    if (dice.one_in(4)) def.rotation = dice.rotation<D>(0.4f) * def.rotation;
    if (dice.one_in(3) && site.uses(Feature::conveyors)) def.surface_velocity = dice.within<D>(10 * site.unit);
    if (dice.one_in(2) && site.uses(Feature::moving))
      site.keep_moving(site.script.colliders.size() - 1, dice.within<D>(20 * site.unit), {}, 30);
  }
}

template <int D>
void choose_handling(const Site<D>& site, Dice& dice, MotorSettings& handling) {
  for (std::optional<float>* speed : {&handling.run_speed, &handling.climb_speed, &handling.swim_speed,
                                      &handling.float_speed, &handling.wall_slide_speed, &handling.wall_jump_speed}) {
    if (dice.one_in(2)) *speed = dice.number(0, 40) * site.unit;
  }
  if (dice.one_in(4)) handling.swim_acceleration = dice.number(0, 400) * site.unit;
  handling.grabs_ledges = !dice.one_in(3);
}

/// Each choice lasts for some ticks.
template <int D>
void steer_freely(Site<D>& site, Dice& dice, std::size_t character) {
  using Kind = typename CharacterAction<D>::Kind;
  float tilt = 0;
  bool is_eager = false;
  for (Actions<D>& actions : site.script.ticks) {
    if (&actions == site.script.ticks.data() || dice.one_in(15)) {
      tilt = dice.one_of({0, 1, -1, dice.between(-1, 1)});
      is_eager = dice.one_in(2);
    }
    for (CharacterAction<D>& action : actions.on_characters) {
      if (action.character != character) continue;
      action.controls.stick += site.up() * tilt;
      action.controls.run = is_eager;
      const Vec<D> move = action.input.move.value_or(Vec<D>{});
      if (action.kind == Kind::set_input && is_eager) action.input.fly = move + site.up() * (tilt * length(move));
      if (action.kind == Kind::teleport && is_eager) action.velocity = dice.within<D>(40 * site.unit);
    }
  }
}

}  // namespace

template <int D>
void add_modes(Site<D>& site) {
  Dice dice(site.script.salt ^ 0x1adde5);
  if (!dice.one_in(4)) return;
  site.switch_on(Feature::modes);
  site.uses(Feature::modes);
  add_ladders_and_water(site, dice);
  for (std::size_t character = 0; character < site.script.characters.size(); ++character) {
    choose_handling(site, dice, site.script.characters[character].handling);
    steer_freely(site, dice, character);
  }
}

template <int D>
Script<D> random_ascent(std::uint64_t seed) {
  Site<D> site(seed, {Feature::far_out, Feature::fast_ticks});
  Dice& dice = site.dice;
  if (dice.one_in(4)) site.script.dt = 1 / dice.number(10, 300);
  site.switch_on(Feature::modes);
  site.uses(Feature::modes);
  const float height = site.height;
  const std::size_t way = dice.below(3);
  const float top = way == 2 ? dice.between(0.4f, 0.7f) * height + 3 : dice.between(1, 2) * height + 2;
  site.add_block(-30, 60, -2, 0);
  dice.one_in(2) ? site.add_block(0, 60, 0, top) : site.add_ground({{-1, 0}, {0, 0}, {0, top}, {60, top}});
  if (way == 0) add_volume(site, ladder_layer, -dice.between(0.2f, 3), 0, 0, top + dice.number(0, 2));
  if (way == 1) add_volume(site, water_layer, -30, 0, 0, top - dice.between(0, 0.4f) * height);
  const float speed = dice.between(20, 30);
  site.add_character(-1.1f, 0).handling = {
      .speed = speed * site.unit, .jump_height = 3 * site.unit, .grabs_ledges = way == 2};
  const float rest = 0.8f + std::sqrt(6 * site.unit / site.settings.gravity);
  site.script.ticks.resize(static_cast<std::size_t>((3 * top / speed + rest) / site.script.dt) + 6);
  const Controls<D> controls = {.stick = normalized(site.vec(1, 1))};
  for (std::size_t tick = 2; tick < site.script.ticks.size(); ++tick) {
    site.script.ticks[tick].on_characters.push_back({.kind = CharacterAction<D>::Kind::drive, .controls = controls});
    site.script.ticks[tick].on_characters.back().controls.jump = way == 2;
  }
  const float standing = (top + 1 + site.skin + height / 2) * site.unit;  // over the first collider's centre
  site.script.goal = Goal<D>{"tick-rate", "a cliff is scaled by a ladder, from a pool or over its ledge", site.up(),
                             standing - site.unit / 8, standing + site.unit / 8};
  return std::move(site.script);
}

template void add_modes(Site<2>&);
template void add_modes(Site<3>&);
template Script<2> random_ascent(std::uint64_t);
template Script<3> random_ascent(std::uint64_t);

}  // namespace sidle::soak
