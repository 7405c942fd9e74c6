// One call of the C API: it checks what it is given, and reads and writes structs at the size that they carry.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

#include "c/convert.hpp"
#include "c/errors.hpp"

namespace sidle::c {

/// The size of a struct when it was first released. One that grows gets a specialisation: the offset of its first new
/// field. Anything less is a mistake, such as the `sizeof` of a pointer.
template <class C>
constexpr std::size_t first_size = sizeof(C);

/// Copies as much of `value` as a caller's struct of `size` bytes has room for.
template <class C>
void store(void* place, std::uint32_t size, C value) {
  value.struct_size = size;
  std::memcpy(place, &value, size);
}

/// The same for an element of an array.
template <class C>
void store(C* array, std::size_t index, std::uint32_t size, const C& value) {
  store(reinterpret_cast<std::byte*>(array) + index * size, size, value);
}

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

  template <class C>
  bool accepts_size(std::uint32_t size) {
    return require(size >= first_size<C>, "a struct's size is not set to its sizeof") &&
           require(size <= sizeof(C), "a struct's size is not set, or is that of a later version of sidle");
  }

  template <class C>
  bool accepts(const C* given) {
    return require(given != nullptr, "a struct is null") && accepts_size<C>(size_of(given));
  }

  template <class C>
  bool accepts_or_null(const C* given) {
    return given == nullptr ? is_sound_ : accepts(given);
  }

  /// An array of structs to fill.
  template <class C>
  bool accepts(const C* array, std::uint32_t capacity, std::uint32_t size) {
    return capacity == 0 ? is_sound_ : require(array != nullptr, "an array is null") && accepts_size<C>(size);
  }

  /// An array of plain values.
  template <class T>
  std::span<T> items(T* first, std::uint64_t count) {
    require(first != nullptr || count == 0, "an array is null");
    require(count <= PTRDIFF_MAX / sizeof(T), "an array is too long");
    return is_sound_ ? std::span<T>(first, static_cast<std::size_t>(count)) : std::span<T>();
  }

  /// The caller's struct, with the defaults in the fields that it lacks.
  template <class C>
  C complete(const C* given, C defaults = {}) {
    if (accepts(given)) std::memcpy(&defaults, given, size_of(given));
    return defaults;
  }

  template <class Cpp, class C>
  Cpp convert(const C& c) {
    Cpp cpp;
    Inward inward;
    inward(c, cpp);
    if (inward.fault != nullptr) require(false, inward.fault);
    return cpp;
  }

  template <class Cpp, class C>
  Cpp read(const C* given) {
    return convert<Cpp>(complete(given, to_c<C>(Cpp{})));
  }

  template <class C, class Cpp>
  bool write(C* out, const Cpp& cpp) {
    if (accepts(out)) store(out, size_of(out), to_c<C>(cpp));
    return is_sound_;
  }

  /// Whether there is an answer. The caller need not want it.
  template <class C, class Cpp>
  bool write_answer(C* out, const std::optional<Cpp>& answer) {
    return answer && (out == nullptr || write(out, *answer));
  }

  /// Fills an array with `make(i)` for each `i` below `total`, as far as it has room. Returns the total.
  template <class C, class Make>
  std::uint32_t fill(C* array, std::uint32_t capacity, std::uint32_t size, std::size_t total, const Make& make) {
    if (!accepts(array, capacity, size)) return 0;
    for (std::size_t i = 0; i < std::min<std::size_t>(total, capacity); ++i) store(array, i, size, make(i));
    return static_cast<std::uint32_t>(total);
  }

  template <class C, class Cpp>
  std::uint32_t fill(C* array, std::uint32_t capacity, std::uint32_t size, std::span<const Cpp> list) {
    return fill(array, capacity, size, list.size(), [&](std::size_t i) { return to_c<C>(list[i]); });
  }

  /// Read as bytes, since a shorter struct is no `C`.
  static std::uint32_t size_of(const void* given) {
    std::uint32_t size = 0;
    std::memcpy(&size, given, sizeof size);
    return size;
  }

 private:
  const char* name_;
  const Listener* listener_ = nullptr;
  bool is_sound_ = true;
};

template <class C>
bool init(C* out, std::uint32_t size, const C& defaults) {
  Call call("init");
  if (!call.require(out != nullptr, "the struct is null") || !call.accepts_size<C>(size)) return false;
  store(out, size, defaults);
  return true;
}

/// A new handle, or null after an error.
template <class Geometry, class Kind>
Geometry* new_geometry(Call& call, const Result<Kind>& result) {
  return call.require(result) ? new Geometry{*result} : nullptr;
}

/// `given` may be null.
inline Filter read_filter(Call& call, const sidle_filter* given) {
  if (given == nullptr) return {};
  const sidle_filter whole = call.complete(given, to_c<sidle_filter>(Filter{}));
  auto filter = to_cpp<Filter>(whole);
  if (whole.predicate != nullptr) {
    // Two pointers fit inside a std::function, which so allocates nothing.
    filter.predicate = [predicate = whole.predicate, user = whole.user](ColliderId id, std::uint64_t tag) {
      const auto collider = to_c<sidle_collider_id>(id);
      return predicate(user, &collider, tag) != 0;
    };
  }
  return filter;
}

}  // namespace sidle::c
