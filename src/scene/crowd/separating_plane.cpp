#include "scene/crowd/separating_plane.hpp"

namespace sidle::detail {
namespace {

template <int D>
SeparatingPlane<D> plane_along(const CharacterProxy<D>& a, const CharacterProxy<D>& b, DVec<D> normal) {
  return {normal, dot(a.centre - b.centre, normal) - support_of(a, normal) - support_of(b, normal)};
}

/// Visits the directions among which the widest gap lies, with `a` moved by `shift`.
template <class Visitor>
void for_each_normal(const CharacterProxy<2>& a, const CharacterProxy<2>& b, DVec2 shift, DVec2 up,
                     const Visitor& visit) {
  const DVec2 apart = a.centre + shift - b.centre;
  const DVec2 core = a.half_core + b.half_core;
  const DVec2 beyond_core = apart - upper(-core, lower(core, apart));
  const bool is_round = a.radius + b.radius > 0;
  if (is_round && beyond_core != DVec2{}) return visit(unit(beyond_core));
  // Two boxes meet only on their sides. The horizontal one comes first, and so wins a tie.
  const DVec2 horizontal = abs(up.y) >= abs(up.x) ? DVec2{1, 0} : DVec2{0, 1};
  for (const DVec2 axis : {horizontal, perpendicular(horizontal)}) visit(dot(apart, axis) > 0 ? axis : -axis);
}

template <class Visitor>
void for_each_normal(const CharacterProxy<3>& a, const CharacterProxy<3>& b, DVec3 shift, DVec3 up,
                     const Visitor& visit) {
  const DVec3 apart = a.centre + shift - b.centre;
  const Separation between =
      separation(Segment3{apart - a.half_core, apart + a.half_core}, Segment3{-b.half_core, b.half_core});
  if (between.distance > a.tolerance * slop_share) return visit(between.normal);
  const DVec3 horizontal = cross(up, abs(up.z) < abs(up.x) + abs(up.y) ? DVec3{0, 0, -1} : DVec3{1, 0, 0});
  visit(unit(horizontal));
}

template <int D>
SeparatingPlane<D> widest_plane(const CharacterProxy<D>& a, const CharacterProxy<D>& b, DVec<D> up) {
  SeparatingPlane<D> widest{.gap = -far_away};
  for_each_normal(a, b, {}, up, [&](DVec<D> normal) {
    if (const SeparatingPlane<D> plane = plane_along(a, b, normal); plane.gap > widest.gap) widest = plane;
  });
  return widest;
}

template <int D>
double closing(const Approach<D>& approach, DVec<D> way) {
  return max(dot(approach.wish, way), 0.0) + max(dot(approach.snap, way), 0.0);
}

}  // namespace

template <int D>
std::optional<SeparatingPlane<D>> overlap_of(const CharacterProxy<D>& a, const CharacterProxy<D>& b, DVec<D> up) {
  if (!meet(bounds_of(a), bounds_of(b))) return std::nullopt;
  const SeparatingPlane<D> plane = widest_plane(a, b, up);
  return plane.gap < -(a.tolerance + b.tolerance) ? std::optional(plane) : std::nullopt;
}

template <int D>
bool are_touching(const CharacterProxy<D>& a, const CharacterProxy<D>& b, DVec<D> up) {
  constexpr double share_of_radii = 0.03;
  return widest_plane(a, b, up).gap <=
         touching_tolerances * (a.tolerance + b.tolerance) + share_of_radii * (a.radius + b.radius);
}

template <int D>
GapSplit<D> split_gap(const Approach<D>& a, const Approach<D>& b, DVec<D> up) {
  const double tolerance = a.proxy.tolerance + b.proxy.tolerance;
  // The share of the wishes that fits before they meet along a normal.
  const auto time_of = [&](const SeparatingPlane<D>& plane) {
    const double speed = closing(a, -plane.normal) + closing(b, plane.normal);
    return speed <= max(plane.gap, 0.0) ? 1 : max(plane.gap, 0.0) / speed;
  };
  SeparatingPlane<D> best = widest_plane(a.proxy, b.proxy, up);
  const bool overlaps = best.gap < -tolerance;
  // Without a skin, two that touch may overlap by the tolerance.
  const double least_gap = min(best.gap, D == 2 ? -tolerance : 0);

  // Two that would only brush past each other get their plane as they will lie when they are closest.
  const DVec<D> relative = a.wish - b.wish;
  const double speed_squared = dot(relative, relative);
  const double closest =
      speed_squared > 0 ? clamp(dot(b.proxy.centre - a.proxy.centre, relative) / speed_squared, 0.0, 1.0) : 0;
  for (const double time : {0.0, closest / 2, closest}) {
    if (time_of(best) == 1) break;
    for_each_normal(a.proxy, b.proxy, relative * time, up, [&](DVec<D> normal) {
      const SeparatingPlane<D> plane = plane_along(a.proxy, b.proxy, normal);
      if (plane.gap >= least_gap && time_of(plane) > time_of(best)) best = plane;
    });
  }

  const double time = time_of(best);
  const double for_a = closing(a, -best.normal) * time;
  const double for_b = closing(b, best.normal) * time;
  const double spare = max(best.gap - for_a - for_b, 0.0) / 2;
  return {best.normal, for_a + spare, for_b + spare, overlaps};
}

template std::optional<SeparatingPlane<2>> overlap_of(const CharacterProxy<2>&, const CharacterProxy<2>&, DVec2);
template std::optional<SeparatingPlane<3>> overlap_of(const CharacterProxy<3>&, const CharacterProxy<3>&, DVec3);
template bool are_touching(const CharacterProxy<2>&, const CharacterProxy<2>&, DVec2);
template bool are_touching(const CharacterProxy<3>&, const CharacterProxy<3>&, DVec3);
template GapSplit<2> split_gap(const Approach<2>&, const Approach<2>&, DVec2);
template GapSplit<3> split_gap(const Approach<3>&, const Approach<3>&, DVec3);

}  // namespace sidle::detail
