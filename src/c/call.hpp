// One call of the C API: it checks what it is given, and reads and writes the caller's structs.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

#include "c/convert.hpp"
#include "c/errors.hpp"

namespace sidle::c {

/// It reports its first fault and is false from then on, when whatever it reads is a default. So a function takes in
/// all of its arguments, and then asks once whether to go on.
class Call {
 public:
  explicit Call(const char* name) : name_(name) {}

  /// On a world or a scene, which it may change unless that is const.
  template <class Handle>
  Call(const char* name, Handle* handle) : name_(name) {
    if (!require(handle != nullptr, "the handle is null")) return;
    listener_ = &handle->listener();
    if constexpr (!std::is_const_v<Handle>) require(!handle->is_view(), "the world belongs to a scene");
  }

  explicit operator bool() const { return is_sound_; }

  /// Whether all is well so far.
  bool require(bool condition, std::string_view fault) {
    if (!condition && is_sound_) {
      is_sound_ = false;
      set_last_error(name_, fault);
      if (listener_ != nullptr) listener_->tell();
    }
    return is_sound_;
  }

  /// Whether the result has a value.
  template <class T>
  bool require(const Result<T>& result) {
    return require(static_cast<bool>(result), result.error().message);
  }

  /// A struct that the call needs.
  bool accepts(const void* given) { return require(given != nullptr, "a struct is null"); }

  /// The caller's array, or no items after a fault.
  template <class T>
  std::span<T> items(T* first, std::uint64_t count) {
    require(first != nullptr || count == 0, "an array is null");
    require(count <= PTRDIFF_MAX / sizeof(T), "an array is too long");
    return is_sound_ ? std::span<T>(first, static_cast<std::size_t>(count)) : std::span<T>();
  }

  template <class Cpp, class C>
  Cpp convert(const C& c) {
    Inward inward;
    auto cpp = inward.read<Cpp>(c);
    if (inward.fault != nullptr) require(false, inward.fault);
    return cpp;
  }

  template <class Cpp, class C>
  Cpp read(const C* given) {
    return accepts(given) ? convert<Cpp>(*given) : Cpp{};
  }

  template <class C, class Cpp>
  bool write(C* out, const Cpp& cpp) {
    if (accepts(out)) *out = to_c<C>(cpp);
    return is_sound_;
  }

  /// Fills an array with `make(i)` for each `i` below `total`, up to its capacity. Returns the total.
  template <class C, class Make>
  std::uint32_t fill(C* array, std::uint32_t capacity, std::size_t total, const Make& make) {
    const std::span<C> out = items(array, capacity);
    for (std::size_t i = 0; i < std::min(total, out.size()); ++i) out[i] = make(i);
    return is_sound_ ? static_cast<std::uint32_t>(total) : 0;
  }

  template <class C, class Cpp>
  std::uint32_t fill(C* array, std::uint32_t capacity, std::span<const Cpp> list) {
    return fill(array, capacity, list.size(), [&](std::size_t i) { return to_c<C>(list[i]); });
  }

 private:
  const char* name_;
  const Listener* listener_ = nullptr;
  bool is_sound_ = true;
};

template <class C>
bool init(C* out, const C& defaults) {
  if (!Call("init").accepts(out)) return false;
  *out = defaults;
  return true;
}

/// With the defaults of its C++ twin.
template <class Cpp, class C>
bool init(C* out) {
  return Call("init").write(out, Cpp{});
}

/// Whether there is an answer. `out` is null if the caller does not want it.
template <class C, class Cpp>
bool write_answer(C* out, const std::optional<Cpp>& answer) {
  if (answer && out != nullptr) *out = to_c<C>(*answer);
  return answer.has_value();
}

/// A new handle, or null after an error.
template <class Geometry, class Kind>
Geometry* new_geometry(Call& call, const Result<Kind>& result) {
  return call.require(result) ? new Geometry{*result} : nullptr;
}

/// `given` may be null.
inline Filter to_filter(const sidle_filter* given) {
  if (given == nullptr) return {};
  auto filter = to_cpp<Filter>(*given);
  if (given->predicate != nullptr) {
    // Two pointers fit inside a std::function, which so allocates nothing.
    filter.predicate = [predicate = given->predicate, user = given->user](ColliderId id, std::uint64_t tag) {
      const auto collider = to_c<sidle_collider_id>(id);
      return predicate(user, &collider, tag) != 0;
    };
  }
  return filter;
}

}  // namespace sidle::c
