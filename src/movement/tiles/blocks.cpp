#include "movement/tiles/blocks.hpp"

namespace sidle::detail {

bool Tiles::hold_one_tile(Window cells, Cell least) const {
  const std::uint32_t first = tile_at(first_of(cells, least));
  while ((cells &= cells - 1) != 0) {
    if (tile_at(first_of(cells, least)) != first) return false;
  }
  return true;
}

Window Blocks::confirm(Window occupied, Cell least) {
  Window blocks = 0;
  for (; occupied != 0; occupied &= occupied - 1) {
    if (const Cell cell = first_of(occupied, least); grid_.holds(cell)) {
      const KindSummary& kind = kind_at(cell);
      if ((kind.layer & kind.visible_layers(mask_, collider_.def.layer)) == 0) continue;
      is_spoiled_ |= !kind.is_block;
    }
    blocks |= Window{1} << std::countr_zero(occupied);
  }
  return blocks;
}

bool Blocks::are_all_true(const Tiles& tiles, Window occupied, Cell least) {
  Blocks blocks(tiles, least);
  return blocks.confirm(occupied, least) == occupied && !blocks.is_spoiled();
}

bool Blocks::any_further(CellRun xs, CellRun ys) {
  Window found = 0;
  for_each_window(xs, ys, [&](Window blocks, Cell /*least*/) { found |= blocks; });
  return found != 0;
}

}  // namespace sidle::detail
