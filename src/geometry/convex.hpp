// Convex shapes in 2D: the one that all colliders are made of, and that of a query.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include <sidle/primitives.hpp>

#include "geometry/dvec.hpp"

namespace sidle::detail {

/// A convex polygon, grown by `radius`. With one corner it is a circle; with two, a segment or a capsule.
struct Convex {
  static constexpr std::size_t max_corners = 8;

  std::size_t size = 0;
  /// No two are the same. They run from +x towards +y, so an edge's `perpendicular` points inwards.
  std::array<DVec2, max_corners> corners = {};
  /// Outwards and of length 1, for the edge from each corner to the next. A single corner has none.
  std::array<DVec2, max_corners> normals = {};
  double radius = 0;
  DVec2 low = {};  // the bounds of the corners, without the radius
  DVec2 high = {};
};

/// The corners may run either way round, and neighbours may be the same. There are from 1 to `max_corners`.
Convex convex_of(std::span<const DVec2> corners, double radius = 0);
Convex convex_of(const Box2& box);
Convex convex_of(const Circle2& circle);
Convex convex_of(const Capsule2& capsule);
Convex box_between(DVec2 low, DVec2 high);

/// Turned and scaled about the origin.
Convex turned(Convex convex, const Axes2& axes, double scale = 1);

/// The shape that a query sends through the world: as `Convex`, but with room for the corners of an arc. Unused places
/// are neither written nor copied, so the room costs a ray nothing.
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
