// State tells the truth: off the ground, velocity is how it moves, apart from carries, pushes and root motion, and
// gravity never gives more than in free fall. So whoever a surface holds up is on ground, and then it has a floor
// contact. `crushed` means no room.
#include "soak/laws/laws.hpp"

namespace sidle::soak {
namespace {

/// A surface only takes speed, so the velocity at the end is at most that of the way, and what gravity gave in the
/// tick. A way that bends round an edge is longer than its motion, but less than twice as long if it is within a
/// radius.
template <int D>
void check_velocity(const Move<D>& move, Judge& judge) {
  const Moment<D>& moment = move.moment;
  const float gained = std::abs(moment.gravity()) * moment.dt;
  const float speed = length(move.to.velocity);
  // Without gravity, whoever has slid past the end of a wall goes on as it is steered.
  const bool has_come_free =
      moment.settings.gravity == 0 && !move.step.contacts.empty() &&
      !move.after.world().sweep(move.body.shape, move.body.at(move.to.position),
                                normalized(move.to.velocity) * (move.body.skin + move.body.slack()));
  // As on foot, a slope or a step that a rise runs into takes nothing from the run.
  const bool climbs = move.step.contacts.find(Side::floor) != nullptr;
  // A prop takes no velocity from one that steers into it.
  const auto is_prop = [&](const Touch<D>& contact) { return move.after.world().get(contact.collider)->light; };
  const bool pushes = moment.steering() && move.to.ground != Ground::steep &&
                      std::any_of(move.step.contacts.begin(), move.step.contacts.end(), is_prop);
  if (move.wish() < move.body.radius && !has_come_free && !climbs && !pushes) {
    const float most = (2 * length(move.step.motion) + move.body.slack()) / moment.dt + gained;
    judge.expect("off the ground, nobody is slower than its velocity", speed <= most,
                 [&] { return move.test(text("EXPECT_LE(length(state.velocity), ", most, ");\n")); });
  }
  // Normals within two degrees, which is 1/28, count as one.
  if (move.from.ground == Ground::steep && move.to.ground == Ground::steep) {
    const float most = speed / 20 + gained;
    judge.expect("a slide's velocity is along the face", -dot(move.to.velocity, move.to.ground_normal) <= most, [&] {
      return move.test(text("EXPECT_LE(-dot(state.velocity, state.ground_normal), ", most, ");\n"));
    });
  }
}

/// The drop is known within the slack and the skin, and the speed within what gravity gives in the tick.
template <int D>
void check_energy(const Move<D>& move, Judge& judge) {
  const Moment<D>& moment = move.moment;
  if (moment.steering()) return;
  const float gravity = moment.gravity();
  const float work =
      -gravity * dot(move.step.motion, move.body.up) + std::abs(gravity) * (move.body.slack() + move.body.skin);
  const float free_fall = std::sqrt(std::max(0.f, dot(move.from.velocity, move.from.velocity) + 2 * work));
  const float most = 1.001f * free_fall + std::abs(gravity) * moment.dt;
  judge.expect("gravity gives no more than in free fall", length(move.to.velocity) <= most,
               [&] { return move.test(text("EXPECT_LE(length(state.velocity), ", most, ");\n")); });
}

template <int D>
void check_crushed(const Move<D>& move, Judge& judge) {
  const auto not_crushed = [&] { return move.test("EXPECT_FALSE(step.crushed);\n"); };
  if (move.is_still && move.starts_free)
    judge.expect("nobody is crushed by its own move", !move.step.crushed, not_crushed);
  if (!move.step.crushed) return;
  const std::vector<Prop<D>>& props = move.moment.props;
  // A platform may have passed right through it by the end of the tick, and one that is one-way overlaps nothing.
  if (std::any_of(props.begin(), props.end(), [](const Prop<D>& prop) { return prop.is_platform(); })) return;
  const Shape<D> wider = grown(move.body.shape, move.body.skin + move.body.slack());
  judge.expect("whoever is crushed has no room", !move.after.world().fits(wider, move.body.at(move.to.position)),
               not_crushed);
}

}  // namespace

template <int D>
void check_state_tells_the_truth(const Move<D>& move, Judge& judge) {
  check_crushed(move, judge);
  const Vec<D> way = move.to.position - move.from.position;
  const float rounding = 4 * (move.body.grain + move.body.grain_at(move.to.position));
  judge.expect("a step's motion is how far it got", length(move.step.motion - way) <= rounding, [&] {
    return move.test(
        text("EXPECT_LE(length(state.position - step.motion - ", move.from.position, "), ", rounding, ");\n"));
  });
  if (move.to.is_on_ground() && !move.step.contacts.more()) {
    judge.expect("whoever is on ground has a floor contact", move.step.contacts.find(Side::floor) != nullptr,
                 [&] { return move.test("EXPECT_TRUE(!state.is_on_ground() || step.contacts.find(Side::floor));\n"); });
  }
  const bool moves_by_velocity = move.is_still && move.starts_free && move.moment.input.displacement == Vec<D>{};
  if (!moves_by_velocity || move.from.is_on_ground() || move.to.is_on_ground()) return;
  check_velocity(move, judge);
  check_energy(move, judge);
}

template void check_state_tells_the_truth(const Move<2>&, Judge&);
template void check_state_tells_the_truth(const Move<3>&, Judge&);

}  // namespace sidle::soak
