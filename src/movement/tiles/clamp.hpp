// Most moves among tiles meet no outer corner. Such a move is a clamp on each axis: it ends at the nearest wall that
// lies in line with the body. This works that out on one window of cells, and checks that it was such a move. It serves
// boxes and circles, with gravity and without.
#pragma once

#include "movement/body.hpp"
#include "movement/move_context.hpp"
#include "movement/tiles/axis_clamp.hpp"
#include "movement/tiles/wall_contacts.hpp"

namespace sidle::detail {

/// Its functions are called in the order in which they stand. Those that return false leave the move to another solver.
template <bool IsRound>
class Clamp {
 public:
  /// `up` is as for `Tiles::sort`.
  Clamp(const Tiles& tiles, Vec2 half_size, Vec2 position, Vec2 motion, float up)
      : tiles_(tiles),
        half_size_(half_size),
        position_(position),
        motion_(motion),
        up_(up),
        tolerance_(tolerance_of({half_size}, position)) {}

  bool look_around() {
    if (!is_well_above(min(half_size_.x, half_size_.y), tolerance_) ||
        !x_.begin(tiles_.columns(), half_size_.x, tolerance_, position_.x, motion_.x) ||
        !y_.begin(tiles_.rows(), half_size_.y, tolerance_, position_.y, motion_.y))
      return false;
    occupied_ = tiles_.occupied_from(least()) & x_.in_reach() & y_.in_reach();
    return true;
  }

  bool is_in_the_open() const { return occupied_ == 0 && x_.is_in_window(x_.goal()) && y_.is_in_window(y_.goal()); }

  bool move() {
    const SortedCells cells = tiles_.sort(occupied_, least(), up_);
    if (cells.others != 0) return false;
    shelves_ = cells.shelves;
    // A shelf is a block to whoever comes down on it, and otherwise nothing.
    const Window bars = cells.blocks | (shelves_ & below(y_.covered(y_.start())));
    if (!x_.stop_at(bars & y_.gripped(y_.start()).cells()) || !y_.stop_at(bars & x_.gripped(x_.start()).cells()))
      return false;
    if (x_.line() != 0 && !follow_wall(cells.blocks & x_.line(), y_, x_wall_)) return false;
    if (y_.line() != 0 && !follow_wall(bars & y_.line(), x_, y_wall_)) return false;
    // Mostly, nothing is near but those walls.
    return (occupied_ & ~x_.line() & ~y_.line()) == 0 || passes_the_rest(cells.blocks, bars);
  }

  const AxisClamp<0, IsRound>& x() const { return x_; }
  const AxisClamp<1, IsRound>& y() const { return y_; }
  float tolerance() const { return tolerance_; }
  Window shelves() const { return shelves_; }
  /// The cells that hold it along x at the end.
  Window x_holders() const { return x_wall_.touched & x_.line(); }
  /// Whether it ends at a wall that the motion points into, and that has not held it.
  bool arrives_at_a_wall() const { return arrives_; }

  Vec2 end() const {
    return {x_.end_in(tiles_.columns(), half_size_.x, position_.x + motion_.x),
            y_.end_in(tiles_.rows(), half_size_.y, position_.y + motion_.y)};
  }

  /// Writes the contacts and the trail, and how many of the former are touched at the end.
  bool report(std::vector<Vec2>* trail, Vec2 end, Contacts2& contacts, std::size_t& touching) const {
    const WallContacts walls = {tiles_, least(), {x_.end(), y_.end()}, end, up_};
    const Sides left = walls.append_one_a_side({x_wall_.touched, y_wall_.touched}, contacts);
    touching = contacts.size();
    if (!tiles_.has_one_kind()) {
      walls.append_other_kinds(left, contacts);
      touching = contacts.size();
      const Sides left_behind = {x_wall_.passed & ~x_wall_.touched, y_wall_.passed & ~y_wall_.touched};
      if (!append_passed(left_behind, contacts) || contacts.more()) {
        contacts.clear();
        return false;
      }
    }
    if (trail != nullptr && (x_.line() | y_.line()) != 0) trail->push_back(bend());
    return true;
  }

 private:
  /// Cells that lie beside the body on one axis.
  struct Wall {
    Window passed = 0;   // anywhere between its start and its end
    Window touched = 0;  // at the end
  };

  Cell least() const { return {x_.first(), y_.first()}; }
  Window below(Band rows) const { return up_ < 0 ? ~rows.up_to : rows.before; }

  /// `cells` hold the body as it goes `along` them. Returns false if they let it go on the way.
  template <int Axis>
  static bool follow_wall(Window cells, const AxisClamp<Axis, IsRound>& along, Wall& wall) {
    const Band start = along.gripped(along.start());
    const Band end = along.gripped(along.end());
    wall = {cells & joined(start, end).cells(), cells & end.cells()};
    if ((wall.touched & start.cells()) != 0) return true;
    const Window firsts = wall.passed & ~(wall.passed << along.pitch);  // of each stretch without a gap
    return wall.touched != 0 && firsts == first_bit_of(firsts);
  }

  /// Whether nothing else is in the way. Notes what else it touches at the end.
  bool passes_the_rest(Window blocks, Window bars) {
    const Band columns = x_.covered(x_.end());
    const Band rows = y_.covered(y_.end());
    const Window swept = joined(x_.covered(x_.start()), columns).cells() & joined(y_.covered(y_.start()), rows).cells();
    if ((bars & swept) != 0) return false;
    const Window beside_x = blocks & (x_.touched(x_.end()).cells() ^ columns.cells()) & rows.cells() & ~x_.line();
    const Window beside_y = (blocks | (shelves_ & below(rows))) & (y_.touched(y_.end()).cells() ^ rows.cells()) &
                            columns.cells() & ~y_.line();
    if ((beside_x | beside_y) == 0) return true;
    arrives_ = ((beside_x & x_.ahead_of(columns)) | (beside_y & y_.ahead_of(rows))) != 0;
    return note_touches(beside_x, columns, y_, x_wall_) && note_touches(beside_y, rows, x_, y_wall_);
  }

  /// The body's bounds touch `cells`, on either side of `own`. Returns false if a circle may touch a corner of one.
  template <int Axis>
  static bool note_touches(Window cells, Band own, const AxisClamp<Axis, IsRound>& along, Wall& wall) {
    const Window faces = cells & along.gripped(along.end()).cells();
    wall.touched |= faces;
    const auto has_only_corners = [&](Window side) { return (cells & side) != 0 && (faces & side) == 0; };
    return !IsRound || !(has_only_corners(own.before) || has_only_corners(~own.up_to));
  }

  /// The path bends where the first wall holds it.
  double time_of_bend() const {
    return min(x_.line() != 0 ? x_.time_of_hold() : 1, y_.line() != 0 ? y_.time_of_hold() : 1);
  }
  Vec2 bend() const { return rounded(precise(position_) + precise(motion_) * time_of_bend()); }

  /// Lists those of some cells that it has run along since the bend. Returns false if a circle was on a joint there,
  /// where it depends on the kind of move whether it has hit both tiles.
  bool append_passed(Sides cells, Contacts2& contacts) const {
    if ((cells.across_x | cells.across_y) == 0 || (up_ == 0 && only_grazes(precise(motion_)))) return true;
    const FixedPoint place = {x_.place_at(time_of_bend()), y_.place_at(time_of_bend())};
    if (IsRound &&
        ((cells.across_x != 0 && y_.is_on_a_joint(place.y)) || (cells.across_y != 0 && x_.is_on_a_joint(place.x))))
      return false;
    const Window rows = joined(y_.gripped(place.y), y_.gripped(y_.end())).cells();
    const Window columns = joined(x_.gripped(place.x), x_.gripped(x_.end())).cells();
    const WallContacts walls = {tiles_, least(), place, bend(), up_};
    walls.append_other_kinds({cells.across_x & rows, cells.across_y & columns}, contacts);
    return true;
  }

  const Tiles& tiles_;
  Vec2 half_size_;
  Vec2 position_;
  Vec2 motion_;
  float up_;
  float tolerance_;
  AxisClamp<0, IsRound> x_;
  AxisClamp<1, IsRound> y_;
  Window occupied_ = 0;  // within reach
  Window shelves_ = 0;
  Wall x_wall_;
  Wall y_wall_;
  bool arrives_ = false;
};

}  // namespace sidle::detail
