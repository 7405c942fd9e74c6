// One cast shape against one collider. A dimension needs these overloads, and the queries then work in it.
#pragma once

#include <cstdint>
#include <optional>

#include "geometry/bit_cast.hpp"
#include "geometry/cast.hpp"
#include "space/box_path.hpp"
#include "world/one_way.hpp"
#include "world/world_data.hpp"

namespace sidle::detail {

/// The shape is one that `fault_of_query_shape` accepts.
CastShape<2> cast_shape_of(const Shape2& shape, const Pose2& pose, Vec2 motion);
CastShape<3> cast_shape_of(const Shape3& shape, const Pose3& pose, Vec3 motion);

/// The path of a box that holds the cast shape.
BoxPath<2> path_of(const CastShape<2>& cast_shape);
BoxPath<3> path_of(const CastShape<3>& cast_shape);

template <int D>
struct CastHit {
  Hit<D> hit = {};
  float depth = 0;  // of the overlap at the start
};

struct Search {
  Simd simd = Simd::scalar;
  TileFilter tiles = {};
  float limit = whole_path;  // a hit after this share of the motion may be left out
  bool any_will_do = false;  // for a cast shape that stands still: the hit need only exist
};

/// The first hit, and of those at the start the deepest.
std::optional<CastHit<2>> first_hit(const Collider<2>& collider, const CastShape<2>& cast_shape, const Search& search);
std::optional<CastHit<3>> first_hit(const Collider<3>& collider, const CastShape<3>& cast_shape, const Search& search);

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
