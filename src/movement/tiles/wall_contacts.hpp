// Listing the contacts of a body with the flat walls round it, as the general solver would.
#pragma once

#include <cstdint>
#include <limits>

#include "movement/tiles/axis_clamp.hpp"

namespace sidle::detail {

/// Of some cells, the one whose middle is nearest to a place in the window; in a tie, the later one.
inline Window nearest_of(Window cells, FixedPoint place) {
  Window nearest = first_bit_of(cells);
  if (nearest == cells) return nearest;
  for (Fixed least = std::numeric_limits<Fixed>::max(); cells != 0; cells &= cells - 1) {
    const Cell cell = first_of(cells, {});
    const Fixed x = cell.x * one_cell + one_cell / 2 - place.x;
    const Fixed y = cell.y * one_cell + one_cell / 2 - place.y;
    const Fixed distance = max(x, -x) + max(y, -y);
    if (distance <= least) nearest = first_bit_of(cells);
    least = min(least, distance);
  }
  return nearest;
}

/// The cells that lie beside a body, on either side of each axis.
struct Sides {
  Window across_x;
  Window across_y;
};

struct WallContacts {
  const Tiles& tiles;
  Cell least;         // of the window
  FixedPoint centre;  // of the body, in the window
  Vec2 position;      // the same in the world
  float up;           // as for `Tiles::sort`

  /// For each side, the cell that the body is most squarely on. Returns the cells that are left.
  Sides append_one_a_side(Sides sides, Contacts2& contacts) const {
    Window listed = 0;
    for_each_side(sides, [&](Window side, Vec2 normal) {
      const Window abreast = side & (normal.x != 0 ? home<1>(centre.y) : home<0>(centre.x)).cells();
      const Window bit = abreast != 0 ? abreast : nearest_of(side, centre);
      const Cell cell = first_of(bit, least);
      append(cell,
             abreast != 0 ? tiles.point_abreast(cell, position, normal) : tiles.point_nearest(cell, precise(position)),
             normal, contacts);
      listed |= bit;
    });
    return {sides.across_x & ~listed, sides.across_y & ~listed};
  }

  /// Each kind of tile that is not yet listed for its side, nearest first.
  void append_other_kinds(Sides sides, Contacts2& contacts) const {
    for_each_side(sides, [&](Window side, Vec2 normal) {
      while (side != 0) {
        const Window bit = nearest_of(side, centre);
        side ^= bit;
        const Cell cell = first_of(bit, least);
        const std::uint32_t tile = tiles.tile_at(cell);
        bool is_listed = false;
        for (const Touch2& known : contacts) is_listed |= known.tile == tile && known.normal == normal;
        if (!is_listed) append(cell, tiles.point_nearest(cell, precise(position)), normal, contacts);
      }
    });
  }

 private:
  /// The column or the row that a place is in.
  template <int Axis>
  static Band home(Fixed place) {
    const Window* const before = cells_before[Axis].data() + cell_of(place);
    return {before[0], before[1]};
  }

  /// In the order of the general solver.
  template <class Visitor>
  void for_each_side(Sides sides, const Visitor& visit) const {
    const Window left = home<0>(centre.x).before;
    const Window top = home<1>(centre.y).before;
    if (const Window side = sides.across_y & ~top; side != 0) visit(side, Vec2{0, -1});
    if (const Window side = sides.across_x & ~left; side != 0) visit(side, Vec2{-1, 0});
    if (const Window side = sides.across_x & left; side != 0) visit(side, Vec2{1, 0});
    if (const Window side = sides.across_y & top; side != 0) visit(side, Vec2{0, 1});
  }

  void append(Cell cell, Vec2 point, Vec2 normal, Contacts2& contacts) const {
    Touch2* const contact = Access::append(contacts);
    if (contact == nullptr) return;
    tiles.describe(cell, point, normal, *contact);
    if (normal.y != 0 && up != 0) contact->side = normal.y == up ? Side::floor : Side::ceiling;
  }
};

}  // namespace sidle::detail
