#include "geometry/cast.hpp"

#include <cstddef>

namespace sidle::detail {

Slack slack_of(const CastShape<2>& cast_shape) {
  return {max(cast_shape.tolerance, float_rounding * cast_shape.magnitude),
          float_rounding * largest_magnitude(cast_shape.motion)};
}

Slack slack_of(const CastShape<3>& cast_shape) {
  // For the rounding of a floor's corners, which may be much farther from the origin than the cast shape is.
  constexpr double share_of_radius = 0x1p-14;
  if (!cast_shape.forgiving) return {};
  return {float_rounding * cast_shape.magnitude + share_of_radius * cast_shape.thickness(),
          float_rounding * largest_magnitude(cast_shape.motion)};
}

namespace {

constexpr int max_steps = 64;  // of Newton's method: a graze is the slowest case, and quarters the gap in each step
constexpr double relative_precision = 0x1p-40;

/// Stays well short of `deepest`, the most that the two can overlap, or the cast shape could pass right through.
template <int D>
Slack slack_within(const CastShape<D>& cast_shape, double deepest) {
  const Slack slack = slack_of(cast_shape);
  return {min(slack.at_start, deepest / 4), min(slack.growth, deepest / 4)};
}

double radius_of(const CastShape<2>& cast_shape) { return cast_shape.shape.radius; }
double radius_of(const CastShape<3>& cast_shape) { return cast_shape.radius; }

Separation2 separation_at(const CastShape<2>& cast_shape, const Target& target, double time) {
  return ConvexPair{cast_shape.shape, cast_shape.position - target.offset + cast_shape.motion * time, target.shape}
      .separation();
}

template <class Piece>
Separation separation_at(const CastShape<3>& cast_shape, const Piece& piece, double time) {
  return cast_shape.separation_after(cast_shape.motion * time, piece);
}

/// A miss that overlaps by less than the slack is remembered, so that the sweep can check where it stops.
std::nullopt_t miss(CastProgress& progress, double least_gap, double precision) {
  if (least_gap < -precision) progress.forgave = true;
  return std::nullopt;
}

/// Newton's method on the gap, first down to zero and then down to the slack. The gap is convex in time, so no step
/// passes a root, and a gap that has stopped closing never closes again.
template <int D, class Piece>
std::optional<Impact<D>> advance(const CastShape<D>& cast_shape, const Piece& piece, double piece_radius, double core,
                                 CastProgress& progress) {
  const double radii = radius_of(cast_shape) + piece_radius;
  Slack slack = slack_within(cast_shape, radii + core);
  std::optional<Impact<D>> touch;
  double time = 0;
  for (int step = 0;; ++step) {
    const auto now = separation_at(cast_shape, piece, time);
    const double gap = now.distance - radii;
    const Impact<D> impact = {time, 0, now.normal, now.point + now.normal * piece_radius};
    if (step == 0 && gap < -slack.at_start) return Impact<D>{0, -gap, impact.normal, impact.point};
    // A ray from outside is stopped by the very border, or it would slip between two boxes that abut.
    if (step == 0 && gap > slack.at_start && cast_shape.is_ray()) slack = {};

    const double closing = -dot(now.normal, cast_shape.motion);
    const double precision =
        relative_precision * (cast_shape.magnitude + piece_radius + largest_magnitude(cast_shape.motion) * time);
    const double least_gap = min(gap, gap - closing * (1 - time));
    if (closing <= slack.growth) return miss(progress, least_gap, precision);
    if (!touch && (gap <= precision || step == max_steps)) touch = impact;
    if (touch && (gap + slack.at(time) <= precision || step == max_steps)) return touch;
    // Aiming a hair short keeps the two apart, so that the direction between them is known.
    const double rest = gap - precision / 2;
    time += touch ? (rest + slack.at(time)) / (closing - slack.growth) : rest / closing;
    if (touch && time > 1) return miss(progress, least_gap, precision);
    if (!touch && time > min(progress.limit, 1.)) return std::nullopt;
  }
}

/// Goes well past the piece, and comes back by Newton's method.
template <int D, class Piece>
double leave(const CastShape<D>& cast_shape, const Piece& piece, double piece_radius, double core) {
  const double radii = radius_of(cast_shape) + piece_radius;
  const double depth = radii - separation_at(cast_shape, piece, 0).distance;
  if (depth <= slack_within(cast_shape, radii + core).at_start) return 0;
  double time = 2 * depth;
  while (separation_at(cast_shape, piece, time).distance <= radii) time *= 2;
  for (int step = 0; step < max_steps; ++step) {
    const auto now = separation_at(cast_shape, piece, time);
    const double gap = now.distance - radii;
    const double opening = dot(now.normal, cast_shape.motion);
    const double precision = relative_precision * (cast_shape.magnitude + piece_radius + time);
    if (gap <= precision || opening <= 0) break;
    time -= (gap - precision / 2) / opening;
  }
  // An axis that is through a triangle may get past its edge by less than the depth.
  return max(time, min(depth, radii));
}

double core_of(const Cuboid& box) { return min(box.half_size.x, min(box.half_size.y, box.half_size.z)); }
double core_of(const CastShape<3>& cast_shape) { return cast_shape.box ? cast_shape.thickness() : 0; }

/// For a ray that starts on the surface of a box: the face that it enters by, even if only along that face's border.
std::optional<Impact<3>> entry_from_surface(const CastShape<3>& ray, const Cuboid& box) {
  const Slack slack = slack_of(ray);
  std::optional<Impact<3>> entry;
  for (int axis = 0; axis < 3; ++axis) {
    const double side = ray.axis.a[axis] < 0 ? -1 : 1;
    const double height = ray.axis.a[axis] * side - box.half_size[axis];
    const double climb = ray.motion[axis] * side;
    if (height < -slack.at_start) continue;
    if (height > slack.at_start || climb > slack.growth) return std::nullopt;
    if (height + climb >= -slack.at(1) || entry) continue;
    entry = Impact<3>{.point = ray.axis.a};
    entry->normal[axis] = side;
  }
  return entry;
}

/// The same for a polygon or a segment.
std::optional<Impact<2>> entry_from_surface(const CastShape<2>& ray, const Target& target) {
  const Slack slack = slack_of(ray);
  const ConvexPair pair = {ray.shape, ray.position - target.offset, target.shape};
  std::optional<Impact<2>> entry;
  bool leaves = false;
  pair.for_each_normal([&](DVec2 normal) {
    const double height = pair.height(normal);
    const double climb = dot(ray.motion, normal);
    if (height < -slack.at_start || (target.shape.size == 2 && dot(normal, target.front) < 0)) return;
    leaves = leaves || climb > slack.growth;
    if (height + climb < -slack.at(1)) entry = {.normal = normal, .point = pair.position};
  });
  return leaves ? std::nullopt : entry;
}

/// A ray that ends on a segment hits it, because the next one, from there on, will not.
std::optional<Impact<2>> arrival(const CastShape<2>& ray, const Target& segment) {
  const Separation2 end = separation_at(ray, segment, 1);
  const DVec2 normal = segment.shape.normals[dot(segment.shape.normals[0], ray.motion) < 0 ? 0 : 1];
  const Slack slack = slack_of(ray);
  if (end.distance > slack.at(1) || -dot(normal, ray.motion) <= slack.growth) return std::nullopt;
  return Impact<2>{.fraction = 1, .normal = normal, .point = end.point};
}

/// Whether the endless line of a ray meets the facet. Facets that share an edge compute the same number for it but for
/// its sign, so no ray passes between them.
bool pierces(DVec3 origin, DVec3 motion, const Facet& facet) {
  const DVec3 right = perpendicular(motion);
  const DVec3 up = cross(motion, right);
  std::array<double, 3> x = {};
  std::array<double, 3> y = {};
  for (std::size_t i = 0; i < 3; ++i) {
    x[i] = dot(facet.corners[i] - origin, right);
    y[i] = dot(facet.corners[i] - origin, up);
  }
  const double u = x[0] * y[1] - y[0] * x[1];
  const double v = x[1] * y[2] - y[1] * x[2];
  const double w = x[2] * y[0] - y[2] * x[0];
  return min(u, min(v, w)) >= 0 || max(u, max(v, w)) <= 0;
}

std::optional<Impact<3>> cast_ray(const CastShape<3>& ray, const Facet& facet) {
  const DVec3 origin = ray.axis.a;
  const Slack slack = slack_of(ray);
  const double height = dot(origin - facet.corners[0], facet.normal);
  const double climb = dot(ray.motion, facet.normal);
  const bool starts_in_plane = abs(height) <= slack.at_start;
  const bool ends_in_plane = abs(height + climb) <= slack.at(1);
  if (climb == 0 || (starts_in_plane && ends_in_plane)) return std::nullopt;

  const DVec3 normal = climb < 0 ? facet.normal : -facet.normal;
  if (starts_in_plane) {
    // On the facet there is no side to be on, so the front is taken for the outside.
    const Separation start = separation(ray.axis, facet);
    if (start.distance <= slack.at_start) {
      return climb < 0 ? std::optional(Impact<3>{.normal = normal, .point = start.point}) : std::nullopt;
    }
  }
  // A ray that ends on the facet hits it, because the next one, from there on, may not.
  const double time = -height / climb;
  if (time < 0 || (time > 1 && !ends_in_plane) || !pierces(origin, ray.motion, facet)) return std::nullopt;
  return Impact<3>{.fraction = min(abs(time), 1.), .normal = normal, .point = origin + ray.motion * time};
}

}  // namespace

std::optional<Impact<2>> cast(const CastShape<2>& cast_shape, const Target& target, CastProgress& progress) {
  const Convex& piece = target.shape;
  const bool is_sharp_ray = cast_shape.is_ray() && piece.radius == 0;
  if (is_sharp_ray && abs(separation_at(cast_shape, target, 0).distance) <= slack_of(cast_shape).at_start) {
    return entry_from_surface(cast_shape, target);
  }
  const auto impact = advance(cast_shape, target, piece.radius, core_of(cast_shape.shape) + core_of(piece), progress);
  return !impact && is_sharp_ray && piece.size == 2 && progress.limit >= 1 ? arrival(cast_shape, target) : impact;
}

std::optional<Impact<3>> cast(const CastShape<3>& cast_shape, const Segment3& axis, double radius,
                              CastProgress& progress) {
  return advance(cast_shape, axis, radius, core_of(cast_shape), progress);
}

std::optional<Impact<3>> cast(const CastShape<3>& cast_shape, const Cuboid& box, CastProgress& progress) {
  if (cast_shape.is_ray()) {
    if (const std::optional<Impact<3>> entry = entry_from_surface(cast_shape, box)) return entry;
  }
  return advance(cast_shape, box, 0, core_of(cast_shape) + core_of(box), progress);
}

std::optional<Impact<3>> cast(const CastShape<3>& cast_shape, const Facet& facet, CastProgress& progress) {
  return cast_shape.is_ray() ? cast_ray(cast_shape, facet)
                             : advance(cast_shape, facet, 0, core_of(cast_shape), progress);
}

double exit_distance(const CastShape<2>& cast_shape, const Target& target) {
  return leave(cast_shape, target, target.shape.radius, core_of(cast_shape.shape) + core_of(target.shape));
}

double exit_distance(const CastShape<3>& cast_shape, const Segment3& axis, double radius) {
  return leave(cast_shape, axis, radius, core_of(cast_shape));
}

double exit_distance(const CastShape<3>& cast_shape, const Cuboid& box) {
  return leave(cast_shape, box, 0, core_of(cast_shape) + core_of(box));
}

double exit_distance(const CastShape<3>& cast_shape, const Facet& facet) {
  return leave(cast_shape, facet, 0, core_of(cast_shape));
}

}  // namespace sidle::detail
