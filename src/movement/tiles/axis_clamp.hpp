// One axis of a move that ends at the nearest wall in line with the body. It is done in whole numbers.
#pragma once

#include <bit>
#include <cstdint>

#include "movement/tiles/blocks.hpp"

namespace sidle::detail {

/// Neighbouring columns of a window, or rows.
struct Band {
  Window before;  // the cells that come before them
  Window up_to;   // those, and their own

  Window cells() const { return before ^ up_to; }
};

/// Both, and all that lies between.
inline Band joined(Band a, Band b) { return {a.before & b.before, a.up_to | b.up_to}; }

/// A length in 2^-32 of a cell. Places count from the start of the window.
using Fixed = std::int64_t;
constexpr Fixed one_cell = Fixed{1} << 32;

struct FixedPoint {
  Fixed x;
  Fixed y;
};

constexpr Fixed cell_of(Fixed place) { return place >> 32; }

template <int Axis, bool IsRound>
class AxisClamp {
 public:
  static constexpr int pitch = Axis == 0 ? 1 : window_size;  // in bits, from one cell to the next

  /// Lays the window over the start, and as much of the way as fits. Returns false if a length is too large or too
  /// small.
  bool begin(const GridLines& lines, double half_size, double tolerance, double position, double motion) {
    const double scale = lines.per_unit * one_cell;
    const double place = (position - lines.origin) * scale;
    if (!(abs(place) + abs(motion * scale) < farthest_in_cells * one_cell && half_size * scale < largest_half))
      return false;
    half_ = static_cast<Fixed>(half_size * scale);
    tolerance_ = static_cast<Fixed>(tolerance * scale);
    motion_ = static_cast<Fixed>(motion * scale);
    heading_ = motion;
    start_ = static_cast<Fixed>(place);
    first_ = cell_of(start_ + max(min(motion_, Fixed{0}) - reach(), reach() - (window_size - 1) * one_cell));
    start_ -= first_ * one_cell;
    return tolerance_ >= least_tolerance;
  }

  /// The grid's number for the window's first cell.
  int first() const { return static_cast<int>(first_); }
  Fixed start() const { return start_; }
  Fixed end() const { return end_; }
  Fixed goal() const { return start_ + motion_; }

  /// The cells that the body may come to touch, as far as the window goes.
  Window in_reach() const { return up_to(min(max(start_, goal()) + reach(), (window_size - 1) * one_cell)); }
  bool is_in_window(Fixed place) const { return fit_a_window(place - reach(), place + reach()); }

  /// With its centre at a place: the cells that the body overlaps, those that it overlaps or touches, and those in
  /// which a wall along this axis holds it. That is all along a box, but only abreast of a circle's centre.
  Band covered(Fixed place) const { return around(place, half_ - tolerance_); }
  Band touched(Fixed place) const { return around(place, reach()); }
  Band gripped(Fixed place) const { return around(place, grip()); }

  bool is_on_a_joint(Fixed place) const { return cell_of(place - tolerance_) != cell_of(place + tolerance_); }

  /// Of the cells on both sides of a band, those that the motion leads to.
  Window ahead_of(Band band) const { return heading_ > 0 ? ~band.up_to : (heading_ < 0 ? band.before : 0); }

  /// Ends the move at the nearest of some cells, which are in line with the body and within its reach. Returns false if
  /// it leaves the window.
  bool stop_at(Window walls) {
    const Band own = covered(start_);
    if (const Window above = walls & ~own.up_to; heading_ > 0 && above != 0) {
      face_ = first_line_of(above);
      line_ = line_at(face_);
      end_ = face_ * one_cell - half_;
    } else if (const Window below = walls & own.before; heading_ < 0 && below != 0) {
      face_ = last_line_of(below) + 1;
      line_ = line_at(face_ - 1);
      end_ = face_ * one_cell + half_;
    } else {
      end_ = goal();
      return is_in_window(end_);
    }
    return true;
  }

  /// The column or the row of the wall that holds it, if one does. That may be one that it only just reaches.
  Window line() const { return line_; }

  /// Where it ends in the world, which at a wall is on the true surface.
  float end_in(const GridLines& lines, float half_size, float goal_in_world) const {
    if (line_ == 0) return goal_in_world;
    return static_cast<float>(lines.start_of(static_cast<int>(first_ + face_)) +
                              (heading_ > 0 ? -half_size : half_size));
  }

  /// These three are for a body that a wall holds.
  bool starts_at_wall() const { return room() <= tolerance_; }
  bool only_just_arrives() const { return !starts_at_wall() && distance() <= room() + tolerance_; }
  double time_of_hold() const {
    return starts_at_wall() ? 0 : min(static_cast<double>(room()) / static_cast<double>(distance()), 1.0);
  }

  /// After a share of the motion.
  Fixed place_at(double time) const {
    return clamp(start_ + static_cast<Fixed>(static_cast<double>(motion_) * time), min(start_, end_),
                 max(start_, end_));
  }

  /// In cells, how far the body must go along `way`, -1 or 1, for its grip to leave some cells. It counts from the
  /// start or from the end, whichever gives less.
  double way_past(Window cells, float way) const {
    const Fixed low = first_line_of(cells) * one_cell;
    const Fixed high = (last_line_of(cells) + 1) * one_cell;
    return static_cast<double>((way < 0 ? min(start_, end_) - low : high - max(start_, end_)) + grip()) / one_cell;
  }

 private:
  static constexpr double largest_half = 3.0 * one_cell;  // with its tolerance, a body then fits the window
  static constexpr Fixed least_tolerance = 16;            // well above what cutting to whole numbers loses

  static bool fit_a_window(Fixed low, Fixed high) { return static_cast<Window>(low | high) < window_size * one_cell; }
  static Window before(Fixed cell) { return cells_before[Axis][static_cast<std::size_t>(cell)]; }
  static Window up_to(Fixed place) { return before(cell_of(place) + 1); }
  static Band around(Fixed place, Fixed half) { return {before(cell_of(place - half)), up_to(place + half)}; }

  /// These number columns or rows.
  static Window line_at(std::int64_t line) { return band<Axis>({0, 0}) << line * pitch; }
  static std::int64_t first_line_of(Window cells) {
    return static_cast<unsigned>(std::countr_zero(lined_up(cells))) / pitch;
  }
  static std::int64_t last_line_of(Window cells) {
    return (63U - static_cast<unsigned>(std::countl_zero(lined_up(cells)))) / pitch;
  }

  /// Bits come in the order of rows. To find a column, all rows are laid over the first.
  static Window lined_up(Window cells) {
    if constexpr (Axis == 1) return cells;
    cells |= cells >> 4 * window_size;
    cells |= cells >> 2 * window_size;
    return (cells | cells >> window_size) & band<1>({0, 0});
  }

  Fixed reach() const { return half_ + tolerance_; }
  Fixed grip() const { return IsRound ? tolerance_ : half_ - tolerance_; }
  Fixed room() const { return heading_ > 0 ? end_ - start_ : start_ - end_; }
  Fixed distance() const { return max(motion_, -motion_); }

  Fixed half_ = 0;
  Fixed tolerance_ = 0;
  Fixed motion_ = 0;
  double heading_ = 0;  // has the sign of the motion, however small that is
  Fixed start_ = 0;
  Fixed end_ = 0;
  std::int64_t first_ = 0;
  std::int64_t face_ = 0;  // of the wall, in cells
  Window line_ = 0;
};

}  // namespace sidle::detail
