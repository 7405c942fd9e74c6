#include "world/joined_pieces.hpp"

#include "world/narrow_phase.hpp"

namespace sidle::detail {
namespace {

/// A point that is a hair off a piece lies on another if it is within this share of a hair.
constexpr double share_of_hair = 0x1p-10;

bool overlaps(const CastShape<2>& cast_shape, const Piece& piece, double fraction) {
  const double gap =
      pair_of(cast_shape, piece, fraction).separation().distance - cast_shape.shape.radius - piece.shape.radius;
  return gap < -slack_of(cast_shape).at(fraction);
}

/// Each one-way tile and each segment counts by itself.
bool are_of_one_polygon(const Piece& a, const Piece& b) {
  return a.shape.size > 2 && b.shape.size > 2 && a.surface.cell == b.surface.cell;
}

/// A hair off one side of a piece, where it faces the shape of the pair.
DVec2 point_off(const Piece& piece, const ConvexPair& pair, DVec2 normal) {
  // Well away from the ends of the edge, where a floor would seem to hide the wall that stands on it.
  constexpr double inset_in_hairs = 64;
  const double hair = hair_of(piece);
  return piece.offset + (pair.facing_point(normal, inset_in_hairs * hair) + normal * (piece.shape.radius + hair));
}

}  // namespace

JoinedPieces::JoinedPieces(const Collider<2>& collider, const TileFilter& tiles)
    : collider_(collider), tiles_(tiles), has_joints_(!is_primitive(collider.def.shape)) {}

void JoinedPieces::for_each_at(DVec2 point, double tolerance, FunctionRef<const Piece&> visit) const {
  const BoxPath<2> spot(bounds_around(point, {tolerance, tolerance}), {}, false);
  const Hull single_point = convex_of(Circle2{});
  for_each_piece(collider_, tiles_, spot, whole_path, [&](const Piece& piece) {
    const ConvexPair pair = {single_point, point - piece.offset, piece.shape};
    if (pair.separation().distance <= piece.shape.radius + tolerance) visit(piece);
  });
}

bool JoinedPieces::is_solid_at(DVec2 point, double tolerance) const {
  bool solid = false;
  for_each_at(point, tolerance, [&](const Piece& piece) { solid = solid || !is_one_way(piece); });
  return solid;
}

bool JoinedPieces::hides(const Piece& piece, const ConvexPair& pair, DVec2 normal) const {
  return has_joints_ && is_solid_at(point_off(piece, pair, normal), hair_of(piece) * share_of_hair);
}

bool JoinedPieces::is_cut(const Piece& piece, const ConvexPair& pair, DVec2 normal) const {
  bool cut = false;
  if (!has_joints_) return cut;
  for_each_at(point_off(piece, pair, normal), hair_of(piece) * share_of_hair,
              [&](const Piece& other) { cut = cut || are_of_one_polygon(piece, other); });
  return cut;
}

bool JoinedPieces::surrounds(const CastShape<2>& ray, const Piece& piece) const {
  const double hair = hair_of(piece);
  const double reach = hair + 2 * slack_of(ray).at_start;
  for (const DVec2 side : {DVec2{-1, -1}, DVec2{1, -1}, DVec2{1, 1}, DVec2{-1, 1}}) {
    if (!is_solid_at(ray.position + side * reach, hair * share_of_hair)) return false;
  }
  return true;
}

bool JoinedPieces::is_entered(const CastShape<2>& cast_shape, const Piece& piece, const Impact<2>& impact) const {
  const bool on_corner = !has_face(piece.shape, impact.normal);
  bool entered = false;
  for_each_at(piece.offset + impact.point, hair_of(piece), [&](const Piece& other) {
    entered =
        entered || ((on_corner || are_of_one_polygon(piece, other)) && overlaps(cast_shape, other, impact.fraction));
  });
  return entered;
}

}  // namespace sidle::detail
