// How a layer keeps its tiles: a row is a list of runs, rows that are alike are one, and what is empty is left out.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <set>
#include <span>
#include <vector>

#include <sidle/map.hpp>

#include "levels/map/budgets.hpp"
#include "levels/map/cell_range.hpp"

namespace sidle::detail {

struct TileRows {
  /// Equal tiles, from the end of the run before. Columns count from the start of the row.
  struct Run {
    std::int32_t end = 0;
    Tile tile = {};
  };
  using Row = std::vector<Run>;
  struct RowOrder {
    bool operator()(const Row& a, const Row& b) const;
  };

  /// Where a row lies: across the layer, or across one of its chunks.
  struct Place {
    Cell first = {};
    const Row* row = nullptr;

    std::int32_t end() const { return first.x + row->back().end; }

    /// Calls `visit(first, end, tile)`, with the map's columns, for each run that is not empty.
    template <class Visit>
    void for_each_run(const Visit& visit) const {
      std::int32_t start = 0;
      for (const Run& run : *row) {
        if (run.tile.id != 0) visit(first.x + start, first.x + run.end, run.tile);
        start = run.end;
      }
    }
  };

  std::set<Row, RowOrder> rows = {};
  std::deque<Place> places = {};  ///< Row by row, and without overlaps.

  const Tile& at(Cell cell) const;
  /// The least range that holds all tiles.
  levels::CellRange used() const;

  static const TileRows& of(const LayerTiles& tiles);
  /// Gives the layer these rows.
  static void assign(MapLayer& layer, std::shared_ptr<const TileRows> rows);
  /// Gives the layer these cells, and keeps its rows. It refuses a side beyond `max_map_side`.
  static void resize(MapLayer& layer, const levels::CellRange& range);
};

}  // namespace sidle::detail

namespace sidle::levels {

using detail::TileRows;

/// Takes the tiles of a layer, one rectangle after another. A later one hides what it overlaps.
class RowWriter {
 public:
  explicit RowWriter(Budgets& budgets) : budgets_(budgets) {}

  void begin(const CellRange& range);
  /// The next tile of the rectangle, row by row.
  void add(Tile tile) {
    if (row_.empty() || row_.back().tile != tile) row_.push_back({.tile = tile});
    row_.back().end = ++column_;
    if (column_ == width_) end_row();
  }
  /// A rectangle of one cell.
  void add(Cell cell, Tile tile);

  std::shared_ptr<const TileRows> finish() &&;

 private:
  void end_row();
  void add_line(std::span<const TileRows::Place> line);
  void add_place(const TileRows::Place& place);
  TileRows::Place painted(std::span<const TileRows::Place> line);
  const TileRows::Row* kept(const TileRows::Row& row);

  Budgets& budgets_;
  std::shared_ptr<TileRows> rows_ = std::make_shared<TileRows>();
  std::deque<TileRows::Place> unsorted_;
  TileRows::Row row_;
  Cell next_;  // where `row_` begins
  std::int32_t column_ = 0;
  std::int32_t width_ = 0;
};

}  // namespace sidle::levels
