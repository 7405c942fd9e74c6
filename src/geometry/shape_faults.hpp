// What can be wrong with a shape or its place. Each function gives the words for an error, or null.
#pragma once

#include <optional>

#include <sidle/rotation.hpp>
#include <sidle/shape.hpp>

namespace sidle::detail {

template <int D>
const char* fault_of(const Shape<D>& shape);

template <int D>
const char* fault_of(const Pose<D>& pose);

template <int D>
const char* fault_of_one_way(const std::optional<Vec<D>>& side);

}  // namespace sidle::detail
