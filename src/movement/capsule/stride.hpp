// Planning one stride among planes. These functions move nothing.
#pragma once

#include <optional>
#include <span>

#include "movement/capsule/contact_planes.hpp"
#include "movement/capsule/local_limits.hpp"

namespace sidle::detail {

/// A wish to move, as seen from above. Its length is zero, or at least `least_move`.
struct Heading {
  explicit Heading(Vec2 wished) : Heading(wished, sidle::length(wished)) {}
  Heading(Vec2 wished, float known_length) {
    if (known_length < least_move) return;
    wish = wished;
    length = known_length;
  }

  Heading scaled(float share) const { return {wish * share, length * share}; }

  /// The share of the wish that a move fulfils.
  float gain(Vec3 move) const { return length > 0 ? dot(from_above(move), wish) / square(length) : 0; }

  Vec2 wish = {};
  float length = 0;
};

/// A stride that is shorter than this share of the wish is not taken.
constexpr float no_headway = 0.005f;

/// One that fulfils this share is worth a second attempt, or leaving the ground for.
constexpr float some_headway = 0.1f;

/// One that fulfils this share is taken without a look at other floors.
constexpr float good_gain = 0.25f;

inline bool makes_no_headway(const Heading& heading, Vec3 stride) {
  return dot(stride, stride) < square(heading.length * no_headway);
}

inline bool is_held_back(const Heading& heading, Vec3 stride) {
  return dot(stride, stride) < square(heading.length) * (1 - noticeable_share);
}

/// How far an edge falls away from this tangent.
template <int D>
float sag_of(Vec<D> tangent) {
  return dot(tangent, tangent) * (0.5f / outer_radius);
}

constexpr Vec3 flat_floor = {0, 1, 0};

/// Whether a wish leads up the plane, rather than down or along it.
inline bool is_climbing(const Plane& plane, Vec2 wish) { return dot(from_above(plane.normal()), wish) < 0; }

/// The move nearest to the wish, as seen from above, that rides on a floor with normal `floor` and on any supporting
/// plane that rises above it. It keeps the heading on slopes, and is not lifted by planes that do not support.
/// It is at most `stride_stretch` times as long as the wish.
Vec3 ride(std::span<const Plane> planes, const Heading& heading, Vec3 floor);

/// The wish laid onto a floor, with its heading and its length kept.
Vec3 along_floor(const Heading& heading, Vec3 floor);

/// The floor that two steep planes make together, if they hold the capsule up and their crease is flat enough.
std::optional<Vec3> floor_of_crease(Vec3 a, Vec3 b, const LocalLimits& limits);

/// Like `ride`, but the wish's length is measured along the floor.
Vec3 stride_on(std::span<const Plane> planes, const Heading& heading, Vec3 floor);

/// The floor that is touched and rises most steeply ahead. No other that is touched can lift a stride off it. Of two
/// that are not equally near, the nearer leads unless it falls away.
const Plane* leading_floor(std::span<const Plane> planes, Vec2 wish);

/// The best stride on what the capsule touches: a supporting plane, or the crease between two steep ones.
std::optional<Vec3> best_stride(std::span<const Plane> planes, const Heading& heading, const LocalLimits& limits);

/// The direction nearest to `way`, which has length 1, that enters no plane with a gap of at most `within`.
Vec3 deflect(std::span<const Plane> planes, Vec3 way, float within);

/// How many times `way` fits before it arrives at a plane with a gap of more than `beyond`; at most `limit`.
float free_run(std::span<const Plane> planes, Vec3 way, float beyond, float limit);

}  // namespace sidle::detail
