// Most moves meet no outer corner. All that they can meet is then a rectangle, whose walls are the nearest
// blocks in the row and the column of the body's centre, and there a slide is a clamp on each axis. It is done in
// whole numbers on one window of cells, and serves boxes and circles alike.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "movement/body.hpp"
#include "movement/tiles/blocks.hpp"

namespace sidle::detail {

/// The column and the row of the window that hold the body's centre.
constexpr int home_cell = window_size / 2;

/// The move along one axis of that rectangle. Lengths are in 2^-32 of a cell, and places count from the window's start.
template <int Axis>
class AxisClamp {
 public:
  AxisClamp(const GridLines& lines, Vec2 half_size, Vec2 position, Vec2 motion)
      : lines_(lines), half_size_(half_size[Axis]), position_(position[Axis]), motion_(motion[Axis]) {}

  /// Turns the lengths into whole numbers. Returns false if they are too large or too small for that.
  bool count(float tolerance) {
    const double scale = lines_.per_unit * one_cell;
    const double place = (position_ - lines_.origin) * scale;
    const double motion = motion_ * scale;
    const double half = half_size_ * scale;
    if (!(abs(place) + abs(motion) + half < farthest_in_cells * one_cell && tolerance < half_size_)) return false;
    const auto whole = static_cast<std::int64_t>(place);
    first_ = cell_of(whole) - home_cell;
    start_ = whole - start_of(first_);
    end_ = start_ + static_cast<std::int64_t>(motion);
    half_ = static_cast<std::int64_t>(half);
    tolerance_ = static_cast<std::int64_t>(tolerance * scale);
    return tolerance_ >= least_tolerance;
  }

  /// The grid's number for the window's first cell.
  int first() const { return first_; }

  /// Ends the move at the nearest occupied cells in line with the centre. Returns whether it starts between them.
  bool clamp_within(Window occupied) {
    constexpr int pitch = Axis == 0 ? 1 : window_size;  // in bits, from one cell of the line to the next
    const Window line = (occupied & band<1 - Axis>({home_cell, home_cell})) >> home_cell * (window_size / pitch);
    constexpr Window home = Window{1} << home_cell * pitch;
    free_ = {(static_cast<int>(std::bit_width((line & (home - 1)) << pitch | 1)) - 1) / pitch,
             home_cell - 1 + std::countr_zero(line / home | home) / pitch};
    least_ = start_of(free_.first) + half_;
    most_ = start_of(free_.last + 1) - half_;
    const std::int64_t goal = end_;
    end_ = clamp(goal, min(least_, start_), max(most_, start_));
    lost_ = goal - end_;
    return start_ + tolerance_ >= least_ && start_ - tolerance_ <= most_;
  }

  /// The cells that the body touches anywhere on its way.
  CellRun swept() const {
    const std::int64_t reach = half_ + tolerance_;
    return {cell_of(min(start_, end_) - reach), cell_of(max(start_, end_) + reach)};
  }
  /// Those that it passes over, or touches at the end.
  CellRun reached() const {
    return {cell_of(min(start_ + tolerance_, end_ - tolerance_) - half_),
            cell_of(max(start_ - tolerance_, end_ + tolerance_) + half_)};
  }
  /// Those between the walls.
  Window floor() const { return band<Axis>(free_); }
  /// Those that its centre passes over.
  Window track() const { return band<Axis>({min(home_cell, cell_of(end_)), max(home_cell, cell_of(end_))}); }

  /// Those in which a wall along this axis is touched on the way. A circle touches it abreast of its centre.
  Window beside(bool is_round) const {
    const CellRun abreast = {cell_of(min(start_, end_) - tolerance_), cell_of(max(start_, end_) + tolerance_)};
    return band<Axis>(is_round ? abreast : reached()) & floor();
  }

  /// Whether a box ends in all the cells between the walls that it reaches, and those are at most two.
  bool keeps_its_cells() const {
    const CellRun cells = overlapped();
    return cells.last - cells.first <= 1 && beside(false) == band<Axis>(cells);
  }
  /// Of those two, the one that does not hold its centre; or else the only one.
  int other_cell() const { return first_ + overlapped().first + overlapped().last - cell_of(end_); }
  double joint() const { return lines_.start_of(first_ + overlapped().last); }

  /// Also by a wall that it just reaches, where rounding alone would decide.
  bool is_blocked() const { return lost_ != 0 || (motion_ < 0 ? touches<-1>() : motion_ > 0 && touches<1>()); }
  int end_cell() const { return first_ + cell_of(end_); }
  float end() const {
    if (lost_ == 0) return position_ + motion_;
    return static_cast<float>(lost_ > 0 ? face<1>() - half_size_ : face<-1>() + half_size_);
  }

  /// `Way` is -1 for the wall at the low end, and 1 for the other.
  template <int Way>
  bool touches() const {
    return Way < 0 ? end_ - tolerance_ < least_ : end_ + tolerance_ >= most_;
  }
  template <int Way>
  int wall() const {
    return first_ + (Way < 0 ? free_.first : free_.last) + Way;
  }
  template <int Way>
  double face() const {
    return lines_.start_of(Way < 0 ? wall<Way>() + 1 : wall<Way>());
  }

 private:
  static constexpr std::int64_t one_cell = std::int64_t{1} << 32;
  static constexpr std::int64_t least_tolerance = 16;  // well above what cutting to whole numbers loses

  static int cell_of(std::int64_t place) { return static_cast<int>(place >> 32); }
  static std::int64_t start_of(int cell) { return cell * one_cell; }

  CellRun overlapped() const { return {cell_of(end_ - half_ + tolerance_), cell_of(end_ + half_ - tolerance_)}; }

  GridLines lines_;
  float half_size_;
  float position_;
  float motion_;
  int first_ = 0;
  std::int64_t start_ = 0;
  std::int64_t end_ = 0;
  std::int64_t lost_ = 0;  // of the motion, to a wall
  std::int64_t half_ = 0;
  std::int64_t tolerance_ = 0;
  CellRun free_ = {};
  std::int64_t least_ = 0;
  std::int64_t most_ = 0;
};

/// For each wall that a box touches across a joint, reports the second tile if that is of another kind.
template <class Report>
void report_beyond_joints(const Tiles& tiles, const AxisClamp<0>& x, const AxisClamp<1>& y, Window occupied,
                          const Report& report, const Contacts2& contacts) {
  for (const Touch2& first : std::span(contacts.begin(), contacts.size())) {
    const bool is_row = first.normal.x == 0;
    const Cell cell = is_row ? Cell{x.other_cell(), first.cell.y} : Cell{first.cell.x, y.other_cell()};
    if ((occupied >> ((cell.y - y.first()) * window_size + cell.x - x.first()) & 1) != 0 &&
        tiles.tile_at(cell) != first.tile)
      report(cell, is_row ? DVec2{x.joint(), first.point.y} : DVec2{first.point.x, y.joint()}, first.normal);
  }
}

/// Returns false, having written nothing, unless the move is such a clamp.
inline bool slide_by_clamping(const Tiles& tiles, const Body& body, const Vec2& position, const Vec2& motion,
                              TileResult& result, Contacts2& contacts) {
  const float tolerance = tolerance_of(body, position);
  AxisClamp<0> x(tiles.columns(), body.half_size, position, motion);
  AxisClamp<1> y(tiles.rows(), body.half_size, position, motion);
  if (!x.count(tolerance) || !y.count(tolerance)) return false;
  const Cell least = {x.first(), y.first()};
  const Window occupied = tiles.occupied_from(least);
  // Nothing is near.
  if (fit_a_window(x.swept(), y.swept()) && (occupied & band<0>(x.swept()) & band<1>(y.swept())) == 0) {
    result = {.position = position + motion};
    return true;
  }

  if (!x.clamp_within(occupied) || !y.clamp_within(occupied) || !fit_a_window(x.reached(), y.reached())) return false;
  const Window columns = band<0>(x.reached());
  const Window rows = band<1>(y.reached());
  // A wall holds the body for as long as it is beside the centre, whatever lies further along it.
  const Window walls = (columns & ~x.floor() & y.track()) | (rows & ~y.floor() & x.track());
  const Window floor = columns & rows & x.floor() & y.floor();
  if ((occupied & (walls | floor)) != walls) return false;
  if (!tiles.is_plain() && !Blocks::are_all_true(tiles, occupied & columns & rows, least)) return false;
  // Each wall is to be one contact, or else two under a box that stays across one joint.
  const bool is_uniform =
      tiles.has_one_kind() || (tiles.are_alike(occupied & columns & ~x.floor() & y.beside(body.is_round), least) &&
                               tiles.are_alike(occupied & rows & ~y.floor() & x.beside(body.is_round), least));
  if (!is_uniform && (body.is_round || !x.keeps_its_cells() || !y.keeps_its_cells())) return false;

  const Vec2 end = {x.end(), y.end()};
  result = {.position = end, .blocked = x.is_blocked() || y.is_blocked()};
  const auto report = [&](Cell cell, DVec2 point, Vec2 normal) {
    if (Touch2* const contact = Access::append(contacts)) tiles.describe(cell, point, normal, *contact);
  };
  if (y.touches<1>()) report({x.end_cell(), y.wall<1>()}, {end.x, y.face<1>()}, {0, -1});
  if (x.touches<1>()) report({x.wall<1>(), y.end_cell()}, {x.face<1>(), end.y}, {-1, 0});
  if (x.touches<-1>()) report({x.wall<-1>(), y.end_cell()}, {x.face<-1>(), end.y}, {1, 0});
  if (y.touches<-1>()) report({x.end_cell(), y.wall<-1>()}, {end.x, y.face<-1>()}, {0, 1});
  if (!is_uniform) report_beyond_joints(tiles, x, y, occupied, report, contacts);
  return true;
}

/// Where the path of such a clamp bends: the first wall holds it after the least share of the motion along an axis.
inline Vec2 bend_of_clamp(Vec2 position, Vec2 motion, Vec2 end) {
  double time = 1;
  for (int axis = 0; axis < 2; ++axis) {
    if (end[axis] != position[axis] + motion[axis] && motion[axis] != 0)
      time = min(time, (double{end[axis]} - position[axis]) / motion[axis]);
  }
  return rounded(precise(position) + precise(motion) * max(time, 0.0));
}

}  // namespace sidle::detail
