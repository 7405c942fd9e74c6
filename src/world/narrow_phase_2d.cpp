#include <array>
#include <span>
#include <tuple>

#include "space/grid_data.hpp"
#include "world/joined_pieces.hpp"
#include "world/narrow_phase.hpp"
#include "world/order.hpp"
#include "world/way_out.hpp"

namespace sidle::detail {
namespace {

/// A hit, with what ranks it among those on the same collider.
struct Candidate {
  CastHit<2> cast_hit = {};
  double time = 0;  // the fraction, but a little later for a hidden edge, so that it loses every tie
};

bool outranks(const Candidate& a, const Candidate& b) {
  const auto rank = [](const Candidate& of) {
    return std::tuple(static_cast<float>(of.time), of.cast_hit.depth == 0, -of.cast_hit.depth);
  };
  if (rank(a) != rank(b)) return rank(a) < rank(b);
  const Hit2& first = a.cast_hit.hit;
  const Hit2& second = b.cast_hit.hit;
  if (comes_before(first, second)) return true;
  return !comes_before(second, first) && std::tie(first.cell.y, first.cell.x) < std::tie(second.cell.y, second.cell.x);
}

/// An edge by which a cast shape with sharp corners may have come in. The greatest is the one.
struct Entry {
  bool blocks = false;    // false for the open sides of a one-way piece
  bool exposed = false;   // no other piece hides it
  bool of_piece = false;  // rather than of the cast shape
  double delay = 0;       // until the cast shape is deeper behind it than the slack
  DVec2 normal = {};

  auto rank() const { return std::tie(blocks, exposed, of_piece, delay); }
};

/// A cast shape against the pieces of one collider.
class Encounter2 {
 public:
  Encounter2(const Collider<2>& collider, const CastShape<2>& cast_shape, const Search& search,
             const Neighbours<2>* neighbours)
      : collider_(collider),
        joined_(collider, search.tiles),
        cast_shape_(cast_shape),
        search_(search),
        neighbours_(neighbours),
        limit_(search.limit) {
    cast_shape_.magnitude = max(cast_shape.magnitude, largest_magnitude(precise(collider.def.position)));
    slack_ = slack_of(cast_shape_);
  }

  std::optional<CastHit<2>> run() {
    for_each_piece(collider_, search_.tiles, path_of(cast_shape_), limit_, [&](const Piece& piece) { meet(piece); });
    if (progress_.forgave && search_.forgave != nullptr) *search_.forgave = true;
    if (!best_) return std::nullopt;
    if (best_->cast_hit.depth > 0 && joined_.has_joints() && search_.effort > 0) lead_out();
    return best_->cast_hit;
  }

 private:
  void meet(const Piece& piece) {
    if (limit_ < 0 || (is_one_way(piece) && cast_shape_.is_still())) return;
    if (starts_on_joint(piece)) {
      constexpr double least_depth = 1e-30;  // any depth marks an overlap
      const Separation2 border = pair_of(cast_shape_, piece).separation();
      return offer(
          piece,
          {0, max(slack_.at_start, least_depth), border.normal, border.point + border.normal * piece.shape.radius}, 0);
    }
    progress_.limit = limit_ * BoxPath<2>::leeway;
    const std::optional<Impact<2>> impact = cast(cast_shape_, {piece.shape, piece.offset, piece.one_way}, progress_);
    if (!impact) return;
    if (impact->depth == 0) return meet_from_outside(piece, *impact);
    if (!is_one_way(piece)) offer(piece, *impact, 0);
  }

  bool starts_on_joint(const Piece& piece) const {
    if (!cast_shape_.is_ray() || !joined_.has_joints() || is_one_way(piece)) return false;
    const double gap = pair_of(cast_shape_, piece).separation().distance - piece.shape.radius;
    return gap >= -slack_.at_start && gap <= hair_of(piece) && joined_.surrounds(cast_shape_, piece);
  }

  void meet_from_outside(const Piece& piece, Impact<2> impact) {
    const ConvexPair pair = pair_of(cast_shape_, piece, impact.fraction);
    double delay = 0;
    bool is_on_seam = false;
    if (const std::optional<Entry> entry = entry_of(piece, pair, slack_.at(impact.fraction))) {
      if (!entry->blocks || (!entry->exposed && grazes(pair))) return;
      is_on_seam = !entry->exposed;
      if (is_on_seam) delay = entry->delay;
      impact.normal = entry->normal;
      impact.point = pair.facing_point(entry->normal);
    }
    if (!blocks(piece, impact.normal)) return;
    if (is_one_way(piece) && joined_.has_joints() && joined_.is_entered(cast_shape_, piece, impact)) return;
    offer(piece, impact, impact.fraction + delay, is_on_seam);
  }

  static bool blocks(const Piece& piece, DVec2 normal) {
    return !is_one_way(piece) || dot(normal, piece.one_way) > least_blocking_cosine;
  }

  /// How far behind an edge a cast shape may be and still count as on it.
  double tolerance(double slack) const {
    constexpr double search_error = 0x1p-36;
    return slack + search_error * (cast_shape_.magnitude + largest_magnitude(cast_shape_.motion));
  }

  /// Nothing where one of the two is round, so that the normal is in no doubt.
  std::optional<Entry> entry_of(const Piece& piece, const ConvexPair& pair, double slack) const {
    std::optional<Entry> best;
    if (cast_shape_.shape.radius + piece.shape.radius > 0) return best;
    struct SideMet {
      double x;  // of its normal; a `DVec2` would have all the places cleared
      double y;
      double gap;

      DVec2 normal() const { return {x, y}; }
    };
    std::array<SideMet, Convex::max_corners + Hull::max_corners> sides;
    std::size_t count = 0;
    pair.for_each_normal([&](DVec2 normal) {
      const double gap = pair.height(normal) + tolerance(slack);
      if (gap >= 0) sides[count++] = {normal.x, normal.y, gap};
    });
    // The two sides of a segment are met together anywhere along it.
    const bool is_corner = count > 2 || (count == 2 && sides[0].normal() != -sides[1].normal());
    for (const SideMet& side : std::span(sides).first(count)) {
      const DVec2 normal = side.normal();
      const double closing = -dot(normal, cast_shape_.motion);
      if (closing <= slack_.growth) continue;
      const bool is_cut = is_one_way(piece) && joined_.is_cut(piece, pair, normal);
      const bool is_hidden = joined_.hides(piece, pair, normal) || (is_corner && is_seam(piece, pair, normal));
      const Entry entry = {blocks(piece, normal) && !is_cut, !is_hidden, has_face(piece.shape, normal),
                           side.gap / closing, normal};
      if (!best || entry.rank() > best->rank()) best = entry;
    }
    return best;
  }

  /// Whether another collider covers a side. That matters only at a corner: elsewhere the other is met first.
  bool is_seam(const Piece& piece, const ConvexPair& pair, DVec2 normal) const {
    if (neighbours_ == nullptr) return false;
    const double margin = seam_margin(cast_shape_.magnitude + largest_magnitude(pair.position));
    return neighbours_->cover(piece.offset + pair.facing_point(normal, 2 * margin) + normal * margin);
  }

  /// Whether a ray only runs along the border of a piece, or past its corner.
  bool grazes(const ConvexPair& pair) const {
    bool outside = false;
    pair.for_each_normal([&](DVec2 normal) {
      outside = outside ||
                (pair.height(normal) >= -tolerance(slack_.at(1)) && dot(normal, cast_shape_.motion) >= -slack_.growth);
    });
    return outside && cast_shape_.is_ray();
  }

  void offer(const Piece& piece, const Impact<2>& impact, double time, bool is_on_seam = false) {
    const DVec2 point = piece.offset + impact.point;
    const Candidate candidate = {{.hit = {surface_at(piece.surface, point - impact.normal * tolerance(slack_.at_start)),
                                          tidy(point), tidy(impact.normal), rounded_down(impact.fraction),
                                          static_cast<float>(impact.fraction * length(cast_shape_.motion))},
                                  .depth = static_cast<float>(impact.depth),
                                  .is_on_seam = is_on_seam},
                                 time};
    if (best_ && !outranks(candidate, *best_)) return;
    best_ = candidate;
    best_impact_ = {impact.fraction, impact.depth, impact.normal, point};
    best_piece_size_ = largest_magnitude(piece.shape.high - piece.shape.low) + 2 * piece.shape.radius;
    limit_ = search_.any_will_do ? ends_the_walk : min(limit_, static_cast<float>(time));
  }

  /// Turns the way out of the deepest piece into that of the whole collider.
  void lead_out() {
    constexpr double least_share_of_piece = 0x1p-10;
    const auto* grid = collider_.def.shape.get_if<TileGrid>();
    const double piece_size = grid != nullptr ? min(grid->tile_size().x, grid->tile_size().y) : best_piece_size_;
    CastShape<2> still = cast_shape_;
    still.motion = {};
    // At the very origin there is no slack to speak of, but a joint must still count as solid.
    still.magnitude = max(still.magnitude, least_share_of_piece * piece_size);
    const auto out = way_out(collider_, search_.tiles, still, best_impact_, piece_size, search_.effort);
    if (!out) return;
    best_->cast_hit.hit.point = tidy(out->point);
    best_->cast_hit.hit.normal = tidy(out->normal);
    best_->cast_hit.depth = static_cast<float>(out->depth);
  }

  /// The solid outside of a grid is made of pieces that span many cells.
  Surface<2> surface_at(Surface<2> surface, DVec2 point) const {
    const auto* grid = collider_.def.shape.get_if<TileGrid>();
    if (grid == nullptr || surface.tile != 0) return surface;
    const Cell cell = cell_at(point - precise(collider_.def.position), grid->tile_size());
    if (cell.x < 0 || cell.y < 0 || cell.x >= grid->width() || cell.y >= grid->height()) surface.cell = cell;
    return surface;
  }

  const Collider<2>& collider_;
  JoinedPieces joined_;
  CastShape<2> cast_shape_;
  Search search_;
  const Neighbours<2>* neighbours_;
  Slack slack_;
  CastProgress progress_;
  float limit_;
  std::optional<Candidate> best_;
  Impact<2> best_impact_;  // with its point in the world
  double best_piece_size_ = 0;
};

Convex convex_of_primitive(const Shape2& shape) {
  if (const auto* box = shape.get_if<Box2>()) return convex_of(*box);
  if (const auto* capsule = shape.get_if<Capsule2>()) return convex_of(*capsule);
  return convex_of(*shape.get_if<Circle2>());
}

template <class Polygon>
CastShape<2> placed(const Polygon& convex, Vec2 position, Vec2 motion, DVec2 off_centre = {}) {
  const double magnitude =
      largest_magnitude(precise(position)) + largest_magnitude(magnitudes(off_centre) + convex.high) + convex.radius;
  // Twice the tolerance of a move, so that a body fits wherever a move leaves it.
  const double tolerance = 2 * double{tolerance_share} * magnitude;
  return {convex, precise(position) + off_centre, precise(motion), magnitude, tolerance, off_centre};
}

}  // namespace

CastShape<2> cast_shape_of(const Shape2& shape, const Pose2& pose, Vec2 motion) {
  if (const auto* polygon = shape.get_if<Polygon2>()) {
    Hull hull = hull_of(polygon->points(), axes_of(pose.rotation));
    const DVec2 off_centre = move_to_centre(hull);
    return placed(hull, pose.position, motion, off_centre);
  }
  return placed(turned(convex_of_primitive(shape), axes_of(pose.rotation)), pose.position, motion);
}

CastShape<2> stopped_at(const CastShape<2>& cast_shape, float fraction) {
  const Vec2 start = rounded(cast_shape.position - cast_shape.off_centre);
  return placed(cast_shape.shape, start + rounded(cast_shape.motion) * fraction, {}, cast_shape.off_centre);
}

CastShape<2> moved_to(const CastShape<2>& cast_shape, DVec2 position) {
  CastShape<2> moved = placed(cast_shape.shape, rounded(position), {}, cast_shape.off_centre);
  moved.position = position + cast_shape.off_centre;
  return moved;
}

BoxPath<2> path_of(const CastShape<2>& cast_shape) {
  const double margin = cast_shape.shape.radius + slack_of(cast_shape).at_start;
  return {bounds_around(cast_shape.position, cast_shape.shape.high + DVec2{margin, margin}), rounded(cast_shape.motion),
          cast_shape.is_ray()};
}

std::optional<CastHit<2>> first_hit(const Collider<2>& collider, const CastShape<2>& cast_shape, const Search& search,
                                    const Neighbours<2>* neighbours) {
  return Encounter2(collider, cast_shape, search, neighbours).run();
}

std::optional<double> distance_out(const Collider<2>& collider, const CastShape<2>& cast_shape) {
  CastShape<2> leaving = cast_shape;
  leaving.magnitude = max(cast_shape.magnitude, largest_magnitude(precise(collider.def.position)));
  return distance_out(collider, {}, leaving);
}

}  // namespace sidle::detail
