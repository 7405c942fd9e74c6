#include "scene/crowd/separating_plane.hpp"

namespace sidle::detail {
namespace {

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
  if (a.half_core.x == 0 && a.half_core.z == 0 && b.half_core.x == 0 && b.half_core.z == 0) {
    const double core = abs(a.half_core.y) + abs(b.half_core.y);
    const DVec3 beyond_core = {apart.x, apart.y - clamp(apart.y, -core, core), apart.z};
    if (dot(beyond_core, beyond_core) > square(a.tolerance * slop_share)) return visit(unit(beyond_core));
  }
  const Separation between =
      separation(Segment3{apart - a.half_core, apart + a.half_core}, Segment3{-b.half_core, b.half_core});
  if (between.distance > a.tolerance * slop_share) return visit(between.normal);
  const DVec3 horizontal = cross(up, abs(up.z) < abs(up.x) + abs(up.y) ? DVec3{0, 0, -1} : DVec3{1, 0, 0});
  visit(unit(horizontal));
}

template <int D>
double closing(const Approach<D>& approach, DVec<D> way) {
  return approach.wish != DVec<D>{} ? max(dot(approach.wish, way), 0.0) + max(dot(approach.snap, way), 0.0) : 0;
}

/// One that stands still may have lost its ground, and must not snap to a fence. It claims only what is `spare`.
template <int D>
double idle_claim(const Approach<D>& approach, DVec<D> way, double spare) {
  const double snap = approach.wish == DVec<D>{} ? max(dot(approach.snap, way), 0.0) : 0;
  return snap < spare ? snap : 0;
}

/// `time` is the share of their wishes that fits.
template <int D>
GapSplit<D> split_of(const Approach<D>& a, const Approach<D>& b, const SeparatingPlane<D>& plane, double time) {
  const double for_a = closing(a, -plane.normal) * time;
  const double for_b = closing(b, plane.normal) * time;
  const double spare = max(plane.gap - for_a - for_b, 0.0);
  const double more_for_a = idle_claim(a, -plane.normal, spare) - idle_claim(b, plane.normal, spare);
  return {plane.normal, for_a + (spare + more_for_a) / 2, for_b + (spare - more_for_a) / 2};
}

}  // namespace

template <int D>
SeparatingPlane<D> widest_plane(const CharacterProxy<D>& a, const CharacterProxy<D>& b, DVec<D> up) {
  SeparatingPlane<D> widest{.gap = -far_away};
  for_each_normal(a, b, {}, up, [&](DVec<D> normal) {
    // Rounding does not undo a tie, as of two boxes that touch corner to corner on a ramp.
    const double tie = is_overlap(widest.gap, a, b) ? 0 : a.tolerance + b.tolerance;
    if (const SeparatingPlane<D> plane = plane_along(a, b, normal); plane.gap > widest.gap + tie) widest = plane;
  });
  return widest;
}

// Each round goes on to the plane of the last, which no part of the way before has crossed.
template <int D>
std::optional<DVec<D>> normal_of_impact(CharacterProxy<D> a, const CharacterProxy<D>& b, DVec<D> motion, DVec<D> up) {
  constexpr int max_rounds = 24;
  double left = 1;
  for (int round = 1;; ++round) {
    const SeparatingPlane<D> plane = widest_plane(a, b, up);
    const double closing = -dot(motion, plane.normal);
    if (closing * left <= max(plane.gap, 0.0)) return std::nullopt;
    if (plane.gap <= a.tolerance + b.tolerance || round == max_rounds) return plane.normal;
    a.centre = a.centre + motion * (plane.gap / closing);
    left -= plane.gap / closing;
  }
}

template <int D>
GapSplit<D> split_gap(const Approach<D>& a, const Approach<D>& b, const SeparatingPlane<D>& widest, DVec<D> up) {
  const double tolerance = a.proxy.tolerance + b.proxy.tolerance;
  // The share of the wishes that fits before they meet along a normal.
  const auto time_of = [&](const SeparatingPlane<D>& plane) {
    const double speed = closing(a, -plane.normal) + closing(b, plane.normal);
    return speed <= max(plane.gap, 0.0) ? 1 : max(plane.gap, 0.0) / speed;
  };
  SeparatingPlane<D> best = widest;
  double time = time_of(best);
  if (time == 1) return split_of(a, b, best, time);
  // Without a skin, two that touch may overlap by the tolerance.
  const double least_gap = min(best.gap, D == 2 ? -tolerance : 0);

  // Two that would only brush past each other get their plane as they will lie when they are closest.
  const DVec<D> relative = a.wish - b.wish;
  const double speed_squared = dot(relative, relative);
  const double closest =
      speed_squared > 0 ? clamp(dot(b.proxy.centre - a.proxy.centre, relative) / speed_squared, 0.0, 1.0) : 0;
  const auto try_at = [&](double share) {
    for_each_normal(a.proxy, b.proxy, relative * share, up, [&](DVec<D> normal) {
      const SeparatingPlane<D> plane = plane_along(a.proxy, b.proxy, normal);
      if (plane.gap < least_gap || time_of(plane) <= time) return;
      best = plane;
      time = time_of(plane);
    });
  };
  const double radii = a.proxy.radius + b.proxy.radius;
  if (radii == 0) try_at(0);
  if (time < 1 && speed_squared * square(closest) > square(radii / 4)) try_at(closest / 2);
  if (time < 1 && closest > 0) try_at(closest);

  return split_of(a, b, best, time);
}

template SeparatingPlane<2> widest_plane(const CharacterProxy<2>&, const CharacterProxy<2>&, DVec2);
template SeparatingPlane<3> widest_plane(const CharacterProxy<3>&, const CharacterProxy<3>&, DVec3);
template std::optional<DVec2> normal_of_impact(CharacterProxy<2>, const CharacterProxy<2>&, DVec2, DVec2);
template std::optional<DVec3> normal_of_impact(CharacterProxy<3>, const CharacterProxy<3>&, DVec3, DVec3);
template GapSplit<2> split_gap(const Approach<2>&, const Approach<2>&, const SeparatingPlane<2>&, DVec2);
template GapSplit<3> split_gap(const Approach<3>&, const Approach<3>&, const SeparatingPlane<3>&, DVec3);

}  // namespace sidle::detail
