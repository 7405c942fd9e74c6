// Nobody overlaps: two that collide never end in each other unless one is crushed, nor pass through each other, and
// nobody is pushed into a wall or out of a closed room. Nobody is crushed who has room.
//
// The tolerance is `Body::slack` of both.
#include "soak/laws/laws.hpp"

namespace sidle::soak {
namespace {

template <int D>
std::string solid_code(const Part<D>& part, std::string_view position) {
  return text("World", D, " other;\nother.add({.shape = ", part.body.shape, ", .position = ", position,
              ", .rotation = ", part.body.rotation, "});\n");
}

template <int D>
void check_pair(const CrowdTick<D>& tick, const Part<D>& a, const Part<D>& b, Judge& judge) {
  if (a.step.crushed || b.step.crushed) return;
  const float slack = a.body.slack() + b.body.slack();
  judge.expect("two that are not crushed end apart", !a.meets(a.to.position, b, b.to.position, -slack), [&] {
    return tick.test(text(solid_code(b, text("scene.state(", b.name(), ").position")), "EXPECT_TRUE(other.fits(",
                          grown(a.body.shape, -slack), ", {scene.state(", a.name(), ").position, ", a.body.rotation,
                          "}));\n"));
  });
  // A carry and then a step may lead round the other, which a line between the ends does not.
  const auto only_drifts = [](const Part<D>& part) {
    const Input<D>& input = part.moment.input;
    return part.moment.state.velocity == Vec<D>{} && part.moment.steering().value_or(Vec<D>{}) == Vec<D>{} &&
           input.displacement == Vec<D>{} && input.jump == 0 && part.moment.settings.gravity == 0 &&
           !part.moment.settings.mass;
  };
  if (!tick.starts_free || !(tick.is_still || (only_drifts(a) && only_drifts(b)))) return;
  if (a.step.stepped_up || b.step.stepped_up) return;  // as may a step onto it
  const Vec<D> way = a.step.motion - b.step.motion;
  if (length(way) < a.body.radius / 2) return;
  const Shape<D> core = grown(a.body.shape, -a.body.radius / 4);
  judge.expect("nobody passes through another", !b.solid_at(b.from()).sweep(core, a.body.at(a.from()), way), [&] {
    return tick.test(text(solid_code(b, code(b.from())), "EXPECT_FALSE(other.sweep(", core, ", ", a.body.at(a.from()),
                          ", scene.last_step(", a.name(), ").motion - scene.last_step(", b.name(), ").motion));\n"));
  });
}

template <int D>
void check_walls(const CrowdTick<D>& tick, const Part<D>& part, Judge& judge) {
  const Shape<D> core = grown(part.body.shape, -part.body.slack());
  judge.expect("nobody is pushed into a solid without being crushed",
               part.step.crushed ||
                   tick.after.world().fits(core, part.body.at(part.to.position), all_but_light(tick.after.world())),
               [&] {
                 return tick.test(text(solids_code, "EXPECT_TRUE(scene.last_step(", part.name(),
                                       ").crushed || scene.world().fits(", core, ", {scene.state(", part.name(),
                                       ").position, ", part.body.rotation, "}, solids));\n"));
               });
  for (const Prop<D>& hull : part.moment.props) {
    if (hull.tag != hull_tag || hull.target) continue;
    const World<D> room = world_of<D>(hull);
    const auto holds = [&](Vec<D> point) { return !room.raycast(hull.position, point - hull.position); };
    if (!holds(part.from()) || !room.fits(Ball<D>{part.body.slack()}, part.from())) continue;
    judge.expect("nobody is pushed out of a closed room", holds(part.to.position), [&] {
      return tick.test(text("World", D, " room;\nroom.add(", static_cast<const ColliderDef<D>&>(hull),
                            ");\nEXPECT_FALSE(room.raycast(", hull.position, ", scene.state(", part.name(),
                            ").position - ", hull.position, "));\n"));
    });
  }
}

template <int D>
void check_crush(const CrowdTick<D>& tick, const Part<D>& part, Judge& judge) {
  const auto test = [&] { return tick.test(text("EXPECT_FALSE(scene.last_step(", part.name(), ").crushed);\n")); };
  if (tick.is_still && tick.starts_free)
    judge.expect("nobody is crushed by the moves of characters", !part.step.crushed, test);
  // All of the crowd in a row would fit in this.
  const float room = 2 * part.body.bound() * static_cast<float>(tick.parts.size());
  if (tick.is_still && tick.before.world().fits(Ball<D>{room}, part.from()))
    judge.expect("nobody is crushed in open space", !part.step.crushed, test);
}

}  // namespace

template <int D>
void check_nobody_overlaps(const CrowdTick<D>& tick, Judge& judge) {
  if (!tick.is_in_range) return;
  tick.for_each_pair([&](const Part<D>& a, const Part<D>& b) { check_pair(tick, a, b, judge); });
  for (const Part<D>& part : tick.parts) {
    check_walls(tick, part, judge);
    check_crush(tick, part, judge);
  }
}

template void check_nobody_overlaps(const CrowdTick<2>&, Judge&);
template void check_nobody_overlaps(const CrowdTick<3>&, Judge&);

}  // namespace sidle::soak
