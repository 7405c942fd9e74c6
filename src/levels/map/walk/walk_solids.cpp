#include "levels/map/walk/walk_solids.hpp"

#include <algorithm>
#include <string>

#include <sidle/world.hpp>

#include "levels/refusal.hpp"

namespace sidle::levels {
namespace {

constexpr float tested_share_of_cell = 0.98f;  // forgives an object that is drawn a hair too large
constexpr int block_side = 8;                  // in cells; one query skips a block with nothing near

class FloorSolids {
 public:
  FloorSolids(const WalkGrid& grid, std::span<const ColliderDef2> colliders)
      : grid_(grid), body_(Box2{grid.tile_size() * tested_share_of_cell}) {
    for (ColliderDef2 collider : colliders) {
      world_.add(collider);
      collider.one_way.reset();  // or no overlap would find it
      two_way_.add(collider);
    }
  }

  bool is_near(Cell first, Cell last) const {
    const Vec2 from = grid_.centre_of(first);
    const Vec2 to = grid_.centre_of(last);
    const Box2 box = {to - from + grid_.tile_size() * 2};
    return !two_way_.fits(box, (from + to) / 2) || two_way_.overlap_cells(box, (from + to) / 2, {}) > 0;
  }

  WalkTile tile(Cell cell) const {
    WalkTile tile = {.solid = layers_at(cell)};
    if ((tile.solid & 1U) != 0) return tile;
    for (const Heading side : {Heading{0, -1}, Heading{-1, 0}, Heading{1, 0}, Heading{0, 1}}) {
      const Vec2 from = grid_.centre_of({cell.x + side.x, cell.y + side.y});
      if (world_.sweep(body_, from, grid_.centre_of(cell) - from, {.mask = 1}) &&
          world_.fits(body_, from, {.mask = 1})) {
        tile.closed |= side_bit(side);
      }
    }
    return tile;
  }

 private:
  // The layers that something in the cell is on.
  std::uint32_t layers_at(Cell cell) const {
    std::uint32_t mask = all_layers;
    std::uint32_t layers = 0;
    const auto is_hit = [&](std::uint32_t bits) { return !world_.fits(body_, grid_.centre_of(cell), {.mask = bits}); };
    for (std::uint32_t bit = 1; mask != 0 && is_hit(mask); bit <<= 1U) {
      if (is_hit(bit)) layers |= bit;
      mask &= ~bit;
    }
    return layers;
  }

  const WalkGrid& grid_;
  Shape2 body_;
  World2 world_;
  World2 two_way_;
};

void add_block(WalkGrid& grid, int floor, const FloorSolids& solids, Cell first) {
  const Cell last = {std::min(first.x + block_side, grid.width()) - 1,
                     std::min(first.y + block_side, grid.height()) - 1};
  if (!solids.is_near(first, last)) return;
  for (Cell cell = first; cell.y <= last.y; ++cell.y) {
    for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
      WalkTile tile = grid.tile(cell, floor);
      if (tile.solid == all_layers || tile.ledge != Heading{}) continue;  // a ledge is hopped, however solid
      const WalkTile found = solids.tile(cell);
      tile.solid |= found.solid;
      tile.closed |= found.closed;
      put_tile(grid, cell, tile, floor);
    }
  }
}

}  // namespace

void put_tile(WalkGrid& grid, Cell cell, const WalkTile& tile, int floor) {
  if (grid.set_tile(cell, tile, floor)) return;
  throw Refusal("the map has over " + std::to_string(max_tile_kinds) + " kinds of cell to walk on");
}

void add_solids(WalkGrid& grid, int floor, std::span<const ColliderDef2> colliders) {
  if (colliders.empty()) return;
  const FloorSolids solids(grid, colliders);
  for (Cell first; first.y < grid.height(); first.y += block_side) {
    for (first.x = 0; first.x < grid.width(); first.x += block_side) add_block(grid, floor, solids, first);
  }
}

}  // namespace sidle::levels
