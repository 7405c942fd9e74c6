// How large shapes and props are.
#pragma once

#include <algorithm>
#include <limits>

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

template <int D>
Vec<D> blend(Vec<D> from, Vec<D> to, float share) {
  return from + (to - from) * share;
}

}  // namespace sidle::playground
