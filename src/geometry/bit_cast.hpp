// `std::bit_cast`, which some standard libraries that sidle builds with lack.
#pragma once

#include <cstring>

namespace sidle::detail {

template <class To, class From>
To bit_cast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

}  // namespace sidle::detail
