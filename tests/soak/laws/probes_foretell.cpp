// Probes foretell the walk: `find_wall`, `find_ledge` and `is_at_drop` say what a walk there would meet. Whoever is put
// at a free position stays there, uncrushed, and on ground if that was asked.
//
// The walk is one that stays on ground and goes straight, and that is at no tie. A quarter of the radius,
// which is its pace, is the tolerance of every distance along it.
#include "soak/laws/laws.hpp"

namespace sidle::soak {
namespace {

template <int D>
struct Walk {
  enum class End { arrived, stopped, unclear };

  End end = End::unclear;
  float way = 0;  ///< Horizontal.
  CharacterState<D> state = {};
};

template <int D>
Walk<D> walk_along(const Move<D>& move, const CharacterSettings<D>& settings, Vec<D> heading, float distance,
                   float pace) {
  using End = typename Walk<D>::End;
  Walk<D> walk = {.state = move.from};
  walk.state.velocity = {};
  for (int tick = 0; tick < 200; ++tick) {
    const Step<D> taken = step(move.before.world(), settings, walk.state, {.move = heading * (pace * 60)}, 1.f / 60);
    const Vec<D> gone = move.body.level(walk.state.position - move.from.position);
    walk.way = dot(gone, heading);
    if (!walk.state.is_on_ground() || length(gone - heading * walk.way) > move.body.slack()) break;
    const bool is_met = std::any_of(taken.contacts.begin(), taken.contacts.end(),
                                    [](const Touch<D>& touch) { return touch.side != Side::floor; });
    if (is_met && length(taken.motion) < pace / 100) return {End::stopped, walk.way, walk.state};
    if (is_met && length(taken.motion) > 0.99f * pace) break;
    if (walk.way >= distance) return {End::arrived, walk.way, walk.state};
  }
  return walk;
}

/// Whether the walk ends otherwise at another pace, or with limits that differ by a hair.
template <int D>
bool is_at_a_tie(const Move<D>& move, const Walk<D>& walk, Vec<D> heading, float distance) {
  const Body<D>& body = move.body;
  const auto ends_otherwise = [&](const CharacterSettings<D>& settings, float pace) {
    const Walk<D> other = walk_along(move, settings, heading, distance, pace);
    return other.end != walk.end ||
           (walk.end == Walk<D>::End::stopped && std::abs(other.way - walk.way) > body.radius / 8);
  };
  for (const float sign : {-1.f, 1.f}) {
    CharacterSettings<D> settings = move.moment.settings;
    settings.max_slope_degrees = std::clamp(settings.max_slope_degrees + sign / 2, 0.f, 89.f);
    settings.step_height = std::max(0.f, body.step_height + sign * body.slack());
    if (ends_otherwise(settings, body.radius / 12)) return true;
  }
  // A longer stride may reach a step from higher ground.
  return ends_otherwise(move.moment.settings, body.radius / 2);
}

template <int D>
std::string probe_test(const Moment<D>& moment, std::string_view statements) {
  return text(code_before_last_tick(moment.script(), "scene"), statements);
}

/// Where it has stopped square in front of an upright box, with nothing above, the top of that box is a ledge.
template <int D>
void check_ledge(const Move<D>& move, const Walk<D>& walk, Vec<D> heading, Judge& judge) {
  const Body<D>& body = move.body;
  const World<D>& world = move.before.world();
  const Vec<D> reach = heading * body.radius;
  const std::optional<Hit<D>> wall = find_wall(world, move.moment.settings, walk.state, reach);
  if (!wall || move.moment.props[wall->collider.index].shape.template get_if<Box<D>>() == nullptr) return;
  const float height = 2 * body.half_height + 4 * body.radius;
  const float feet = dot(walk.state.position, body.up) - body.half_height;
  const Vec<D> above =
      wall->point + heading * (2 * body.slack()) + body.up * (feet + height - dot(wall->point, body.up));
  const std::optional<Hit<D>> top = world.raycast(above, body.up * -height);
  if (!top || top->collider != wall->collider || dot(top->normal, body.up) < 0.99999f || top->distance < body.radius)
    return;
  if (dot(wall->normal, normalized(body.level(wall->normal))) < 0.3f ||
      dot(normalized(body.level(wall->normal)), heading) > -0.999f)
    return;
  const Vec<D> lift = body.up * height;
  const bool is_open =
      !world.sweep(body.shape, body.at(walk.state.position), lift) &&
      !world.sweep(body.shape, body.at(walk.state.position + body.up * (height - top->distance + body.radius / 20)),
                   reach * 2);
  if (!is_open || std::any_of(move.moment.props.begin(), move.moment.props.end(), is_passable<D>)) return;

  const std::optional<Ledge<D>> ledge = find_ledge(world, move.moment.settings, walk.state, reach, height);
  const float expected = height - top->distance;
  judge.expect("find_ledge finds the open top of a wall",
               ledge && std::abs(ledge->height - expected) <= body.radius / 4, [&] {
                 Moment<D> there = move.moment;
                 there.state = walk.state;
                 return probe_test(there, text("const auto ledge = scene.find_ledge(hero, ", reach, ", ", height,
                                               ");\nASSERT_TRUE(ledge);\nEXPECT_NEAR(ledge->height, ", expected, ", ",
                                               body.radius / 4, ");\n"));
               });
}

template <int D>
void check_the_walk(const Move<D>& move, Dice& dice, Judge& judge) {
  using End = typename Walk<D>::End;
  const Body<D>& body = move.body;
  const Vec<D> wish = body.level(move.moment.input.move.value_or(Vec<D>{}));
  const Vec<D> aim = length(wish) > body.radius / 100 ? wish : body.level(dice.direction<D>()) * body.radius;
  if (length(aim) <= body.radius / 100) return;
  const Vec<D> heading = normalized(body.level(normalized(aim)));
  const float margin = body.radius / 4;
  const float distance = dice.between(0.5f, 6) * body.radius;
  const Walk<D> walk = walk_along(move, move.moment.settings, heading, distance + margin, margin);
  if (walk.end == End::unclear || (walk.end == End::stopped && walk.way > distance - margin)) return;
  const Vec<D> reach = heading * distance;
  const std::optional<Hit<D>> wall = move.before.find_wall(hero, reach);
  const bool is_foretold = walk.end == End::arrived ? !wall : wall && std::abs(wall->distance - walk.way) <= margin;
  const bool sees_a_drop = walk.end == End::stopped && walk.way + body.radius + margin < distance &&
                           move.before.is_at_drop(hero, reach, body.radius);
  if ((!is_foretold || sees_a_drop) && is_at_a_tie(move, walk, heading, distance + margin)) return;

  if (walk.end == End::arrived) {
    return judge.expect("find_wall finds nothing where a walk gets through", is_foretold, [&] {
      return probe_test(move.moment, text("EXPECT_FALSE(scene.find_wall(hero, ", reach, "));\n"));
    });
  }
  judge.expect("find_wall finds what stops a walk", is_foretold, [&] {
    return probe_test(move.moment,
                      text("const auto wall = scene.find_wall(hero, ", reach,
                           ");\nASSERT_TRUE(wall);\nEXPECT_NEAR(wall->distance, ", walk.way, ", ", margin, ");\n"));
  });
  judge.expect("is_at_drop is false where a wall comes first", !sees_a_drop, [&] {
    return probe_test(move.moment, text("EXPECT_FALSE(scene.is_at_drop(hero, ", reach, ", ", body.radius, "));\n"));
  });
  check_ledge(move, walk, heading, judge);
}

/// A drop is certain where a slow walk and a fast one leave the ground, and the whole body could go on and fall from
/// there. A slope or stairs that lead down are none. There is none either where a ray down finds the ground, within
/// the depth from where the walk has climbed to.
template <int D>
void check_drop(const Move<D>& move, Dice& dice, Judge& judge) {
  const Body<D>& body = move.body;
  const World<D>& world = move.before.world();
  const Vec<D> ahead = body.level(dice.within<D>(4 * body.radius));
  const float depth = dice.between(0.5f, 4) * body.radius;
  const float margin = body.radius / 4;
  const Vec<D> there = move.from.position + ahead;
  if (length(ahead) < margin ||
      world.sweep(body.shape, body.at(move.from.position), ahead + normalized(ahead) * margin))
    return;
  // Under a gravity this strong, nobody leaps off an edge, and so it goes round that as at a creep.
  CharacterSettings<D> heavy = move.moment.settings;
  heavy.gravity = 1e12f;
  float descent = 0;
  float climb = 0;
  bool all_fall = true;
  for (const CharacterSettings<D>& settings : {move.moment.settings, heavy}) {
    for (const float pace : {margin / 2, 2 * margin}) {
      const CharacterState<D> end = walk_along(move, settings, normalized(ahead), length(ahead) - margin, pace).state;
      descent = std::max(descent, dot(move.from.position - end.position, body.up));
      climb = std::max(climb, dot(end.position - move.from.position, body.up));
      all_fall = all_fall && end.ground == Ground::air;
    }
  }
  const bool is_open = all_fall && !world.sweep(body.shape, body.at(there), body.up * -(descent + depth + margin));
  const std::optional<Hit<D>> floor = world.raycast(there, body.up * -(body.half_height + depth - climb - margin));
  if (is_open == (floor && dot(floor->normal, body.up) > 0.1f)) return;
  // A ray finds what the walk passes under, and a one-way surface that the body is inside.
  if (floor && floor->distance < std::max(body.half_height, descent) - body.slack()) return;
  if (!move.moment.with_all_solid().scene().world().fits(body.shape, body.at(move.from.position))) return;
  judge.expect("is_at_drop tells a drop from ground", move.before.is_at_drop(hero, ahead, depth) == is_open, [&] {
    return probe_test(move.moment, text(is_open ? "EXPECT_TRUE" : "EXPECT_FALSE", "(scene.is_at_drop(hero, ", ahead,
                                        ", ", depth, "));\n"));
  });
}

/// A character may settle by its skin, and is given the time to fall that far.
template <int D>
void check_free_position(const Move<D>& move, Dice& dice, Judge& judge) {
  const Body<D>& body = move.body;
  const PositionSearch<D> search = {move.from.position + dice.within<D>(6 * body.radius),
                                    dice.between(0, 5) * body.radius,
                                    move.moment.settings.gravity > 0 && dice.one_in(2), move.from.up};
  const std::optional<Vec<D>> found = find_free_position(move.before.world(), move.moment.settings, search);
  if (!found) return;
  CharacterState<D> state = {.position = *found, .up = search.up};
  const float allowed = body.skin + body.slack();
  const float dt =
      search.on_ground ? std::max(move.moment.dt, std::sqrt(2 * allowed / move.moment.settings.gravity)) : 0;
  const Step<D> taken = step(move.before.world(), move.moment.settings, state, {}, dt);
  const bool stays = !taken.crushed && length(taken.motion) <= allowed && (state.is_on_ground() || !search.on_ground);
  judge.expect("whoever is put at a free position stays there", stays, [&] {
    return probe_test(
        move.moment, text("const auto found = find_free_position(scene.world(), scene.settings(hero), {", search.around,
                          ", ", search.distance, search.on_ground ? ", true, " : ", false, ", search.up,
                          "});\nCharacterState", D, " state = {.position = found.value(), .up = ", search.up,
                          "};\nconst auto taken = step(scene.world(), scene.settings(hero), state, {}, ", dt,
                          ");\nEXPECT_FALSE(taken.crushed);\nEXPECT_LE(length(taken.motion), ", allowed, ");\n",
                          search.on_ground ? "EXPECT_TRUE(state.is_on_ground());\n" : ""));
  });
}

}  // namespace

template <int D>
void check_probes_foretell(const Move<D>& move, Judge& judge) {
  Dice dice = move.dice();
  // A search costs as much as a thousand moves, so a game makes one now and then.
  if (dice.one_in(32)) check_free_position(move, dice, judge);
  const bool stands = move.from.is_on_ground() && move.to.is_on_ground() && move.moment.settings.gravity > 0;
  if (!stands || !move.starts_free || !move.is_still) return;
  check_the_walk(move, dice, judge);
  check_drop(move, dice, judge);
}

template void check_probes_foretell(const Move<2>&, Judge&);
template void check_probes_foretell(const Move<3>&, Judge&);

}  // namespace sidle::soak
