// A box among blocks: it meets the lines of the grid in the order of time, and at each it goes on or is held.
#include "movement/tiles/sweeps.hpp"

namespace sidle::detail {
namespace {

// A part of the motion that is less than this share of the other part is rounding.
constexpr double least_press = 1e-6;

/// The box along one axis, mirrored where it moves backwards, so that places and cell numbers only grow.
class AxisSweep {
 public:
  AxisSweep(const GridLines& lines, const TileSweep& sweep, int axis)
      : mirror_(sweep.motion[axis] < 0 ? -1 : 0),
        sign_(1 + 2 * mirror_),
        lines_{lines.origin * sign_, lines.spacing, lines.per_unit},
        half_(sweep.half_size[axis]),
        tolerance_(sweep.tolerance),
        centre_(sweep.position[axis] * sign_),
        speed_(sweep.motion[axis] * sign_),
        front_(lines_.cell_at(centre_ + half_ - tolerance_)),
        back_(lines_.cell_at(centre_ - half_ + tolerance_)) {}

  double position() const { return centre_ * sign_ + 0.0; }  // never -0
  double speed() const { return speed_; }
  double backwards() const { return -sign_; }
  bool is_mirrored() const { return mirror_ != 0; }

  /// The cells that the box overlaps, and those just outside them, by their numbers in the grid.
  CellRun cells() const { return in_grid(back_, front_); }
  CellRun cells_and_next() const { return in_grid(back_, front_ + 1); }
  CellRun foremost() const { return in_grid(front_, front_); }
  CellRun ahead() const { return in_grid(front_ + 1, front_ + 1); }
  CellRun behind() const { return in_grid(back_ - 1, back_ - 1); }

  bool presses_on_line() const { return speed_ > 0 && centre_ + tolerance_ >= front_stop(); }
  bool touches_behind() const { return centre_ - half_ - tolerance_ <= lines_.start_of(back_); }
  /// By more than the tolerance, which is still a touch.
  bool would_cross_line(double time) const { return centre_ + speed_ * time > front_stop() + tolerance_; }

  void cross_line() { ++front_; }
  void stop_at_line() { centre_ = front_stop(); }

  /// These two give `limit` if that comes first.
  double time_to_line(double limit) const { return time_to(front_stop(), limit); }
  double time_to_leave_cell(double limit) const { return time_to(lines_.start_of(back_ + 1) + half_, limit); }

  /// Returns the cells that it overlaps on the way. A line that it has crossed by no more than the tolerance is still
  /// ahead of it.
  CellRun advance(double time) {
    const int first = back_;
    centre_ += speed_ * time;
    back_ = lines_.cell_at(centre_ - half_ + tolerance_);
    if (centre_ + half_ - tolerance_ < lines_.start_of(front_)) --front_;
    return in_grid(first, front_);
  }

 private:
  CellRun in_grid(int first, int last) const {
    return {min(first ^ mirror_, last ^ mirror_), max(first ^ mirror_, last ^ mirror_)};
  }
  double front_stop() const { return lines_.start_of(front_ + 1) - half_; }
  double time_to(double place, double limit) const {
    const double distance = max(place - centre_, 0.0);
    return distance < speed_ * limit ? distance / speed_ : limit;
  }

  int mirror_;  // all ones or none: the mirror image of cell n is ~n
  double sign_;
  GridLines lines_;
  double half_;
  double tolerance_;
  double centre_;
  double speed_;  // the whole motion takes a time of 1
  int front_;
  int back_;
};

enum class Course { open, crossing, grazing, held };

/// `Axis` is that of `sweep`.
template <int Axis>
Course course_at_line(Blocks& blocks, const AxisSweep& sweep, const AxisSweep& other, double time) {
  const auto is_blocked_in = [&](CellRun across) {
    return Axis == 0 ? blocks.any(sweep.ahead(), across) : blocks.any(across, sweep.ahead());
  };
  if (!sweep.presses_on_line()) return Course::open;
  if (is_blocked_in(other.cells())) return Course::held;
  if (sweep.would_cross_line(time)) return Course::crossing;
  // However little of the motion is left, an opening is offered only at the very end of a wall.
  const bool is_pressed = sweep.speed() > least_press * other.speed();
  return is_pressed && other.touches_behind() && is_blocked_in(other.behind()) ? Course::crossing : Course::grazing;
}

/// The box meets a block corner to corner, and can pass on either side. An opening of just its own size comes first,
/// and of two, the one that it was not in already. Otherwise it keeps the larger part of its motion, and with
/// equal parts it always turns to the same hand, as the general solver does.
bool passes_along_x(Blocks& blocks, const AxisSweep& x, const AxisSweep& y, Vec2 came_along) {
  const bool opening_x = y.touches_behind() && blocks.any(x.cells_and_next(), y.behind());
  const bool opening_y = x.touches_behind() && blocks.any(x.behind(), y.cells_and_next());
  if (opening_x != opening_y) return opening_x;
  if (opening_x && abs(came_along.x) != abs(came_along.y)) return abs(came_along.y) > abs(came_along.x);
  return x.speed() != y.speed() ? x.speed() > y.speed() : x.is_mirrored() != y.is_mirrored();
}

float share_of(Course course) { return course == Course::held ? 0.f : 1.f; }

/// Acts on the course, and gives the time until it may change. `Axis` is that of `sweep`.
template <int Axis>
double take_course(Blocks& blocks, AxisSweep& sweep, Course course, const AxisSweep& other, Course across,
                   double time) {
  if (course == Course::held) {
    sweep.stop_at_line();
    return time;
  }
  if (course == Course::crossing) sweep.cross_line();
  if (course != Course::grazing) time = sweep.time_to_line(time);
  if (across != Course::held) return time;
  // A wall that is beside the foremost cell holds it at least up to the next line.
  const bool goes_on =
      Axis == 0 ? blocks.any(sweep.foremost(), other.ahead()) : blocks.any(other.ahead(), sweep.foremost());
  return goes_on ? time : sweep.time_to_leave_cell(time);
}

}  // namespace

bool sweep_box(Blocks& blocks, TileSweep& sweep, Vec2 came_along) {
  AxisSweep x(blocks.columns(), sweep, 0);
  AxisSweep y(blocks.rows(), sweep, 1);
  double left = 1;
  for (int leg = 0; leg < max_sweep_legs; ++leg) {
    Course along_x = course_at_line<0>(blocks, x, y, left);
    Course along_y = course_at_line<1>(blocks, y, x, left);
    if (along_x == Course::crossing && along_y == Course::crossing && blocks.any(x.ahead(), y.ahead())) {
      (passes_along_x(blocks, x, y, came_along) ? along_y : along_x) = Course::held;
    }
    const bool held_x = along_x == Course::held;
    const bool held_y = along_y == Course::held;
    const double time =
        min(take_course<0>(blocks, x, along_x, y, along_y, left), take_course<1>(blocks, y, along_y, x, along_x, left));
    left -= time;
    const DVec2 place = {x.position(), y.position()};
    if (const Vec2 heading = {share_of(along_x), share_of(along_y)}; leg == 0 || heading != came_along) {
      if (leg != 0) mark_trail(sweep, place);
      came_along = heading;
    }
    const CellRun xs = held_x ? x.ahead() : x.advance(time);
    const CellRun ys = held_y ? y.ahead() : y.advance(time);
    // What holds it back in both directions is touched at the end.
    if (held_x != held_y)
      note_wall(blocks, sweep, {xs, ys, place, held_x ? DVec2{x.backwards(), 0} : DVec2{0, y.backwards()}});
    sweep.blocked |= held_x || held_y;
    if (left <= no_time) {
      sweep.position = {x.position(), y.position()};
      return true;
    }
  }
  return false;
}

}  // namespace sidle::detail
