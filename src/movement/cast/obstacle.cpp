#include "movement/cast/obstacle.hpp"

#include "world/one_way.hpp"

namespace sidle::detail {
namespace {

// A round corner is followed along its tangent for this share of its radius, and then met anew.
constexpr double arc_share = 0.25;

}  // namespace

Obstacle::Obstacle(const Piece& piece, const Body& body, DVec2 centre, double tolerance)
    : shape_(piece.shape), body_(body), centre_(centre - piece.offset), tolerance_(tolerance), one_way_(piece.one_way) {
  // One-way pieces are sharp: on a round end a body would come to stand while it is still inside the next piece.
  if (is_one_way() || (!body.is_round && shape_.radius == 0)) {
    make_sharp(shape_, body, centre_);
  } else {
    make_rounded(shape_, body, centre_);
  }
}

void Obstacle::make_sharp(const Convex& shape, const Body& body, DVec2 centre) {
  const DVec2 margin{body.half_size.x + shape.radius, body.half_size.y + shape.radius};
  edges_[0] = {{0, -1}, shape.low.y - margin.y - centre.y};
  edges_[1] = {{0, 1}, centre.y - shape.high.y - margin.y};
  edges_[2] = {{-1, 0}, shape.low.x - margin.x - centre.x};
  edges_[3] = {{1, 0}, centre.x - shape.high.x - margin.x};
  edge_count_ = 4;
  for (std::size_t i = 0; i < shape.size && shape.size > 1; ++i) {
    const DVec2 normal = shape.normals[i];
    if (normal.x == 0 || normal.y == 0) continue;
    edges_[edge_count_++] = {normal, dot(normal, centre - shape.corners[i]) - shape.radius - support_of(body, normal)};
  }
  nearest_ = edges_[0];
  for (const Edge& edge : edges()) {
    if (edge.gap > nearest_.gap) nearest_ = edge;
  }
}

void Obstacle::make_rounded(const Convex& shape, const Body& body, DVec2 centre) {
  radius_ = shape.radius + (body.is_round ? body.half_size.x : 0);
  if (body.is_round) {
    for (; corner_count_ < shape.size; ++corner_count_) corners_[corner_count_] = shape.corners[corner_count_] - centre;
  } else {
    // A box round a circle or a capsule: each corner of the box goes with the ends of the axis that lie its way.
    const DVec2 axis = shape.corners[shape.size - 1] - shape.corners[0];
    for (DVec2 normal{1, 0}; corner_count_ == 0 || normal.x != 1; normal = perpendicular(normal)) {
      const DVec2 diagonal = normal + perpendicular(normal);
      const auto end_towards = [&](DVec2 way) {
        return (dot(axis, way) != 0 ? dot(axis, way) : dot(axis, diagonal)) > 0 ? shape.size - 1 : 0;
      };
      const DVec2 offset = DVec2{diagonal.x * body.half_size.x, diagonal.y * body.half_size.y} - centre;
      const std::size_t first = end_towards(normal);
      const std::size_t second = end_towards(perpendicular(normal));
      corners_[corner_count_++] = shape.corners[first] + offset;
      if (second != first) corners_[corner_count_++] = shape.corners[second] + offset;
    }
  }
  for (; edge_count_ < corner_count_ && corner_count_ > 1; ++edge_count_) {
    const DVec2 along = corner_after(edge_count_) - corners_[edge_count_];
    const DVec2 normal = body.is_round ? shape.normals[edge_count_] : perpendicular(along) * (-1 / length(along));
    edges_[edge_count_] = {normal, -dot(normal, corners_[edge_count_]) - radius_};
  }
  const Face face = nearest_rounded_face();
  nearest_ = {face.normal, face.gap};
}

Face Obstacle::nearest_rounded_face() const {
  std::size_t front = 0;
  for (std::size_t i = 1; i < edge_count_; ++i) {
    if (edges_[i].gap > edges_[front].gap) front = i;
  }
  if (edge_count_ != 0) {
    const Edge& edge = edges_[front];
    const double ahead = cross(edge.normal, corner_after(front));
    const double behind = -cross(edge.normal, corners_[front]);
    const bool in_core = edge.gap < -radius_;
    if (in_core || (ahead >= -tolerance_ && behind >= -tolerance_))
      return {edge.normal, edge.gap, ahead, behind, false};
  }
  DVec2 corner = corners_[0];
  for (std::size_t i = 1; i < corner_count_; ++i) {
    if (dot(corners_[i], corners_[i]) < dot(corner, corner)) corner = corners_[i];
  }
  const double distance = length(corner);
  const DVec2 normal = distance > 0 ? corner * (-1 / distance) : DVec2{0, -1};
  return {normal, distance - radius_, arc_share * radius_, arc_share * radius_, true};
}

Face Obstacle::sharp_face(const Edge& edge) const {
  Face face{edge.normal, edge.gap, far_away, far_away, false};
  for (const Edge& other : edges()) {
    const double leaving = cross(edge.normal, other.normal);
    if (leaving > least_approach) face.ahead = min(face.ahead, -other.gap / leaving);
    if (leaving < -least_approach) face.behind = min(face.behind, other.gap / leaving);
  }
  return face;
}

std::span<const Obstacle::Edge> Obstacle::exits() const {
  return radius_ > 0 && nearest_.gap > -radius_ ? std::span(&nearest_, 1)
                                                : (edge_count_ != 0 ? edges() : std::span(&nearest_, 1));
}

bool Obstacle::is_blocking_side(DVec2 normal) const { return !is_one_way() || dot(normal, one_way_) > least_facing; }

std::optional<Corner> Obstacle::touched() const {
  if (nearest_.gap > tolerance_ || (is_one_way() && nearest_.gap < -tolerance_)) return std::nullopt;
  if (radius_ > 0) return Corner{{nearest_rounded_face()}, 1};
  // Of all the sides that are touched, the outermost two say which directions are blocked.
  const Edge* first = &nearest_;
  const Edge* last = &nearest_;
  bool blocks = is_blocking_side(nearest_.normal);
  for (const Edge& edge : edges()) {
    if (edge.gap < -tolerance_) continue;
    blocks = blocks || is_blocking_side(edge.normal);
    if (cross(edge.normal, first->normal) > 0) first = &edge;
    if (cross(last->normal, edge.normal) > 0) last = &edge;
  }
  if (!blocks) return std::nullopt;
  if (first == last) return Corner{{sharp_face(*first)}, 1};
  return Corner{{sharp_face(*first), sharp_face(*last)}, 2};
}

std::optional<double> Obstacle::time_of_impact(DVec2 motion, double distance) const {
  const bool enters_nearest = dot(nearest_.normal, motion) < -least_approach * distance;
  if (!enters_nearest) return std::nullopt;
  if (nearest_.gap < -tolerance_) return is_one_way() ? std::nullopt : std::optional(0.0);
  if (radius_ == 0) return sharp_impact(motion, distance);
  const std::optional<double> deeper = rounded_impact(motion, max(radius_ - tolerance_, radius_ / 2));
  if (!deeper) return std::nullopt;
  const double share = nearest_.gap <= 0 ? 0 : rounded_impact(motion, radius_).value_or(*deeper);
  return share <= 1 ? std::optional(share) : std::nullopt;
}

std::optional<double> Obstacle::sharp_impact(DVec2 motion, double distance) const {
  double at_surface = 0;
  double deeper_from = 0;
  double deeper_until = far_away;
  for (const Edge& edge : edges()) {
    const double closing = -dot(edge.normal, motion);
    if (closing > least_approach * distance) {
      at_surface = max(at_surface, edge.gap / closing);
      deeper_from = max(deeper_from, (edge.gap + tolerance_) / closing);
    } else if (edge.gap >= -tolerance_) {
      return std::nullopt;
    } else if (closing < 0) {
      deeper_until = min(deeper_until, (edge.gap + tolerance_) / closing);
    }
  }
  if (at_surface > 1 || deeper_from >= deeper_until) return std::nullopt;
  for (const Edge& edge : edges()) {
    if (is_blocking_side(edge.normal) && edge.gap + dot(edge.normal, motion) * at_surface >= -tolerance_)
      return at_surface;
  }
  return is_one_way() ? std::nullopt : std::optional(at_surface);
}

/// Where the endless line of the motion first meets the polygon grown by `radius`, which the centre is outside of.
std::optional<double> Obstacle::rounded_impact(DVec2 motion, double radius) const {
  double first = far_away;
  for (std::size_t i = 0; i < edge_count_; ++i) {
    const DVec2 normal = edges_[i].normal;
    const double closing = -dot(normal, motion);
    const double gap = edges_[i].gap + radius_ - radius;
    if (closing <= 0 || gap < -tolerance_) continue;
    const double share = max(gap, 0.0) / closing;
    const double along = cross(normal, motion) * share;
    if (along >= cross(normal, corners_[i]) && along <= cross(normal, corner_after(i))) first = min(first, share);
  }
  const double speed_squared = dot(motion, motion);
  for (std::size_t i = 0; i < corner_count_; ++i) {
    const double towards = dot(corners_[i], motion);
    const double inside = square(radius) * speed_squared - square(cross(corners_[i], motion));
    if (towards > 0 && inside > 0) first = min(first, max(towards - sqrt(inside), 0.0) / speed_squared);
  }
  return first < far_away ? std::optional(first) : std::nullopt;
}

double Obstacle::reach_along(DVec2 direction) const {
  double furthest = -far_away;
  for (std::size_t i = 0; i < shape_.size; ++i) furthest = max(furthest, dot(shape_.corners[i] - centre_, direction));
  return furthest + shape_.radius + support_of(body_, direction);
}

}  // namespace sidle::detail
