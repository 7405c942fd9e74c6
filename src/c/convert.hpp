// Turns values of the C API into those of the C++ one, and back. No arithmetic is done on the way.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>

#include "c/fields.hpp"
#include "c/handles.hpp"
#include "geometry/bit_cast.hpp"

namespace sidle::c {

static_assert(SIDLE_ALL_LAYERS == all_layers && SIDLE_MAX_CONTACTS == Contacts3::capacity);
static_assert(Ground{SIDLE_GROUND_AIR} == Ground::air && Ground{SIDLE_GROUND_STEEP} == Ground::steep &&
              Ground{SIDLE_GROUND_GROUND} == Ground::ground);
static_assert(SIDLE_LADDER_LAYER == ladder_layer && SIDLE_WATER_LAYER == water_layer);
static_assert(MotorMode{SIDLE_MODE_WALK} == MotorMode::walk && MotorMode{SIDLE_MODE_CLIMB} == MotorMode::climb &&
              MotorMode{SIDLE_MODE_SWIM} == MotorMode::swim &&
              MotorMode{SIDLE_MODE_WALL_SLIDE} == MotorMode::wall_slide &&
              MotorMode{SIDLE_MODE_HANG} == MotorMode::hang && MotorMode{SIDLE_MODE_MANTLE} == MotorMode::mantle);
static_assert(Side{SIDLE_SIDE_FLOOR} == Side::floor && Side{SIDLE_SIDE_WALL} == Side::wall &&
              Side{SIDLE_SIDE_CEILING} == Side::ceiling);

/// For a struct of floats. Zeros are told by their bits, which the caller's floating-point mode cannot change.
template <class C>
bool is_all_zeros(const C& floats) {
  const auto words = detail::bit_cast<std::array<std::uint32_t, sizeof(C) / sizeof(float)>>(floats);
  return std::all_of(words.begin(), words.end(), [](std::uint32_t bits) { return bits << 1U == 0; });
}

/// From C to C++.
struct Inward {
  const char* fault = nullptr;

  template <class Cpp, class C>
  Cpp read(const C& c) {
    Cpp cpp;
    (*this)(c, cpp);
    return cpp;
  }

  template <class C, class Cpp>
  void operator()(const C& c, Cpp& cpp) {
    if constexpr (std::is_arithmetic_v<C>) {
      cpp = static_cast<Cpp>(c);
    } else {
      copy_fields(c, cpp, *this);
    }
  }

  void operator()(std::uint32_t c, Ground& cpp) {
    if (c > SIDLE_GROUND_GROUND) fault = "ground is no sidle_ground";
    cpp = static_cast<Ground>(c);
  }

  void operator()(std::uint32_t c, MotorMode& cpp) {
    if (c > SIDLE_MODE_MANTLE) fault = "mode is no sidle_motor_mode";
    cpp = static_cast<MotorMode>(c);
  }

  void operator()(float c, std::optional<float>& cpp) { (*this)(c != SIDLE_AUTO, c, cpp); }

  template <class C, int D>
  void operator()(const C& c, std::optional<Vec<D>>& cpp) {
    (*this)(!is_all_zeros(c), c, cpp);
  }

  template <class C, int D>
  void operator()(const C& c, Rotation<D>& cpp) {
    cpp = {};
    if (!is_all_zeros(c)) copy_fields(c, cpp, *this);
  }

  template <class C, int D>
  void operator()(const C& c, Destination<D>& cpp) {
    (*this)(c.position, cpp.position);
    (*this)(!is_all_zeros(c.rotation), c.rotation, cpp.rotation);
  }

  template <class C, class Cpp>
  void operator()(sidle_bool is_set, const C& c, std::optional<Cpp>& cpp) {
    cpp.reset();
    if (is_set) (*this)(c, cpp.emplace());
  }

  template <class C, int D>
  void operator()(const C& c, Shape<D>& cpp) {
    if (c.kind == SIDLE_SHAPE_BALL) {
      cpp = read<Ball<D>>(c);
    } else if (c.kind == SIDLE_SHAPE_CAPSULE) {
      cpp = read<Capsule<D>>(c);
    } else if (c.kind == SIDLE_SHAPE_BOX) {
      cpp = read<Box<D>>(c);
    } else if (c.kind == SIDLE_SHAPE_KEPT) {
      fault = "SIDLE_SHAPE_KEPT is for replace alone";
    } else if (c.kind != SIDLE_SHAPE_GEOMETRY) {
      fault = "the shape's kind is no sidle_shape_kind";
    } else if (c.geometry == nullptr) {
      fault = "the shape's geometry is null";
    } else {
      cpp = c.geometry->shape;
    }
  }
};

/// From C++ to a C struct that is all zeros.
struct Outward {
  template <class C, class Cpp>
  void operator()(C& c, const Cpp& cpp) const {
    if constexpr (std::is_arithmetic_v<C>) {
      c = static_cast<C>(cpp);
    } else {
      copy_fields(c, cpp, *this);
    }
  }

  void operator()(const char*& c, const std::string& cpp) const { c = cpp.c_str(); }

  void operator()(float& c, const std::optional<float>& cpp) const { c = cpp.value_or(SIDLE_AUTO); }

  template <class C, int D>
  void operator()(C& c, const std::optional<Vec<D>>& cpp) const {
    if (cpp) (*this)(c, *cpp);
  }

  template <class C, class Cpp>
  void operator()(sidle_bool& is_set, C& c, const std::optional<Cpp>& cpp) const {
    is_set = cpp.has_value();
    if (cpp) (*this)(c, *cpp);
  }

  template <class C, int D>
  void operator()(C& c, const Contacts<D>& cpp) const {
    auto& [count, more, items] = c;
    more = cpp.more();
    for (const Touch<D>& touch : cpp) (*this)(items[count++], touch);
  }

  template <class C, int D>
  void operator()(C& c, const Shape<D>& cpp) const {
    if (const auto* ball = cpp.template get_if<Ball<D>>()) {
      c.kind = SIDLE_SHAPE_BALL;
      (*this)(c, *ball);
    } else if (const auto* capsule = cpp.template get_if<Capsule<D>>()) {
      c.kind = SIDLE_SHAPE_CAPSULE;
      (*this)(c, *capsule);
    } else if (const auto* box = cpp.template get_if<Box<D>>()) {
      c.kind = SIDLE_SHAPE_BOX;
      (*this)(c, *box);
    } else {
      c.kind = SIDLE_SHAPE_KEPT;
    }
  }
};

template <class C, class Cpp>
C to_c(const Cpp& cpp) {
  C c = {};
  Outward{}(c, cpp);
  return c;
}

/// For what cannot be at fault, unlike a shape or a state.
template <class Cpp, class C>
Cpp to_cpp(const C& c) {
  return Inward{}.read<Cpp>(c);
}

inline Vec2 to_vec(sidle_vec2 v) { return to_cpp<Vec2>(v); }
inline Vec3 to_vec(sidle_vec3 v) { return to_cpp<Vec3>(v); }

}  // namespace sidle::c
