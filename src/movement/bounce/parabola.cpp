#include "movement/bounce/parabola.hpp"

namespace sidle::detail {
namespace {

/// Conservative advancement: the part lies behind the plane of its gap, so the flight is free until it meets that
/// plane. For a flat face that is the hit. No answer below `limit` depends on it.
template <int D>
double time_to_enter(const ConvexPart<D>& part, const Projectile<D>& projectile, const Parabola<D>& parabola,
                     double limit) {
  constexpr int most_advances = 64;
  const double tolerance = projectile.tolerance;
  double deepest = -tolerance / 2;
  double time = 0;
  for (int advance = 0; advance < most_advances && time < limit; ++advance) {
    const PartGap<D> now = projectile.gap(part, parabola.move_after(time));
    const Parabola<D> rest = {parabola.velocity_after(time), parabola.acceleration};
    const bool is_inside = projectile.is_passing(part, now.gap);
    // Where there was no room to lift it out, it must still be able to slide along.
    if (advance == 0 && !is_inside) deepest = min(deepest, now.gap - tolerance / 16);
    const double room = now.gap - deepest;
    if (room > tolerance / 64) {
      time += min(rest.time_to_close(room, now.normal), limit);
    } else if (is_inside || !blocks_from(part, now.normal)) {
      // It may come out of a one-way part and fall back onto it.
      time += min(rest.time_within(max(-now.gap, projectile.least_hop())), limit);
    } else {
      break;
    }
  }
  return time;
}

}  // namespace

template <int D>
double time_of_flight(const Projectile<D>& projectile, const Parabola<D>& parabola, double duration) {
  // At each share of the time, the parabola is within this of the same share of its chord.
  const DVec<D> sag = magnitudes(parabola.acceleration) * (square(duration) / 8);
  double time = duration;
  float limit = whole_path;
  const BoxPath<D> chord = projectile.path(parabola.move_after(duration), sag);
  for_each_part(projectile.world, projectile.filter, chord, limit, [&](const ConvexPart<D>& part) {
    time = min(time, time_to_enter(part, projectile, parabola, time));
    limit = static_cast<float>(time / duration);
  });
  return time;
}

template <int D>
double time_on(const ConvexPart<D>& part, const Projectile<D>& projectile, const Parabola<D>& parabola,
               double duration) {
  const auto has_left = [&](double time) {
    return projectile.gap(part, parabola.move_after(time)).gap > projectile.tolerance * (1 + 1. / 16);
  };
  if (!has_left(duration)) return duration;
  const double fastest = max(length(parabola.velocity), length(parabola.velocity_after(duration)));
  double on = 0;
  double off = duration;
  while ((off - on) * fastest > projectile.least_hop() / 4) {
    const double middle = (on + off) / 2;
    (has_left(middle) ? off : on) = middle;
  }
  return off;
}

template double time_of_flight(const Projectile<2>&, const Parabola<2>&, double);
template double time_of_flight(const Projectile<3>&, const Parabola<3>&, double);
template double time_on(const ConvexPart<2>&, const Projectile<2>&, const Parabola<2>&, double);
template double time_on(const ConvexPart<3>&, const Projectile<3>&, const Parabola<3>&, double);

}  // namespace sidle::detail
