// Counting the fields of a struct that has a base, which no structured binding can unpack.
#pragma once

#include <cstddef>

namespace sidle::detail {

struct AnyField {
  template <class T>
  operator T() const;  // NOLINT(google-explicit-constructor): it stands for an initialiser of any type
};

/// A base counts as one field.
template <class Struct, class... Fields>
constexpr std::size_t field_count() {
  if constexpr (requires { Struct{Fields{}..., AnyField{}}; }) {
    return field_count<Struct, Fields..., AnyField>();
  } else {
    return sizeof...(Fields);
  }
}

}  // namespace sidle::detail
