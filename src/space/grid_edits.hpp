// How a grid differs from the one that it started as, its origin.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "space/grid_data.hpp"
#include "space/shared_array.hpp"

namespace sidle::detail {

/// A copy takes constant time. Every call of one such record is given the same origin.
class GridEdits {
 public:
  /// Records all the differences of a grid from its origin.
  static GridEdits of(const GridData& grid, const GridData& origin);

  /// Records what an edit of one cell has done to a grid.
  void note(const GridData& grid, Cell cell);

  /// Adds a plain kind after all others, as the first use of a new id does.
  void add_id(std::uint32_t id);
  /// The tile is of a kind of the origin, or of one that was added.
  void put(const GridData& origin, std::size_t index, PackedTile tile);
  void narrow_block_layers(std::uint32_t layers) { block_layers_ &= layers; }

  /// Turns a grid that has the edits `before` into one that has these, in a time that goes with their difference.
  void apply(GridData& grid, const GridEdits& before) const;
  /// Without edits, that is the origin itself.
  TileGrid applied_to(const TileGrid& origin) const;

  bool is_empty() const { return runs_.is_empty() && added_count_ == 0 && block_layers_ == ~std::uint32_t{0}; }
  KindSummary summary(const GridData& origin, PackedTile tile) const;
  std::uint32_t added_count() const { return added_count_; }
  std::uint32_t added_id(std::uint32_t place) const { return *added_ids_.find(place); }
  /// On these a slide is spared reading the tiles' kinds. They are part of a snapshot's bytes, so a grid must get them
  /// back even after the tiles that narrowed them are gone.
  std::uint32_t block_layers() const { return block_layers_; }
  /// Of what the cells hold, however they came to.
  std::uint64_t digest() const { return digest_; }

  /// Calls `visit(index, tile)`, in order, for each cell that differs from the origin's.
  template <class Visitor>
  void for_each_cell(const GridData& origin, const Visitor& visit) const {
    runs_.for_each([&](std::size_t number, const Run& run) {
      for (std::size_t index = number * run_length; index < end_of(origin, number); ++index) {
        if (run[index % run_length] != origin.at(origin.cell_of(index))) visit(index, run[index % run_length]);
      }
    });
  }

  /// So many cells, row by row, are recorded together.
  static constexpr std::size_t run_length = 32;

 private:
  using Run = std::array<PackedTile, run_length>;

  static std::size_t end_of(const GridData& grid, std::size_t run) {
    return min((run + 1) * run_length, grid.cell_count());
  }

  void note_kinds(const GridData& grid, const GridData& origin);
  void apply_kinds(GridData& grid) const;
  std::uint64_t digest_of(const GridData& origin, std::size_t index, PackedTile tile) const;

  SharedArray<Run> runs_;  // of cells in a row; only those with an edit
  SharedArray<std::uint32_t> added_ids_;
  std::uint32_t added_count_ = 0;
  std::uint32_t block_layers_ = ~std::uint32_t{0};
  std::uint64_t digest_ = 0;
};

/// The grid that a scene's grid, or a copy of one, started as. Any other grid is its own origin.
const TileGrid& origin_of(const TileGrid& grid);

}  // namespace sidle::detail
