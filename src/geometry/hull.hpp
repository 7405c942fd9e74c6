// The convex shape that a 2D query sends through the world.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "geometry/convex.hpp"

namespace sidle::detail {

/// As `Convex`, but with room for the corners of an arc. Unused places are neither written nor copied, so the room
/// costs a ray nothing.
struct Hull {
  static constexpr std::size_t max_corners = 64;

  Hull() {}  // NOLINT(modernize-use-equals-default): the default one would be deleted
  Hull(const Convex& convex) { take(convex); }
  Hull(const Hull& other) { take(other); }
  Hull& operator=(const Hull& other) {
    if (this != &other) take(other);
    return *this;
  }
  ~Hull() = default;

  std::size_t size = 0;
  double radius = 0;
  DVec2 low = {};
  DVec2 high = {};
  union {
    std::array<DVec2, max_corners> corners;
  };
  union {
    std::array<DVec2, max_corners> normals;
  };

 private:
  template <class Other>
  void take(const Other& other) {
    size = other.size;
    radius = other.radius;
    low = other.low;
    high = other.high;
    for (std::size_t i = 0; i < size; ++i) {
      corners[i] = other.corners[i];
      normals[i] = other.normals[i];
    }
  }
};

/// The convex hull of a polygon, turned about its origin. It has an area, and at most `Hull::max_corners` points.
Hull hull_of(std::span<const Vec2> points, const Axes2& axes = {});

/// Moves the middle of its bounds to the origin, and returns where that was.
DVec2 move_to_centre(Hull& hull);

/// Whether such a polygon fills its hull, but for what the rounding of its points explains.
bool fills_its_hull(std::span<const Vec2> points);

}  // namespace sidle::detail
