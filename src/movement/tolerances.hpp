// The numbers that several files of the solvers share; the others are in the file that uses them. Lengths are those of
// the 3D solver, and like all of its lengths they are in radii of the capsule, so a level in pixels behaves like one in
// metres. The figures in millimetres are for a radius of 0.35 m.
#pragma once

#include <cstddef>

#include <sidle/vec.hpp>

#include "geometry/scalar.hpp"

namespace sidle::detail {

/// Kept between capsule and horizontal (10 mm), so that rounding never makes an overlap. Gaps count from the skin.
constexpr float skin = 1.f / 35;

/// From the capsule's axis to the outside of its skin.
constexpr float outer_radius = 1 + skin;

/// A move has arrived at a surface when the gap is at most this (1 mm).
constexpr float touch = 1.f / 350;

/// A surface counts as touched up to this gap. It is wider than `touch`, so that rounding the position between steps
/// never ends a contact; that sets the range of 16,384 radii from the origin.
constexpr float contact_gap = 2 * touch;

/// A plane stands in for a curved surface over moves up to this long (15 mm): an edge falls away by less than `touch`.
constexpr float short_move = 1.5f * skin;

/// A move shorter than this is none. Its square would soon be too small for a float, and it has no direction then.
constexpr float least_move = 1e-12f;

/// A move is cut into strides of at most this length (250 mm). Longer ones would be turned aside by edges that they
/// would miss, and would gather more triangles than they save.
constexpr float longest_stride = 5.f / 7;

/// The same off the ground (1 m), where no floor has to be followed, and a leap that meets an edge is cut short.
constexpr float longest_leap = 4 * longest_stride;

/// Where a steeper floor or a step begins within a stride, it lifts the stride, which grows by at most this factor.
constexpr float stride_stretch = 1.25f;

/// A contact whose normal has less y than this is beside the capsule and cannot be rolled over.
constexpr float least_support = 0.1f;

/// A surface whose normal has a y of minus this, or less, ends a rise: it is within 50 degrees of a flat ceiling.
constexpr float ceiling_limit = 0.6427f;

/// Two normals whose dot product is above this, so within two degrees, belong to the same contact.
constexpr float same_normal = 0.9995f;

/// A face is steeper or flatter than another only if the upward parts of their normals differ by more than this.
constexpr float same_tilt = 0.01f;

/// An edge tops a bevel if it is at most this much further away (60 mm).
constexpr float bevel_depth = 6 * skin;

/// Two gaps that differ by less than this (0.1 mm) count as equal.
constexpr float same_gap = touch / 10;

/// The share of a move by which it may break a plane. Rounding alone must not count as a collision.
constexpr float slop_share = 1e-5f;

/// Rounding can add to a slop, so only what is more than this many of them is taken to be real.
constexpr float slop_margin = 10;

/// A plane has held a move back if it has changed it by more than this share.
constexpr float noticeable_share = slop_margin * slop_share;

/// A sweep through the world costs about as much as this many strides.
constexpr int strides_per_sweep = 12;

/// How many planes are heeded at once. Where more are near, strides become too short to reach the others.
constexpr std::size_t max_planes = 32;

/// For assertions: whether a vector has length 1, but for rounding.
template <int D>
bool is_unit(Vec<D> v) {
  return abs(dot(v, v) - 1) < noticeable_share;
}

}  // namespace sidle::detail
