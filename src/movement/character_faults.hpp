// What can be wrong with the arguments of a step or a slide. Each function gives the words for the handler, or null.
#pragma once

#include <limits>

#include <sidle/character.hpp>

#include "geometry/bounds.hpp"

namespace sidle::detail {

/// The size of a shape that moves, which its tolerances and default lengths derive from.
struct CharacterSize {
  float radius = 0;  // half its width
  float height = 0;
};

/// Zero for a shape that cannot move.
inline CharacterSize size_of(const Shape3& shape) {
  if (const auto* capsule = shape.get_if<Capsule3>()) return {capsule->radius, capsule->height};
  if (const auto* sphere = shape.get_if<Sphere3>()) return {sphere->radius, 2 * sphere->radius};
  return {};
}

inline CharacterSize size_of(const Shape2& shape) {
  if (const auto* box = shape.get_if<Box2>()) return {box->size.x / 2, box->size.y};
  if (const auto* circle = shape.get_if<Circle2>()) return {circle->radius, 2 * circle->radius};
  return {};
}

constexpr float least_radius = 1e-6f;

inline const char* fault_of_body(const Shape2& shape) {
  const CharacterSize size = size_of(shape);
  const bool good =
      size.radius >= least_radius && size.height >= 2 * least_radius && is_sane(Vec2{size.radius, size.height});
  return good ? nullptr : "the shape must be a box or a circle with a finite size of at least 2e-6";
}

inline const char* fault_of_body(const Shape3& shape) {
  constexpr float tallest = 1000;  // in radii
  const CharacterSize size = size_of(shape);
  if (!(size.radius >= least_radius && is_sane(size.radius))) {
    return "the shape must be a sphere or a capsule with a finite radius of at least 1e-6";
  }
  if (!(size.height >= 2 * size.radius && size.height <= tallest * size.radius)) {
    return "the capsule's height must be from 2 to 1000 times its radius";
  }
  return nullptr;
}

template <int D>
const char* fault_of(const CharacterSettings<D>& settings) {
  if (const char* fault = fault_of_body(settings.shape)) return fault;
  if (!(settings.max_slope_degrees >= 0 && settings.max_slope_degrees <= 89))
    return "max_slope_degrees must be from 0 to 89";
  if (!is_length(settings.step_height.value_or(0))) return "step_height must be finite and not negative";
  if (!is_length(settings.snap_distance.value_or(0))) return "snap_distance must be finite and not negative";
  if (!is_length(settings.corner_correction)) return "corner_correction must be finite and not negative";
  if (!is_length(settings.gravity)) return "gravity must be finite and not negative; turn `up` to reverse it";
  if (const float mass = settings.mass.value_or(1); !(mass > 0 && mass <= std::numeric_limits<float>::max()))
    return "mass must be finite and above 0; for an immovable character, give none";
  return nullptr;
}

template <int D>
const char* fault_of(const CharacterState<D>& state) {
  if (!is_sane(state.position)) return "the position is not finite, or beyond 1e12";
  if (!is_sane(state.velocity)) return "the velocity is not finite, or beyond 1e12";
  if (!is_sane(state.up) || dot(state.up, state.up) < 1e-12f) return "up is zero or not finite";
  if (!is_sane(state.footing)) return "the footing is not finite";
  if (!(dot(state.slide_normal, state.slide_normal) < 2)) return "slide_normal is not finite, or longer than 1";
  return nullptr;
}

template <int D>
const char* fault_of(const Input<D>& input) {
  if (input.move && !is_sane(*input.move)) return "move is not finite, or beyond 1e12";
  if (input.fly && !is_sane(*input.fly)) return "fly is not finite, or beyond 1e12";
  if (input.launch && !is_sane(*input.launch)) return "launch is not finite, or beyond 1e12";
  if (!is_sane(input.displacement)) return "the displacement is not finite, or beyond 1e12";
  if (!is_length(input.jump)) return "jump must be finite and not negative";
  if (!(abs(input.gravity_scale) <= 1e6f)) return "gravity_scale is not finite, or beyond 1e6";
  return nullptr;
}

inline const char* fault_of_time_step(float dt) {
  constexpr float longest = 3600;
  return dt >= 0 && dt <= longest ? nullptr : "dt must be from 0 to 3600 seconds";
}

template <int D>
const char* fault_of(const CharacterSettings<D>& settings, const CharacterState<D>& state) {
  if (const char* fault = fault_of(settings)) return fault;
  if (const char* fault = fault_of(state)) return fault;
  if constexpr (D == 2) {
    const bool is_tilted = state.up.x != 0 && state.up.y != 0;
    if (is_tilted && settings.shape.template get_if<Box2>() != nullptr) return "a box needs an up along an axis";
  }
  return nullptr;
}

template <int D>
const char* fault_of(const CharacterSettings<D>& settings, const CharacterState<D>& state, const Input<D>& input,
                     float dt) {
  if (const char* fault = fault_of(settings, state)) return fault;
  if (const char* fault = fault_of(input)) return fault;
  return fault_of_time_step(dt);
}

}  // namespace sidle::detail
