// How large shapes and props are.
#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <optional>

#include "sample.hpp"

namespace sidle::playground {

/// From side to side on each axis, for a shape that a character may have; zero for any other.
template <int D>
Vec<D> size_of(const Shape<D>& shape) {
  Vec<D> size = {};
  if (const auto* box = shape.template get_if<Box<D>>()) return box->size;
  for (int axis = 0; axis < D; ++axis) {
    if (const auto* ball = shape.template get_if<Ball<D>>()) size[axis] = 2 * ball->radius;
    if (const auto* pill = shape.template get_if<Capsule<D>>())
      size[axis] = axis == 1 ? pill->height : 2 * pill->radius;
  }
  return size;
}

/// Bounds around nothing, to be grown by `include`.
template <int D>
Bounds<D> no_bounds() {
  Bounds<D> bounds;
  for (int axis = 0; axis < D; ++axis) bounds.min[axis] = std::numeric_limits<float>::max();
  bounds.max = -bounds.min;
  return bounds;
}

template <int D>
void include(Bounds<D>& bounds, Vec<D> point) {
  for (int axis = 0; axis < D; ++axis) {
    bounds.min[axis] = std::min(bounds.min[axis], point[axis]);
    bounds.max[axis] = std::max(bounds.max[axis], point[axis]);
  }
}

template <int D>
Vec<D> size_of(const Bounds<D>& bounds) {
  return bounds.max - bounds.min;
}

template <int D>
Vec<D> centre_of(const Bounds<D>& bounds) {
  return (bounds.min + bounds.max) / 2;
}

inline void include(Bounds2& bounds, const Bounds2& other) {
  include(bounds, other.min);
  include(bounds, other.max);
}

inline Bounds2 grown(const Bounds2& bounds, float margin) {
  return {bounds.min - Vec2{margin, margin}, bounds.max + Vec2{margin, margin}};
}

inline Vec2 nearest_in(const Bounds2& bounds, Vec2 point) {
  return {std::clamp(point.x, bounds.min.x, bounds.max.x), std::clamp(point.y, bounds.min.y, bounds.max.y)};
}

inline bool holds(const Bounds2& bounds, Vec2 point) { return nearest_in(bounds, point) == point; }

/// Touching is not overlapping.
inline bool overlap(const Bounds2& a, const Bounds2& b) {
  return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

/// Clockwise from the top left.
inline std::array<Vec2, 4> corners_of(const Bounds2& bounds) {
  return {{bounds.min, {bounds.max.x, bounds.min.y}, bounds.max, {bounds.min.x, bounds.max.y}}};
}

/// Around where the editor draws this part of a map.
inline Bounds2 on_screen(const Bounds2& bounds, const std::optional<Isometric>& isometric) {
  if (!isometric) return bounds;
  Bounds2 around = no_bounds<2>();
  for (const Vec2 corner : corners_of(bounds)) include(around, isometric->to_screen(corner));
  return around;
}

template <int D>
Vec<D> blend(Vec<D> from, Vec<D> to, float share) {
  return from + (to - from) * share;
}

}  // namespace sidle::playground
