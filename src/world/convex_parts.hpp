// A world of either dimension as convex parts, for what measures its own distance to each of them.
#pragma once

#include <variant>

#include "geometry/cast.hpp"
#include "geometry/function_ref.hpp"
#include "space/box_path.hpp"
#include "world/world_data.hpp"

namespace sidle::detail {

/// How a shape stands to a part. A move that takes no more than `gap` against the normal stays clear of the part.
template <int D>
struct PartGap {
  double gap = 0;       // below zero in an overlap
  DVec<D> normal = {};  // of length 1, pointing at the shape
  DVec<D> point = {};   // on the part, in the world
};

/// A convex piece of a collider. Unlike a `Piece`, it may be kept.
template <int D>
struct ConvexPart;

template <>
struct ConvexPart<2> {
  Convex shape = {};
  DVec2 origin = {};
  DVec2 one_way = {};  // of length 1, or zero
  Surface2 surface = {};
};

template <>
struct ConvexPart<3> {
  std::variant<Segment3, Facet, Cuboid> shape = {};  // about `origin`, and a cuboid along `axes`
  double radius = 0;
  Axes3 axes = {};
  DVec3 origin = {};
  DVec3 one_way = {};  // of length 1, or zero
  Surface3 surface = {};
};

/// With the cast shape moved by `move`.
PartGap<2> gap_to(const ConvexPart<2>& part, const CastShape<2>& cast_shape, DVec2 move);
PartGap<3> gap_to(const ConvexPart<3>& part, const CastShape<3>& cast_shape, DVec3 move);

/// How far a part reaches beyond the plane through `point`, towards a `normal` of length 1.
double height_over(const ConvexPart<2>& part, DVec2 point, DVec2 normal);
double height_over(const ConvexPart<3>& part, DVec3 point, DVec3 normal);

/// Whether a side of a part with this normal may be a joint with another part: an edge or a corner, or a cut between
/// two pieces of one polygon.
bool may_be_joint(const ConvexPart<2>& part, DVec2 normal, const ConvexPart<2>& other);
bool may_be_joint(const ConvexPart<3>& part, DVec3 normal, const ConvexPart<3>& other);

/// Visits at least the parts that the filter sees and that the moving box meets within the share `limit` of its path,
/// roughly nearest first. The visitor may lower `limit`.
void for_each_part(const WorldData<2>& world, const Filter& filter, const BoxPath<2>& path, const float& limit,
                   FunctionRef<const ConvexPart<2>&> visit);
void for_each_part(const WorldData<3>& world, const Filter& filter, const BoxPath<3>& path, const float& limit,
                   FunctionRef<const ConvexPart<3>&> visit);

}  // namespace sidle::detail
