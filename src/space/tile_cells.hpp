// The tiles of a grid, in chunks of which only those that have held a tile take memory.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <sidle/tile_grid.hpp>

#include "space/chunks.hpp"

namespace sidle::detail {

/// A cell: the index of its kind, shifted past three bits of flips. 0 is empty.
using PackedTile = std::uint16_t;
constexpr unsigned flip_bits = 3;
constexpr unsigned flip_x_bit = 1;
constexpr unsigned flip_y_bit = 2;
constexpr unsigned flip_diagonal_bit = 4;

class TileCells {
 public:
  static constexpr std::size_t side = 16;
  using Chunk = std::array<PackedTile, side * side>;  // row by row

  TileCells() = default;
  TileCells(int width, int height) : chunks_(chunk_of(width + int{side} - 1), chunk_of(height + int{side} - 1)) {}

  /// For these two, the cell is inside the grid.
  PackedTile at(Cell cell) const {
    const Chunk* const chunk = chunks_.find(chunk_of(cell.x), chunk_of(cell.y));
    return chunk != nullptr ? (*chunk)[place_of(cell)] : 0;
  }
  void set(Cell cell, PackedTile tile) {
    if (at(cell) != tile) chunks_.edit(chunk_of(cell.x), chunk_of(cell.y))[place_of(cell)] = tile;
  }

  /// Calls `visit(cell, tile)`, row by row, for each cell that is not empty.
  template <class Visitor>
  void for_each_tile(const Visitor& visit) const {
    for_each_unshared({}, [&](Cell cell, PackedTile tile) {
      if (tile != 0) visit(cell, tile);
    });
  }

  /// The same for each cell that differs from that of a grid of this size.
  template <class Visitor>
  void for_each_difference(const TileCells& other, const Visitor& visit) const {
    for_each_unshared(other.chunks_, [&](Cell cell, PackedTile tile) {
      if (tile != other.at(cell)) visit(cell, tile);
    });
  }

  const Chunks<Chunk>& chunks() const { return chunks_; }

 private:
  static std::size_t chunk_of(int place) { return static_cast<unsigned>(place) / side; }
  static std::size_t place_of(Cell cell) {
    return static_cast<unsigned>(cell.y) % side * side + static_cast<unsigned>(cell.x) % side;
  }

  /// Chunks reach beyond the grid, and are empty there.
  template <class Visitor>
  void for_each_unshared(const Chunks<Chunk>& other, const Visitor& visit) const {
    std::vector<std::size_t> columns;
    for (std::size_t row = 0; row < chunks_.rows(); ++row) {
      if (chunks_.shares_row(other, row)) continue;
      columns.clear();
      for (std::size_t column = 0; column < chunks_.columns(); ++column) {
        if (chunks_.find(column, row) != (other.rows() != 0 ? other.find(column, row) : nullptr)) {
          columns.push_back(column);
        }
      }
      for (std::size_t y = row * side; y < (row + 1) * side; ++y) {
        for (std::size_t i = 0; i < columns.size() * side; ++i) {
          const Cell cell = {static_cast<int>(columns[i / side] * side + i % side), static_cast<int>(y)};
          visit(cell, at(cell));
        }
      }
    }
  }

  Chunks<Chunk> chunks_;
};

}  // namespace sidle::detail
