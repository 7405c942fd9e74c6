// The moves that leave a shape overlapping a piece form a convex region, their Minkowski difference, whose border lies
// on lines and circles. The way out is the nearest point of any border that is in no region, so each border is followed
// from its nearest point until it leaves them all.
#include <array>
#include <tuple>

#include "world/narrow_phase.hpp"
#include "world/placement.hpp"
#include "world/way_out.hpp"

namespace sidle::detail {
namespace {

/// Passing over this many cells of a grid costs about as much as one measurement.
constexpr double cells_per_measurement = 8;

/// For the axes alone, once the search of all borders has run out. It is enough for about a thousand blocks.
constexpr int most_effort_on_axes = 2048;

constexpr std::array<DVec2, 4> axis_directions = {{{0, -1}, {-1, 0}, {1, 0}, {0, 1}}};

/// The circle about `centre`, or without a radius the line at `level` along `normal`.
struct Border {
  DVec2 normal = {};  // of a circle, a direction from the middle of its piece to the corner that it is about
  double level = 0;
  Extent span = {-unbounded, unbounded};  // the part of the line that matters, along the normal's `perpendicular`
  DVec2 centre = {};
  double radius = 0;

  bool is_line() const { return radius == 0; }

  /// From the nearest point of a circle to its centre.
  DVec2 inwards() const { return centre == DVec2{} ? DVec2{0, 1} : unit(centre); }
  DVec2 tangent() const { return perpendicular(is_line() ? normal : inwards()); }

  DVec2 nearest_point() const {
    return is_line() ? normal * level + tangent() * clamp(0., span.low, span.high) : centre - inwards() * radius;
  }

  bool spans(DVec2 point) const {
    const double place = dot(point, tangent());
    const double rounding = 0x1p-40 * largest_magnitude(point);
    return place >= span.low - rounding && place <= span.high + rounding;
  }
};

template <class Visitor>
void cross_line_and_circle(DVec2 normal, double level, const Border& circle, const Visitor& visit) {
  const double offset = level - dot(normal, circle.centre);
  if (abs(offset) > circle.radius) return;
  const DVec2 half_chord = perpendicular(normal) * sqrt(square(circle.radius) - square(offset));
  visit(circle.centre + normal * offset + half_chord);
  visit(circle.centre + normal * offset - half_chord);
}

template <class Visitor>
void for_each_crossing(const Border& a, const Border& b, const Visitor& visit) {
  constexpr double least_sine = 0x1p-40;
  if (a.is_line() && b.is_line()) {
    const double slant = dot(a.tangent(), b.normal);
    if (abs(slant) < least_sine) return;
    visit(a.normal * a.level + a.tangent() * ((b.level - a.level * dot(a.normal, b.normal)) / slant));
  } else if (a.is_line()) {
    cross_line_and_circle(a.normal, a.level, b, visit);
  } else if (b.is_line()) {
    cross_line_and_circle(b.normal, b.level, a, visit);
  } else if (const double apart = length(b.centre - a.centre); apart > least_sine * a.radius) {
    const DVec2 normal = unit(b.centre - a.centre);
    const double to_chord = (square(apart) + square(a.radius) - square(b.radius)) / (2 * apart);
    cross_line_and_circle(normal, dot(normal, a.centre) + to_chord, a, visit);
  }
}

/// What has no width would find itself free on any joint, so it is given more than the search tolerates, and than the
/// rounding of a move of that length.
double padding_of(const CastShape<2>& cast_shape, double move) {
  if (cast_shape.thickness() > 0) return 0;
  return slack_of(cast_shape).at_start / 4 + float_rounding * move;
}

class WayOutSearch {
 public:
  WayOutSearch(const Collider<2>& collider, const TileFilter& tiles, const CastShape<2>& cast_shape, double piece_size)
      : collider_(collider),
        tiles_(tiles),
        cast_shape_(cast_shape),
        piece_size_(piece_size),
        tolerance_(slack_of(cast_shape).at_start / 8) {}

  std::optional<Impact<2>> run(const Impact<2>& deepest, int effort) {
    padding_ = padding_of(cast_shape_, deepest.depth);
    if (!is_blocked(deepest.normal * (deepest.depth + padding_))) return deepest;
    // A way along an axis is soon found, and leaves fewer borders within reach.
    widen(deepest.depth, effort, [&] {
      follow_axes();
      follow_all_borders();
    });
    // Deep inside, there is time only for ways whose cost grows with the depth alone.
    if (effort_ <= 0) widen(deepest.depth, min(effort, most_effort_on_axes), [&] { follow_axes(); });
    if (!best_) leave_bounds();
    if (!best_ || *best_ == DVec2{}) return std::nullopt;
    return Impact<2>{0, length(*best_), unit(*best_), point_touched(*best_).value_or(deepest.point)};
  }

 private:
  /// A piece that outlives its visit.
  struct KeptPiece {
    Convex shape;
    DVec2 offset;
  };

  DVec2 half_size() const { return cast_shape_.shape.high + DVec2{1, 1} * (cast_shape_.shape.radius + padding_); }
  double radii_with(const Convex& piece) const { return cast_shape_.shape.radius + padding_ + piece.radius; }

  ConvexPair pair_with(const Convex& piece, DVec2 offset, DVec2 move) const {
    return {cast_shape_.shape, cast_shape_.position - offset + move, piece};
  }

  /// Searches ever farther beyond `least`, until there is a way out or the effort is spent.
  template <class Searcher>
  void widen(double least, int effort, const Searcher& search) {
    constexpr double least_share_of_piece = 1. / 16;
    effort_ = effort;
    const double last = best_ ? length(*best_) : farthest();
    const double first = min(least, piece_size_) + max(length(half_size()), least_share_of_piece * piece_size_);
    for (double more = first; effort_ > 0; more *= 2) {
      const double reach = min(least + more, last);
      if (!best_) padding_ = padding_of(cast_shape_, reach);
      reach_ = reach;
      search();
      if (reach == last || (best_ && length(*best_) <= reach)) return;
    }
  }

  /// No way out is longer.
  double farthest() const {
    const Bounds2 bounds = bounds_without_outside(collider_.def);
    const DVec2 corner = upper(precise(bounds.max) - cast_shape_.position, cast_shape_.position - precise(bounds.min));
    return 2 * length(corner + half_size());
  }

  template <class Visitor>
  void for_each_solid_piece(const TileFilter& tiles, DVec2 move, double margin, const float& limit,
                            const Visitor& visit) {
    const BoxPath<2> box(bounds_around(cast_shape_.position + move, half_size() + DVec2{margin, margin}), {}, false);
    for_each_piece(collider_, tiles, box, limit, [&](const Piece& piece) {
      if (!is_one_way(piece)) visit(piece);
    });
  }

  double depth_in(const Convex& piece, DVec2 offset, DVec2 move) {
    --effort_;
    return radii_with(piece) - pair_with(piece, offset, move).separation().distance;
  }

  /// Whether the shape overlaps a piece after the move. That piece is then `blocker_`.
  bool is_blocked(DVec2 move) {
    if (blocker_ && depth_in(blocker_->shape, blocker_->offset, move) > tolerance_) return true;
    double deepest = tolerance_;
    for_each_solid_piece(tiles_, move, 0, whole_path, [&](const Piece& piece) {
      const double depth = depth_in(piece.shape, piece.offset, move);
      if (depth <= deepest) return;
      deepest = depth;
      blocker_ = {piece.shape, piece.offset};
    });
    return deepest > tolerance_;
  }

  template <class Visitor>
  void for_each_border(const Convex& piece, DVec2 offset, const Visitor& visit) const {
    const Hull& shape = cast_shape_.shape;
    const ConvexPair pair = pair_with(piece, offset, {});
    const double radii = radii_with(piece);
    pair.for_each_normal([&](DVec2 normal) {
      const DVec2 tangent = perpendicular(normal);
      const double spare = padding_ + tolerance_;
      visit({normal, radii - pair.height(normal), {pair.height(-tangent) - spare, spare - pair.height(tangent)}});
    });
    for (std::size_t i = 0; shape.radius + piece.radius > 0 && i < piece.size; ++i) {
      for (std::size_t j = 0; j < shape.size; ++j) {
        visit({.normal = piece.corners[i] - (piece.low + piece.high) * 0.5,
               .centre = piece.corners[i] - shape.corners[j] - pair.position,
               .radius = radii});
      }
    }
  }

  void follow_all_borders() {
    effort_ -= cells_in(collider_, cast_shape_.position, half_size() + DVec2{reach_, reach_}) / cells_per_measurement;
    if (effort_ <= 0) return;
    TileFilter outer = tiles_;
    outer.enclosed = false;
    float limit = whole_path;
    for_each_solid_piece(outer, {}, reach_, limit, [&](const Piece& piece) {
      const auto follow_if_bare = [&](const Border& border) {
        if (!is_covered_towards(collider_, tiles_, piece, border.normal)) follow(border);
      };
      if (effort_ > 0) for_each_border(piece.shape, piece.offset, follow_if_bare);
      if (--effort_ <= 0) limit = ends_the_walk;
    });
  }

  /// To either side of its nearest point, a border only gets farther from zero.
  void follow(const Border& border) {
    const DVec2 start = border.nearest_point();
    if (!goes_on_from(start)) return;
    const KeptPiece first_blocker = *blocker_;
    for (const double side : {-1., 1.}) {
      blocker_ = first_blocker;
      std::optional<DVec2> move = next_crossing(border, start, border.tangent() * side, 0);
      while (move && border.spans(*move) && goes_on_from(*move)) {
        move = next_crossing(border, start, border.tangent() * side, length(*move - start));
      }
    }
  }

  void follow_axes() {
    for (const DVec2 direction : axis_directions) {
      std::optional<DVec2> move = DVec2{};
      while (move && effort_ > 0) {
        const double within = min(reach_ - length(*move), effort_ * cells_per_measurement * piece_size_);
        const double skipped =
            distance_through_blocks(collider_, tiles_, cast_shape_.position + *move, direction, within);
        effort_ -= skipped / piece_size_ / cells_per_measurement;
        move = *move + direction * skipped;
        if (!goes_on_from(*move)) break;
        move = next_crossing({.normal = perpendicular(direction)}, {}, direction, length(*move));
      }
    }
  }

  /// The last resort, which costs the same at any depth.
  void leave_bounds() {
    const Bounds2 bounds = bounds_without_outside(collider_.def);
    const DVec2 back = cast_shape_.position - precise(bounds.min) + half_size();
    const DVec2 on = precise(bounds.max) - cast_shape_.position + half_size();
    for (const DVec2 move : {DVec2{0, -back.y}, {-back.x, 0}, {on.x, 0}, {0, on.y}}) {
      if (!is_blocked(move)) offer(move);
    }
  }

  /// Offers a move that is within reach and frees. Returns whether a longer one is worth trying.
  bool goes_on_from(DVec2 move) {
    if (length(move) > reach_ || effort_ <= 0) return false;
    if (is_blocked(move)) return true;
    offer(move);
    return false;
  }

  /// The first place at which the border may leave the blocker, more than `passed` from `start` on the side `onwards`.
  std::optional<DVec2> next_crossing(const Border& border, DVec2 start, DVec2 onwards, double passed) {
    --effort_;
    std::optional<DVec2> next;
    double least = unbounded;
    for_each_border(blocker_->shape, blocker_->offset, [&](const Border& other) {
      for_each_crossing(border, other, [&](DVec2 crossing) {
        const double distance = length(crossing - start);
        if (dot(crossing - start, onwards) <= 0 || distance <= passed || distance >= least) return;
        least = distance;
        next = crossing;
      });
    });
    return next;
  }

  /// Of two that are as short, the one towards -y wins, and then towards -x.
  void offer(DVec2 move) {
    const auto rank = [](DVec2 of) { return std::tuple(length(of), of.y, of.x); };
    if (!best_ || rank(move) < rank(*best_)) best_ = move;
    reach_ = length(*best_);
  }

  /// On the piece that faces most nearly along the move, of those that the shape touches after it.
  std::optional<DVec2> point_touched(DVec2 move) {
    std::optional<DVec2> point;
    double best = -unbounded;
    const double margin = 8 * tolerance_;
    for_each_solid_piece(tiles_, move, margin, whole_path, [&](const Piece& piece) {
      const Separation2 apart = pair_with(piece.shape, piece.offset, move).separation();
      if (apart.distance > radii_with(piece.shape) + margin || dot(apart.normal, move) <= best) return;
      best = dot(apart.normal, move);
      point = piece.offset + apart.point + apart.normal * piece.shape.radius;
    });
    return point;
  }

  const Collider<2>& collider_;
  TileFilter tiles_;
  const CastShape<2>& cast_shape_;
  double piece_size_;  // or in a grid that of a tile
  double tolerance_;   // an overlap of this depth counts as free, so that an exact fit is found
  double reach_ = 0;   // no longer move is looked at
  double padding_ = 0;
  double effort_ = 0;  // what is left, in measurements
  std::optional<KeptPiece> blocker_;
  std::optional<DVec2> best_;
};

}  // namespace

std::optional<Impact<2>> way_out(const Collider<2>& collider, const TileFilter& tiles, const CastShape<2>& cast_shape,
                                 const Impact<2>& deepest, double piece_size, int effort) {
  return WayOutSearch(collider, tiles, cast_shape, piece_size).run(deepest, effort);
}

std::optional<double> distance_out(const Collider<2>& collider, const TileFilter& tiles,
                                   const CastShape<2>& cast_shape) {
  std::int64_t effort = rewind_effort;
  const double distance = distance_past_pieces(cast_shape, max_magnitude, [&](CastShape<2> now) {
    if (effort < 0) return 0.0;
    if (const double padding = padding_of(now, length(now.position - cast_shape.position)); padding > 0) {
      // The padding must count as an overlap, so none is forgiven that is nearly as deep.
      now.shape.radius = padding;
      now.tolerance = padding / 4;
      now.magnitude = min(now.magnitude, now.tolerance / float_rounding);
    }
    double longest = 0;
    for_each_piece(collider, tiles, path_at_rest(now), whole_path, [&](const Piece& piece) {
      --effort;
      if (!is_one_way(piece)) longest = max(longest, exit_distance(now, {piece.shape, piece.offset, {}}));
    });
    if (longest == 0) return longest;
    return max(longest, distance_through_blocks(collider, tiles, now.position, now.motion, unbounded));
  });
  return effort >= 0 ? std::optional(distance) : std::nullopt;
}

}  // namespace sidle::detail
