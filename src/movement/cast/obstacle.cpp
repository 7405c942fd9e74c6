#include "movement/cast/obstacle.hpp"

#include <algorithm>

#include "world/one_way.hpp"

namespace sidle::detail {
namespace {

// On the ground, a round corner is followed along its tangent for this share of its radius, and then met anew.
constexpr double arc_share = 0.25;

// A contact takes a little less for a graze than a cast does, so that whatever stops a cast blocks the direction.
constexpr double graze_margin = 0.99;

/// The normal at which a roll's part along `out`, which has length 1, falls to `cosine`.
DVec2 where_it_falls_to(const Roll& roll, DVec2 out, double cosine) {
  return out * cosine + perpendicular(out) * (roll.turn() * sqrt(max(1 - square(cosine), 0.0)));
}

}  // namespace

Obstacle::Obstacle(const Piece& piece, const Body& body, DVec2 centre, double tolerance)
    : shape_(piece.shape), body_(body), centre_(centre - piece.offset), tolerance_(tolerance), one_way_(piece.one_way) {
  if (!body.is_round && shape_.radius == 0) {
    make_sharp(shape_, body, centre_);
  } else {
    make_rounded(shape_, body, centre_);
  }
}

void Obstacle::make_sharp(const Convex& shape, const Body& body, DVec2 centre) {
  const DVec2 margin = precise(body.half_size);
  edges_[0] = {{0, -1}, shape.low.y - margin.y - centre.y};
  edges_[1] = {{0, 1}, centre.y - shape.high.y - margin.y};
  edges_[2] = {{-1, 0}, shape.low.x - margin.x - centre.x};
  edges_[3] = {{1, 0}, centre.x - shape.high.x - margin.x};
  edge_count_ = 4;
  for (std::size_t i = 0; i < shape.size && shape.size > 1; ++i) {
    const DVec2 normal = shape.normals[i];
    if (normal.x == 0 || normal.y == 0) continue;
    edges_[edge_count_++] = {normal, dot(normal, centre - shape.corners[i]) - support_of(body, normal)};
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
    const bool in_core = edge_count_ > 2 && edge.gap < -radius_;
    if (in_core || (ahead >= -tolerance_ && behind >= -tolerance_)) return {edge.normal, edge.gap, ahead, behind};
  }
  DVec2 corner = corners_[0];
  for (std::size_t i = 1; i < corner_count_; ++i) {
    if (dot(corners_[i], corners_[i]) < dot(corner, corner)) corner = corners_[i];
  }
  const double distance = length(corner);
  const DVec2 normal = distance > 0 ? corner * (-1 / distance) : DVec2{0, -1};
  const double graze = distance > grazed_radius() ? graze_margin * (1 - square(grazed_radius() / distance)) : 0;
  return {normal, distance - radius_, arc_share * radius_, arc_share * radius_, radius_, graze};
}

Face Obstacle::sharp_face(const Edge& edge) const {
  Face face{edge.normal, edge.gap, far_away, far_away};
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
  if (radius_ > 0) {
    if (!is_blocking_side(nearest_.normal)) return std::nullopt;
    return Corner{{nearest_rounded_face()}, 1};
  }
  if (nearest_.gap < -tolerance_) {
    const auto is_less_clear = [&](const Edge& a, const Edge& b) { return clearance(a) < clearance(b); };
    const Edge& clearest = *std::max_element(edges().begin(), edges().end(), is_less_clear);
    return Corner{{sharp_face(clearance(clearest) > 0 ? clearest : nearest_)}, 1};
  }
  // Of all the sides that are touched, the outermost two say which directions are blocked.
  const Edge* first = &nearest_;
  const Edge* last = &nearest_;
  bool blocks = is_blocking_side(nearest_.normal);
  for (const Edge& edge : edges()) {
    if (edge.gap < -tolerance_) continue;
    blocks = blocks || is_blocking_side(edge.normal);
    // At a blunt corner, the next side stays within the tolerance for a long way.
    if (edge.gap - dot(edge.normal, nearest_.normal) * nearest_.gap <
        -tolerance_ * abs(cross(edge.normal, nearest_.normal)))
      continue;
    if (cross(edge.normal, first->normal) > 0) first = &edge;
    if (cross(last->normal, edge.normal) > 0) last = &edge;
  }
  if (!blocks) return std::nullopt;
  if (first == last) return Corner{{sharp_face(*first)}, 1};
  return Corner{{sharp_face(*first), sharp_face(*last)}, 2};
}

std::optional<double> Obstacle::time_of_impact(DVec2 motion, double distance) const {
  if (nearest_.gap < -tolerance_) return is_one_way() ? std::nullopt : impact_from_inside(motion, distance);
  if (dot(nearest_.normal, motion) >= -least_approach * distance) return std::nullopt;
  if (radius_ == 0) return sharp_impact(motion, distance);
  const std::optional<double> deeper = rounded_impact(motion, grazed_radius());
  if (!deeper) return std::nullopt;
  // A path that grazes a round corner may go on to enter the edge behind it.
  const bool grazes = nearest_.gap <= tolerance_ && !nearest_rounded_face().is_entered(motion * (1 / distance));
  const double share = grazes ? *deeper : (nearest_.gap <= 0 ? 0 : rounded_impact(motion, radius_).value_or(*deeper));
  return share <= 1 ? std::optional(share) : std::nullopt;
}

/// How far the centre is in front of a side of the piece itself.
double Obstacle::clearance(const Edge& edge) const { return edge.gap + support_of(body_, edge.normal); }

/// A body that is stuck in a piece gets no deeper, and no nearer to any side that its centre is still in front of. The
/// nearest way out of a tile may be along the floor that it is a part of.
std::optional<double> Obstacle::impact_from_inside(DVec2 motion, double distance) const {
  const auto is_entered = [&](const Edge& edge) { return dot(edge.normal, motion) < -least_approach * distance; };
  const auto holds_back = [&](const Edge& edge) { return clearance(edge) > 0 && is_entered(edge); };
  const bool is_stopped =
      is_entered(nearest_) || (!body_.is_round && std::any_of(edges().begin(), edges().end(), holds_back));
  return is_stopped ? std::optional(0.0) : std::nullopt;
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

// Edges and round corners alike leave free those normals of the roll that have enough along some direction.
DVec2 Obstacle::end_of_roll(const Roll& roll, DVec2 end) const {
  const DVec2 pivot = roll.start() * -roll.radius();
  const double graze = grazing_depth(tolerance_);
  // A roll that starts just behind a surface is stopped where it gets deeper than a graze.
  const auto meet = [&](DVec2 out, double at_surface, double deeper, const auto& is_on_obstacle) {
    if (deeper <= -1 || deeper >= 1) return;
    for (const double cosine : {at_surface, deeper}) {
      const DVec2 normal = where_it_falls_to(roll, out, min(cosine, 1.0));
      if (!roll.comes_before(roll.start(), normal)) continue;
      if (roll.comes_before(normal, end) && is_on_obstacle(pivot + normal * roll.radius())) end = normal;
    }
  };
  for (std::size_t i = 0; i < edge_count_; ++i) {
    if (!is_blocking_side(edges_[i].normal)) continue;
    const double behind = -edges_[i].gap - dot(edges_[i].normal, pivot);
    // The roll's own corner ends where the next edge begins.
    const double at_surface = behind > roll.radius() - tolerance_ ? 1 : behind / roll.radius();
    meet(edges_[i].normal, at_surface, (behind - graze) / roll.radius(),
         [&](DVec2 point) { return is_beside(i, point); });
  }
  for (std::size_t i = 0; i < corner_count_; ++i) {
    const DVec2 away = pivot - corners_[i];
    const double distance = length(away);
    if (distance <= tolerance_) continue;
    const auto cosine_at = [&](double radius) {
      return (square(radius) - square(distance) - square(roll.radius())) / (2 * distance * roll.radius());
    };
    meet(away * (1 / distance), cosine_at(radius_), cosine_at(grazed_radius()), [](DVec2 /*point*/) { return true; });
  }
  return end;
}

DVec2 Obstacle::end_of_rim(const Roll& roll, DVec2 end) const {
  if (!is_one_way() || abs(nearest_.gap) > tolerance_ || !is_same_way(nearest_.normal, roll.start())) return end;
  const DVec2 last = where_it_falls_to(roll, one_way_, least_facing / 2);
  return roll.comes_before(roll.start(), last) && roll.comes_before(last, end) ? last : end;
}

bool Obstacle::leads_to(DVec2 point, DVec2 onwards) const {
  if (!is_one_way() || nearest_.gap >= -tolerance_) return false;
  // A piece that lies over the other one, as a floor does over the stairs that lead up through it, is no part of it.
  if (dot(nearest_.normal * -max(clearance(nearest_), 0.0) - point, onwards) >= 0) return false;
  const double slack = max(tolerance_, far_tolerance_of(body_));
  if (is_blocking_side(nearest_.normal) && clearance(nearest_) + dot(nearest_.normal, point) >= -slack) return true;
  const Body speck = {splat<2>(static_cast<float>(slack))};
  return Obstacle({shape_, {}, {}, {}}, speck, centre_ + point, tolerance_).depth() > 0;
}

/// Whether a point on the line of an edge lies between its ends.
bool Obstacle::is_beside(std::size_t edge, DVec2 point) const {
  const DVec2 normal = edges_[edge].normal;
  if (radius_ > 0) {
    return cross(normal, point - corners_[edge]) >= -tolerance_ &&
           cross(normal, point - corner_after(edge)) <= tolerance_;
  }
  return std::all_of(edges().begin(), edges().end(),
                     [&](const Edge& other) { return other.gap + dot(other.normal, point) <= tolerance_; });
}

double Obstacle::reach_along(DVec2 direction) const {
  double furthest = -far_away;
  for (std::size_t i = 0; i < shape_.size; ++i) furthest = max(furthest, dot(shape_.corners[i] - centre_, direction));
  return furthest + shape_.radius + support_of(body_, direction);
}

}  // namespace sidle::detail
