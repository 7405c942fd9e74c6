// A ray from a point crosses the surface on its way out. Where the triangles agree on their outer side, the crossings
// are counted with their signs, which also joins parts that overlap or abut. Otherwise an odd count means inside.
#include "world/mesh_inside.hpp"

#include <array>

#include "space/mesh_walk.hpp"
#include "world/narrow_phase.hpp"
#include "world/way_out.hpp"

namespace sidle::detail {
namespace {

/// A way out passes at most this many walls of a concave mesh.
constexpr int most_walls = 64;

/// Where a ray meets the surface. Triangles that it meets at one place, at their edge or as doubles, are one crossing.
struct Crossing {
  double distance = unbounded;
  DVec3 normal = {};  // of the first triangle, on the side that the ray leaves by
  std::uint32_t triangle = 0;
  int outwards = 0;  // how many more of the triangles it leaves by the front than by the back
};

class Crossings {
 public:
  /// `way` has length 1.
  Crossings(Simd simd, const MeshTree& tree, DVec3 origin, DVec3 way)
      : simd_(simd), tree_(tree), span_(2 * length(precise(tree.bounds.max) - precise(tree.bounds.min))) {
    const double magnitude = largest_magnitude(origin) + span_;
    ray_ = {.axis = {origin, origin}, .motion = way * span_, .magnitude = magnitude, .forgiving = false};
    same_place_ = float_rounding * magnitude;
  }

  /// Nothing after the last.
  std::optional<Crossing> next() {
    Crossing first;
    float limit = whole_path;
    for_each_met(limit, [&](const Crossing& met) {
      if (met.distance > first.distance || (met.distance == first.distance && met.triangle > first.triangle)) return;
      first = met;
      limit = min(static_cast<float>((met.distance + 2 * same_place_) / span_), whole_path);
    });
    if (first.distance == unbounded) return std::nullopt;
    first.outwards = 0;
    for_each_met(limit, [&](const Crossing& met) {
      if (met.distance <= first.distance + same_place_) first.outwards += met.outwards;
    });
    passed_ = first.distance + same_place_;
    return first;
  }

 private:
  template <class Visitor>
  void for_each_met(const float& limit, const Visitor& visit) const {
    for_each_triangle_along(simd_, tree_, path_of(ray_), limit, [&](const Triangle& corners, std::uint32_t index) {
      const Facet facet({precise(corners[0]), precise(corners[1]), precise(corners[2])});
      CastProgress progress;
      const std::optional<Impact<3>> impact = cast(ray_, facet, progress);
      if (impact && impact->fraction * span_ > passed_)
        visit(Crossing{impact->fraction * span_, -impact->normal, index, dot(facet.normal, ray_.motion) > 0 ? 1 : -1});
    });
  }

  Simd simd_;
  const MeshTree& tree_;
  double span_;  // it leads out of the mesh from anywhere inside
  CastShape<3> ray_;
  double same_place_ = 0;
  double passed_ = -1;
};

/// A crossing that is as much out as in is a wall between two parts, or a triangle with its own back. Where all are,
/// as in a mesh that has both sides of every face, the signs say nothing.
bool is_left_along(Simd simd, const MeshTree& tree, DVec3 point, DVec3 way) {
  Crossings crossings(simd, tree, point, unit(way));
  int winding = 0;
  bool is_odd = false;
  bool has_signs = false;
  while (const std::optional<Crossing> crossing = crossings.next()) {
    winding += clamp(crossing->outwards, -1, 1);
    is_odd = !is_odd;
    has_signs = has_signs || crossing->outwards != 0;
  }
  return has_signs && closure_of(simd, tree) == Closure::oriented ? winding != 0 : is_odd;
}

/// How far a cast shape reaches from its centre in a direction of length 1.
double reach_of(const CastShape<3>& cast_shape, DVec3 way) {
  const double of_box = cast_shape.box ? dot(magnitudes(cast_shape.box->axes.undo(way)), cast_shape.box->half_size) : 0;
  return abs(dot(cast_shape.axis.b - cast_shape.axis.a, way)) / 2 + cast_shape.radius + of_box;
}

/// How far a cast shape must go until it is free of the surface and its centre is outside.
double distance_to_outside(Simd simd, const MeshTree& tree, CastShape<3> cast_shape, DVec3 way) {
  const double past = slack_of(cast_shape).at_start / 2;
  cast_shape.motion = way;
  double gone = 0;
  for (int wall = 0; wall < most_walls; ++wall) {
    const std::optional<Crossing> crossing = Crossings(simd, tree, position_of(cast_shape), way).next();
    if (!crossing) break;
    cast_shape.shift(way * (crossing->distance + past));
    const double through = distance_out(simd, tree, cast_shape).value_or(reach_of(cast_shape, -way));
    cast_shape.shift(way * through);
    gone += crossing->distance + past + through;
    if (!encloses(simd, tree, position_of(cast_shape))) break;
  }
  return gone;
}

}  // namespace

bool encloses(Simd simd, const MeshTree& tree, DVec3 point) {
  if (closure_of(simd, tree) == Closure::open || !holds(tree.bounds, {rounded(point), rounded(point)})) return false;
  // A ray may graze an edge or slip through a crack, so two must agree. No level is built along these.
  const bool first = is_left_along(simd, tree, point, {0.3713, 0.8191, 0.4373});
  if (first == is_left_along(simd, tree, point, {-0.7331, -0.2939, 0.6133})) return first;
  return is_left_along(simd, tree, point, {0.5471, -0.4159, -0.7263});
}

std::optional<MeshExit> exit_from_inside(Simd simd, const MeshTree& tree, const CastShape<3>& cast_shape) {
  const DVec3 centre = position_of(cast_shape);
  Crossing nearest;
  for (const DVec3 way : {DVec3{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0}}) {
    std::optional<Crossing> seen = Crossings(simd, tree, centre, way).next();
    if (!seen) continue;
    seen->distance = seen->distance * dot(way, seen->normal) + reach_of(cast_shape, seen->normal);
    if (seen->distance < nearest.distance) nearest = *seen;
  }
  if (nearest.distance == unbounded || nearest.distance <= slack_of(cast_shape).at_start) return std::nullopt;
  const double depth = max(distance_to_outside(simd, tree, cast_shape, nearest.normal), slack_of(cast_shape).at_start);
  const DVec3 point = centre + nearest.normal * (depth - reach_of(cast_shape, nearest.normal));
  return MeshExit{{0, depth, nearest.normal, point}, nearest.triangle};
}

}  // namespace sidle::detail
