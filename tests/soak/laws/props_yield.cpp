// Props yield: a light collider moves nobody but its rider, crushes nobody, and is a contact of whomever it overlaps.
// Nobody walks deeper into one that it has only begun to overlap.
//
// A contact closes no faster than the two move, and without gravity a fixed wall closes at the speed that is steered
// into it. The tolerance is `Body::slack`.
#include "soak/laws/laws.hpp"

namespace sidle::soak {
namespace {

template <int D>
void check_nobody_is_shoved(const Move<D>& move, Judge& judge) {
  const std::vector<Prop<D>>& props = move.moment.props;
  const std::size_t ground = move.from.ground_collider.index;
  if (move.from.is_on_ground() && (ground >= props.size() || props[ground].light)) return;
  // With nothing to move it by itself, it goes where it would without them.
  Moment<D> idle = move.moment;
  idle.input = {.gravity_scale = 0};
  idle.state = {.position = move.from.position, .up = move.from.up};
  Moment<D> bare = idle;
  bare.remove_props([&](std::size_t i) { return props[i].light; });
  const Outcome<D> among = outcome_of(idle);
  const Outcome<D> alone = outcome_of(bare);
  if (!among.step.ok || alone.step.crushed || alone.step.motion != Vec<D>{}) return;
  const float most = move.body.slack();
  judge.expect("a prop pushes and crushes nobody", length(among.step.motion) <= most && !among.step.crushed, [&] {
    return text(idle.played(), "EXPECT_FALSE(scene.last_step(hero).crushed);\n",
                "EXPECT_LE(length(scene.last_step(hero).motion), ", most, ");\n");
  });
}

template <int D>
void check_among_props(const Move<D>& move, Judge& judge) {
  const Shape<D> core = grown(move.body.shape, -move.body.slack());
  const Pose<D> end = move.body.at(move.to.position);
  for (std::size_t i = 0; i < move.moment.props.size(); ++i) {
    const ColliderDef<D> def = *move.after.world().get(collider_at(i));
    const World<D> alone = world_of(def);
    if (!def.light || alone.fits(core, end)) continue;
    const Contacts<D>& contacts = move.step.contacts;
    const auto is_it = [&](const Touch<D>& contact) { return contact.collider == collider_at(i); };
    const bool is_told = contacts.more() || std::any_of(contacts.begin(), contacts.end(), is_it);
    judge.expect("a prop is a contact of whom it overlaps", is_told && move.step.crushed_by != collider_at(i), [&] {
      return move.test(text("ADD_FAILURE() << \"collider ", static_cast<int>(i), " is untold\";\n"));
    });

    std::array<Contact<D>, 1> before;
    const bool is_convex = def.shape.template get_if<Box<D>>() || def.shape.template get_if<Ball<D>>();
    const Filter solids = all_but_light(move.before.world());
    const Pose<D> start = move.body.at(move.from.position);
    const float depth = alone.overlap(move.body.shape, start, before) > 0 ? before[0].depth : 0;
    if (!is_convex || !move.is_still || move.step.crushed || depth > move.body.radius / 2 ||
        !move.before.world().fits(grown(move.body.shape, 0.9f * move.body.skin), start, solids))
      continue;
    const Shape<D> deeper = grown(move.body.shape, -depth - move.body.slack() - move.body.skin);
    judge.expect("nobody walks deeper into a prop", alone.fits(deeper, end), [&] {
      return move.test(text("EXPECT_TRUE(scene.world().fits(", deeper, ", {state.position, ", end.rotation, "}));\n"));
    });
  }
}

template <int D>
void check_closing_speeds(const Move<D>& move, Judge& judge) {
  if (!move.is_still || !move.starts_free || move.step.out_of_bounds) return;
  const Moment<D>& moment = move.moment;
  const Input<D>& input = moment.input;
  constexpr float least_length = 1e-18f;  // the square of a lesser one underflows
  const float most = 1.001f * (move.wish() + least_length) / moment.dt + least_length;
  const Vec<D> steered = input.launch.value_or(input.fly.value_or(input.move.value_or(move.from.velocity))) +
                         input.displacement / moment.dt;
  for (std::size_t i = 0; i < move.step.contacts.size(); ++i) {
    const Touch<D>& contact = move.step.contacts[i];
    const auto expect = [&](std::string_view words, float low, float high) {
      judge.expect(words, contact.closing_speed >= low && contact.closing_speed <= high, [&] {
        const std::string speed = text("step.contacts[", static_cast<int>(i), "].closing_speed, ");
        return move.test(text("EXPECT_GE(", speed, low, ");\nEXPECT_LE(", speed, high, ");\n"));
      });
    };
    expect("a contact closes no faster than the character moves", 0, most);
    const bool is_stopped = length(move.step.motion - steered * moment.dt) > move.tolerance();
    if (moment.settings.gravity > 0 || contact.side == Side::floor || !is_stopped || !move.step.ok) continue;
    const float speed = std::max(-dot(steered, contact.normal), 0.f);
    expect("a wall closes at the speed that is steered into it", speed - most / 1000, speed + most / 1000);
  }
}

}  // namespace

template <int D>
void check_props_yield(const Move<D>& move, Judge& judge) {
  check_closing_speeds(move, judge);
  const std::vector<Prop<D>>& props = move.moment.props;
  if (std::none_of(props.begin(), props.end(), [](const Prop<D>& prop) { return prop.light; })) return;
  check_nobody_is_shoved(move, judge);
  check_among_props(move, judge);
}

template void check_props_yield(const Move<2>&, Judge&);
template void check_props_yield(const Move<3>&, Judge&);

}  // namespace sidle::soak
