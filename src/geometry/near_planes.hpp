// The few planes around a capsule at one place, found in one go. Lengths are in capsule radii.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <sidle/simd.hpp>

#include "geometry/triangle_span.hpp"

namespace sidle::detail {

/// Heights count from the centre.
struct NearQuery {
  Vec3 centre;
  float half_axis;
  float outer_radius;
  float range;         // a wider gap makes no plane
  float sight;         // and one wider than this, which is no less, does not matter at all
  Vec3 floor;          // the normal of a floor that it is expected to touch and nothing else, or zero
  float touching;      // the gap or the overlap that this floor may have
  float walkable;      // the least y of a floor's normal
  float least_tilt;    // a wall whose normal has less y is no step, whatever its height
  float highest_step;  // nor is one that ends above this
  float ramp_up;       // a walkable face whose normal has no more y is a ramp
};

struct NearPlane {
  Vec3 normal;
  float gap;
  float height;  // of the closest point
  std::uint32_t collider;
  std::uint32_t triangle;
  bool on_face;
  /// A floor that is surely no ledge, or a wall that is surely no step.
  bool is_plain;
};

/// Every triangle is out of range, or behind one of the planes.
struct NearPlanes {
  static constexpr std::size_t capacity = 6;

  NearPlanes() {}  // NOLINT(modernize-use-equals-default): the default one would be deleted

  std::span<NearPlane> all() { return {planes.data(), size}; }
  std::span<const NearPlane> all() const { return {planes.data(), size}; }

  std::size_t size = 0;
  bool has_ramp = false;
  union {
    std::array<NearPlane, capacity> planes;
  };
};

enum class Found : std::uint8_t {
  expected_floor,  // as the only plane
  planes,
  too_much
};

/// Triangles whose bounds are out of sight have no say, so it does not matter which of them are on the span.
Found find_near_planes(Simd simd, const TriangleSpan& span, const NearQuery& query, NearPlanes& found);

}  // namespace sidle::detail
