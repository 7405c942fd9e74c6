// Most moves meet no outer corner. As far as they can tell they are in a rectangular room, whose walls are the nearest
// blocks in the row and the column of the body's centre, and there a slide is a clamp on each axis. It is done in
// whole numbers on one window of cells, and serves boxes and circles alike.
#pragma once

#include <bit>
#include <cstdint>

#include "movement/body.hpp"
#include "movement/mover.hpp"
#include "movement/tile_slide_blocks.hpp"

namespace sidle::detail {

/// The column and the row of the window that hold the body's centre.
constexpr int home_cell = window_size / 2;

/// The move along one axis of a room. Lengths are in 2^-32 of a cell, and places count from the window's start.
template <int Axis>
class Aisle {
 public:
  Aisle(const GridLines& lines, Vec2 half_size, Vec2 position, Vec2 motion, float play)
      : lines_(lines), half_size_(half_size[Axis]), free_end_(position[Axis] + motion[Axis]) {
    const double scale = lines.per_unit * one_cell;
    const double place = (position[Axis] - lines.origin) * scale;
    if (!(abs(place) + (abs(motion[Axis]) + half_size_ + play) * scale < farthest_in_cells * one_cell)) return;
    const auto whole = static_cast<std::int64_t>(place);
    first_ = cell_of(whole) - home_cell;
    start_ = whole - start_of(first_);
    goal_ = start_ + static_cast<std::int64_t>(motion[Axis] * scale);
    half_ = static_cast<std::int64_t>(half_size_ * scale);
    play_ = static_cast<std::int64_t>(play * scale);
  }

  /// The grid's number for the window's first cell.
  int first() const { return first_; }

  /// `line` has a bit for each occupied cell in line with the centre. Returns whether the body starts between the
  /// nearest two, and stays within the window.
  bool clamp_between(unsigned line) {
    free_ = {static_cast<int>(std::bit_width((line << 1 | 1) & ((2U << home_cell) - 1))) - 1,
             home_cell - 1 + std::countr_zero((line | 1U << window_size) >> home_cell)};
    least_ = start_of(free_.first) + half_;
    most_ = start_of(free_.last + 1) - half_;
    end_ = clamp(goal_, min(least_, start_), max(most_, start_));
    reached_ = {cell_of(min(start_ + play_, end_ - play_) - half_), cell_of(max(start_ - play_, end_ + play_) + half_)};
    return play_ >= least_play && play_ < half_ && start_ + play_ >= least_ && start_ - play_ <= most_ &&
           reached_.first >= 0 && reached_.last < window_size;
  }

  /// The cells that the body passes over, or touches at the end, with the walls and without.
  CellRun reached() const { return reached_; }
  CellRun floor() const { return {max(reached_.first, free_.first), min(reached_.last, free_.last)}; }
  /// The cells that its centre passes over.
  CellRun track() const { return {min(home_cell, cell_of(end_)), max(home_cell, cell_of(end_))}; }

  bool is_blocked() const { return end_ != goal_; }
  int end_cell() const { return first_ + cell_of(end_); }
  float end() const {
    if (end_ == goal_) return free_end_;
    return static_cast<float>(end_ < goal_ ? face<1>() - half_size_ : face<-1>() + half_size_);
  }

  /// `Way` is -1 for the wall at the low end, and 1 for the other.
  template <int Way>
  bool touches() const {
    return Way < 0 ? end_ - play_ < least_ : end_ + play_ >= most_;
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
  static constexpr std::int64_t least_play = 16;  // well above what cutting to whole numbers loses

  static int cell_of(std::int64_t place) { return static_cast<int>(place >> 32); }
  static std::int64_t start_of(int cell) { return cell * one_cell; }

  GridLines lines_;
  float half_size_;
  float free_end_;
  int first_ = 0;
  std::int64_t start_ = 0;
  std::int64_t goal_ = 0;
  std::int64_t half_ = 0;
  std::int64_t play_ = 0;  // stays 0 for a move that is too large to be counted
  CellRun free_ = {};
  CellRun reached_ = {};
  std::int64_t least_ = 0;
  std::int64_t most_ = 0;
  std::int64_t end_ = 0;
};

/// Returns false, having written nothing, unless the move is in a room.
inline bool slide_in_room(const Blocks& blocks, const Body& body, const Vec2& position, const Vec2& motion,
                          Arrival<2>& arrival, Contacts2& contacts) {
  const float play = play_of(body, position);
  Aisle<0> x(blocks.columns(), body.half_size, position, motion, play);
  Aisle<1> y(blocks.rows(), body.half_size, position, motion, play);
  const Cell least = {x.first(), y.first()};
  const Window occupied = blocks.occupied_from(least);
  if (!x.clamp_between(row_of(occupied, home_cell)) || !y.clamp_between(column_of(occupied, home_cell))) return false;

  const Window columns = window_columns(x.reached());
  const Window rows = window_rows(y.reached());
  const Window floor_columns = window_columns(x.floor());
  const Window floor_rows = window_rows(y.floor());
  // A wall holds the body for as long as it is beside the centre, whatever lies further along it.
  const Window walls =
      ((columns ^ floor_columns) & window_rows(y.track())) | ((rows ^ floor_rows) & window_columns(x.track()));
  if ((occupied & (walls | (floor_columns & floor_rows))) != walls) return false;
  if (!blocks.are_all_blocks(occupied & columns & rows, least)) return false;

  const Vec2 end = {x.end(), y.end()};
  arrival = {.position = end, .blocked = x.is_blocked() || y.is_blocked()};
  if (x.touches<-1>()) blocks.report({x.wall<-1>(), y.end_cell()}, {x.face<-1>(), end.y}, {1, 0}, contacts);
  if (x.touches<1>()) blocks.report({x.wall<1>(), y.end_cell()}, {x.face<1>(), end.y}, {-1, 0}, contacts);
  if (y.touches<-1>()) blocks.report({x.end_cell(), y.wall<-1>()}, {end.x, y.face<-1>()}, {0, 1}, contacts);
  if (y.touches<1>()) blocks.report({x.end_cell(), y.wall<1>()}, {end.x, y.face<1>()}, {0, -1}, contacts);
  return true;
}

}  // namespace sidle::detail
