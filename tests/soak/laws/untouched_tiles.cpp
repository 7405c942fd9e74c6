// A part of "the untouched changes nothing". Among tiles alone, moves take fast paths. A far fence whose bounds hold
// the whole move hands it to the general solver, which must tell the same: outcome, contacts and trail.
//
// The two may differ by 16 roundings, and by what a start that is off by as much would change.
#include <algorithm>
#include <array>
#include <tuple>
#include <vector>

#include "soak/laws/laws.hpp"

namespace sidle::soak {
namespace {

constexpr float roundings_between_solvers = 16;
constexpr std::size_t coin_pairs = 4;

/// All that a tick tells a game.
struct Tale {
  Outcome<2> outcome;
  std::array<bool, 2 * coin_pairs> has_coin = {};  // each small one, and then the large one round it
};

/// The coins are its first props.
Tale tale_of(const Moment<2>& moment) {
  Scene2 scene = moment.scene();
  scene.tick(moment.dt);
  Tale tale = {{scene.state(hero), scene.last_step(hero)}};
  for (const TriggerEvent& event : scene.trigger_events()) {
    if (event.trigger.collider.index < tale.has_coin.size()) tale.has_coin[event.trigger.collider.index] = true;
  }
  return tale;
}

/// A trail shows in the triggers that it meets. These lie where the body's rim may pass, if its path bends.
std::vector<Prop<2>> coins_along(const Move<2>& move, float margin) {
  const Body<2>& body = move.body;
  const Vec2 half = body.is_box ? body.shape.get_if<Box2>()->size / 2 : Vec2{body.radius, body.radius} * 0.707f;
  Dice dice = move.dice();
  std::vector<Prop<2>> coins;
  for (std::size_t pair = 0; pair < coin_pairs; ++pair) {
    Vec2 place = move.from.position;
    for (int axis = 0; axis < 2; ++axis) {
      place[axis] += move.step.motion[axis] * dice.between(0, 1);
      place[axis] += half[axis] * dice.sign();
    }
    for (const float radius : {margin, 2 * margin})
      coins.push_back({{.shape = Circle2{radius}, .position = place, .trigger = true}});
  }
  return coins;
}

/// Whether `b` has every contact and every coin of `a`.
bool is_told_by(const Tale& a, const Tale& b, float turn) {
  for (std::size_t small = 0; small < a.has_coin.size(); small += 2) {
    if (a.has_coin[small] && !b.has_coin[small + 1]) return false;
  }
  const Contacts2& others = b.outcome.step.contacts;
  return others.more() || std::all_of(a.outcome.step.contacts.begin(), a.outcome.step.contacts.end(), [&](auto& own) {
           return std::any_of(others.begin(), others.end(), [&](const Touch2& other) {
             return own.tile == other.tile && own.side == other.side && length(own.normal - other.normal) <= turn;
           });
         });
}

bool are_alike(const Tale& a, const Tale& b, const Move<2>& move, float allowed) {
  const auto flags_of = [](const Outcome<2>& outcome) {
    const auto& [state, step] = outcome;
    return std::tuple(state.ground, state.ground_collider, step.landed, step.hit_ceiling, step.crushed, step.ok);
  };
  // A circle's normal turns with its place on a corner.
  const float turn = move.body.is_box ? 1e-5f : allowed / move.body.radius;
  const CharacterState2& own = a.outcome.state;
  const CharacterState2& other = b.outcome.state;
  return flags_of(a.outcome) == flags_of(b.outcome) && length(own.position - other.position) <= allowed &&
         length(own.velocity - other.velocity) * move.moment.dt <= allowed + turn * move.wish() &&
         length(own.ground_normal - other.ground_normal) <= turn &&
         std::abs(a.outcome.step.step_rise - b.outcome.step.step_rise) <= allowed && is_told_by(a, b, turn) &&
         is_told_by(b, a, turn);
}

}  // namespace

void check_tile_paths(const Move<2>& move, Judge& judge) {
  const Body<2>& body = move.body;
  const float apart =
      8 * (move.wish() + body.bound() + body.step_height + body.snap_distance + move.moment.settings.corner_correction);
  Moment<2> fast = move.moment;
  fast.remove_props([&](std::size_t i) { return grid_of(fast.props[i]) == nullptr || fast.props[i].target; });
  if (fast.props.empty() || apart > std::min(4096 * body.radius, 1e11f)) return;
  const float allowed =
      roundings_between_solvers * body.grain_at(Vec2{1, 0} * (largest_part(move.from.position) + move.wish()));
  // A path round a corner is marked to a 1,024th of the radius.
  const std::vector<Prop<2>> coins = coins_along(move, 4 * allowed + body.radius / 256);
  fast.props.insert(fast.props.begin(), coins.begin(), coins.end());
  renumber(fast.state, [&](ColliderId id) { return id ? collider_at(id.index + coins.size()) : id; });

  Moment<2> general = fast;
  const std::array<Vec2, 3> fence = {{{-apart, -apart}, {apart, -apart}, {apart, apart}}};
  general.props.push_back({{.shape = *Polyline2::create(fence), .position = move.from.position, .layer = all_layers}});
  const Tale tale = tale_of(fast);
  bool agrees = are_alike(tale, tale_of(general), move, allowed);
  Dice nudges(0);
  for (int attempt = 0; attempt < 200 && !agrees; ++attempt) {
    Moment<2> nudged = general;
    nudged.state.position += nudges.direction<2>() * nudges.magnitude(allowed / 256, allowed);
    agrees = are_alike(tale, tale_of(nudged), move, 2 * allowed);
  }
  judge.expect("among tiles, the fast paths tell what the general solver does", agrees, [&] {
    return text(fast.played(), general.played("twin"),
                "EXPECT_LE(length(twin.state(hero).position - scene.state(hero).position), ", allowed, ");\n",
                "EXPECT_LE(length(twin.state(hero).velocity - scene.state(hero).velocity), ", allowed / fast.dt, ");\n",
                "EXPECT_EQ(twin.state(hero).ground, scene.state(hero).ground);\n",
                "EXPECT_EQ(twin.last_step(hero).landed, scene.last_step(hero).landed);\n",
                "EXPECT_EQ(twin.last_step(hero).hit_ceiling, scene.last_step(hero).hit_ceiling);\n",
                "EXPECT_EQ(twin.last_step(hero).contacts.size(), scene.last_step(hero).contacts.size());\n",
                "EXPECT_EQ(twin.trigger_events().size(), scene.trigger_events().size());\n");
  });
}

}  // namespace sidle::soak
