// Telling numbers from infinities and NaN.
#pragma once

#include <limits>

namespace sidle::levels {

/// Not `std::isfinite`: a linker may take that from a game built with -ffast-math, where it is always true.
template <class Number>
constexpr bool is_finite(Number value) {
  return value >= std::numeric_limits<Number>::lowest() && value <= std::numeric_limits<Number>::max();
}

}  // namespace sidle::levels
