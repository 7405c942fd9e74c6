// A circle among blocks: its centre is cast against their faces and their outer corners.
#include "movement/tile_slide_sweeps.hpp"

namespace sidle::detail {
namespace {

// The longest cast, in cells. Longer ones look at more cells that are off the path.
constexpr double cells_a_cast = 1.5;

// The longest straight piece of the way round a corner. Longer ones are quicker, and stray further from the arc.
constexpr double roll_share_of_radius = 0.5;

// The square of the angle within which a motion counts as along a surface, or as straight into it.
constexpr double aligned = 1e-14;

enum class Feature { none, face, corner };

struct Obstacle {
  Feature feature = Feature::none;
  double share = 1;      // of the cast
  Precise2 normal = {};  // of length 1
  Precise2 corner = {};  // the one that was met, or at which the face ends
};

class CircleSweep {
 public:
  CircleSweep(Blocks& blocks, TileSweep& sweep)
      : blocks_(blocks),
        sweep_(sweep),
        centre_(sweep.position),
        radius_(sweep.half_size.x),
        graze_(sweep.play / 2),
        longest_cast_(cells_a_cast * min(blocks.columns().spacing, blocks.rows().spacing)) {}

  bool run() {
    const Precise2 wish = sweep_.motion;
    Obstacle support;
    double left = 1;
    for (int stage = 0; stage < max_sweep_stages; ++stage) {
      const Precise2 velocity = along(support);
      if (left <= no_time || dot(velocity, velocity) <= aligned * dot(wish, wish)) return true;
      const double time = min(left, time_on(support, velocity));
      const Obstacle next = advance(velocity * time);
      left -= time * next.share;
      if (next.feature == Feature::none) {
        if (support.feature == Feature::corner) close_on(support.corner);
        support = {};
        continue;
      }
      sweep_.blocked = true;
      if (is_wedged(support, next, velocity * (time * next.share))) return true;
      support = holds_back(next) ? next : Obstacle{};
    }
    return false;
  }

 private:
  /// The whole motion, less the part into the obstacle.
  Precise2 along(const Obstacle& obstacle) const {
    return sweep_.motion - obstacle.normal * dot(sweep_.motion, obstacle.normal);
  }

  /// How long to keep to a velocity before the whole motion is tried again.
  double time_on(const Obstacle& support, Precise2 velocity) const {
    const double speed = max(abs(velocity.x), abs(velocity.y));
    if (support.feature == Feature::none) return longest_cast_ / speed;
    if (support.feature == Feature::corner) return roll_share_of_radius * radius_ / length(velocity);
    return (dot(support.corner - centre_, velocity) / speed + graze_) / speed;
  }

  /// Whether a slide along `support` that met `next` after `move` has nowhere to go on. Two faces settle that at once.
  /// Past a corner the way may still open, so it is followed for as long as that gains anything.
  bool is_wedged(const Obstacle& support, const Obstacle& next, Precise2 move) const {
    if (support.feature == Feature::none) return false;
    if (support.feature == Feature::face && next.feature == Feature::face) return true;
    return dot(move, move) <= square(graze_) && (!holds_back(next) || dot(along(next), support.normal) < 0);
  }

  bool holds_back(const Obstacle& obstacle) const { return dot(sweep_.motion, obstacle.normal) < 0; }

  /// A straight piece leaves the arc round a corner. This returns to it, unless the motion leads away.
  void close_on(Precise2 corner) {
    const Precise2 towards = corner - centre_;
    if (dot(towards, sweep_.motion) > 0) advance(towards * max(0.0, 1 - radius_ / length(towards)));
  }

  /// Moves up to the first obstacle.
  Obstacle advance(Precise2 move) {
    const Precise2 end = centre_ + move;
    const Precise2 reach = {radius_ - graze_ / 2, radius_ - graze_ / 2};
    Obstacle first;
    blocks_.for_each_between(lower(centre_, end) - reach, upper(centre_, end) + reach,
                             [&](Cell cell) { cast_at(cell, move, first); });
    centre_ = centre_ + move * first.share;
    if (first.feature == Feature::face) {
      const int axis = first.normal.x != 0 ? 0 : 1;
      centre_[axis] = first.corner[axis] + first.normal[axis] * radius_;
    }
    return first;
  }

  void cast_at(Cell cell, Precise2 move, Obstacle& first) {
    const Precise2 low = blocks_.start_of(cell);
    const Precise2 high = blocks_.start_of({cell.x + 1, cell.y + 1});
    const Precise2 near = {move.x < 0 ? high.x : low.x, move.y < 0 ? high.y : low.y};
    const Precise2 far = {move.x < 0 ? low.x : high.x, move.y < 0 ? low.y : high.y};
    const Cell back = {move.x < 0 ? 1 : -1, move.y < 0 ? 1 : -1};
    if (cast_at_face<0>(near, far, back, move, first) || cast_at_face<1>(near, far, back, move, first)) return;
    if (meets(near, move) && blocks_.has_corner(cell, back.x, back.y)) cast_at_corner(near, move, first);
    if (meets({near.x, far.y}, move) && blocks_.has_corner(cell, back.x, -back.y)) {
      cast_at_corner({near.x, far.y}, move, first);
    }
    if (meets({far.x, near.y}, move) && blocks_.has_corner(cell, -back.x, back.y)) {
      cast_at_corner({far.x, near.y}, move, first);
    }
  }

  /// Whether a face is met is judged `graze_` inside it, as for corners, or a crack would open between the two.
  template <int Axis>
  bool cast_at_face(Precise2 near, Precise2 far, Cell back, Precise2 move, Obstacle& first) const {
    constexpr int side = 1 - Axis;
    const double outwards = Axis == 0 ? back.x : back.y;
    const double backwards = Axis == 0 ? back.y : back.x;
    const double gap = (centre_[Axis] - near[Axis]) * outwards - radius_;
    const double approach = abs(move[Axis]);
    if (approach == 0 || gap < -radius_ || gap >= approach) return false;
    const double place = centre_[side] + move[side] * clamp((gap + graze_) / approach, 0.0, 1.0);
    if ((near[side] - place) * backwards < 0 || (place - far[side]) * backwards < 0) return false;
    const double share = max(gap, 0.0) / approach;
    if (share < first.share) {
      first = {Feature::face, share, {}, far};
      first.normal[Axis] = outwards;
      first.corner[Axis] = near[Axis];
    }
    return true;
  }

  /// Whether the line of the move takes the circle more than `graze_` into a corner that lies ahead.
  bool meets(Precise2 corner, Precise2 move) const {
    const Precise2 towards = corner - centre_;
    const double ahead = dot(towards, move);
    const double limit = square(radius_ - graze_) * dot(move, move);
    return square(cross(towards, move)) < limit && ahead > 0 && square(ahead) > aligned * limit;
  }

  void cast_at_corner(Precise2 corner, Precise2 move, Obstacle& first) const {
    const Precise2 towards = corner - centre_;
    const double size = dot(move, move);
    const double half_chord = sqrt(square(radius_) * size - square(cross(towards, move)));
    const double share = max(0.0, (dot(towards, move) - half_chord) / size);
    if (share >= first.share) return;
    const Precise2 away = move * share - towards;
    first = {Feature::corner, share, away * (1 / length(away)), corner};
  }

  Blocks& blocks_;
  TileSweep& sweep_;
  Precise2& centre_;
  double radius_;
  double graze_;  // a path that goes no deeper than this passes
  double longest_cast_;
};

}  // namespace

bool sweep_circle(Blocks& blocks, TileSweep& sweep) { return CircleSweep(blocks, sweep).run(); }

}  // namespace sidle::detail
