// Axis-by-axis arithmetic on vectors, and the bounds that are built on it.
#pragma once

#include <sidle/vec.hpp>

#include "geometry/dvec.hpp"
#include "geometry/scalar.hpp"

namespace sidle::detail {

inline bool is_sane(Vec2 v) { return is_sane(v.x) && is_sane(v.y); }
inline bool is_sane(Vec3 v) { return is_sane(v.x) && is_sane(v.y) && is_sane(v.z); }

constexpr Vec2 lower(Vec2 a, Vec2 b) { return {min(a.x, b.x), min(a.y, b.y)}; }
constexpr Vec2 upper(Vec2 a, Vec2 b) { return {max(a.x, b.x), max(a.y, b.y)}; }
constexpr Vec3 lower(Vec3 a, Vec3 b) { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
constexpr Vec3 upper(Vec3 a, Vec3 b) { return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)}; }

/// Whether `a` is at most `b` on every axis.
constexpr bool all_at_most(Vec2 a, Vec2 b) { return a.x <= b.x && a.y <= b.y; }
constexpr bool all_at_most(Vec3 a, Vec3 b) { return a.x <= b.x && a.y <= b.y && a.z <= b.z; }

/// The vector with `value` on every axis.
template <int D>
constexpr Vec<D> splat(float value) {
  if constexpr (D == 2) {
    return {value, value};
  } else {
    return {value, value, value};
  }
}

/// Holds nothing and meets nothing; merging with it changes nothing.
template <int D>
constexpr Bounds<D> no_bounds = {splat<D>(far_away), splat<D>(-far_away)};

template <int D>
constexpr Bounds<D> bounds_of(Vec<D> a, Vec<D> b) {
  return {lower(a, b), upper(a, b)};
}

template <int D>
constexpr Bounds<D> merged(const Bounds<D>& a, const Bounds<D>& b) {
  return {lower(a.min, b.min), upper(a.max, b.max)};
}

template <int D>
constexpr Bounds<D> grown(const Bounds<D>& bounds, Vec<D> margin) {
  return {bounds.min - margin, bounds.max + margin};
}

template <int D>
constexpr Bounds<D> shifted(const Bounds<D>& bounds, Vec<D> by) {
  return {bounds.min + by, bounds.max + by};
}

/// The sum of the sides. Unlike area, it tells flat and thin boxes apart.
template <int D>
float girth(const Bounds<D>& bounds) {
  return dot(bounds.max - bounds.min, splat<D>(1));
}

/// A box in floats that holds the given one, with a few ulps to spare.
template <class Point>
inline auto bounds_holding(Point centre, Point half_size, Point ones) {
  constexpr double least_spare = 1e-18;  // its square is still a normal float
  const Point spare = (magnitudes(centre) + half_size) * float_rounding + ones * least_spare;
  return bounds_of(rounded(centre - half_size - spare), rounded(centre + half_size + spare));
}

inline Bounds2 bounds_around(DVec2 centre, DVec2 half_size) { return bounds_holding(centre, half_size, {1, 1}); }
inline Bounds3 bounds_around(DVec3 centre, DVec3 half_size) { return bounds_holding(centre, half_size, {1, 1, 1}); }

/// Touching counts.
template <int D>
constexpr bool meet(const Bounds<D>& a, const Bounds<D>& b) {
  return all_at_most(a.min, b.max) && all_at_most(b.min, a.max);
}

template <int D>
constexpr bool holds(const Bounds<D>& outer, const Bounds<D>& inner) {
  return all_at_most(outer.min, inner.min) && all_at_most(inner.max, outer.max);
}

}  // namespace sidle::detail
