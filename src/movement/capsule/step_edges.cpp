#include "movement/capsule/step_edges.hpp"

#include <algorithm>

namespace sidle::detail {
namespace {

// An edge tops a bevel only within 18 degrees of straight behind it.
constexpr float same_heading_squared = 0.9f;

// An edge that is no more than this (3 mm) above a contact tops no bevel.
constexpr float least_bevel_height = 3 * touch;

// The floor is looked for this much (50 mm) beyond a step's reach, as the foot meets a tilted one off centre.
constexpr float floor_search = 5 * skin;

// An edge leads the way that a contact leans if it is within 45 degrees of it.
constexpr float same_way = 0.7f;

bool is_same_contact(const Plane& plane, const Nearby& other) {
  return abs(other.gap - plane.seen.gap) < same_gap && dot(other.normal, plane.normal()) > same_normal;
}

/// What is not may not have been gathered.
bool is_under_capsule(const Nearby& nearby) {
  return length(from_above(nearby.normal)) * (outer_radius + nearby.gap) <= outer_radius;
}

Vec3 face_normal_of(const Triangle& corners) {
  return normalized(cross(corners[1] - corners[0], corners[2] - corners[0]));
}

/// Whether the line from `point` to a corner is a side of the triangle.
bool is_along_side(const Triangle& corners, Vec3 corner, Vec3 point) {
  return std::any_of(corners.begin(), corners.end(), [&](Vec3 other) {
    return other != corner && length(cross(point - corner, normalized(other - corner))) <= touch;
  });
}

}  // namespace

template <class Visitor>
void StepEdges::for_each_facet_at(const Plane& plane, Visitor&& visit) const {
  around_.for_each_nearby(plane.seen.gap + same_gap, [&](const Nearby& other) {
    if (is_same_contact(plane, other)) visit(other);
  });
}

bool StepEdges::is_step(const Plane& plane, bool climbing) const {
  if (plane.normal().y < least_support) return false;
  const auto ends_within = [&](float rise, float base) {
    return may_end_within(rise, base, plane) && top_of(plane).value_or(far_away) - base <= rise;
  };
  if (climbing && ends_within(limits_.step, footing_)) return true;
  if (plane.knows_top && !plane.top) return false;
  return ends_within(climbing ? limits_.step : max(limits_.step, limits_.snap), floor_height(plane, climbing));
}

bool StepEdges::has_floor_in_reach() const {
  bool has_floor = false;
  around_.for_each_nearby(max(limits_.step, limits_.snap) + floor_search,
                          [&](const Nearby& other) { has_floor = has_floor || limits_.is_walkable(other.normal.y); });
  return has_floor;
}

bool StepEdges::is_ledge(const Plane& plane) const {
  if (plane.seen.on_face()) return false;
  bool has_ramp = false;
  for_each_facet_at(plane, [&](const Nearby& other) {
    has_ramp = has_ramp || (limits_.is_walkable(other.face_up) && other.face_up <= plane.normal().y + same_tilt);
  });
  return !has_ramp;
}

Vec3 StepEdges::tread_normal(const Plane& plane) const {
  Vec3 flattest = {};
  for_each_facet_at(plane, [&](const Nearby& other) {
    const Vec3 face = face_normal_of(other.facet.corners);
    if (abs(face.y) > flattest.y) flattest = face.y < 0 ? -face : face;
  });
  return limits_.is_walkable(flattest.y) ? flattest : Vec3{0, 1, 0};
}

std::optional<float> StepEdges::edge_height(const Plane& plane) const { return survey(plane).edge(); }

std::optional<float> StepEdges::top_of(const Plane& plane) const {
  if (plane.knows_top) return plane.top;
  plane.knows_top = true;
  const Surroundings found = survey(plane);
  // Without a flat face up there, it may be a thin sill that is touched at its top, a pebble or a log.
  const bool has_crest = plane.seen.facet.thickness > 0 || found.highest <= plane.seen.height + touch;
  plane.top = found.edge();
  if (!plane.top && has_crest) plane.top = found.highest;
  // A tread that ends at the contact has no edge behind it but those between its own triangles.
  if (!plane.top && found.bevel < far_away && found.tread == -far_away) plane.top = found.bevel;
  return plane.top;
}

StepEdges::Surroundings StepEdges::survey(const Plane& plane) const {
  const Vec2 heading = from_above(plane.normal());
  Surroundings found;
  float bevel_gap = far_away;
  around_.for_each_nearby(plane.seen.gap + bevel_depth, [&](const Nearby& other) {
    const bool is_tread = limits_.is_walkable(abs(other.face_up));
    if (is_same_contact(plane, other)) {
      if (is_tread) found.tread = max(found.tread, other.height);
      if (!is_tread && other.face_up > plane.normal().y + same_tilt) found.rises_on = true;
      for (const Vec3 corner : other.facet.corners)
        found.highest = max(found.highest, corner.y + other.facet.thickness);
    }
    if (!is_tread || other.height <= plane.seen.height + least_bevel_height || other.gap > bevel_gap) return;
    const Vec2 towards = from_above(other.normal);
    const float aligned = dot(towards, heading);
    if (aligned > 0 && square(aligned) > same_heading_squared * dot(towards, towards) * dot(heading, heading)) {
      found.bevel = other.gap < bevel_gap ? other.height : min(found.bevel, other.height);
      bevel_gap = other.gap;
    }
  });
  return found;
}

// An edge counts as a tread if the pitch from it is walkable, so that stairs are like a ramp and tiny ones like a
// cliff.
std::optional<float> StepEdges::tread_before(const Plane& plane) const {
  const std::optional<float> top = top_of(plane);
  if (!top) return std::nullopt;
  const Vec2 edge = from_above(around_.closest_point(plane));
  const Vec2 back = normalized(from_above(plane.normal()));
  float highest = -far_away;
  around_.for_each_nearby(limits_.step + floor_search, [&](const Nearby& other) {
    const float rise = *top - other.height;
    if (!limits_.is_walkable(other.normal.y) || rise <= 0 || rise > limits_.step) return;
    if (!is_under_capsule(other)) return;
    const float run = dot(from_above(around_.closest_point(other)) - edge, back);
    if (other.on_face() || limits_.is_walkable(normalized(Vec2{run, rise}).x)) highest = max(highest, other.height);
  });
  if (highest == -far_away) return std::nullopt;
  return highest;
}

bool StepEdges::is_above_drop(const Plane& plane) const {
  if (plane.seen.on_face() || plane.seen.facet.thickness > 0) return false;
  const Vec3 edge = around_.closest_point(plane);
  const Vec2 outwards = normalized(from_above(plane.normal()));
  const float depth = max(limits_.step, limits_.snap);
  bool has_ground = false;
  for_each_facet_at(plane,
                    [&](const Nearby& other) { has_ground = has_ground || goes_on_outwards(plane, other, outwards); });
  if (has_ground) return false;
  around_.for_each_nearby(plane.seen.gap + depth + floor_search, [&](const Nearby& other) {
    has_ground = has_ground ||
                 (limits_.is_walkable(other.normal.y) && other.height >= edge.y - depth && sticks_out(plane, other));
  });
  return !has_ground;
}

/// Whether a facet lies beyond the edge that is touched. The faces that meet there do not, nor the underside of a slab.
bool StepEdges::sticks_out(const Plane& plane, const Nearby& nearby) const {
  const Vec3 edge = around_.closest_point(plane);
  const Vec2 outwards = normalized(from_above(plane.normal()));
  const Vec3 beyond = around_.closest_point(nearby) - edge;
  if (dot(from_above(beyond), outwards) <= touch) return false;
  if (nearby.on_face()) return true;
  if (!is_under_capsule(nearby)) return false;
  // Nothing of the touched solid is in front of the contact, but a floor that goes on across a gap is.
  if (nearby.facet.thickness > 0 || dot(beyond, plane.normal()) > touch) return true;
  bool is_touched_face = false;
  bool has_side = false;
  bool passes_a_side = false;
  for_each_facet_at(plane, [&](const Nearby& touched) {
    const Vec3 face = face_normal_of(touched.facet.corners);
    if (face == Vec3{}) return;
    const Vec3 front = dot(from_above(face), outwards) < 0 ? -face : face;
    const auto distance = [&](std::size_t i) { return dot(front, nearby.facet.corners[i] - edge); };
    const auto [least, most] = std::minmax({distance(0), distance(1), distance(2)});
    is_touched_face = is_touched_face || max(-least, most) <= touch;
    if (limits_.is_walkable(abs(face.y))) return;
    has_side = true;
    passes_a_side = passes_a_side || most > touch;
  });
  return !is_touched_face && (passes_a_side || !has_side);
}

/// Whether a facet that is touched at a contact can be walked down from there, on its face or along its outline.
bool StepEdges::goes_on_outwards(const Plane& plane, const Nearby& nearby, Vec2 outwards) const {
  const Vec3 edge = around_.closest_point(plane);
  const Triangle& corners = nearby.facet.corners;
  const Vec3 face = face_normal_of(corners);
  const float lean = dot(from_above(face.y < 0 ? -face : face), outwards);
  if (limits_.is_walkable(abs(face.y)) && lean > dot(from_above(nearby.normal), outwards) - same_tilt) return true;
  for (const Vec3 corner : corners) {
    const Vec3 way = corner - edge;
    const float ahead = dot(from_above(way), outwards);
    const bool leads_outwards = ahead > max(touch, same_way * length(from_above(way)));
    if (leads_outwards && limits_.is_walkable(normalized(Vec2{ahead, way.y}).x) && is_outline(plane, corners, corner))
      return true;
  }
  return false;
}

/// Whether the line from a contact to a corner of a facet there bounds a flat face, however that is cut into triangles.
bool StepEdges::is_outline(const Plane& plane, const Triangle& corners, Vec3 corner) const {
  if (!is_along_side(corners, corner, around_.closest_point(plane))) return false;
  bool is_diagonal = false;
  for_each_facet_at(plane, [&](const Nearby& other) {
    const Triangle& others = other.facet.corners;
    const bool shares_side = others != corners && std::find(others.begin(), others.end(), corner) != others.end();
    is_diagonal =
        is_diagonal || (shares_side && abs(dot(face_normal_of(others), face_normal_of(corners))) > same_normal);
  });
  return !is_diagonal;
}

/// The highest walkable point under the capsule. For a climb only a face counts, or a cliff of tiny stairs would be
/// climbed from edge to edge.
float StepEdges::floor_height(const Plane& plane, bool climbing) const {
  float highest = -far_away;
  around_.for_each_nearby(max(limits_.step, limits_.snap) + floor_search, [&](const Nearby& other) {
    if (!limits_.is_walkable(other.normal.y) || other.height <= highest) return;
    if (other.on_face() || (!climbing && sticks_out(plane, other))) highest = other.height;
  });
  return highest;
}

}  // namespace sidle::detail
