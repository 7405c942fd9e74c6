#include "scene/crowd/divide.hpp"

namespace sidle::detail {
namespace {

template <int D>
Divide<D> divide_along(const Figure<D>& a, const Figure<D>& b, Precise<D> normal) {
  return {normal, dot(a.centre - b.centre, normal) - support_of(a, normal) - support_of(b, normal)};
}

/// Visits the directions among which the widest gap lies, with `a` moved by `shift`.
template <class Visitor>
void for_each_normal(const Figure<2>& a, const Figure<2>& b, Precise2 shift, Precise2 up, const Visitor& visit) {
  const Precise2 apart = a.centre + shift - b.centre;
  const Precise2 core = a.half_core + b.half_core;
  const Precise2 beyond_core = apart - upper(-core, lower(core, apart));
  const bool is_round = a.radius + b.radius > 0;
  if (is_round && beyond_core != Precise2{}) return visit(unit(beyond_core));
  // Two boxes meet only on their sides. The level one comes first, and so wins a tie.
  const Precise2 level = abs(up.y) >= abs(up.x) ? Precise2{1, 0} : Precise2{0, 1};
  for (const Precise2 axis : {level, perpendicular(level)}) visit(dot(apart, axis) > 0 ? axis : -axis);
}

template <class Visitor>
void for_each_normal(const Figure<3>& a, const Figure<3>& b, Precise3 shift, Precise3 up, const Visitor& visit) {
  const Precise3 apart = a.centre + shift - b.centre;
  const Separation between =
      separation(Segment3{apart - a.half_core, apart + a.half_core}, Segment3{-b.half_core, b.half_core});
  if (between.distance > a.tolerance * slop_share) return visit(between.normal);
  const Precise3 level = cross(up, abs(up.z) < abs(up.x) + abs(up.y) ? Precise3{0, 0, -1} : Precise3{1, 0, 0});
  visit(unit(level));
}

template <int D>
Divide<D> widest_divide(const Figure<D>& a, const Figure<D>& b, Precise<D> up) {
  Divide<D> widest{.gap = -far_away};
  for_each_normal(a, b, {}, up, [&](Precise<D> normal) {
    if (const Divide<D> divide = divide_along(a, b, normal); divide.gap > widest.gap) widest = divide;
  });
  return widest;
}

template <int D>
double closing(const Approach<D>& approach, Precise<D> way) {
  return max(dot(approach.wish, way), 0.0) + max(dot(approach.snap, way), 0.0);
}

}  // namespace

template <int D>
std::optional<Divide<D>> overlap_of(const Figure<D>& a, const Figure<D>& b, Precise<D> up) {
  if (!meet(bounds_of(a), bounds_of(b))) return std::nullopt;
  const Divide<D> divide = widest_divide(a, b, up);
  return divide.gap < -(a.tolerance + b.tolerance) ? std::optional(divide) : std::nullopt;
}

template <int D>
bool are_touching(const Figure<D>& a, const Figure<D>& b, Precise<D> up) {
  constexpr double share_of_radii = 0.03;
  return widest_divide(a, b, up).gap <=
         touching_tolerances * (a.tolerance + b.tolerance) + share_of_radii * (a.radius + b.radius);
}

template <int D>
Share<D> divide_room(const Approach<D>& a, const Approach<D>& b, Precise<D> up) {
  const double tolerance = a.figure.tolerance + b.figure.tolerance;
  // The share of the wishes that fits before they meet along a normal.
  const auto time_of = [&](const Divide<D>& divide) {
    const double speed = closing(a, -divide.normal) + closing(b, divide.normal);
    return speed <= max(divide.gap, 0.0) ? 1 : max(divide.gap, 0.0) / speed;
  };
  Divide<D> best = widest_divide(a.figure, b.figure, up);
  const bool overlaps = best.gap < -tolerance;
  // Without a skin, two that touch may overlap by the tolerance.
  const double least_gap = min(best.gap, D == 2 ? -tolerance : 0);

  // Two that would only brush past each other are divided as they will lie when they are closest.
  const Precise<D> relative = a.wish - b.wish;
  const double speed_squared = dot(relative, relative);
  const double closest =
      speed_squared > 0 ? clamp(dot(b.figure.centre - a.figure.centre, relative) / speed_squared, 0.0, 1.0) : 0;
  for (const double time : {0.0, closest / 2, closest}) {
    if (time_of(best) == 1) break;
    for_each_normal(a.figure, b.figure, relative * time, up, [&](Precise<D> normal) {
      const Divide<D> divide = divide_along(a.figure, b.figure, normal);
      if (divide.gap >= least_gap && time_of(divide) > time_of(best)) best = divide;
    });
  }

  const double time = time_of(best);
  const double for_a = closing(a, -best.normal) * time;
  const double for_b = closing(b, best.normal) * time;
  const double spare = max(best.gap - for_a - for_b, 0.0) / 2;
  return {best.normal, for_a + spare, for_b + spare, overlaps};
}

template std::optional<Divide<2>> overlap_of(const Figure<2>&, const Figure<2>&, Precise2);
template std::optional<Divide<3>> overlap_of(const Figure<3>&, const Figure<3>&, Precise3);
template bool are_touching(const Figure<2>&, const Figure<2>&, Precise2);
template bool are_touching(const Figure<3>&, const Figure<3>&, Precise3);
template Share<2> divide_room(const Approach<2>&, const Approach<2>&, Precise2);
template Share<3> divide_room(const Approach<3>&, const Approach<3>&, Precise3);

}  // namespace sidle::detail
