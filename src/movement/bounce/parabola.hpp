// Flight under a constant acceleration, and when it meets or leaves a surface.
#pragma once

#include "movement/bounce/projectile.hpp"

namespace sidle::detail {

template <int D>
struct Parabola {
  DVec<D> velocity = {};
  DVec<D> acceleration = {};

  DVec<D> move_after(double time) const { return (velocity + acceleration * (time / 2)) * time; }
  DVec<D> velocity_after(double time) const { return velocity + acceleration * time; }

  /// When it has first gone `room`, which is above zero, against a normal. It may be never, which is `unbounded`.
  double time_to_close(double room, DVec<D> normal) const {
    return time_to_cover(room, -dot(velocity, normal), -dot(acceleration, normal));
  }

  /// Until then it has gone no further than `distance`.
  double time_within(double distance) const { return time_to_cover(distance, length(velocity), length(acceleration)); }

 private:
  /// Each form of the root is used where it takes no difference of near numbers.
  static double time_to_cover(double distance, double speed, double gain) {
    const double final_square = square(speed) + 2 * gain * distance;
    if (speed > 0) return final_square >= 0 ? 2 * distance / (speed + sqrt(final_square)) : unbounded;
    return gain > 0 ? (sqrt(final_square) - speed) / gain : unbounded;
  }
};

/// How long a projectile flies, up to `duration`, until it is half its tolerance deep in anything. So what it only
/// grazes does not stop it, as the next tile of a floor would. The time is above zero, and may fall short of a hit.
template <int D>
double time_of_flight(const Projectile<D>& projectile, const Parabola<D>& parabola, double duration);

/// How long, up to `duration`, until it no longer touches a part that it slides on without turning back.
template <int D>
double time_on(const ConvexPart<D>& part, const Projectile<D>& projectile, const Parabola<D>& parabola,
               double duration);

}  // namespace sidle::detail
