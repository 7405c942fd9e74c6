// What can be wrong with a shape or its place. Each function gives the words for an error, or null.
#pragma once

#include <optional>

#include <sidle/rotation.hpp>
#include <sidle/shape.hpp>

#include "geometry/bounds.hpp"

namespace sidle::detail {

/// Whether it is a single convex piece.
inline bool is_primitive(const Shape2& shape) {
  return shape.get_if<Box2>() != nullptr || shape.get_if<Circle2>() != nullptr || shape.get_if<Capsule2>() != nullptr;
}

template <int D>
const char* fault_of(const Shape<D>& shape);

template <int D>
const char* fault_of(const Pose<D>& pose);

template <int D>
const char* fault_of_one_way(const std::optional<Vec<D>>& side);

template <int D>
const char* fault_of_motion(Vec<D> motion) {
  return is_sane(motion) ? nullptr : "the motion is NaN or beyond 1e12";
}

}  // namespace sidle::detail
