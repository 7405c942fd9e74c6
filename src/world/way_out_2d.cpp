// The moves that leave a shape overlapping a piece form a convex region, their Minkowski difference, whose border lies
// on lines and circles. The way out is the nearest point of any border that is in no region, so each border is followed
// from its nearest point until it leaves them all.
#include <tuple>

#include "world/narrow_phase.hpp"
#include "world/placement.hpp"
#include "world/way_out.hpp"

namespace sidle::detail {
namespace {

/// How many times one search measures the shape against a piece, at most.
constexpr int max_measurements = 1 << 17;

/// The search looks this many pieces far, at most. That bounds the cells of a grid that it passes over.
constexpr double max_pieces_away = 512;

/// The circle about `centre`, or without a radius the line at `level` along `normal`.
struct Border {
  DVec2 normal = {};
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

/// What has no width would find itself free on any joint, so it is given more than the search tolerates.
double padding_of(const CastShape<2>& cast_shape) {
  return cast_shape.shape.radius + core_of(cast_shape.shape) > 0 ? 0 : slack_of(cast_shape).at_start / 4;
}

class WayOutSearch {
 public:
  WayOutSearch(const Collider<2>& collider, const TileFilter& tiles, const CastShape<2>& cast_shape)
      : collider_(collider),
        tiles_(tiles),
        cast_shape_(cast_shape),
        padding_(padding_of(cast_shape)),
        tolerance_(slack_of(cast_shape).at_start / 8) {}

  std::optional<Impact<2>> run(const Impact<2>& deepest, double piece_size, double within) {
    if (!is_blocked(deepest.normal * (deepest.depth + padding_))) return deepest;
    const double first = 2 * (deepest.depth + padding_) + length(half_size());
    const double last = min(within, farthest());
    reach_ = min(first, last);
    follow_all_borders();
    while (!best_ && measurements_left_ > 0 && reach_ < min(last, max_pieces_away * piece_size)) {
      reach_ = min(2 * reach_, last);
      follow_all_borders();
    }
    if (measurements_left_ <= 0 || (!best_ && reach_ < last)) follow_axes(last);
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

  /// No way out is longer.
  double farthest() const {
    const Bounds2 bounds = bounds_without_outside(collider_.def);
    const DVec2 corner = upper(precise(bounds.max) - cast_shape_.position, cast_shape_.position - precise(bounds.min));
    return 2 * length(corner + half_size());
  }

  template <class Visitor>
  void for_each_solid_piece(const TileFilter& tiles, DVec2 move, double margin, const Visitor& visit) {
    const BoxPath<2> box(bounds_around(cast_shape_.position + move, half_size() + DVec2{margin, margin}), {}, false);
    for_each_piece(collider_, tiles, box, whole_path, [&](const Piece& piece) {
      if (!is_one_way(piece)) visit(piece);
    });
  }

  double depth_in(const Convex& piece, DVec2 offset, DVec2 move) {
    --measurements_left_;
    return radii_with(piece) - pair_with(piece, offset, move).separation().distance;
  }

  /// Whether the shape overlaps a piece after the move. That piece is then `blocker_`.
  bool is_blocked(DVec2 move) {
    if (blocker_ && depth_in(blocker_->shape, blocker_->offset, move) > tolerance_) return true;
    double deepest = tolerance_;
    for_each_solid_piece(tiles_, move, 0, [&](const Piece& piece) {
      const double depth = depth_in(piece.shape, piece.offset, move);
      if (depth <= deepest) return;
      deepest = depth;
      blocker_ = {piece.shape, piece.offset};
    });
    return deepest > tolerance_;
  }

  template <class Visitor>
  void for_each_border(const Convex& piece, DVec2 offset, const Visitor& visit) const {
    const Convex& shape = cast_shape_.shape;
    const ConvexPair pair = pair_with(piece, offset, {});
    const double radii = radii_with(piece);
    pair.for_each_normal([&](DVec2 normal) {
      const DVec2 tangent = perpendicular(normal);
      const double spare = padding_ + tolerance_;
      visit({normal, radii - pair.height(normal), {pair.height(-tangent) - spare, spare - pair.height(tangent)}});
    });
    for (std::size_t i = 0; shape.radius + piece.radius > 0 && i < piece.size; ++i) {
      for (std::size_t j = 0; j < shape.size; ++j) {
        visit({.centre = piece.corners[i] - shape.corners[j] - pair.position, .radius = radii});
      }
    }
  }

  void follow_all_borders() {
    TileFilter outer = tiles_;
    outer.enclosed = false;
    for_each_solid_piece(outer, {}, reach_, [&](const Piece& piece) {
      if (measurements_left_ > 0) for_each_border(piece.shape, piece.offset, [&](const Border& of) { follow(of); });
    });
  }

  /// The last resort, whose cost grows only with the depth.
  void follow_axes(double within) {
    measurements_left_ = max_measurements;
    if (!best_) reach_ = within;
    follow({.normal = {1, 0}});
    follow({.normal = {0, 1}});
  }

  /// To either side of its nearest point, a border only gets farther from zero.
  void follow(const Border& border) {
    const DVec2 start = border.nearest_point();
    for (const double side : {-1., 1.}) {
      std::optional<DVec2> move = start;
      while (move && length(*move) <= reach_ && border.spans(*move) && measurements_left_ > 0) {
        if (!is_blocked(*move)) {
          offer(*move);
          break;
        }
        move = next_crossing(border, start, border.tangent() * side, length(*move - start));
      }
    }
  }

  /// The first place at which the border may leave the blocker, more than `passed` from `start` on the side `onwards`.
  std::optional<DVec2> next_crossing(const Border& border, DVec2 start, DVec2 onwards, double passed) const {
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
    for_each_solid_piece(tiles_, move, margin, [&](const Piece& piece) {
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
  double padding_;
  double tolerance_;  // an overlap of this depth counts as free, so that an exact fit is found
  double reach_ = 0;  // no longer move is looked at
  int measurements_left_ = max_measurements;
  std::optional<KeptPiece> blocker_;
  std::optional<DVec2> best_;
};

}  // namespace

std::optional<Impact<2>> way_out(const Collider<2>& collider, const TileFilter& tiles, const CastShape<2>& cast_shape,
                                 const Impact<2>& deepest, double piece_size, double within) {
  return WayOutSearch(collider, tiles, cast_shape).run(deepest, piece_size, within);
}

double distance_out(const Collider<2>& collider, const TileFilter& tiles, const CastShape<2>& cast_shape,
                    double within) {
  CastShape<2> padded = cast_shape;
  padded.shape.radius += padding_of(cast_shape);
  // The padding must count as an overlap, so none is forgiven that is nearly as deep.
  if (padded.shape.radius != cast_shape.shape.radius) {
    padded.tolerance = padded.shape.radius / 2;
    padded.magnitude = min(padded.magnitude, padded.tolerance / float_rounding);
  }
  return distance_past_pieces(padded, within, [&](const CastShape<2>& now, const BoxPath<2>& box) {
    double longest = 0;
    for_each_piece(collider, tiles, box, whole_path, [&](const Piece& piece) {
      if (!is_one_way(piece)) longest = max(longest, exit_distance(now, {piece.shape, piece.offset, {}}));
    });
    return longest;
  });
}

}  // namespace sidle::detail
