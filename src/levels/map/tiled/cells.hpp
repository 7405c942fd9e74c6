// The cells of Tiled's tile layers, in every encoding.
#pragma once

#include "levels/map/tiled/element.hpp"

namespace sidle::levels {

/// A rectangle of cells, up to but without its ends.
struct CellRange {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t end_x = 0;
  std::int64_t end_y = 0;

  bool empty() const { return end_x <= x || end_y <= y; }
  Cell first() const { return {static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)}; }
  std::uint64_t width() const { return static_cast<std::uint64_t>(end_x - x); }
  std::uint64_t height() const { return static_cast<std::uint64_t>(end_y - y); }
  void include(const CellRange& other);
};

/// The least range that holds all of the layer's tiles.
CellRange used_cells(const MapLayer& layer);

/// Counts its cells against the limits, and decodes nothing. It must come before `read_tile_layer`.
void declare_tile_layer(const Element& element, bool infinite, Budgets& budgets);

/// Sets the layer's first cell, size and tiles. A layer of an infinite map covers its chunks.
void read_tile_layer(const Element& element, bool infinite, MapLayer& layer);

}  // namespace sidle::levels
