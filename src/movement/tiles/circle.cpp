// A circle among blocks: it flies until it meets one, slides along walls, and rolls round outer corners.
#include "movement/roll.hpp"
#include "movement/tiles/sweeps.hpp"

namespace sidle::detail {
namespace {

// The longest cast, in cells. Longer ones look at more cells that are off the path.
constexpr double cells_a_cast = 4;

// The square of the angle within which a motion counts as along a surface.
constexpr double aligned = 1e-14;

int way_of(double value) { return int{value > 0} - int{value < 0}; }

/// A face or a corner of a block, or nothing.
struct Feature {
  Cell cell = {};
  Cell out = {};      // which way it points from the block: -1, 0 or 1 on each axis
  DVec2 normal = {};  // of length 1

  bool exists() const { return (out.x | out.y) != 0; }
  bool is_corner() const { return (out.x & out.y) != 0; }
  bool is_face() const { return exists() && !is_corner(); }
};

Feature face_of(Cell cell, Cell out) { return {cell, out, {1.0 * out.x, 1.0 * out.y}}; }

struct Impact {
  Feature feature;
  double share = 1;  // of the cast
};

class CircleSweep {
 public:
  CircleSweep(Blocks& blocks, TileSweep& sweep)
      : blocks_(blocks),
        sweep_(sweep),
        centre_(sweep.position),
        wish_(sweep.motion),
        radius_(sweep.half_size.x),
        graze_(grazing_depth(sweep.tolerance)),
        cell_size_(min(blocks.columns().spacing, blocks.rows().spacing)) {}

  bool run() {
    for (int leg = 0; leg < max_sweep_legs; ++leg) {
      const DVec2 velocity = along(support_);
      if (left_ <= no_time || dot(velocity, velocity) <= square(least_speed) * dot(wish_, wish_)) return true;
      if (!support_.exists()) {
        go(velocity, time_of_cast(velocity));
      } else if (support_.is_face()) {
        if (!slide(velocity)) return false;
      } else {
        if (!is_alone(support_)) return false;
        roll();
      }
    }
    return false;
  }

 private:
  /// The whole motion, less the part into the feature.
  DVec2 along(const Feature& feature) const { return wish_ - feature.normal * dot(wish_, feature.normal); }
  bool holds_back(const Feature& feature) const { return dot(wish_, feature.normal) < 0; }
  double time_of_cast(DVec2 velocity) const { return cells_a_cast * cell_size_ / largest_magnitude(velocity); }

  /// The corner of a block that points along `out`.
  DVec2 tip_of(Cell cell, Cell out) const {
    return blocks_.start_of({cell.x + int{out.x > 0}, cell.y + int{out.y > 0}});
  }

  /// Returns false if something came in the way, which is then the support.
  bool go(DVec2 velocity, double time) {
    time = min(time, left_);
    const Impact impact = advance(velocity * time);
    time *= impact.share;
    left_ -= time;
    if (!impact.feature.exists()) return true;
    sweep_.blocked = true;
    mark_trail(sweep_, centre_);
    support_ = holds_back(impact.feature) ? impact.feature : Feature{};
    return false;
  }

  /// Follows a wall of any number of blocks, to the corner at its end or to the next wall. Returns false if it meets
  /// another corner, which only a circle that is larger than a cell can.
  bool slide(DVec2 velocity) {
    const Feature wall = support_;
    const DVec2 start = centre_;
    const Cell way = {way_of(velocity.x), way_of(velocity.y)};
    const double pace = 1 / dot(velocity, velocity);
    const double most = min(left_, time_of_cast(velocity));
    Cell& cell = support_.cell;
    const auto time_to_end = [&] { return dot(tip_of(cell, way) - centre_, velocity) * pace; };
    while (time_to_end() < most && blocks_.at({cell.x + way.x, cell.y + way.y}))
      cell = {cell.x + way.x, cell.y + way.y};
    const double time = time_to_end();
    if (!go(velocity, clamp(time, 0.0, most))) {
      if (!support_.is_face()) return false;
      left_ = 0;
    } else if (time < most) {
      support_.out = {support_.out.x + way.x, support_.out.y + way.y};
      mark_trail(sweep_, centre_);
    }
    note_run(wall, start);
    return true;
  }

  /// Notes the blocks of a wall that the circle has run along since `start`.
  void note_run(const Feature& wall, DVec2 start) {
    const DVec2 low = lower(start, centre_) + DVec2{sweep_.tolerance, sweep_.tolerance};
    const DVec2 high = upper(start, centre_) - DVec2{sweep_.tolerance, sweep_.tolerance};
    const CellRun xs =
        wall.out.x != 0 ? CellRun{wall.cell.x, wall.cell.x} : blocks_.columns().cells_between(low.x, high.x);
    const CellRun ys =
        wall.out.y != 0 ? CellRun{wall.cell.y, wall.cell.y} : blocks_.rows().cells_between(low.y, high.y);
    note_wall(blocks_, sweep_, {xs, ys, start, wall.normal});
  }

  /// Whether the circle can meet nothing else on its way round a corner. One that fits a cell never can.
  bool is_alone(const Feature& corner) const {
    if (2 * radius_ <= cell_size_) return true;
    const DVec2 tip = tip_of(corner.cell, corner.out);
    const DVec2 out = {1.0 * corner.out.x, 1.0 * corner.out.y};
    const auto is_empty_from = [&](double x, double y) {
      const DVec2 from = tip + DVec2{out.x * x, out.y * y};
      const DVec2 to = tip + out * (2 * radius_);
      return !blocks_.any(blocks_.columns().cells_between(min(from.x, to.x), max(from.x, to.x)),
                          blocks_.rows().cells_between(min(from.y, to.y), max(from.y, to.y)));
    };
    return is_empty_from(graze_, -radius_) && is_empty_from(-radius_, graze_);
  }

  /// It ends on the next face, or where the motion leads away before that.
  void roll() {
    const Feature corner = support_;
    note_hit(blocks_, sweep_, corner.cell, centre_, corner.normal);
    const Roll roll(tip_of(corner.cell, corner.out), radius_, corner.normal, wish_);
    const int to_y = int{corner.out.x * corner.out.y == roll.turn()};
    const Feature face = face_of(corner.cell, {corner.out.x * (1 - to_y), corner.out.y * to_y});
    support_ = holds_back(face) ? face : Feature{};
    DVec2 end = holds_back(face) ? face.normal : roll.parting();
    const double time = roll.time_to(end);
    if (time > left_) end = roll.after(left_);
    centre_ = roll.place(end);
    left_ -= time;
    if (sweep_.context.trail != nullptr)
      roll.mark(*sweep_.context.trail, {rounded(sweep_.half_size), true}, corner.normal, end);
  }

  /// Moves up to the first block.
  Impact advance(DVec2 move) {
    const DVec2 end = centre_ + move;
    const DVec2 reach = {radius_ - graze_, radius_ - graze_};
    const DVec2 pace = {move.x != 0 ? 1 / move.x : far_away, move.y != 0 ? 1 / move.y : far_away};
    Impact first;
    blocks_.for_each_between(lower(centre_, end) - reach, upper(centre_, end) + reach,
                             [&](Cell cell) { cast_at(cell, move, pace, first); });
    centre_ = centre_ + move * first.share;
    if (const Feature& met = first.feature; met.is_face()) {
      const DVec2 flush = tip_of(met.cell, met.out) + met.normal * radius_;
      centre_ = met.out.x != 0 ? DVec2{flush.x, centre_.y} : DVec2{centre_.x, flush.y};
    }
    return first;
  }

  /// Where the square round the circle first gets into a block tells which face or corner the circle may meet.
  /// `pace` is the share of the move that a unit takes on each axis.
  void cast_at(Cell cell, DVec2 move, DVec2 pace, Impact& first) const {
    const double reach = radius_ - graze_;
    const DVec2 low = blocks_.start_of(cell) - centre_;
    const DVec2 high = blocks_.start_of({cell.x + 1, cell.y + 1}) - centre_;
    const DVec2 at_low = {(low.x - reach) * pace.x, (low.y - reach) * pace.y};
    const DVec2 at_high = {(high.x + reach) * pace.x, (high.y + reach) * pace.y};
    const DVec2 in = lower(at_low, at_high);
    const DVec2 out = upper(at_low, at_high);
    const double entry = max(max(in.x, in.y), 0.0);
    if (entry >= min(min(out.x, out.y), first.share)) return;
    const DVec2 place = move * entry;
    const Cell side = {int{place.x > high.x} - int{place.x < low.x}, int{place.y > high.y} - int{place.y < low.y}};
    const DVec2 towards = lower(upper(place, low), high);
    if ((side.x & side.y) != 0) return cast_at_corner({cell, side}, towards, move, first);
    cast_at_face(face_of(cell, side), towards, move, first);
  }

  /// For these two, `towards` leads from the centre to a point of the feature.
  void cast_at_face(const Feature& face, DVec2 towards, DVec2 move, Impact& first) const {
    const double approach = -dot(move, face.normal);
    if (approach > 0) first = {face, max(-dot(towards, face.normal) - radius_, 0.0) / approach};
  }

  void cast_at_corner(const Feature& corner, DVec2 towards, DVec2 move, Impact& first) const {
    const double size = dot(move, move);
    const double ahead = dot(towards, move);
    const double miss = square(cross(towards, move));
    const double limit = square(radius_ - graze_) * size;
    if (miss >= limit || ahead * abs(ahead) <= aligned * limit) return;
    const double share = max(0.0, (ahead - sqrt(square(radius_) * size - miss)) / size);
    if (share >= first.share || !blocks_.has_corner(corner.cell, corner.out.x, corner.out.y)) return;
    first = {{corner.cell, corner.out, unit(move * share - towards)}, share};
  }

  Blocks& blocks_;
  TileSweep& sweep_;
  DVec2& centre_;
  DVec2 wish_;
  double radius_;
  double graze_;      // a path that goes no deeper than this passes
  double cell_size_;  // along the shorter side
  Feature support_;
  double left_ = 1;  // of the time
};

}  // namespace

bool sweep_circle(Blocks& blocks, TileSweep& sweep) { return CircleSweep(blocks, sweep).run(); }

}  // namespace sidle::detail
