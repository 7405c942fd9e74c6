// One cast shape against one collider. A dimension needs these overloads, and the queries then work in it.
#pragma once

#include <cstdint>
#include <optional>

#include "geometry/bit_cast.hpp"
#include "geometry/cast.hpp"
#include "space/box_path.hpp"
#include "world/neighbours.hpp"
#include "world/one_way.hpp"
#include "world/world_data.hpp"

namespace sidle::detail {

/// The shape is one that `fault_of_query_shape` accepts.
CastShape<2> cast_shape_of(const Shape2& shape, const Pose2& pose, Vec2 motion);
CastShape<3> cast_shape_of(const Shape3& shape, const Pose3& pose, Vec3 motion);

/// The cast shape at rest after a share of its motion, at the position that a game gets by working that out in floats.
CastShape<2> stopped_at(const CastShape<2>& cast_shape, float fraction);
CastShape<3> stopped_at(const CastShape<3>& cast_shape, float fraction);

/// A cast shape whose pose is at the origin, at rest with its pose at `position`.
CastShape<2> moved_to(const CastShape<2>& cast_shape, DVec2 position);
CastShape<3> moved_to(const CastShape<3>& cast_shape, DVec3 position);

inline DVec2 position_of(const CastShape<2>& cast_shape) { return cast_shape.position; }
inline DVec3 position_of(const CastShape<3>& cast_shape) { return (cast_shape.axis.a + cast_shape.axis.b) * 0.5; }

/// The path of a box that holds the cast shape.
BoxPath<2> path_of(const CastShape<2>& cast_shape);
BoxPath<3> path_of(const CastShape<3>& cast_shape);

template <int D>
struct CastHit {
  Hit<D> hit = {};
  float depth = 0;          // of the overlap at the start
  bool is_on_seam = false;  // it met a corner or an edge at which neighbours cover every face that it could enter by
};

/// How many times the search for a way out may measure a shape against a piece: for a query that a game makes, and for
/// one of the many that a tick or a probe makes.
constexpr int full_effort = 8192;
constexpr int small_effort = 256;
/// The same for going straight back out of a collider.
constexpr int rewind_effort = 65'536;

struct Search {
  Simd simd = Simd::scalar;
  TileFilter tiles = {};
  float limit = whole_path;  // a hit after this share of the motion may be left out
  bool any_will_do = false;  // the hit need only exist
  int effort = 0;            // without any, an overlap gets the way out of its deepest piece
  bool* forgave = nullptr;   // if given, it is set where the shape is let overlap within the slack
};

/// The first hit. For an overlap at the start it has the way out, and names the piece that is overlapped most.
std::optional<CastHit<2>> first_hit(const Collider<2>& collider, const CastShape<2>& cast_shape, const Search& search,
                                    const Neighbours<2>* neighbours = nullptr);
std::optional<CastHit<3>> first_hit(const Collider<3>& collider, const CastShape<3>& cast_shape, const Search& search,
                                    const Neighbours<3>* neighbours = nullptr);

/// How far a cast shape must go along its motion, which has length 1, until it is first free of the collider. It is at
/// least `max_magnitude` if it never is, and nothing if that takes more than `rewind_effort`.
std::optional<double> distance_out(const Collider<2>& collider, const CastShape<2>& cast_shape);
std::optional<double> distance_out(const Collider<3>& collider, const CastShape<3>& cast_shape);

/// A limit before the start of any path.
constexpr float ends_the_walk = -1;

/// The nearest float would take a long sweep into what it hits.
inline float rounded_down(double fraction) {
  constexpr double search_error = 0x1p-32;
  const auto nearest = static_cast<float>(fraction);
  if (nearest <= fraction * (1 + search_error)) return nearest;
  return bit_cast<float>(bit_cast<std::uint32_t>(nearest) - 1);
}

/// Adding zero turns -0 into 0.
inline Vec2 tidy(DVec2 v) { return rounded(v) + Vec2{}; }
inline Vec3 tidy(DVec3 v) { return rounded(v) + Vec3{}; }

}  // namespace sidle::detail
