#include "geometry/cast.hpp"

#include <cstddef>

namespace sidle::detail {

Slack slack_of(const Probe<2>& probe) {
  return {max(probe.play, float_rounding * probe.magnitude), float_rounding * largest_magnitude(probe.motion)};
}

namespace {

Slack slack_of(const Probe<3>& probe) {
  // For the rounding of a floor's corners, which may be much farther from the origin than the probe is.
  constexpr double share_of_radius = 0x1p-14;
  if (!probe.forgiving) return {};
  return {float_rounding * probe.magnitude + share_of_radius * probe.radius,
          float_rounding * largest_magnitude(probe.motion)};
}

/// Stays well short of `deepest`, the most that the two can overlap, or the probe could pass right through.
template <int D>
Slack slack_within(const Probe<D>& probe, double deepest) {
  const Slack slack = slack_of(probe);
  return {min(slack.at_start, deepest / 4), min(slack.growth, deepest / 4)};
}

double radius_of(const Probe<2>& probe) { return probe.shape.radius; }
double radius_of(const Probe<3>& probe) { return probe.radius; }

Separation2 separation_at(const Probe<2>& probe, const Target& target, double time) {
  return ConvexPair{probe.shape, probe.position - target.offset + probe.motion * time, target.shape}.separation();
}

template <class Piece>
Separation separation_at(const Probe<3>& probe, const Piece& piece, double time) {
  return separation(probe.axis + probe.motion * time, piece);
}

/// Newton's method on the gap, first down to zero and then down to the slack. The gap is convex in time, so no step
/// passes a root, and a gap that has stopped closing never closes again.
template <int D, class Piece>
std::optional<Impact<D>> advance(const Probe<D>& probe, const Piece& piece, double piece_radius, double core,
                                 double limit) {
  constexpr int max_steps = 64;  // a graze is the slowest case, and quarters the gap in each step
  constexpr double relative_precision = 0x1p-40;
  const double reach = radius_of(probe) + piece_radius;
  Slack slack = slack_within(probe, reach + core);
  std::optional<Impact<D>> touch;
  double time = 0;
  for (int step = 0;; ++step) {
    const auto now = separation_at(probe, piece, time);
    const double gap = now.distance - reach;
    const Impact<D> impact = {time, 0, now.normal, now.point + now.normal * piece_radius};
    if (step == 0 && gap < -slack.at_start) return Impact<D>{0, -gap, impact.normal, impact.point};
    // A ray from outside is stopped by the very border, or it would slip between two boxes that abut.
    if (step == 0 && gap > slack.at_start && probe.is_ray()) slack = {};

    const double closing = -dot(now.normal, probe.motion);
    if (closing <= slack.growth) return std::nullopt;
    const double precision =
        relative_precision * (probe.magnitude + piece_radius + largest_magnitude(probe.motion) * time);
    if (!touch && (gap <= precision || step == max_steps)) touch = impact;
    if (touch && (gap + slack.at(time) <= precision || step == max_steps)) return touch;
    // Aiming a hair short keeps the two apart, so that the direction between them is known.
    const double rest = gap - precision / 2;
    time += touch ? (rest + slack.at(time)) / (closing - slack.growth) : rest / closing;
    if (time > (touch ? 1 : min(limit, 1.))) return std::nullopt;
  }
}

/// For a ray that starts on the surface of a box: the face that it enters by, even if only along that face's border.
std::optional<Impact<3>> entry_from_surface(const Probe<3>& ray, const Cuboid& box) {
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
std::optional<Impact<2>> entry_from_surface(const Probe<2>& ray, const Target& target) {
  const Slack slack = slack_of(ray);
  const ConvexPair pair = {ray.shape, ray.position - target.offset, target.shape};
  std::optional<Impact<2>> entry;
  bool leaves = false;
  pair.for_each_normal([&](Precise2 normal) {
    const double height = pair.height(normal);
    const double climb = dot(ray.motion, normal);
    if (height < -slack.at_start || (target.shape.size == 2 && dot(normal, target.front) < 0)) return;
    leaves = leaves || climb > slack.growth;
    if (height + climb < -slack.at(1)) entry = {.normal = normal, .point = pair.position};
  });
  return leaves ? std::nullopt : entry;
}

/// A ray that ends on a segment hits it, because the next one, from there on, will not.
std::optional<Impact<2>> arrival(const Probe<2>& ray, const Target& segment) {
  const Separation2 end = separation_at(ray, segment, 1);
  const Precise2 normal = segment.shape.normals[dot(segment.shape.normals[0], ray.motion) < 0 ? 0 : 1];
  const Slack slack = slack_of(ray);
  if (end.distance > slack.at(1) || -dot(normal, ray.motion) <= slack.growth) return std::nullopt;
  return Impact<2>{.fraction = 1, .normal = normal, .point = end.point};
}

/// Whether the endless line of a ray meets the facet. Facets that share an edge compute the same number for it but for
/// its sign, so no ray passes between them.
bool pierces(Precise3 origin, Precise3 motion, const Facet& facet) {
  const Precise3 right = perpendicular(motion);
  const Precise3 up = cross(motion, right);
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

std::optional<Impact<3>> cast_ray(const Probe<3>& ray, const Facet& facet) {
  const Precise3 origin = ray.axis.a;
  const Slack slack = slack_of(ray);
  const double height = dot(origin - facet.corners[0], facet.normal);
  const double climb = dot(ray.motion, facet.normal);
  const bool starts_in_plane = abs(height) <= slack.at_start;
  const bool ends_in_plane = abs(height + climb) <= slack.at(1);
  if (climb == 0 || (starts_in_plane && ends_in_plane)) return std::nullopt;

  const Precise3 normal = climb < 0 ? facet.normal : -facet.normal;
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

std::optional<Impact<2>> cast(const Probe<2>& probe, const Target& target, double limit) {
  const Convex& piece = target.shape;
  const bool is_sharp_ray = probe.is_ray() && piece.radius == 0;
  if (is_sharp_ray && abs(separation_at(probe, target, 0).distance) <= slack_of(probe).at_start) {
    return entry_from_surface(probe, target);
  }
  const auto impact = advance(probe, target, piece.radius, core_of(probe.shape) + core_of(piece), limit);
  return !impact && is_sharp_ray && piece.size == 2 && limit >= 1 ? arrival(probe, target) : impact;
}

std::optional<Impact<3>> cast(const Probe<3>& probe, const Segment3& axis, double radius, double limit) {
  return advance(probe, axis, radius, 0, limit);
}

std::optional<Impact<3>> cast(const Probe<3>& probe, const Cuboid& box, double limit) {
  if (probe.is_ray()) {
    if (const std::optional<Impact<3>> entry = entry_from_surface(probe, box)) return entry;
  }
  return advance(probe, box, 0, min(box.half_size.x, min(box.half_size.y, box.half_size.z)), limit);
}

std::optional<Impact<3>> cast(const Probe<3>& probe, const Facet& facet, double limit) {
  return probe.is_ray() ? cast_ray(probe, facet) : advance(probe, facet, 0, 0, limit);
}

}  // namespace sidle::detail
