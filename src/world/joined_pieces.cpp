#include "world/joined_pieces.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "world/narrow_phase.hpp"

namespace sidle::detail {
namespace {

constexpr Convex single_point = {.size = 1};

/// Far more than the rounding of a piece's corners, and far less than any gap that is meant.
double hair_of(const Piece& piece) {
  const Convex& shape = piece.shape;
  return 0x1p-30 * (largest_magnitude(piece.offset) + largest_magnitude(upper(-shape.low, shape.high)) + shape.radius);
}

/// A point that is a hair off a piece lies on another if it is within this share of a hair.
constexpr double share_of_hair = 0x1p-10;

bool overlaps(const CastShape<2>& cast_shape, const Piece& piece, double fraction) {
  const double gap =
      pair_of(cast_shape, piece, fraction).separation().distance - cast_shape.shape.radius - piece.shape.radius;
  return gap < -slack_of(cast_shape).at(fraction);
}

/// One direction in which a buried cast shape may leave, and how far it has come.
struct Exit {
  DVec2 direction = {};
  double distance = 0;
};

}  // namespace

JoinedPieces::JoinedPieces(const Collider<2>& collider, const TileFilter& tiles)
    : collider_(collider), tiles_(tiles), has_joints_(!is_primitive(collider.def.shape)) {}

void JoinedPieces::for_each_at(DVec2 point, double tolerance, FunctionRef<const Piece&> visit) const {
  const BoxPath<2> spot(bounds_around(point, {tolerance, tolerance}), {}, false);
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
  if (!has_joints_) return false;
  // Well away from the ends of the edge, where a floor would seem to hide the wall that stands on it.
  constexpr double inset_in_hairs = 64;
  const double hair = hair_of(piece);
  const DVec2 point = pair.facing_point(normal, inset_in_hairs * hair) + normal * (piece.shape.radius + hair);
  return is_solid_at(piece.offset + point, hair * share_of_hair);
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
  bool entered = false;
  for_each_at(piece.offset + impact.point, hair_of(piece),
              [&](const Piece& other) { entered = entered || overlaps(cast_shape, other, impact.fraction); });
  return entered;
}

double JoinedPieces::step_out(const CastShape<2>& cast_shape, DVec2 direction) const {
  double longest = 0;
  for_each_piece(collider_, tiles_, path_of(cast_shape), whole_path, [&](const Piece& piece) {
    if (is_one_way(piece) || !overlaps(cast_shape, piece, 0)) return;
    const ConvexPair pair = pair_of(cast_shape, piece);
    const double reach = cast_shape.shape.radius + piece.shape.radius;
    double step = reach - pair.height(direction);
    pair.for_each_normal([&](DVec2 normal) {
      if (dot(normal, direction) > 0) step = min(step, (reach - pair.height(normal)) / dot(normal, direction));
    });
    longest = max(longest, step);
  });
  return longest;
}

Impact<2> JoinedPieces::depenetration(const CastShape<2>& cast_shape, const Piece& piece) const {
  std::array<Exit, 4 + Convex::max_corners> storage = {{{{0, -1}}, {{-1, 0}}, {{1, 0}}, {{0, 1}}}};
  std::size_t size = 4;
  for (const DVec2 normal : std::span(piece.shape.normals).first(piece.shape.size)) {
    if (normal.x != 0 && normal.y != 0) storage[size++] = {normal};
  }
  // What has no width would find itself free on any joint.
  const double padding =
      cast_shape.shape.radius + core_of(cast_shape.shape) > 0 ? 0 : hair_of(piece) + 2 * cast_shape.tolerance;
  CastShape<2> trial = {.shape = cast_shape.shape, .tolerance = cast_shape.tolerance};
  trial.shape.radius += padding;
  for (;;) {
    Exit& exit = *std::min_element(storage.data(), storage.data() + size,
                                   [](const Exit& a, const Exit& b) { return a.distance < b.distance; });
    trial.position = cast_shape.position + exit.direction * exit.distance;
    const double step = exit.distance < max_magnitude ? step_out(trial, exit.direction) : 0;
    if (exit.distance + step == exit.distance) {
      const double rear = extent_of(trial.shape, exit.direction).low - trial.shape.radius;
      return {0, exit.distance, exit.direction, trial.position + exit.direction * rear - piece.offset};
    }
    exit.distance += step;
  }
}

}  // namespace sidle::detail
