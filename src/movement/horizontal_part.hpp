// Splitting a vector against a character's `up`.
#pragma once

#include <sidle/vec.hpp>

namespace sidle::detail {

/// `up` has length 1, or is zero where any direction counts as horizontal.
template <int D>
Vec<D> horizontal_part(Vec<D> v, Vec<D> up) {
  return v - up * dot(v, up);
}

}  // namespace sidle::detail
