#include "world/pieces.hpp"

#include "space/access.hpp"
#include "space/grid_walk.hpp"
#include "space/outline_data.hpp"

namespace sidle::detail {
namespace {

bool sees(const TileFilter& tiles, const KindSummary& kind, const ColliderDef2& def) {
  const std::uint32_t layer = (tiles.solids ? kind.layer : 0) | (tiles.triggers ? kind.trigger_layer : 0);
  return (layer & kind.visible_layers(tiles.mask, def.layer)) != 0 && tiles.id.value_or(kind.id) == kind.id;
}

bool sees_block(const TileFilter& tiles, const GridData& grid, Cell cell, const ColliderDef2& def) {
  if (!grid.holds(cell)) return false;
  const KindSummary& kind = grid.summary(grid.at(cell));
  return kind.is_block && sees(tiles, kind, def);
}

const GridData* grid_in(const Collider<2>& collider) {
  const auto* tiles = collider.def.shape.get_if<TileGrid>();
  return tiles != nullptr ? Access::grid(*tiles) : nullptr;
}

TileFilter without_one_way(const Collider<2>& grid, TileFilter tiles) {
  tiles.solids = tiles.solids && !grid.def.one_way;
  return tiles;
}

/// A path through one collider.
class PieceWalk {
 public:
  PieceWalk(const Collider<2>& collider, const TileFilter& tiles, const BoxPath<2>& path, const float& limit,
            FunctionRef<const Piece&> visit)
      : def_(collider.def),
        tiles_(tiles),
        limit_(limit),
        visit_(visit),
        origin_(precise(def_.position)),
        axes_(axes_of(def_.rotation)),
        one_way_(def_.one_way ? axes_.apply(unit(precise(*def_.one_way))) : DVec2{}),
        surface_{.collider = collider.id, .tag = def_.tag},
        low_(precise(path.start.min) - origin_),
        high_(precise(path.start.max) - origin_),
        motion_(precise(path.motion)),
        swept_low_(lower(low_, low_ + motion_)),
        swept_high_(upper(high_, high_ + motion_)) {}

  template <class Primitive>
  void walk(const Primitive& primitive) const {
    offer(convex_of(primitive));
  }

  void walk(const Polygon2& polygon) const { walk_outline(Access::outline(polygon)); }
  void walk(const Polyline2& polyline) const { walk_outline(Access::outline(polyline)); }

  void walk(const TileGrid& tiles) const {
    const GridData* grid = Access::grid(tiles);
    if (grid == nullptr) return;
    for_each_cell(*grid, cell_path(*grid, low_, high_, motion_), limit_, [&](Cell cell) {
      const PackedTile tile = grid->at(cell);
      if (tile != 0 && sees(tiles_, grid->summary(tile), def_) && (tiles_.enclosed || !is_enclosed(*grid, cell)))
        offer_tile(*grid, cell, tile);
    });
    if (grid->solid_outside && sees(tiles_, {.layer = all_layers}, def_)) offer_outside(*grid);
  }

 private:
  bool is_enclosed(const GridData& grid, Cell cell) const {
    const auto is_block = [&](std::int32_t dx, std::int32_t dy) {
      return sees_block(tiles_, grid, {cell.x + dx, cell.y + dy}, def_);
    };
    return is_block(0, 0) && is_block(-1, 0) && is_block(1, 0) && is_block(0, -1) && is_block(0, 1);
  }

  void offer(const Convex& shape) const {
    if (is_identity(def_.rotation) && def_.scale == 1) return visit_({shape, origin_, one_way_, surface_});
    visit_({turned(shape, axes_, def_.scale), origin_, one_way_, surface_});
  }

  void walk_outline(const OutlineData* outline) const {
    if (outline == nullptr) return;
    constexpr double motion_rounding = 0x1p-23;
    const double shrink = 1. / def_.scale;
    const DVec2 motion = axes_.undo(motion_) * shrink;
    const DVec2 half_size = (high_ - low_) * (0.5 * shrink);
    const DVec2 reach = {dot(magnitudes(axes_.x), half_size), dot(magnitudes(axes_.y), half_size)};
    const Bounds2 start =
        bounds_around(axes_.undo(low_ + high_) * (0.5 * shrink), reach + magnitudes(motion) * motion_rounding);
    outline->tree.for_each_along(BoxPath<2>(start, rounded(motion), false), limit_,
                                 [&](std::uint32_t index) { offer(outline->pieces[index]); });
  }

  bool may_meet(const Convex& shape, DVec2 offset) const {
    const DVec2 gap = upper(offset + shape.low - swept_high_, swept_low_ - offset - shape.high);
    return max(gap.x, gap.y) <= shape.radius;
  }

  void offer_tile(const GridData& grid, Cell cell, PackedTile tile) const {
    const DVec2 corner = corner_of(cell, grid.tile_size);
    const Surface<2> surface = {surface_.collider, surface_.tag, cell, grid.summary(tile).id};
    // Only the solid tiles of a one-way grid are one-way; its lakes must still be overlapped.
    const DVec2 one_way = grid.summary(tile).trigger_layer == 0 ? one_way_ : DVec2{};
    for (const TilePiece& piece : grid.pieces_of(tile)) {
      if (!may_meet(piece.shape, corner)) continue;
      visit_({piece.shape, origin_ + corner, piece.one_way != DVec2{} ? piece.one_way : one_way, surface});
    }
  }

  /// The boxes reach so far that the nearest way out of each leads to the grid.
  void offer_outside(const GridData& grid) const {
    const DVec2 size = corner_of({grid.width, grid.height}, grid.tile_size);
    if (min(swept_low_.x, swept_low_.y) > 0 && swept_high_.x < size.x && swept_high_.y < size.y) return;
    const double reach = 4 * max(largest_magnitude(size), largest_magnitude(upper(-swept_low_, swept_high_)));
    const Cell at = cell_at((low_ + high_) * 0.5, grid.tile_size);
    const auto offer_side = [&](DVec2 low, DVec2 high, Cell cell) {
      const Convex side = box_between(low, high);
      if (may_meet(side, {})) visit_({side, origin_, one_way_, {surface_.collider, surface_.tag, cell}});
    };
    offer_side({-reach, -reach}, {0, reach}, {min(at.x, -1), at.y});
    offer_side({size.x, -reach}, {reach, reach}, {max(at.x, grid.width), at.y});
    offer_side({-reach, -reach}, {reach, 0}, {at.x, min(at.y, -1)});
    offer_side({-reach, size.y}, {reach, reach}, {at.x, max(at.y, grid.height)});
  }

  const ColliderDef2& def_;
  TileFilter tiles_;
  const float& limit_;
  FunctionRef<const Piece&> visit_;
  DVec2 origin_;
  Axes2 axes_;
  DVec2 one_way_;
  Surface<2> surface_;
  DVec2 low_;  // this and the rest are the path, relative to `origin_` and not turned
  DVec2 high_;
  DVec2 motion_;
  DVec2 swept_low_;
  DVec2 swept_high_;
};

}  // namespace

void for_each_piece(const Collider<2>& collider, const TileFilter& tiles, const BoxPath<2>& path, const float& limit,
                    FunctionRef<const Piece&> visit) {
  const PieceWalk walk(collider, tiles, path, limit, visit);
  collider.def.shape.visit([&](const auto& kind) { walk.walk(kind); });
}

void for_each_piece(const WorldData<2>& world, const Filter& filter, const BoxPath<2>& path, const float& limit,
                    FunctionRef<const Piece&> visit) {
  world.for_each_along(filter, path, limit, [&](const Collider<2>& collider) {
    for_each_piece(collider, tiles_of(filter), path, limit, visit);
  });
}

double distance_through_blocks(const Collider<2>& collider, const TileFilter& tiles, DVec2 point, DVec2 direction,
                               double within) {
  const GridData* grid = grid_in(collider);
  if (grid == nullptr) return 0;
  const TileFilter two_way = without_one_way(collider, tiles);
  const DVec2 start = point - precise(collider.def.position);
  Cell cell = cell_at(start, grid->tile_size);
  const Cell onwards = {direction.x < 0 ? -1 : 1, direction.y < 0 ? -1 : 1};
  const DVec2 border = corner_of({cell.x + max(onwards.x, 0), cell.y + max(onwards.y, 0)}, grid->tile_size);
  DVec2 next = {unbounded, unbounded};  // the distances to the next column and row
  DVec2 pitch;
  for (int axis = 0; axis < 2; ++axis) {
    if (direction[axis] == 0) continue;
    next[axis] = (border[axis] - start[axis]) / direction[axis];
    pitch[axis] = grid->tile_size[axis] / abs(direction[axis]);
  }
  double distance = 0;
  while (distance < within && sees_block(two_way, *grid, cell, collider.def)) {
    distance = min(next.x, next.y);
    if (next.x < next.y) {
      cell.x += onwards.x;
      next.x += pitch.x;
    } else {
      cell.y += onwards.y;
      next.y += pitch.y;
    }
  }
  return max(distance, 0.);
}

bool is_covered_towards(const Collider<2>& collider, const TileFilter& tiles, const Piece& piece, DVec2 direction) {
  const GridData* grid = grid_in(collider);
  if (grid == nullptr) return false;
  const TileFilter two_way = without_one_way(collider, tiles);
  const Cell cell = piece.surface.cell;
  const auto is_block = [&](Cell at) { return sees_block(two_way, *grid, at, collider.def); };
  return is_block(cell) && ((direction.x != 0 && is_block({cell.x + (direction.x < 0 ? -1 : 1), cell.y})) ||
                            (direction.y != 0 && is_block({cell.x, cell.y + (direction.y < 0 ? -1 : 1)})));
}

double cells_in(const Collider<2>& collider, DVec2 centre, DVec2 half_size) {
  const GridData* grid = grid_in(collider);
  if (grid == nullptr) return 0;
  const DVec2 middle = centre - precise(collider.def.position);
  const CellPath box = cell_path(*grid, middle - half_size, middle + half_size, {});
  const auto count = [&](int axis) {
    const CellRun run = cells_met(*grid, box, axis, 0, 0);
    return max(run.last + 1. - run.first, 0.);
  };
  return count(0) * count(1);
}

}  // namespace sidle::detail
