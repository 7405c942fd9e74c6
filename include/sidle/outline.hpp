/// @file
/// Polygons and polylines.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include <sidle/result.hpp>
#include <sidle/vec.hpp>

namespace sidle {

namespace detail {
struct Access;
struct OutlineData;
}  // namespace detail

/// The most points that a polygon or a polyline may have.
inline constexpr std::size_t max_outline_points = 100'000;

/// An immutable solid polygon, convex or not. Copies are cheap and share the data.
class Polygon2 {
 public:
  /// The points may run either way round. Repeated points are fine; an outline that crosses itself is an error.
  /// So is one without area, or one of many thousand points that doubles back thousands of times.
  static Result<Polygon2> create(std::span<const Vec2> points);

  /// A polygon without points.
  Polygon2() = default;

  /// As they were given, in world units from the collider's position.
  std::span<const Vec2> points() const;

 private:
  friend struct detail::Access;
  std::shared_ptr<const detail::OutlineData> data_;
};

/// An immutable chain of two-sided segments. Copies are cheap and share the data.
class Polyline2 {
 public:
  /// To close the chain, repeat its first point.
  static Result<Polyline2> create(std::span<const Vec2> points);

  /// A polyline without points.
  Polyline2() = default;

  /// As they were given, in world units from the collider's position.
  std::span<const Vec2> points() const;

 private:
  friend struct detail::Access;
  std::shared_ptr<const detail::OutlineData> data_;
};

}  // namespace sidle
