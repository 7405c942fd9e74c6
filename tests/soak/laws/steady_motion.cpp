// Steady motion is rest: move a whole level as platforms at one velocity. Whoever is in the clear, and has that
// velocity as its ground velocity and keeps it, then moves relative to the level as it does in the level at rest.
//
// Without gravity there is no ground to be carried by, so the law is silent. The tolerance is `Move::tolerance`.
#include "soak/laws/laws.hpp"

namespace sidle::soak {

template <int D>
void check_steady_motion(const Move<D>& move, Judge& judge) {
  const CharacterSettings<D>& settings = move.moment.settings;
  if (!move.is_still || !move.starts_free || !settings.keeps_ground_velocity || settings.gravity == 0) return;
  // One that was put on a floor has not landed yet, and so cannot have that floor's velocity.
  const Body<D>& body = move.body;
  const Vec<D> down = body.up * -(2 * body.skin + body.slack());
  if (move.from.ground == Ground::air && move.before.world().sweep(body.shape, body.at(move.from.position), down))
    return;
  if (move.has_lost_its_ground()) return;
  Dice dice = move.dice();
  const Vec<D> heading = dice.direction<D>();
  const Vec<D> velocity = heading * (dice.magnitude(0.1f, 400) * move.body.radius);
  const Vec<D> offset = velocity * move.moment.dt;

  Moment<D> train = move.moment;
  train.state.ground_velocity = velocity;
  for (Prop<D>& prop : train.props) prop.target = Pose<D>{prop.position + offset, prop.rotation};
  move.expect_same(
      judge, "a level that moves steadily is as one at rest", train,
      [&](CharacterState<D>& state) { state.position -= offset; }, text("other.position -= ", offset, ";\n"),
      move.body.grain_at(move.from.position + offset));
}

template void check_steady_motion(const Move<2>&, Judge&);
template void check_steady_motion(const Move<3>&, Judge&);

}  // namespace sidle::soak
