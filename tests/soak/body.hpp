// A character's measures, and the tolerances that follow from them.
#pragma once

#include <algorithm>
#include <limits>

#include <sidle/character.hpp>

namespace sidle::soak {

template <int D>
float largest_part(Vec<D> v) {
  return std::max({std::abs(v.x), std::abs(v.y), std::abs(v[D - 1])});
}

/// The shape with its surface moved outwards. It is a box, a ball or a capsule.
template <int D>
Shape<D> grown(const Shape<D>& shape, float by) {
  if (const auto* ball = shape.template get_if<Ball<D>>()) return Ball<D>{ball->radius + by};
  if (const auto* capsule = shape.template get_if<Capsule<D>>()) {
    return Capsule<D>{capsule->radius + by, std::max(capsule->height + 2 * by, 2 * (capsule->radius + by))};
  }
  Box<D> box = *shape.template get_if<Box<D>>();
  for (int axis = 0; axis < D; ++axis) box.size[axis] += 2 * by;
  return box;
}

/// All lengths are in world units.
template <int D>
struct Body {
  Body(const CharacterSettings<D>& settings, const CharacterState<D>& state)
      : shape(settings.shape), up(normalized(state.up)) {
    if (const auto* ball = shape.template get_if<Ball<D>>()) {
      radius = half_height = ball->radius;
    } else if (const auto* capsule = shape.template get_if<Capsule<D>>()) {
      radius = capsule->radius;
      half_height = capsule->height / 2;
      rotation = Rotation<D>::between({.y = 1}, up);
    } else {
      const Vec<D> half = shape.template get_if<Box<D>>()->size / 2;
      radius = up.y == 0 ? half.y : half.x;
      half_height = up.y == 0 ? half.x : half.y;
      is_box = true;
    }
    step_height = settings.step_height.value_or(half_height / 3);
    snap_distance = settings.snap_distance.value_or(radius);
    skin = D == 3 ? radius / 35 : 0;
    grain = grain_at(state.position);
  }

  Pose<D> at(Vec<D> position) const { return {position, rotation}; }
  Vec<D> level(Vec<D> v) const { return v - up * dot(v, up); }
  /// The radius of a ball that holds it.
  float bound() const { return radius + half_height; }

  /// One rounding of a position. A collider's corners lie up to 64 radii from its own.
  float grain_at(Vec<D> position) const {
    return std::numeric_limits<float>::epsilon() * (largest_part(position) + half_height + 64 * radius);
  }
  /// How deep it may be in a solid: a hundredth of its radius, which nobody sees, and the rounding of both.
  float slack() const { return radius / 100 + 4 * grain; }
  /// Whether the manual's promises hold there. However large the character, the outer limit is at 2.5e11 at most.
  bool is_in_range(Vec<D> position) const { return largest_part(position) <= std::min(16'384 * radius, 2.4e11f); }

  Shape<D> shape;
  Vec<D> up;
  Rotation<D> rotation = {};
  bool is_box = false;
  float radius = 0;  ///< Of a box, half its width.
  float half_height = 0;
  float step_height = 0;
  float snap_distance = 0;
  float skin = 0;
  float grain = 0;  ///< Where it starts.
};

}  // namespace sidle::soak
