// Counts the fields of a struct at compile time. Its size would not do: a new field may fit into padding.
#pragma once

#include <cstddef>
#include <utility>

namespace sidle::detail {

/// Stands for the initialiser of any field.
template <std::size_t Index>
struct AnyValue {
  template <class T>
  operator T() const {
    return {};
  }
};

template <class T, std::size_t... Index>
constexpr bool takes_exactly(std::index_sequence<Index...>) {
  constexpr bool takes_these = requires { T{AnyValue<Index>{}...}; };
  constexpr bool takes_more = requires { T{AnyValue<Index>{}..., {}}; };
  return takes_these && !takes_more;
}

/// Whether the aggregate `T` has `Count` fields. A base counts as one, and an array as its elements.
template <class T, std::size_t Count>
constexpr bool has_fields = takes_exactly<T>(std::make_index_sequence<Count>{});

}  // namespace sidle::detail
