// Where the tiles let a body go. Every step is made of legs of one cell along an axis: a hop of several in a row, and
// a diagonal of two in either order. So sizes, sides, ledges and stairs meet in one place.
#pragma once

#include <optional>
#include <type_traits>

#include "movement/grid/footprint.hpp"
#include "space/access.hpp"
#include "space/grid_data.hpp"

namespace sidle::detail::walking {

/// Where a step ends, or why it cannot be taken.
struct Way {
  Spot to = {};
  GridRefusal refusal = GridRefusal::none;
  bool is_over_ledge = false;

  bool is_free() const { return refusal == GridRefusal::none; }
};

// A `TileGrid` reads as one floor with nothing but solids, and the rest of the rules compiles away.
inline std::optional<int> stairs_at(const TileGrid& /*grid*/, Spot /*spot*/) { return {}; }
inline std::optional<int> stairs_at(const WalkGrid& grid, Spot spot) {
  return grid.floors() > 1 ? grid.tile(spot.cell, spot.floor).stairs : std::nullopt;
}

inline WalkTile tile_at(const WalkGrid& grid, Spot spot) { return grid.tile(spot.cell, spot.floor); }
inline WalkTile tile_at(const TileGrid& grid, Spot spot) {
  const GridData& data = *Access::grid(grid);  // the cell is inside it
  const KindSummary& kind = data.summary(data.at(spot.cell));
  return {.solid = kind.inherits_layer ? kind.layer & TileLayer() : kind.layer};
}

inline bool has_room(const WalkGrid& grid, const GridBody& body, Cell cell) {
  return lies_within(body, cell, grid.width(), grid.height());
}
inline bool has_room(const TileGrid& grid, const GridBody& body, Cell cell) {
  const GridData* data = Access::grid(grid);
  return data != nullptr && lies_within(body, cell, data->width, data->height);
}

/// A grid as one body sees it.
template <class Grid>
struct Terrain {
  const Grid& grid;
  GridBody body;
  std::uint32_t mask;

  /// A step along an axis, which goes on until no ledge is beneath the body.
  Way straight(Spot from, Heading heading) const {
    Way way = leg(from, heading);
    while (way.is_free() && way.is_over_ledge) {
      const int floor = way.to.floor;
      way = leg(way.to, heading);
      if (floor != from.floor && way.to.floor != floor) way.refusal = GridRefusal::solid;  // it can hold two floors
    }
    return way;
  }

  /// `by_x` and `by_y` are the free steps along its axes. Both ways round must be walked, and end on one floor.
  Way diagonal(Spot from, Heading heading, Spot by_x, Spot by_y) const {
    const Way barred = {.refusal = GridRefusal::solid};
    if (by_x.cell != neighbour(from.cell, {heading.x, 0}) || by_y.cell != neighbour(from.cell, {0, heading.y})) {
      return barred;
    }
    const Way way = leg(by_x, {0, heading.y});
    if (!way.is_free() || std::is_same_v<Grid, TileGrid>) return way;
    const auto agrees = [&](const Way& other) {
      return other.is_free() && !other.is_over_ledge && other.to.floor == way.to.floor;
    };
    const auto is_on_the_way = [&](Spot spot) { return spot.floor == from.floor || spot.floor == way.to.floor; };
    const auto has_open_corner = [&](Cell cell) { return !is_closed(tile_at(grid, {cell, way.to.floor}), heading); };
    const bool is_open = agrees(way) && agrees(leg(by_y, {heading.x, 0})) && is_on_the_way(by_x) &&
                         is_on_the_way(by_y) && footprint(body, way.to.cell).all(has_open_corner);
    return is_open ? way : barred;
  }

 private:
  bool meets_walls() const { return (mask & 1U) != 0; }

  bool is_closed(const WalkTile& tile, Heading heading) const {
    return tile.closed != 0 && meets_walls() && (tile.closed & side_bit({-heading.x, -heading.y})) != 0;
  }

  Way leg(Spot from, Heading heading) const {
    const Cell cell = neighbour(from.cell, heading);
    if (!has_room(grid, body, cell)) return {.refusal = GridRefusal::outside};
    const Footprint before = footprint(body, from.cell);
    const Footprint after = footprint(body, cell);
    Way way = {.to = {cell, floor_under(after, from.floor)}};
    const bool changes_floor = way.to.floor != from.floor;

    // What the body stands on already does not hold it, or a door that shut on it would be a trap.
    const auto admits = [&](Spot spot) {
      const WalkTile tile = tile_at(grid, spot);
      const bool is_ledge = tile.ledge != Heading{} && meets_walls();
      way.is_over_ledge = way.is_over_ledge || (is_ledge && tile.ledge == heading);
      const bool blocks = (tile.solid & mask) != 0 || (is_ledge && tile.ledge != heading);
      return !is_closed(tile, heading) && (!blocks || (spot.floor == from.floor && before.has(spot.cell)));
    };
    const bool is_open = after.all([&](Cell covered) {
      const Spot stairs = {covered, from.floor};
      return admits({covered, way.to.floor}) && (!changes_floor || !stairs_at(grid, stairs) || admits(stairs));
    });
    if (!is_open) way.refusal = GridRefusal::solid;
    return way;
  }

  // A long body keeps its floor while it also covers the stairs back, so it may turn round anywhere on a flight.
  int floor_under(const Footprint& cells, int floor) const {
    int next = floor;
    cells.all([&](Cell cell) {
      next = stairs_at(grid, {cell, floor}).value_or(floor);
      return next == floor;
    });
    const auto leads_on = [&](Cell cell) {
      return stairs_at(grid, {cell, next}) != floor || stairs_at(grid, {cell, floor}) == next;
    };
    return next != floor && cells.all(leads_on) ? next : floor;
  }
};

}  // namespace sidle::detail::walking
