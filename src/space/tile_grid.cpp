#include <optional>
#include <string>

#include <sidle/tile_grid.hpp>

#include "geometry/bounds.hpp"
#include "geometry/float_mode.hpp"
#include "space/access.hpp"
#include "space/grid_data.hpp"
#include "space/large_vector.hpp"
#include "space/tile_kinds.hpp"

namespace sidle {
namespace {

using detail::GridData;
using detail::PackedTile;

std::optional<Error> fault_of_layout(const TileGridDef& def) {
  const std::string grid = "a grid of " + std::to_string(def.width) + " by " + std::to_string(def.height) + " cells ";
  if (def.width < 0 || def.height < 0) return Error{grid + "has a negative size"};
  const auto count = static_cast<std::uint64_t>(def.width) * static_cast<std::uint64_t>(def.height);
  if (count > max_grid_cells) return Error{grid + "has more than " + std::to_string(max_grid_cells)};
  if (static_cast<std::size_t>(detail::max(def.width, def.height)) > max_grid_cells) {
    return Error{grid + "has a side of more than " + std::to_string(max_grid_cells)};
  }
  if (!def.cells.empty() && def.cells.size() != count) {
    return Error{grid + "takes " + std::to_string(count) + " tile ids, not " + std::to_string(def.cells.size())};
  }
  if (!detail::all_at_most(detail::splat<2>(1 / detail::max_magnitude), def.tile_size) ||
      !detail::is_sane(def.tile_size)) {
    return Error{"the tile size is not from 1e-12 to 1e12"};
  }
  const Vec2 size = {def.tile_size.x * static_cast<float>(def.width), def.tile_size.y * static_cast<float>(def.height)};
  if (!detail::is_sane(size)) return Error{grid + "of this tile size reaches beyond 1e12"};
  return std::nullopt;
}

Error too_many_kinds() { return {"the grid has more than " + std::to_string(max_tile_kinds) + " different tile ids"}; }

std::optional<Error> add_kinds(GridData& grid, std::span<const TileKind> kinds) {
  if (kinds.size() > max_tile_kinds) return too_many_kinds();
  detail::begin_kinds(grid);
  for (const TileKind& kind : kinds) {
    const char* const taken = kind.id == 0 ? "that id is the empty tile's" : "it is described twice";
    if (const char* fault = grid.kinds->indices.contains(kind.id) ? taken : detail::add_kind(grid, kind)) {
      return Error{"tile kind " + std::to_string(kind.id) + ": " + fault};
    }
  }
  return std::nullopt;
}

/// A new id becomes a plain kind. Nothing if there is no room for that.
std::optional<PackedTile> pack(GridData& grid, Tile tile) {
  if (tile.id == 0) return 0;
  const auto found = grid.kinds->indices.find(tile.id);
  const bool is_new = found == grid.kinds->indices.end();
  const std::size_t index = is_new ? grid.summaries.size() : found->second;
  if (index > max_tile_kinds) return std::nullopt;
  if (is_new) detail::add_plain_kind(grid, tile.id);
  return static_cast<PackedTile>(index << detail::flip_bits | (tile.flip_x ? detail::flip_x_bit : 0) |
                                 (tile.flip_y ? detail::flip_y_bit : 0) |
                                 (tile.flip_diagonal ? detail::flip_diagonal_bit : 0));
}

/// With no ids, every cell is empty. Returns false if there is no room for their kinds.
bool fill(GridData& grid, std::span<const std::uint32_t> ids) {
  grid.cells = detail::TileCells(grid.width, grid.height);
  grid.occupied = detail::CellBits(grid.width, grid.height, grid.solid_outside);
  std::optional<PackedTile> packed = 0;
  std::size_t i = 0;
  for (Cell cell; i < ids.size(); ++cell.y) {
    for (cell.x = 0; cell.x < grid.width; ++cell.x, ++i) {
      if (i == 0 || ids[i] != ids[i - 1]) packed = pack(grid, {.id = ids[i]});
      if (!packed) return false;
      if (*packed != 0) grid.put(cell, *packed);
    }
  }
  return true;
}

}  // namespace

void detail::Access::unshare(TileGrid& grid) {
  if (grid.data_.use_count() > 1) grid.data_ = std::make_shared<GridData>(*grid.data_);
  // The count is read without ordering. Dropping a copy puts this after all reads by sharers on other threads.
  static_cast<void>(std::shared_ptr<GridData>(grid.data_));
}

Result<TileGrid> TileGrid::create(const TileGridDef& def) {
  const detail::StandardFloatMode mode;
  if (auto fault = fault_of_layout(def)) return *fault;
  TileGrid grid;
  grid.data_ = std::make_shared<GridData>();
  GridData& data = *grid.data_;
  data.width = def.width;
  data.height = def.height;
  data.tile_size = def.tile_size;
  data.cells_per_unit = {1.0 / def.tile_size.x, 1.0 / def.tile_size.y};
  data.solid_outside = def.solid_outside;
  data.last_passable_id = def.last_passable_id;
  if (auto fault = add_kinds(data, def.kinds)) return *fault;
  if (!fill(data, def.cells)) return too_many_kinds();
  return grid;
}

std::int32_t TileGrid::width() const { return data_ ? data_->width : 0; }
std::int32_t TileGrid::height() const { return data_ ? data_->height : 0; }
Vec2 TileGrid::tile_size() const { return data_ ? data_->tile_size : Vec2{1, 1}; }
bool TileGrid::solid_outside() const { return data_ && data_->solid_outside; }

Tile TileGrid::tile(Cell cell) const {
  if (!data_ || !data_->holds(cell)) return {};
  const PackedTile packed = data_->at(cell);
  return {.id = data_->summary(packed).id,
          .flip_x = (packed & detail::flip_x_bit) != 0,
          .flip_y = (packed & detail::flip_y_bit) != 0,
          .flip_diagonal = (packed & detail::flip_diagonal_bit) != 0};
}

bool TileGrid::set_tile(Cell cell, Tile tile) {
  const detail::StandardFloatMode mode;
  if (!data_ || !data_->holds(cell)) return false;
  detail::Access::unshare(*this);
  const std::optional<PackedTile> packed = pack(*data_, tile);
  if (packed) data_->put(cell, *packed);
  return packed.has_value();
}

const TileKind* TileGrid::kind(std::uint32_t id) const {
  if (!data_ || id == 0) return nullptr;
  const auto found = data_->kinds->indices.find(id);
  return found != data_->kinds->indices.end() ? &data_->kinds->by_index[found->second] : nullptr;
}

Cell TileGrid::cell_at(Vec2 point) const {
  const detail::StandardFloatMode mode;
  return detail::cell_at(detail::precise(point), tile_size());
}

Vec2 TileGrid::centre_of(Cell cell) const {
  const detail::StandardFloatMode mode;
  return rounded(detail::centre_of(cell, tile_size()));
}

std::size_t TileGrid::memory_bytes() const {
  using detail::heap_bytes;
  if (!data_) return 0;
  constexpr std::size_t index_entry_bytes = 3 * sizeof(void*);
  std::size_t bytes = sizeof(GridData) + static_cast<std::size_t>(data_->cell_bytes()) + heap_bytes(data_->summaries) +
                      heap_bytes(data_->shapes->ranges) + heap_bytes(data_->shapes->pieces);
  for (const TileKind& kind : data_->kinds->by_index)
    bytes += sizeof(kind) + heap_bytes(kind.shapes) + index_entry_bytes;
  return bytes;
}

}  // namespace sidle
