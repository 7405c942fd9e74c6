// Walls win: nobody gets through a fixed collider, whatever pushes it or appears on it, and nobody ends inside a solid
// without being `crushed`. Whoever starts in the clear never ends inside a fixed one, crushed or not. Yet no wall
// reaches further than it is: whoever has a free way gets on.
//
// Inside means deeper than `Body::slack`. One whose centre is in a solid already has no side of it to keep to.
// A light collider is no wall to whom it overlaps, or to whom a platform moves.
#include "soak/laws/laws.hpp"

namespace sidle::soak {
namespace {

template <int D>
void check_not_inside(const Move<D>& move, Judge& judge) {
  const Shape<D> core = grown(move.body.shape, -move.body.slack());
  const Pose<D> end = move.body.at(move.to.position);
  const bool fits = move.after.world().fits(core, end, all_but_light(move.after.world()));
  judge.expect("nobody ends inside a solid without being crushed", fits || move.step.crushed, [&] {
    return move.test(text(solids_code, "EXPECT_TRUE(step.crushed || scene.world().fits(", core, ", {state.position, ",
                          end.rotation, "}, solids));\n"));
  });
  for (const Prop<D>& prop : move.moment.props) {
    if (!move.starts_free || !move.step.crushed || prop.target || prop.light) continue;
    judge.expect("nobody is pressed into a fixed solid", world_of(prop).fits(core, end), [&] {
      return move.test(text("World", D, " fixed;\nfixed.add(", static_cast<const ColliderDef<D>&>(prop),
                            ");\nEXPECT_TRUE(fixed.fits(", core, ", {state.position, ", end.rotation, "}));\n"));
    });
  }
}

/// A move that is shorter than the radius cannot lead round anything, so the line between its ends must be free. A way
/// out of an overlap comes before it, may be longer, and must be free too: straight, or level and then along `up`. A
/// tall body that is sunk in a floor, with a ball in its side, has to get round that ball to its nearest free place.
template <int D>
void check_not_through(const Move<D>& move, Judge& judge) {
  if (!move.is_still || move.wish() > move.body.radius) return;
  const Vec<D> start = move.from.position;
  for (std::size_t i = 0; i < move.moment.props.size(); ++i) {
    const Prop<D>& prop = move.moment.props[i];
    if (is_passable(prop) || (prop.light && !move.starts_free)) continue;
    const World<D> alone = world_of(prop);
    if (!alone.fits(Ball<D>{move.body.slack()}, start)) continue;
    const auto is_hit = [&](Vec<D> from, Vec<D> to) { return alone.raycast(from, to - from).has_value(); };
    bool hit = is_hit(start, move.to.position);
    if (hit && !move.starts_free) {
      CharacterState<D> freed = move.from;
      step(move.before.world(), move.moment.settings, freed, {}, 0);
      const Vec<D> beside = start + move.body.level(freed.position - start);
      const bool goes_round = !is_hit(start, beside) && !is_hit(beside, freed.position);
      hit = (is_hit(start, freed.position) && !goes_round) || is_hit(freed.position, move.to.position);
    }
    judge.expect("nobody gets through a fixed solid", !hit, [&] {
      return move.test(
          text("const Filter wall = {.predicate = [](ColliderId id, std::uint64_t) { return id == ", collider_at(i),
               "; }};\n", "EXPECT_FALSE(scene.world().raycast(", start, ", step.motion, wall));\n"));
    });
  }
}

/// A hull holds whoever is in it at any speed. One that moves may pass through whom it crushes.
template <int D>
void check_hulls_hold(const Move<D>& move, Judge& judge) {
  for (std::size_t i = 0; i < move.moment.props.size(); ++i) {
    const Prop<D>& prop = move.moment.props[i];
    if (prop.tag != hull_tag || (prop.target && (move.step.crushed || !move.starts_free))) continue;
    const auto holds = [](const ColliderDef<D>& hull, Vec<D> point) {
      return !world_of(hull).raycast(hull.position, point - hull.position);
    };
    if (!holds(prop, move.from.position) || !world_of(prop).fits(Ball<D>{move.body.slack()}, move.from.position))
      continue;
    const ColliderDef<D> hull = *move.after.world().get(collider_at(i));
    judge.expect("nobody leaves a closed room", holds(hull, move.to.position), [&] {
      return move.test(text("World", D, " room;\nroom.add(", hull, ");\nEXPECT_FALSE(room.raycast(", hull.position,
                            ", state.position - ", hull.position, "));\n"));
    });
  }
}

/// A tenth of the way is asked for, as a solver may round its motion or turn it along the ground.
template <int D>
void check_not_stuck(const Move<D>& move, Judge& judge) {
  const Body<D>& body = move.body;
  const Input<D>& input = move.moment.input;
  const std::optional<Vec<D>> steering = move.moment.steering();
  if (!move.is_still || !move.starts_free || !steering || input.launch || input.displacement != Vec<D>{}) return;
  const bool is_top_down = move.moment.settings.gravity == 0;
  if (!is_top_down && !(move.from.is_on_ground() && move.to.is_on_ground() && input.jump == 0)) return;
  const Vec<D> wish = (is_top_down ? *steering : body.level(*steering)) * move.moment.dt;
  const float way = std::min(length(wish), body.radius / 3);
  if (way < body.slack() + 16 * body.grain) return;
  const Vec<D> ahead = normalized(wish) * (way + body.radius / 3);
  if (move.before.world().sweep(grown(body.shape, 0.9f * body.skin), body.at(move.from.position), ahead)) return;
  const bool gets_on = length(move.step.motion) >= way / 10;
  // A sweep heeds only its first touch of a one-way mesh, and so may pass a face that blocks.
  const auto is_at_one_way = [&] {
    const Scene<D> solid = move.moment.with_all_solid().scene();
    return solid.world().sweep(grown(body.shape, 0.9f * body.skin), body.at(move.from.position), ahead).has_value();
  };
  if (!gets_on && (is_at_one_way() || move.is_at_a_tie())) return;
  judge.expect("whoever has a free way gets on", gets_on,
               [&] { return move.test(text("EXPECT_GE(length(step.motion), ", way / 10, ");\n")); });
}

/// `move_and_slide` keeps the same law, and goes no further than it was asked, but to regain its skin.
template <int D>
void check_slide(const Move<D>& move, Judge& judge) {
  const Body<D>& body = move.body;
  Dice dice = move.dice();
  const Pose<D> start = {move.from.position, D == 3 && dice.one_in(2) ? dice.rotation<D>() : body.rotation};
  const World<D>& world = move.before.world();
  if (!world.fits(grown(body.shape, 0.9f * body.skin), start)) return;
  const Vec<D> motion = dice.within<D>(body.radius * (dice.one_in(8) ? 60 : 1));
  const Slide<D> slide = move_and_slide(world, body.shape, start, motion);
  const Shape<D> core = grown(body.shape, -body.slack());
  const float most = length(motion) + 5 * body.skin + body.slack();
  const Vec<D> way = slide.position - start.position;
  const bool is_short =
      length(motion) < body.radius && std::none_of(move.moment.props.begin(), move.moment.props.end(), is_passable<D>);
  const bool is_sound = !slide.crushed && world.fits(core, {slide.position, start.rotation}) && length(way) <= most &&
                        !(is_short && world.raycast(start.position, way));
  judge.expect("a slide never ends inside, through or further than asked", is_sound, [&] {
    return text(
        code_before_last_tick(move.moment.script(), "scene"), "const auto start = ", start,
        ";\nconst auto slide = move_and_slide(scene.world(), ", body.shape, ", start, ", motion,
        ");\nEXPECT_FALSE(slide.crushed);\nEXPECT_TRUE(scene.world().fits(", core,
        ", {slide.position, start.rotation}));\nEXPECT_LE(length(slide.position - start.position), ", most, ");\n",
        is_short ? "EXPECT_FALSE(scene.world().raycast(start.position, slide.position - start.position));\n" : "");
  });
}

}  // namespace

template <int D>
void check_walls_win(const Move<D>& move, Judge& judge) {
  check_not_inside(move, judge);
  check_not_through(move, judge);
  check_hulls_hold(move, judge);
  check_not_stuck(move, judge);
  check_slide(move, judge);
}

template void check_walls_win(const Move<2>&, Judge&);
template void check_walls_win(const Move<3>&, Judge&);

}  // namespace sidle::soak
