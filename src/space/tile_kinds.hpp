// Preparing the kinds of a grid's tiles.
#pragma once

#include <variant>

#include <sidle/shape.hpp>

#include "space/grid_data.hpp"

namespace sidle::detail {

inline Shape2 shape_of(const TileShape& part) {
  return std::visit([](const auto& shape) { return Shape2(shape); }, part.shape);
}

/// Adds the empty kind, and the piece that all blocks share. The tile size is set.
void begin_kinds(GridData& grid);

/// Adds a kind with its pieces in every flip. Returns what is wrong with it, or null. A plain kind never fails.
const char* add_kind(GridData& grid, const TileKind& kind);

/// Takes back the last `add_kind`, which was of a kind without shapes.
void drop_last_kind(GridData& grid);

}  // namespace sidle::detail
