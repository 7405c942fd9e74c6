#include "movement/tiles/blocks.hpp"

#include <algorithm>
#include <span>

namespace sidle::detail {

SIDLE_NOINLINE SortedCells Tiles::sort_one_by_one(Window occupied, Cell least, float up) const {
  const bool is_two_way = !collider_.def.one_way;
  SortedCells cells;
  for (; occupied != 0; occupied &= occupied - 1) {
    const Window bit = first_bit_of(occupied);
    const Cell cell = first_of(occupied, least);
    if (!grid_.holds(cell)) {
      (is_two_way ? cells.blocks : cells.others) |= bit;
      continue;
    }
    const PackedTile tile = grid_.at(cell);
    const KindSummary& kind = grid_.summary(tile);
    if ((kind.layer & kind.visible_layers(mask_, collider_.def.layer)) == 0) continue;
    if (kind.is_block && is_two_way) {
      cells.blocks |= bit;
    } else if (is_shelf(tile, up)) {
      cells.shelves |= bit;
    } else {
      cells.others |= bit;
    }
  }
  return cells;
}

/// It may be a full tile, a thin box or a line.
bool Tiles::is_shelf(PackedTile tile, float up) const {
  const std::span<const TilePiece> pieces = grid_.pieces_of(tile);
  if (up == 0 || pieces.size() != 1) return false;
  const auto& [shape, own_way] = pieces[0];
  const DVec2 one_way = own_way != DVec2{} ? own_way : precise(collider_.def.one_way.value_or(Vec2{}));
  const auto is_slanted = [](DVec2 normal) { return normal.x * normal.y != 0; };
  return one_way.x == 0 && one_way.y * up > 0 && shape.radius == 0 && shape.low.x == 0 &&
         shape.high.x == grid_.tile_size.x && (up < 0 ? shape.low.y == 0 : shape.high.y == grid_.tile_size.y) &&
         std::none_of(shape.normals.data(), shape.normals.data() + shape.size, is_slanted);
}

bool Blocks::any_further(CellRun xs, CellRun ys) {
  Window found = 0;
  for_each_window(xs, ys, [&](Window blocks, Cell /*least*/) { found |= blocks; });
  return found != 0;
}

}  // namespace sidle::detail
