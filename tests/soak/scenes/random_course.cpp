// Courses: short scenes whose outcome is known, whatever the place, the size, the tick rate and the way of steering.
#include <algorithm>
#include <array>
#include <utility>

#include "soak/scenes/scenes.hpp"
#include "soak/scenes/site.hpp"

namespace sidle::soak {
namespace {

constexpr float far_away = 1000;

/// In radii a second. A move is rounded to a float in each tick, so far out and at a high rate none is slow.
template <int D>
float any_pace(Site<D>& site, float least, float most) {
  return std::max(site.dice.between(least, most), 16 * site.grain() / site.script.dt);
}

template <int D>
void last_for(Site<D>& site, float seconds) {
  site.script.ticks.resize(2 + static_cast<std::size_t>(seconds / site.script.dt));
}

/// From the second tick on, by `move`, by the motor, or by root motion that bobs.
template <int D>
void walk(Site<D>& site, float speed, float seconds) {
  last_for(site, seconds);
  CharacterAction<D> action = {.input = {.move = site.vec(speed, 0)}};
  const bool has_motor = site.uses(Feature::motor);
  const bool has_root_motion = !has_motor && site.uses(Feature::root_motion);
  if (has_motor) action = {.kind = CharacterAction<D>::Kind::drive, .controls = {normalized(site.vec(speed, 0))}};
  site.script.characters[0].handling = {.speed = std::abs(speed) * site.unit, .jump_height = 3 * site.unit};
  const float bob = site.dice.number(0, 0.3f);
  for (std::size_t tick = 1; tick < site.script.ticks.size(); ++tick) {
    const bool is_rising = static_cast<int>(static_cast<float>(tick) * site.script.dt * 4) % 2 == 0;
    if (has_root_motion) action.input = {.displacement = site.vec(speed, is_rising ? bob : -bob) * site.script.dt};
    site.script.ticks[tick].on_characters.push_back(action);
  }
}

/// Long enough to go twice the distance, after a motor has got up to speed.
float time_for(float distance, float speed) { return 2 * distance / std::abs(speed) + 0.15f; }

/// The character must end between two values of x.
template <int D>
Goal<D>& set_goal(Site<D>& site, std::string_view law, std::string_view words, float least, float most) {
  const Vec<D> along = normalized(site.vec(1, 0));
  const float zero = dot(site.origin - site.script.colliders[0].position, along);
  return site.script.goal.emplace(Goal<D>{law, words, along, zero + least * site.unit, zero + most * site.unit});
}

/// A floor, and a flight that starts at x = 0, as boxes or in one piece.
template <int D>
void add_flight(Site<D>& site, std::size_t steps, float riser, float tread) {
  std::vector<Vec2> line = {{-60, 0}};
  const bool is_one_piece = site.dice.one_in(2);
  if (!is_one_piece) site.add_block(-60, 60, -2, 0);
  for (std::size_t i = 0; i < steps; ++i) {
    const Vec2 foot = Vec2{tread, riser} * static_cast<float>(i);
    line.insert(line.end(), {foot, foot + Vec2{0, riser}});
    if (!is_one_piece) site.add_block(foot.x, 60, foot.y, foot.y + riser);
  }
  line.push_back({60, line.back().y});
  if (is_one_piece) site.add_ground(line);
}

template <int D>
void climb_a_kerb(Site<D>& site) {
  add_flight(site, 1, site.height / 6 * site.dice.number(0.05f, 0.94f), 0);
  site.add_character(site.dice.between(-2, -1.2f), 0);
  const float speed = any_pace(site, 4, 17);
  walk(site, speed, time_for(3, speed));
  set_goal(site, "tick-rate", "a kerb below the step height is climbed", 0.5f, far_away).stays_on_ground = true;
}

/// A round foot also rolls over an edge that it meets at a walkable angle, which is up to 0.37 radii high.
template <int D>
void stop_at_a_kerb(Site<D>& site) {
  add_flight(site, 1, std::max(site.height / 6, 0.4f) * site.dice.number(1.15f, 3), 0);
  site.add_character(site.dice.between(-2, -1.2f), 0);
  const float speed = any_pace(site, 4, 17);
  walk(site, speed, time_for(3, speed));
  set_goal(site, "tick-rate", "a kerb above the step height is not climbed", -1.1f, -0.5f);
}

template <int D>
void take_the_stairs(Site<D>& site) {
  const float riser = std::min(site.height / 6 * site.dice.number(0.2f, 0.9f), 0.6f);
  const float tread = site.dice.number(1, 2);
  const bool is_down = site.dice.one_in(2);
  add_flight(site, 4, riser, tread);
  site.add_character(is_down ? 3 * tread + 0.5f : -1.5f, is_down ? 4 * riser : 0);
  const float speed = any_pace(site, 5, 12);
  walk(site, is_down ? -speed : speed, time_for(3 * tread + 2, speed));
  set_goal(site, "tick-rate", "stairs are taken on ground", is_down ? -far_away : 3 * tread, is_down ? -1 : far_away)
      .stays_on_ground = true;
}

/// Measured round the edges, the way would be at least half a radius longer.
template <int D>
void keep_pace_on_the_stairs(Site<D>& site) {
  const float riser = site.dice.number(0.45f, 0.8f);
  const float tread = site.dice.number(1, 1.5f);
  const bool is_down = site.dice.one_in(2);
  site.settings.step_height = 0.85f * site.unit;
  add_flight(site, 6, riser, tread);
  const float start = is_down ? 5 * tread + 0.5f : -1.5f;
  site.add_character(start, is_down ? 6 * riser : 0);
  const float speed = any_pace(site, 8, 12) * (is_down ? -1.f : 1.f);
  walk(site, speed, (5 * tread + 3) / std::abs(speed) + 0.1f);
  const auto ticks = static_cast<float>(site.script.ticks.size() - 1);
  // A motor takes a tenth of a second to get up to speed.
  const float end = start + speed * (ticks * site.script.dt - (site.has(Feature::motor) ? 0.05f : 0));
  const float margin = 0.25f + site.grain() * ticks;
  set_goal(site, "tick-rate", "stairs take nothing from the level speed", end - margin, end + margin).stays_on_ground =
      true;
}

/// On a plane without friction, only the parts of the launch and of gravity that lie in the plane count.
template <int D>
void surf_a_steep_face(Site<D>& site) {
  const SinCos slope = sin_cos(radians(site.dice.number(52, 80)));
  const Vec2 uphill = {slope.cos, slope.sin};
  site.add_ground({uphill * -60, uphill * 60});
  const float clearance = site.has(Feature::box_body) ? slope.sin / slope.cos : (1 / slope.cos - 1) * (1 + site.skin);
  site.add_character(0, clearance + 4 * site.grain() / slope.cos);
  last_for(site, 0.4f);
  const Vec2 launch = uphill * site.dice.between(-10, 50) + Vec2{slope.sin, -slope.cos} * site.dice.number(0, 20);
  site.script.ticks[0].on_characters.push_back(
      {.input = {.launch = site.vec(launch.x, launch.y, site.dice.between(-15, 15))}});
  const auto ticks = static_cast<float>(site.script.ticks.size());
  const float time = ticks * site.script.dt;
  const float end = (dot(launch, uphill) - site.settings.gravity / site.unit * slope.sin * time / 2) * time * slope.cos;
  const float margin = 0.05f + site.grain() * (ticks + 64);
  set_goal(site, "tick-rate", "a steep face takes only what points into it", end - margin, end + margin);
}

template <int D>
void jump_on_the_stairs(Site<D>& site) {
  if (site.has(Feature::box_body)) return take_the_stairs(site);
  site.settings.step_height = 0.85f * site.unit;
  site.settings.gravity = 28 * site.unit;
  add_flight(site, 24, 0.5f, 0.8f);
  site.add_character(site.dice.between(-3, -2), 0);
  site.script.characters[0].handling = {.speed = 17 * site.unit, .jump_height = 2.8f * site.unit};
  last_for(site, 1);
  for (std::size_t tick = 0; tick < site.script.ticks.size(); ++tick) {
    const Controls<D> controls = {normalized(site.vec(1, 0)), static_cast<float>(tick) * site.script.dt > 0.3f};
    site.script.ticks[tick].on_characters.push_back({.kind = CharacterAction<D>::Kind::drive, .controls = controls});
  }
  set_goal(site, "tick-rate", "a jump on stairs keeps the run", 4, far_away).least_speed = site.unit;
}

/// A round foot that has fallen by 0.15 radii meets the far rim at a walkable angle. A box has to jump.
template <int D>
void clear_a_gap(Site<D>& site) {
  const float gravity = site.settings.gravity / site.unit;
  const float width = site.dice.between(2.2f, 4);
  const float speed = width / std::sqrt(2 * 0.15f / gravity) * site.dice.number(1, 1.5f);
  site.add_block(-20, 0, -20, 0);
  site.add_block(width, 100, -20, 0);
  site.add_character(site.dice.between(-3, -1), 0);
  last_for(site, (width + 8) / speed);
  const float jump = site.has(Feature::box_body) ? gravity * (width + 3) / speed : 0;
  site.script.ticks[1].on_characters.push_back({.input = {.move = site.vec(speed, 0), .jump = jump * site.unit}});
  set_goal(site, "tick-rate", "a gap that free flight clears is cleared", width + 1, far_away);
}

/// A ridge, a hollow or the foot of a ramp.
template <int D>
void cross_a_bend(Site<D>& site) {
  const float before = site.dice.one_in(2) ? 0 : site.dice.between(-0.36f, 0.36f);
  const float after = site.dice.magnitude(0.015f, 0.36f) * (before > 0 ? -1.f : 1.f);
  ColliderDef<D>& ground = site.add_ground({{-40, -40 * before}, {0, 0}, {40, 40 * after}});
  const bool is_one_way = site.dice.one_in(2) || site.has(Feature::one_way);
  if (is_one_way) ground.one_way = vec_of<D>(0, 1);
  const float start = site.dice.between(-2, -1.2f);
  const float clearance =
      site.has(Feature::box_body) ? std::abs(before) : (std::hypot(1.f, before) - 1) * (1 + site.skin);
  site.add_character(start, start * before + clearance + 4 * site.grain());
  const float speed = any_pace(site, 1.5f, 9);
  walk(site, speed, time_for(2, speed));
  set_goal(site, is_one_way ? "one-way" : "place", "a gentle bend is crossed on ground", 0.5f, far_away)
      .stays_on_ground = true;
}

template <int D>
void ride_a_rocking_deck(Site<D>& site) {
  const bool is_one_way = site.dice.one_in(2);
  ColliderDef<D>& deck = site.add_block(-20, 20, -1, 0);
  if (is_one_way) deck.one_way = vec_of<D>(0, 1);
  const float x = site.dice.number(0, 11);
  site.add_character(x, 4 * site.grain());
  const std::size_t stroke = 2 * (1 + static_cast<std::size_t>(site.dice.between(0.25f, 0.5f) / site.script.dt));
  site.script.ticks.resize(2 * stroke);
  const Rotation<D> tilt = tilt_of<D>(radians(site.dice.number(2, 50)) / static_cast<float>(stroke));
  site.keep_moving(0, {}, site.turn * tilt * inverse(site.turn), stroke);
  // First it comes to stand.
  site.script.ticks.insert(site.script.ticks.begin(), 1 + static_cast<std::size_t>(0.05f / site.script.dt),
                           Actions<D>());
  const float creep = 0.3f + site.grain() * static_cast<float>(site.script.ticks.size());
  set_goal(site, is_one_way ? "one-way" : "state-tells-the-truth", "a rider keeps its spot on a rocking deck",
           x - creep, x + creep)
      .stays_on_ground = true;
}

/// The truck clears the ground, and pushes the character up a kerb or a ramp.
template <int D>
void flee_a_truck(Site<D>& site) {
  if (site.dice.one_in(2)) {
    add_flight(site, 1, std::min(site.height / 6, 0.7f) * site.dice.number(0.05f, 0.85f), 0);
  } else {
    site.add_ground({{-40, 0}, {0, 0}, {40, 40 * site.dice.number(0.05f, 0.8f)}});
  }
  site.add_block(-9, -3, 0.8f, 20);
  site.add_character(-1.5f, 0);
  const float speed = any_pace(site, 3, 17);
  last_for(site, 4 / speed);
  site.keep_moving(site.script.colliders.size() - 1, site.vec(speed, 0));
  set_goal(site, "state-tells-the-truth", "whoever is pushed takes steps and slopes", 1.5f, far_away);
}

template <int D>
void walk_round_a_planet(Site<D>& site) {
  if (site.has(Feature::box_body)) return cross_a_bend(site);
  const float radius = site.dice.magnitude(8, 100);
  site.add(Ball<D>{radius * site.unit}, 0, -radius);
  site.add_character(0, 0);
  const float speed = any_pace(site, 6, 12);
  last_for(site, 6 / speed);
  for (std::size_t tick = 1; tick < site.script.ticks.size(); ++tick) {
    const SinCos way = sin_cos(speed * site.script.dt * static_cast<float>(tick - 1) / (radius + site.height / 2));
    site.script.ticks[tick].on_characters = {
        {.kind = CharacterAction<D>::Kind::turn_up, .vector = normalized(site.vec(way.sin, way.cos))},
        {.input = {.move = site.vec(way.cos, -way.sin) * speed}}};
  }
  set_goal(site, "place", "a walk round a planet stays on ground", 4.5f, 8).stays_on_ground = true;
}

/// Top-down. The doorway fits exactly where floats can say so, and a round body is aimed beside its middle.
template <int D>
void pass_a_doorway(Site<D>& site) {
  const bool is_exact = D == 2 && (site.unit == 6 || site.unit == 8) && !site.has(Feature::tilted);
  site.height = 2;
  site.settings.shape = site.body(1, 2);
  site.settings.gravity = 0;
  const float margin = is_exact ? 0 : 2 * site.skin + 8 * site.grain();
  site.add_block(0, 2, -8, -margin);
  site.add_block(0, 2, 2 + margin, 10);
  site.add_character(-2, site.has(Feature::box_body) ? 0 : site.dice.between(-0.6f, 0.6f));
  const float speed = any_pace(site, 4, 36);
  last_for(site, time_for(6, speed));
  site.script.ticks[0].on_characters.push_back({.input = {.move = site.vec(speed, 0)}});
  set_goal(site, "a-solid-is-a-solid", "a doorway of its own width is passed", 2, far_away);
}

}  // namespace

template <int D>
Script<D> random_course(std::uint64_t seed) {
  Site<D> site(seed, {Feature::slow_ticks});
  if (!site.has(Feature::fast_ticks) && site.dice.one_in(4)) site.script.dt = 1 / site.dice.number(20, 30);
  constexpr std::array courses = {climb_a_kerb<D>, stop_at_a_kerb<D>, take_the_stairs<D>,    jump_on_the_stairs<D>,
                                  clear_a_gap<D>,  cross_a_bend<D>,   cross_a_bend<D>,       ride_a_rocking_deck<D>,
                                  flee_a_truck<D>, pass_a_doorway<D>, walk_round_a_planet<D>};
  constexpr std::array timed_courses = {keep_pace_on_the_stairs<D>, surf_a_steep_face<D>};
  Dice choice(~seed);
  if (choice.one_in(6)) {
    timed_courses[choice.below(timed_courses.size())](site);
  } else {
    courses[site.dice.below(courses.size())](site);
  }
  if (site.uses(Feature::shifts)) site.script.ticks[site.dice.below(site.script.ticks.size())].shift = site.origin;
  return std::move(site.script);
}

template Script<2> random_course(std::uint64_t);
template Script<3> random_course(std::uint64_t);

}  // namespace sidle::soak
