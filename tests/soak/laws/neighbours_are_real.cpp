// Neighbours are real: a character that is told as a contact is touched, and a query finds everyone where they are. One
// that nobody comes near moves as if it were alone, and so does one without a mass that stands still.
//
// Touching is within a seventh of both radii. The rest holds within `Body::slack`.
#include "soak/laws/laws.hpp"

namespace sidle::soak {
namespace {

template <int D>
void check_contacts(const CrowdTick<D>& tick, const Part<D>& part, Judge& judge) {
  for (const Touch<D>& contact : part.step.contacts) {
    if (!contact.character) continue;
    const Part<D>& other = tick.parts[contact.character.index];
    const float reach = (part.body.radius + other.body.radius) / 7 + part.body.slack() + other.body.slack();
    judge.expect("a character among the contacts is touched",
                 part.meets(part.to.position, other, other.to.position, reach), [&] {
                   return tick.test(text("for (const auto& contact : scene.last_step(", part.name(),
                                         ").contacts) EXPECT_FALSE(contact.character == (", other.name(), "));\n"));
                 });
  }
}

template <int D>
void check_found(const CrowdTick<D>& tick, const Part<D>& part, bool is_after, Judge& judge) {
  const Scene<D>& scene = is_after ? tick.after : tick.before;
  const Vec<D> near_its_side = scene.state(part.id).position +
                               part.body.level(Dice(part.moment.salt).direction<D>()) * (0.9f * part.body.radius);
  std::array<Contact<D>, 64> found;
  const std::size_t count = std::min(scene.overlap(Ball<D>{part.body.slack()}, near_its_side, found), found.size());
  const auto times = std::count_if(found.data(), found.data() + count,
                                   [&](const Contact<D>& hit) { return hit.character == part.id; });
  judge.expect("a query finds each character once", times == 1, [&] {
    return tick.test(text("Contact", D, " found[64];\n", is_after ? "scene" : "before", ".overlap(",
                          Shape<D>(Ball<D>{part.body.slack()}), ", ", near_its_side,
                          ", found);\nint times = 0;\nfor (const auto& hit : found) times += hit.character == ",
                          part.name(), ";\nEXPECT_EQ(times, 1);\n"));
  });
}

template <int D>
void check_as_if_alone(const CrowdTick<D>& tick, const Part<D>& part, Judge& judge) {
  const Moment<D>& moment = part.moment;
  if (!tick.starts_free || !tick.is_still || moment.state.ground_character || part.to.ground_character) return;
  const auto reach_of = [](const Part<D>& one) {
    const Input<D>& input = one.moment.input;
    const float speed = length(one.moment.state.velocity) + length(input.fly.value_or(input.move.value_or(Vec<D>{}))) +
                        input.jump + length(input.launch.value_or(Vec<D>{})) +
                        std::abs(one.moment.gravity()) * one.moment.dt;
    return 4 * (speed * one.moment.dt + length(input.displacement) + length(one.step.motion)) + 4 * one.body.bound() +
           one.body.step_height + one.body.snap_distance;
  };
  const bool is_alone = std::none_of(tick.parts.begin(), tick.parts.end(), [&](const Part<D>& other) {
    return part.collides_with(other) && length(part.from() - other.from()) < reach_of(part) + reach_of(other);
  });
  if (!is_alone && moment.settings.mass) return;
  const Outcome<D> alone = outcome_of(moment);
  // One that loses its ground does not stand, and snaps towards a character under it as towards any floor.
  const bool keeps_ground = moment.state.is_on_ground() && alone.state.is_on_ground();
  const bool stands_still = alone.step.motion == Vec<D>{} && alone.step.contacts.find(Side::wall) == nullptr &&
                            (moment.settings.gravity == 0 || keeps_ground);
  if (!is_alone && !stands_still) return;
  const float allowed = part.body.slack() + part.body.skin;
  judge.expect(is_alone ? "one that nobody comes near moves as if alone" : "one without a mass is not moved",
               length(alone.state.position - part.to.position) <= allowed, [&] {
                 return tick.test(text("EXPECT_LE(length(scene.state(", part.name(), ").position - ",
                                       alone.state.position, "), ", allowed, ");\n"));
               });
}

}  // namespace

template <int D>
void check_neighbours_are_real(const CrowdTick<D>& tick, Judge& judge) {
  if (!tick.is_in_range) return;
  for (const Part<D>& part : tick.parts) {
    check_contacts(tick, part, judge);
    check_found(tick, part, tick.tick % 2 == 0, judge);
    check_as_if_alone(tick, part, judge);
  }
}

template void check_neighbours_are_real(const CrowdTick<2>&, Judge&);
template void check_neighbours_are_real(const CrowdTick<3>&, Judge&);

}  // namespace sidle::soak
