#include "geometry/separation.hpp"

#include <cstddef>
#include <initializer_list>
#include <span>

namespace sidle::detail {
namespace {

/// A point on the axis and one on the piece.
struct Pair {
  DVec3 on_axis = {};
  DVec3 on_piece = {};
  double squared_distance = unbounded;
};

Pair pair_of(DVec3 on_axis, DVec3 on_piece) { return {on_axis, on_piece, dot(on_axis - on_piece, on_axis - on_piece)}; }

Pair nearer(const Pair& a, const Pair& b) { return b.squared_distance < a.squared_distance ? b : a; }

/// Whether the points are far enough apart for the direction between them to be more than rounding.
bool are_apart(const Pair& pair, const Segment3& axis) {
  constexpr double rounding = 0x1p-46;
  return pair.squared_distance > square(rounding * max(largest_magnitude(axis.a), largest_magnitude(axis.b)));
}

Separation separation_of(const Pair& apart) {
  const double distance = sqrt(apart.squared_distance);
  return {distance, (apart.on_axis - apart.on_piece) * (1 / distance), apart.on_piece};
}

DVec3 direction(const Segment3& segment) { return segment.b - segment.a; }

/// The point `part / whole` of the way along, kept between the ends.
DVec3 point_at(const Segment3& segment, double part, double whole) {
  if (part <= 0) return segment.a;
  return part >= whole ? segment.b : segment.a + direction(segment) * (part / whole);
}

DVec3 nearest_point(const Segment3& segment, DVec3 to) {
  const DVec3 along = direction(segment);
  return point_at(segment, dot(to - segment.a, along), dot(along, along));
}

Pair nearest_pair(const Segment3& axis, const Segment3& edge) {
  const DVec3 across = cross(direction(axis), direction(edge));
  const DVec3 guess = point_at(axis, dot(cross(edge.a - axis.a, direction(edge)), across), dot(across, across));
  const DVec3 on_edge = nearest_point(edge, guess);
  return pair_of(nearest_point(axis, on_edge), on_edge);
}

/// The best of the given directions in which to take the axis out of the hull of `corners`. The first wins a tie.
Separation depenetration(const Segment3& axis, std::span<const DVec3> corners, std::initializer_list<DVec3> ways) {
  Separation best = {.distance = -unbounded};
  for (const DVec3 way : ways) {
    const double size = length(way);
    if (size == 0) continue;
    for (const DVec3 normal : {way * (1 / size), way * (-1 / size)}) {
      const DVec3 last_out = dot(direction(axis), normal) < 0 ? axis.b : axis.a;
      double distance = unbounded;
      for (const DVec3 corner : corners) distance = min(distance, dot(last_out - corner, normal));
      if (distance > best.distance) best = {.distance = distance, .normal = normal};
    }
  }
  return best;
}

Segment3 edge(const Facet& facet, std::size_t index) { return {facet.corners[index], facet.corners[(index + 1) % 3]}; }

/// Whether the point is straight above or below the facet.
bool covers(const Facet& facet, DVec3 point) {
  for (std::size_t i = 0; i < 3; ++i) {
    const Segment3 side = edge(facet, i);
    if (dot(cross(direction(side), point - side.a), facet.normal) < 0) return false;
  }
  return true;
}

bool has_area(const Facet& facet) { return dot(facet.normal, facet.normal) > 0; }

/// Past an edge may be nearer, but in a mesh that leads into the next triangle, so the way out is through a face.
Separation depenetration(const Segment3& axis, const Facet& facet, DVec3 meeting_point) {
  const DVec3 along = direction(axis);
  const DVec3 u = direction(edge(facet, 0));
  const DVec3 v = direction(edge(facet, 1));
  Separation out = has_area(facet) ? depenetration(axis, facet.corners, {facet.normal})
                                   : depenetration(axis, facet.corners,
                                                   {cross(along, u), cross(along, v), perpendicular(along),
                                                    perpendicular(u), perpendicular(v), DVec3{0, 1, 0}});
  out.point = meeting_point;
  return out;
}

/// The three bits of `index` choose the side on each axis.
DVec3 corner(const Cuboid& box, unsigned index) {
  const DVec3 half = box.half_size;
  return {(index & 1U) != 0 ? half.x : -half.x, (index & 2U) != 0 ? half.y : -half.y,
          (index & 4U) != 0 ? half.z : -half.z};
}

Pair nearest_pair(DVec3 point, const Cuboid& box) {
  const DVec3 half = box.half_size;
  return pair_of(point,
                 {clamp(point.x, -half.x, half.x), clamp(point.y, -half.y, half.y), clamp(point.z, -half.z, half.z)});
}

/// The axis is outside the box, or touches it.
Pair nearest_pair(const Segment3& axis, const Cuboid& box) {
  Pair best = nearer(nearest_pair(axis.a, box), nearest_pair(axis.b, box));
  for (unsigned from = 0; from < 8; ++from) {
    for (const unsigned bit : {1U, 2U, 4U}) {
      if ((from & bit) == 0) best = nearer(best, nearest_pair(axis, {corner(box, from), corner(box, from | bit)}));
    }
  }
  return best;
}

Separation depenetration(const Segment3& axis, const Cuboid& box) {
  constexpr Axes3 faces;
  std::array<DVec3, 8> corners;
  for (unsigned i = 0; i < corners.size(); ++i) corners[i] = corner(box, i);
  const DVec3 along = direction(axis);
  return depenetration(
      axis, corners, {faces.y, faces.x, faces.z, cross(along, faces.y), cross(along, faces.x), cross(along, faces.z)});
}

}  // namespace

Facet::Facet(const std::array<DVec3, 3>& points) : corners(points) {
  constexpr double least_sine = 0x1p-44;  // below it, rounding chooses the normal
  const DVec3 u = points[1] - points[0];
  const DVec3 v = points[2] - points[0];
  const DVec3 across = cross(u, v);
  if (dot(across, across) > square(least_sine) * dot(u, u) * dot(v, v)) normal = unit(across);
}

Separation separation(const Segment3& axis, const Segment3& piece) {
  const Pair pair = nearest_pair(axis, piece);
  if (are_apart(pair, axis)) return separation_of(pair);
  return depenetration(axis, Facet({piece.a, piece.b, piece.b}), pair.on_piece);
}

Separation separation(const Segment3& axis, const Facet& piece) {
  if (has_area(piece)) {
    const double a = dot(axis.a - piece.corners[0], piece.normal);
    const double b = dot(axis.b - piece.corners[0], piece.normal);
    if (a * b < 0) {
      const DVec3 crossing = point_at(axis, abs(a), abs(a - b));
      if (covers(piece, crossing)) return depenetration(axis, piece, crossing);
    } else if (const DVec3 end = abs(b) < abs(a) ? axis.b : axis.a; covers(piece, end)) {
      const DVec3 normal = a + b < 0 ? -piece.normal : piece.normal;
      const double height = min(abs(a), abs(b));
      return {height, normal, end - normal * height};
    }
  }
  Pair pair;
  for (std::size_t i = 0; i < 3; ++i) pair = nearer(pair, nearest_pair(axis, edge(piece, i)));
  return are_apart(pair, axis) ? separation_of(pair) : depenetration(axis, piece, pair.on_piece);
}

Separation separation(const Segment3& axis, const Cuboid& piece) {
  for (const Segment3& from_end : {axis, Segment3{axis.b, axis.a}}) {
    const Pair pair = nearest_pair(from_end.a, piece);
    const bool leads_away = dot(pair.on_axis - pair.on_piece, direction(from_end)) >= 0;
    if (leads_away && are_apart(pair, axis)) return separation_of(pair);
  }
  Separation out = depenetration(axis, piece);
  const Pair pair = nearest_pair(axis + out.normal * max(-out.distance, 0.), piece);
  if (out.distance > 0 && are_apart(pair, axis)) return separation_of(pair);
  out.point = pair.on_piece;
  return out;
}

}  // namespace sidle::detail
