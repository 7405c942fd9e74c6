#include "space/grid_edits.hpp"

#include "geometry/digest.hpp"
#include "space/access.hpp"
#include "space/tile_kinds.hpp"

namespace sidle::detail {

GridEdits GridEdits::of(const GridData& grid, const GridData& origin) {
  GridEdits edits;
  edits.note_kinds(grid, origin);
  grid.cells.for_each_difference(origin.cells,
                                 [&](Cell cell, PackedTile tile) { edits.put(origin, grid.index_of(cell), tile); });
  return edits;
}

void GridEdits::note(const GridData& grid, Cell cell) {
  const GridData& origin = *Access::grid(grid.origin);
  note_kinds(grid, origin);
  put(origin, grid.index_of(cell), grid.at(cell));
}

void GridEdits::add_id(std::uint32_t id) { added_ids_.edit(added_count_++) = id; }

void GridEdits::put(const GridData& origin, std::size_t index, PackedTile tile) {
  const auto number = static_cast<std::uint32_t>(index / run_length);
  const bool is_new = runs_.find(number) == nullptr;
  Run& run = runs_.edit(number);
  if (is_new) {
    for (std::size_t i = number * run_length; i < end_of(origin, number); ++i)
      run[i % run_length] = origin.at(origin.cell_of(i));
  }
  PackedTile& cell = run[index % run_length];
  digest_ += digest_of(origin, index, tile) - digest_of(origin, index, cell);
  cell = tile;
  block_layers_ &= summary(origin, tile).block_layers();
}

void GridEdits::apply(GridData& grid, const GridEdits& before) const {
  const GridData& origin = *Access::grid(grid.origin);
  apply_kinds(grid);
  runs_.for_each_difference(before.runs_, [&](std::size_t number, const Run* run, const Run* /*old*/) {
    for (std::size_t index = number * run_length; index < end_of(origin, number); ++index) {
      const Cell cell = origin.cell_of(index);
      grid.put(cell, run != nullptr ? (*run)[index % run_length] : origin.at(cell));
    }
  });
  grid.block_layers = origin.block_layers & block_layers_;
}

TileGrid GridEdits::applied_to(const TileGrid& origin) const {
  TileGrid grid = origin;
  if (is_empty()) return grid;
  GridData& data = Access::own(grid);
  data.origin = origin;
  apply(data, {});
  return grid;
}

void GridEdits::note_kinds(const GridData& grid, const GridData& origin) {
  const std::size_t first = origin.summaries.size();
  while (first + added_count_ < grid.summaries.size()) add_id(grid.summaries[first + added_count_].id);
  block_layers_ = grid.block_layers;
}

void GridEdits::apply_kinds(GridData& grid) const {
  const std::size_t first = Access::grid(grid.origin)->summaries.size();
  std::uint32_t kept = 0;
  while (kept < added_count_ && first + kept < grid.summaries.size() &&
         grid.summaries[first + kept].id == added_id(kept)) {
    ++kept;
  }
  while (grid.summaries.size() > first + kept) drop_last_kind(grid);
  for (; kept < added_count_; ++kept) add_plain_kind(grid, added_id(kept));
}

KindSummary GridEdits::summary(const GridData& origin, PackedTile tile) const {
  const std::size_t kind = tile >> flip_bits;
  if (kind < origin.summaries.size()) return origin.summaries[kind];
  const std::uint32_t id = added_id(static_cast<std::uint32_t>(kind - origin.summaries.size()));
  return summary_of(plain_kind(origin, id), /*is_block=*/true);
}

std::uint64_t GridEdits::digest_of(const GridData& origin, std::size_t index, PackedTile tile) const {
  Digest digest;
  digest.add_whole(index);
  digest.add_whole(std::uint64_t{summary(origin, tile).id} << flip_bits | tile % (1U << flip_bits));
  return digest.value();
}

const TileGrid& origin_of(const TileGrid& grid) {
  const GridData* data = Access::grid(grid);
  return data != nullptr && Access::grid(data->origin) != nullptr ? data->origin : grid;
}

}  // namespace sidle::detail
