// The separating axis test: two convex solids are furthest apart along the normal of a face, or across two edges.
#include "geometry/box_separation.hpp"

#include <cstddef>
#include <span>

namespace sidle::detail {
namespace {

/// Of the largest coordinate: what rounding in doubles can do to a distance.
constexpr double axis_rounding = 0x1p-44;

/// Of the box's size: faces that are this near touch all over, and not at the corner that rounding chooses.
constexpr double flush_share = 0x1p-18;

/// A box or a triangle.
struct Polytope {
  std::array<DVec3, 8> corners = {};
  std::size_t corner_count = 0;
  std::array<DVec3, 6> normals = {};     // of length 1 and outwards, or zero
  std::array<DVec3, 3> directions = {};  // of its edges

  /// The level of its furthest point along a direction.
  double reach(DVec3 way) const {
    double furthest = -unbounded;
    for (const DVec3 corner : std::span(corners.data(), corner_count)) furthest = max(furthest, dot(corner, way));
    return furthest;
  }

  /// The corners of a box are numbered so that the two of an edge differ in one bit.
  template <class Visitor>
  void for_each_edge(const Visitor& visit) const {
    for (std::size_t from = 0; from < corner_count; ++from) {
      if (corner_count == 3) visit(Segment3{corners[from], corners[(from + 1) % 3]});
      for (std::size_t bit = 1; corner_count == 8 && bit < 8; bit *= 2) {
        if ((from & bit) == 0) visit(Segment3{corners[from], corners[from | bit]});
      }
    }
  }
};

Polytope polytope_of(const TurnedCuboid& box, DVec3 centre) {
  const auto& [x, y, z] = box.axes;
  Polytope solid = {.corner_count = 8, .normals = {y, -y, x, -x, z, -z}, .directions = {y, x, z}};
  for (std::size_t i = 0; i < solid.corner_count; ++i) {
    const auto side = [&](int axis) { return (i >> axis & 1U) != 0 ? box.half_size[axis] : -box.half_size[axis]; };
    solid.corners[i] = centre + box.axes.apply({side(0), side(1), side(2)});
  }
  return solid;
}

Polytope polytope_of(const Facet& facet) {
  Polytope sheet = {.corner_count = 3, .normals = {facet.normal, -facet.normal}};
  for (std::size_t i = 0; i < 3; ++i) {
    sheet.corners[i] = facet.corners[i];
    sheet.directions[i] = facet.corners[(i + 1) % 3] - facet.corners[i];
    if (facet.normal != DVec3{}) sheet.normals[2 + i] = unit(cross(sheet.directions[i], facet.normal));
  }
  return sheet;
}

/// The mean of some points.
struct Centroid {
  DVec3 sum = {};
  int count = 0;
};

/// Adds the ends of what the edges of `of` have within `margin` of `solid`.
void add_edges_within(const Polytope& of, const Polytope& solid, double margin, Centroid& centroid) {
  if (solid.normals[0] == DVec3{}) return;  // a triangle without area is all edges
  std::array<double, 6> levels = {};
  for (std::size_t i = 0; i < levels.size(); ++i) levels[i] = solid.reach(solid.normals[i]) + margin;
  of.for_each_edge([&](const Segment3& edge) {
    double enter = 0;
    double leave = 1;
    for (std::size_t i = 0; i < levels.size(); ++i) {
      const double at_a = dot(edge.a, solid.normals[i]) - levels[i];
      const double at_b = dot(edge.b, solid.normals[i]) - levels[i];
      if (at_a > 0 && at_b > 0) return;
      if (at_a > 0) enter = max(enter, at_a / (at_a - at_b));
      if (at_b > 0) leave = min(leave, at_a / (at_a - at_b));
    }
    if (enter > leave) return;
    centroid.sum = centroid.sum + edge.a + (edge.b - edge.a) * ((enter + leave) / 2);
    ++centroid.count;
  });
}

/// The middle of where the piece meets a box that has been brought to touch it. If the two still miss each other, as
/// they may from afar, it is a corner of the piece.
DVec3 touch_point(const Polytope& box, const Polytope& piece, double margin) {
  Centroid centroid;
  add_edges_within(box, piece, margin, centroid);
  add_edges_within(piece, box, margin, centroid);
  return centroid.count > 0 ? centroid.sum * (1.0 / centroid.count) : piece.corners[0];
}

Separation separation_along_axes(const TurnedCuboid& box, DVec3 centre, const Polytope& piece) {
  const Polytope solid = polytope_of(box, centre);
  const double size = largest_magnitude(box.half_size);
  const double rounding = axis_rounding * (largest_magnitude(centre) + size + largest_magnitude(piece.corners[0]));
  Separation best = {.distance = -unbounded};
  // The faces of the piece come first, and so win a tie.
  const auto offer = [&](DVec3 normal) {
    const double distance = -solid.reach(-normal) - piece.reach(normal);
    if (normal != DVec3{} && distance > best.distance + rounding) best = {distance, normal};
  };
  for (const DVec3 normal : piece.normals) offer(normal);
  for (const DVec3 normal : solid.normals) offer(normal);
  for (const DVec3 own : solid.directions) {
    for (const DVec3 other : piece.directions) {
      const DVec3 across = cross(own, other);
      if (dot(across, across) <= square(axis_rounding) * dot(other, other)) continue;
      offer(unit(across));
      offer(-unit(across));
    }
  }
  best.point =
      touch_point(polytope_of(box, centre - best.normal * best.distance), piece, flush_share * size + 4 * rounding);
  return best;
}

}  // namespace

Separation separation(const TurnedCuboid& box, DVec3 centre, const Segment3& piece) {
  const Segment3 seen = {box.axes.undo(piece.a - centre), box.axes.undo(piece.b - centre)};
  const auto [distance, normal, on_box] = separation(seen, Cuboid{box.half_size});
  return {distance, -box.axes.apply(normal), centre + box.axes.apply(on_box + normal * distance)};
}

Separation separation(const TurnedCuboid& box, DVec3 centre, const Facet& piece) {
  return separation_along_axes(box, centre, polytope_of(piece));
}

Separation separation(const TurnedCuboid& box, DVec3 centre, const Cuboid& piece) {
  return separation_along_axes(box, centre, polytope_of({.half_size = piece.half_size}, {}));
}

}  // namespace sidle::detail
