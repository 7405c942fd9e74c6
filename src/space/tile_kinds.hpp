// Preparing the kinds of a grid's tiles.
#pragma once

#include <variant>

#include <sidle/shape.hpp>

#include "space/grid_data.hpp"

namespace sidle::detail {

inline Shape2 shape_of(const TileShape& part) {
  return std::visit([](const auto& shape) { return Shape2(shape); }, part.shape);
}

KindSummary summary_of(const TileKind& kind, bool is_block);

/// What an id is like that no kind of the grid describes.
TileKind plain_kind(const GridData& grid, std::uint32_t id);

/// Adds the empty kind, and the piece that all blocks share. The tile size is set.
void begin_kinds(GridData& grid);

/// Adds a kind with its pieces in every flip. Returns what is wrong with it, or null.
const char* add_kind(GridData& grid, const TileKind& kind);

void add_plain_kind(GridData& grid, std::uint32_t id);
/// Takes back the last `add_plain_kind`.
void drop_last_kind(GridData& grid);

}  // namespace sidle::detail
