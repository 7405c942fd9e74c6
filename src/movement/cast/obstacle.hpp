// A convex piece of the world as a body's centre meets it: grown by the body, so that the body shrinks to a point.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include "movement/body.hpp"
#include "movement/roll.hpp"
#include "world/pieces.hpp"

namespace sidle::detail {

/// Whether two normals are the same but for rounding.
inline bool is_same_way(DVec2 a, DVec2 b) { return dot(a, b) > 0 && abs(cross(a, b)) < 1.5e-6; }

/// From a body's centre to where it touches a face.
inline DVec2 touch_point_of(const Body& body, DVec2 normal) {
  const auto sign = [](double value) { return value == 0 ? 0. : (value > 0 ? 1. : -1.); };
  const DVec2 out = body.is_round ? normal : DVec2{sign(normal.x), sign(normal.y)};
  return {-out.x * body.half_size.x, -out.y * body.half_size.y};
}

/// How far a body reaches from its centre in a direction of length 1.
inline double support_of(const Body& body, DVec2 normal) {
  return body.is_round ? body.half_size.x : abs(normal.x) * body.half_size.x + abs(normal.y) * body.half_size.y;
}

/// A straight side of an obstacle, or the tangent to a round corner.
struct Face {
  DVec2 normal;
  double gap;  // from it to the centre; negative behind it
  /// How far the centre can follow it, along the normal's `perpendicular` and against that.
  double ahead;
  double behind;
  double radius = 0;  // of a round corner
  double graze = 0;   // the square of the sine of the angle up to which a straight path only grazes that

  bool is_arc() const { return radius > 0; }
  /// From the centre to that of a round corner.
  DVec2 pivot() const { return normal * -(radius + gap); }
  double extent(DVec2 direction) const { return cross(normal, direction) > 0 ? ahead : behind; }
  /// `direction` has length 1.
  bool is_entered(DVec2 direction) const {
    const double approach = -dot(normal, direction);
    return approach > least_approach && square(approach) > graze;
  }
};

/// Where a centre touches one obstacle: on a face, or at a sharp corner between two, which blocks only the directions
/// that enter both. That is why the joint of two tiles catches nothing.
struct Corner {
  std::array<Face, 2> sides;
  std::size_t count;

  std::span<const Face> faces() const { return {sides.data(), count}; }
  bool blocks(DVec2 direction) const {
    return sides[0].is_entered(direction) && sides[count - 1].is_entered(direction);
  }
};

/// All of it is relative to the centre that it was made for.
class Obstacle {
 public:
  static constexpr std::size_t max_sides = Convex::max_corners + 4;

  /// A line that the whole obstacle lies behind.
  struct Edge {
    DVec2 normal;
    double gap;
  };

  Obstacle(const Piece& piece, const Body& body, DVec2 centre, double tolerance);

  /// How far the centre is inside. A one-way obstacle has no inside.
  double depth() const { return is_one_way() ? 0 : -nearest_.gap; }

  /// If so, `time_of_impact` and `end_of_roll` tell where the centre arrives, but not whether it is held there.
  bool is_rounded_one_way() const { return is_one_way() && radius_ > 0; }

  /// The side that is nearest to the centre, or least deep behind it.
  const Edge& nearest() const { return nearest_; }

  /// How far the centre has got past a side of a one-way obstacle that blocks, if that is the nearest. Otherwise 0.
  double depth_past_one_way() const { return is_one_way() && is_blocking_side(nearest_.normal) ? -nearest_.gap : 0; }

  /// The ways out, for a centre that is inside.
  std::span<const Edge> exits() const;

  /// What the centre touches, if anything; from inside, the face that it is on the side of.
  std::optional<Corner> touched() const;

  /// The share of `motion`, which has the length `distance`, after which the centre arrives at the surface.
  /// Nothing, unless it would go on to get deeper than the tolerance.
  std::optional<double> time_of_impact(DVec2 motion, double distance) const;

  /// The same for a roll that starts at the centre: the normal at which it arrives at the surface, or else `end`.
  DVec2 end_of_roll(const Roll& roll, DVec2 end) const;

  /// The same for a roll round a one-way obstacle's own corner: the normal at which that ceases to block.
  DVec2 end_of_rim(const Roll& roll, DVec2 end) const;

  /// Whether this is a one-way surface that the body is passing through, and that leads to `point`, where another
  /// piece goes on in the direction `onwards`.
  bool leads_to(DVec2 point, DVec2 onwards) const;

  /// How far the obstacle reaches beyond the centre in a direction of length 1.
  double reach_along(DVec2 direction) const;

 private:
  bool is_one_way() const { return one_way_.x != 0 || one_way_.y != 0; }
  bool is_blocking_side(DVec2 normal) const;
  void make_sharp(const Convex& shape, const Body& body, DVec2 centre);
  void make_rounded(const Convex& shape, const Body& body, DVec2 centre);
  Face sharp_face(const Edge& edge) const;
  Face nearest_rounded_face() const;
  std::optional<double> sharp_impact(DVec2 motion, double distance) const;
  std::optional<double> rounded_impact(DVec2 motion, double radius) const;
  double clearance(const Edge& edge) const;
  std::optional<double> impact_from_inside(DVec2 motion, double distance) const;
  bool is_beside(std::size_t edge, DVec2 point) const;
  double grazed_radius() const { return max(radius_ - grazing_depth(tolerance_), radius_ / 2); }
  std::span<const Edge> edges() const { return {edges_.data(), edge_count_}; }
  DVec2 corner_after(std::size_t i) const { return corners_[i + 1 == corner_count_ ? 0 : i + 1]; }

  const Convex& shape_;
  Body body_;
  DVec2 centre_;  // in the shape's own frame
  double tolerance_;
  DVec2 one_way_;

  // A sharp obstacle is all that lies behind its edges. A rounded one is a polygon grown by `radius_`.
  double radius_ = 0;
  std::size_t edge_count_ = 0;
  std::size_t corner_count_ = 0;
  Edge nearest_ = {};
  union {
    std::array<Edge, max_sides> edges_;
  };
  union {
    std::array<DVec2, max_sides> corners_;  // edge i runs from corner i to the next
  };
};

}  // namespace sidle::detail
