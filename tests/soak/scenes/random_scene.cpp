#include <algorithm>
#include <utility>

#include "soak/scenes/modes.hpp"
#include "soak/scenes/scenes.hpp"
#include "soak/scenes/structures.hpp"

namespace sidle::soak {
namespace {

/// In radii a second: mostly a walk or a run, but also next to nothing, and a dash of 200 m/s for a person.
float any_speed(Dice& dice) {
  if (dice.one_in(12)) return dice.magnitude(30, 600);
  return dice.one_in(4) ? dice.number(0, 30) : dice.between(3, 30);
}

template <int D>
Vec<D> any_heading(Site<D>& site) {
  const Vec3 way = site.dice.template direction<3>();
  if (site.has(Feature::top_down)) return normalized(site.vec(way.x, way.y, way.z));
  return normalized(site.dice.one_in(2) ? site.vec(way.y < -0.3f ? -1 : 1, 0) : site.vec(way.x, 0, way.z));
}

template <int D>
Vec<D> any_velocity(Site<D>& site) {
  const Vec<D> way = site.dice.one_in(2) ? any_heading(site) : site.turn * site.dice.template direction<D>();
  return way * (any_speed(site.dice) * site.unit);
}

template <int D>
void choose_settings(Site<D>& site) {
  Dice& dice = site.dice;
  CharacterSettings<D>& settings = site.settings;
  if (!site.has(Feature::ball_body) && dice.one_in(20)) site.height = dice.magnitude(2, 999);
  settings.shape = site.body(1, site.height);
  if (dice.one_in(2)) settings.max_slope_degrees = dice.number(0, 89);
  if (dice.one_in(3)) settings.step_height = dice.number(0, 3) * site.unit;
  if (dice.one_in(3)) settings.snap_distance = dice.number(0, 3) * site.unit;
  if (dice.one_in(8)) settings.gravity = dice.magnitude(1e-6f, 1e4f) * site.unit;
  if (D == 2 && dice.one_in(4)) settings.corner_correction = dice.number(0, 1) * site.unit;
  if (site.uses(Feature::top_down)) settings.gravity = 0;
  settings.keeps_ground_velocity = !dice.one_in(4);
  settings.reports_contacts = !dice.one_in(4);
}

template <int D>
void choose_surface(Site<D>& site, ColliderDef<D>& def) {
  if (grid_of(def) != nullptr || def.trigger || def.tag == hull_tag) return;
  if (site.dice.one_in(2) && site.uses(Feature::one_way)) def.one_way = inverse(def.rotation) * site.up();
  if (site.dice.one_in(2) && site.uses(Feature::conveyors)) {
    def.surface_velocity = inverse(def.rotation) * any_heading(site);
    def.surface_velocity *= any_speed(site.dice) * site.unit;
  }
}

template <int D>
void choose_motion(Site<D>& site, std::size_t collider) {
  Dice& dice = site.dice;
  const ColliderDef<D>& def = site.script.colliders[collider];
  const std::size_t odds = def.trigger ? 1 : 3;
  const bool moves = dice.one_in(odds) && site.uses(Feature::moving);
  const bool rotates = grid_of(def) == nullptr && dice.one_in(odds) && site.uses(Feature::rotating);
  if (!moves && !rotates) return;
  const Vec<D> velocity = moves ? any_velocity(site) : Vec<D>{};
  const float most_turn = std::min(1.f, dice.magnitude(0.1f, def.trigger ? 60 : 6) * site.script.dt);
  const Rotation<D> turn = rotates ? dice.rotation<D>(most_turn) : Rotation<D>{};
  site.keep_moving(collider, velocity, turn, 10 + dice.below(100));
}

/// Makes colliders one-way, conveyors and platforms. Now and then the whole level moves as one, as a train does.
template <int D>
void bring_to_life(Site<D>& site) {
  const bool is_train = site.dice.one_in(4) && site.uses(Feature::moving);
  const Vec<D> train_velocity = any_velocity(site);
  for (std::size_t i = 0; i < site.script.colliders.size(); ++i) {
    choose_surface(site, site.script.colliders[i]);
    is_train ? site.keep_moving(i, train_velocity) : choose_motion(site, i);
  }
}

/// Mostly in the clear and on the ground, so that no ticks are spent on getting there.
template <int D>
void add_any_character(Site<D>& site, const World<D>& world) {
  Dice& dice = site.dice;
  Actor<D>& actor = site.add_character(0, 0);
  Pose<D> pose = {{}, D == 3 ? site.turn : Rotation<D>{}};
  for (int attempt = 0; attempt < 12; ++attempt) {
    const Vec3 feet = {dice.between(-7, 7), dice.one_in(2) ? 0 : dice.between(0, 8), dice.between(-3, 3)};
    pose.position = site.at(feet.x, feet.y + site.skin + site.height / 2, feet.z);
    if (world.fits(actor.settings.shape, pose)) break;
  }
  const std::optional<Hit<D>> floor = world.sweep(actor.settings.shape, pose, site.vec(0, -12));
  if (floor && !site.has(Feature::top_down) && !dice.one_in(4)) {
    pose.position -= site.up() * std::max(0.f, floor->distance - 2 * site.skin * site.unit);
  }
  actor.state.position = pose.position;
  actor.handling = {.speed = any_speed(dice) * site.unit, .jump_height = dice.number(0, 8) * site.unit};
}

/// Sizes and masses differ. Some start on the last one's head, and some in the very same place.
template <int D>
void add_to_crowd(Site<D>& site, const World<D>& world, bool is_heap) {
  Dice& dice = site.dice;
  const float radius = dice.one_in(2) ? 1 : dice.between(1, 1.6f);
  site.settings.shape = site.body(radius, std::min(site.height, 8.f) * radius);
  site.settings.mask = dice.one_in(12) ? 1 : 3;
  site.settings.mass.reset();
  if (!dice.one_in(6) && site.uses(Feature::masses))
    site.settings.mass = dice.one_in(8) ? dice.magnitude(1e-18f, 1e18f) : dice.between(5, 200);
  add_any_character(site, world);
  std::vector<Actor<D>>& all = site.script.characters;
  if (all.size() == 1) return;
  const Vec<D> last = all[all.size() - 2].state.position;
  if (is_heap) {
    all.back().state.position = last;
  } else if (dice.one_in(4)) {
    all.back().state.position = last + site.vec(dice.between(-0.3f, 0.3f), 1.7f * std::min(site.height, 8.f));
  }
}

template <int D>
Input<D> any_input(Site<D>& site) {
  Dice& dice = site.dice;
  Input<D> input;
  const Vec<D> heading = any_heading(site);
  if (!dice.one_in(6)) input.move = heading * (dice.one_in(6) ? 0 : any_speed(dice) * site.unit);
  if (dice.one_in(3)) input.jump = any_speed(dice) * site.unit;
  if (dice.one_in(12)) input.launch = any_velocity(site);
  if (dice.one_in(16)) input.gravity_scale = dice.one_of({0, -1, dice.number(0, 4), dice.magnitude(1e-6f, 100)});
  input.drop = dice.one_in(12);
  return input;
}

/// Holds an input for some ticks, and then another.
template <int D>
void steer(Site<D>& site, std::size_t character) {
  using Kind = typename CharacterAction<D>::Kind;
  Dice& dice = site.dice;
  const bool has_motor = (character == 0 || dice.one_in(2)) && site.uses(Feature::motor);
  const bool has_root_motion = dice.one_in(2) && site.uses(Feature::root_motion);
  const float easing = dice.one_in(2) && site.uses(Feature::eased_stick) ? dice.between(0.2f, 0.9f) : 1;
  if (site.has(Feature::crowds) && dice.one_in(3)) return;  // a crate
  CharacterAction<D> action = {.kind = has_motor ? Kind::drive : Kind::set_input, .character = character};
  for (Actions<D>& actions : site.script.ticks) {
    const bool is_new = &actions == site.script.ticks.data() || dice.one_in(easing < 1 ? 80 : 20);
    if (is_new) {
      action.input = any_input(site);
      action.controls = {any_heading(site), dice.one_in(3), dice.one_in(8), action.input.drop};
      if (has_root_motion) action.input.displacement = any_velocity(site) * site.script.dt;
    }
    if (is_new || has_motor || has_root_motion || easing < 1) actions.on_characters.push_back(action);
    const Input<D> last = action.input;
    action.input = {.displacement = last.displacement * easing, .gravity_scale = last.gravity_scale};
    if (last.move) action.input.move = *last.move * easing;
    action.controls.stick *= easing;
  }
}

/// A box has its `up` along an axis, so for it gravity flips.
template <int D>
void keep_turning_up(Site<D>& site, std::size_t character) {
  const Rotation<D> turn = site.dice.template rotation<D>(site.dice.magnitude(1e-5f, 0.05f));
  Vec<D> up = site.up();
  for (Actions<D>& actions : site.script.ticks) {
    if (site.has(Feature::box_body) && !site.dice.one_in(40)) continue;
    up = site.has(Feature::box_body) ? -up : normalized(turn * up);
    actions.on_characters.push_back({.kind = CharacterAction<D>::Kind::turn_up, .character = character, .vector = up});
  }
}

/// An edit takes the place of whatever else the collider would have done in that tick.
template <int D>
void edit(Site<D>& site, Actions<D>& actions, std::size_t first_clutter) {
  using Kind = typename ColliderAction<D>::Kind;
  Dice& dice = site.dice;
  ColliderAction<D> action = {.collider = first_clutter + dice.below(site.script.colliders.size() - first_clutter),
                              .def = any_clutter(site)};
  action.kind = std::array{Kind::teleport, Kind::replace, Kind::remove_and_add}[dice.below(3)];
  action.pose = {action.def.position, action.def.rotation};
  if (site.has(Feature::tiles) && dice.one_in(2)) {
    action = {.kind = Kind::set_tile,
              .cell = {1 + static_cast<int>(dice.below(8)), 1 + static_cast<int>(dice.below(6))},
              .tile = {.id = dice.one_in(2) ? rock : no_tile}};
  }
  std::erase_if(actions.on_colliders,
                [&](const ColliderAction<D>& other) { return other.collider == action.collider; });
  actions.on_colliders.push_back(action);
}

template <int D>
void meddle(Site<D>& site, Actions<D>& actions, std::size_t first_clutter) {
  using Kind = typename CharacterAction<D>::Kind;
  Dice& dice = site.dice;
  const std::size_t character = dice.below(site.script.characters.size());
  if (dice.one_in(60) && site.uses(Feature::shifts)) {
    actions.shift = dice.one_in(2) ? site.origin : site.origin + dice.within<D>(15'000 * site.unit);
    site.origin -= *actions.shift;
  }
  if (dice.one_in(15) && site.uses(Feature::edits)) edit(site, actions, first_clutter);
  if (dice.one_in(30) && site.uses(Feature::resizes)) {
    const float radius = dice.one_in(2) ? 1 : dice.between(1, 2);
    actions.on_characters.push_back({.kind = dice.one_in(2) ? Kind::try_resize : Kind::force_resize,
                                     .character = character,
                                     .shape = site.body(radius, std::max(2.f, site.height * dice.between(0.5f, 2)))});
  }
  if (dice.one_in(30) && site.uses(Feature::teleports)) {
    const Vec<D> place = site.at(0, site.height / 2 + 2) + dice.within<D>(8 * site.unit);
    actions.on_characters.push_back({.kind = Kind::teleport, .character = character, .vector = place});
  }
  actions.rolls_back = dice.one_in(20) && site.uses(Feature::restores);
}

/// Nothing to stand on, and the strongest pull that a call accepts.
template <int D>
Script<D> fall_out_of_the_world(Site<D>& site) {
  site.settings.gravity = site.dice.magnitude(1, 1e12f);
  site.add_character(0, 0);
  site.script.ticks.resize(20);
  const Input<D> input = {.launch = site.dice.template within<D>(1e12f),
                          .gravity_scale = site.dice.number(-1e6f, 1e6f)};
  site.script.ticks[0].on_characters.push_back({.input = input});
  return std::move(site.script);
}

template <int D>
Script<D> fill(Site<D>& site) {
  Script<D>& script = site.script;
  script.ticks.resize(20 + site.dice.below(site.has(Feature::eased_stick) ? 120 : 60));
  choose_settings(site);
  add_structure(site);
  const std::size_t first_clutter = script.colliders.size();
  const std::size_t clutter = site.dice.one_in(2) ? 1 : 1 + site.dice.below(8);
  for (std::size_t i = 0; i < clutter; ++i) script.colliders.push_back(any_clutter(site));
  for (int i = 0; i < 3 && site.uses(Feature::triggers); ++i) {
    script.colliders.push_back(any_primitive(site));
    script.colliders.back().trigger = true;
  }
  bring_to_life(site);

  World<D> world;
  for (const ColliderDef<D>& def : script.colliders) world.add(def);
  const bool is_crowd = site.uses(Feature::crowds);
  const bool is_heap = is_crowd && site.dice.one_in(10);
  for (std::size_t count = is_crowd ? 2 + site.dice.below(19) : 1 + site.dice.below(2);
       script.characters.size() < count;) {
    is_crowd ? add_to_crowd(site, world, is_heap) : add_any_character(site, world);
    if (site.uses(Feature::turning_up)) keep_turning_up(site, script.characters.size() - 1);
    steer(site, script.characters.size() - 1);
  }
  for (Actions<D>& actions : script.ticks) meddle(site, actions, first_clutter);
  add_modes(site);
  add_floors_and_props(site);
  return std::move(script);
}

}  // namespace

template <int D>
Script<D> random_scene(std::uint64_t seed) {
  Site<D> site(seed, {});
  return site.dice.one_in(50) ? fall_out_of_the_world(site) : fill(site);
}

template <int D>
Script<D> random_crowd(std::uint64_t seed) {
  Site<D> site(seed, {});
  site.switch_on(Feature::crowds);
  if (!site.dice.one_in(3)) site.switch_on(Feature::masses);
  return fill(site);
}

template Script<2> random_crowd(std::uint64_t);
template Script<3> random_crowd(std::uint64_t);
template Script<2> random_scene(std::uint64_t);
template Script<3> random_scene(std::uint64_t);

}  // namespace sidle::soak
