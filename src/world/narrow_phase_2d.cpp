#include <tuple>

#include "space/grid_data.hpp"
#include "world/joined_pieces.hpp"
#include "world/narrow_phase.hpp"
#include "world/order.hpp"

namespace sidle::detail {
namespace {

/// A hit, with what ranks it among those on the same collider.
struct Candidate {
  CastHit<2> cast_hit = {};
  double time = 0;      // the fraction, but a little later for a hidden edge, so that it loses every tie
  bool buried = false;  // an overlap that has no way out through a surface nearby
};

bool outranks(const Candidate& a, const Candidate& b) {
  const auto rank = [](const Candidate& of) {
    return std::tuple(static_cast<float>(of.time), of.cast_hit.depth == 0, of.buried, -of.cast_hit.depth);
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
  Encounter2(const Collider<2>& collider, const CastShape<2>& cast_shape, const Search& search)
      : collider_(collider),
        joined_(collider, search.tiles),
        cast_shape_(cast_shape),
        search_(search),
        limit_(search.limit) {
    cast_shape_.magnitude = max(cast_shape.magnitude, largest_magnitude(precise(collider.def.position)));
    slack_ = slack_of(cast_shape_);
  }

  std::optional<CastHit<2>> run() {
    for_each_piece(collider_, search_.tiles, path_of(cast_shape_), limit_, [&](const Piece& piece) { meet(piece); });
    if (!best_) return std::nullopt;
    if (best_->buried && !search_.any_will_do) depenetrate();
    return best_->cast_hit;
  }

 private:
  /// A piece that outlives its visit.
  struct KeptPiece {
    Convex shape;
    DVec2 offset;
    Surface<2> surface;
  };

  void meet(const Piece& piece) {
    if (limit_ < 0 || (is_one_way(piece) && cast_shape_.is_still())) return;
    if (starts_on_joint(piece)) return offer(piece, {.depth = slack_.at_start}, 0, true);
    const std::optional<Impact<2>> impact =
        cast(cast_shape_, {piece.shape, piece.offset, piece.one_way}, limit_ * BoxPath<2>::leeway);
    if (!impact) return;
    if (impact->depth == 0) return meet_from_outside(piece, *impact);
    if (!is_one_way(piece)) meet_overlapping(piece, *impact);
  }

  bool starts_on_joint(const Piece& piece) const {
    if (!cast_shape_.is_ray() || !joined_.has_joints() || is_one_way(piece)) return false;
    const double gap = pair_of(cast_shape_, piece).separation().distance - piece.shape.radius;
    return abs(gap) <= slack_.at_start && joined_.surrounds(cast_shape_, piece);
  }

  /// Where the nearest way out leads into another piece, it takes the nearest open edge that cuts the cast shape.
  void meet_overlapping(const Piece& piece, const Impact<2>& nearest) {
    const ConvexPair pair = pair_of(cast_shape_, piece);
    if (search_.any_will_do || !joined_.hides(piece, pair, nearest.normal)) return offer(piece, nearest, 0, false);
    std::optional<Impact<2>> open;
    pair.for_each_normal([&](DVec2 normal) {
      const double depth = cast_shape_.shape.radius + piece.shape.radius - pair.height(normal);
      const Extent width = extent_of(cast_shape_.shape, normal);
      if (depth > width.high - width.low + 2 * cast_shape_.shape.radius || (open && depth >= open->depth)) return;
      if (!has_face(piece.shape, normal) || joined_.hides(piece, pair, normal)) return;
      open = {0, depth, normal, pair.facing_point(normal) + normal * piece.shape.radius};
    });
    offer(piece, open.value_or(nearest), 0, !open);
  }

  void meet_from_outside(const Piece& piece, Impact<2> impact) {
    const ConvexPair pair = pair_of(cast_shape_, piece, impact.fraction);
    double delay = 0;
    if (const std::optional<Entry> entry = entry_of(piece, pair, slack_.at(impact.fraction))) {
      if (!entry->exposed && grazes(pair)) return;
      if (!entry->exposed) delay = entry->delay;
      impact.normal = entry->normal;
      impact.point = pair.facing_point(entry->normal);
    }
    if (!blocks(piece, impact.normal)) return;
    // A corner between two one-way pieces must not catch what is passing through one of them.
    const bool on_corner = is_one_way(piece) && !has_face(piece.shape, impact.normal);
    if (on_corner && joined_.is_entered(cast_shape_, piece, impact)) return;
    offer(piece, impact, impact.fraction + delay, false);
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
    pair.for_each_normal([&](DVec2 normal) {
      const double gap = pair.height(normal) + tolerance(slack);
      const double closing = -dot(normal, cast_shape_.motion);
      if (gap < 0 || closing <= slack_.growth) return;
      const Entry entry = {blocks(piece, normal), !joined_.hides(piece, pair, normal), has_face(piece.shape, normal),
                           gap / closing, normal};
      if (!best || entry.rank() > best->rank()) best = entry;
    });
    return best;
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

  void offer(const Piece& piece, const Impact<2>& impact, double time, bool buried) {
    const Candidate candidate = {cast_hit_of(piece, impact), time, buried};
    if (best_ && !outranks(candidate, *best_)) return;
    best_ = candidate;
    if (buried) buried_in_ = {piece.shape, piece.offset, piece.surface};
    limit_ = search_.any_will_do ? ends_the_walk : min(limit_, static_cast<float>(time));
  }

  void depenetrate() {
    const Piece piece = {buried_in_->shape, buried_in_->offset, {}, buried_in_->surface};
    best_->cast_hit = cast_hit_of(piece, joined_.depenetration(cast_shape_, piece));
  }

  CastHit<2> cast_hit_of(const Piece& piece, const Impact<2>& impact) const {
    const DVec2 point = piece.offset + impact.point;
    return {.hit = {surface_at(piece.surface, point - impact.normal * tolerance(slack_.at_start)), tidy(point),
                    tidy(impact.normal), rounded_down(impact.fraction),
                    static_cast<float>(impact.fraction * length(cast_shape_.motion))},
            .depth = static_cast<float>(impact.depth)};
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
  Slack slack_;
  float limit_;
  std::optional<Candidate> best_;
  std::optional<KeptPiece> buried_in_;  // the piece of the best candidate, if that is buried
};

Convex convex_of_primitive(const Shape2& shape) {
  if (const auto* box = shape.get_if<Box2>()) return convex_of(*box);
  if (const auto* capsule = shape.get_if<Capsule2>()) return convex_of(*capsule);
  return convex_of(*shape.get_if<Circle2>());
}

}  // namespace

CastShape<2> cast_shape_of(const Shape2& shape, const Pose2& pose, Vec2 motion) {
  const Convex convex = turned(convex_of_primitive(shape), axes_of(pose.rotation));
  const double magnitude = largest_magnitude(precise(pose.position)) + largest_magnitude(convex.high) + convex.radius;
  // Twice the tolerance of a move, so that a body fits wherever a move leaves it.
  const double tolerance = 2 * double{tolerance_share} * magnitude;
  return {convex, precise(pose.position), precise(motion), magnitude, tolerance};
}

BoxPath<2> path_of(const CastShape<2>& cast_shape) {
  const double margin = cast_shape.shape.radius + slack_of(cast_shape).at_start;
  return {bounds_around(cast_shape.position, cast_shape.shape.high + DVec2{margin, margin}), rounded(cast_shape.motion),
          cast_shape.is_ray()};
}

std::optional<CastHit<2>> first_hit(const Collider<2>& collider, const CastShape<2>& cast_shape, const Search& search) {
  return Encounter2(collider, cast_shape, search).run();
}

}  // namespace sidle::detail
