// The 3D fast path agrees with the general solver. Any one-way collider in reach leaves a move to the latter, and a
// triangle that is edge-on to `one_way` blocks nobody. The tolerance is `Move::tolerance`.
#include "soak/laws/laws.hpp"

namespace sidle::soak {

void check_ordinary_move(const Move<3>& move, Judge& judge) {
  if (!move.starts_free || move.step.crushed || move.has_lost_its_ground() || move.moment.settings.gravity == 0) return;
  if (move.from.ground_collider == collider_at(move.moment.props.size())) return;  // it would name the new one
  const float size = 2 * move.body.radius;
  Moment<3> twin = move.moment;
  twin.props.push_back({{.shape = mesh_of({{Vec3{-size, -size, 0}, {size, -size, 0}, {0, size, 0}}}),
                         .position = move.from.position,
                         .one_way = Vec3{0, 1, 0}}});
  move.expect_same(judge, "the 3D fast path ends a move as the general solver does", twin);
}

}  // namespace sidle::soak
