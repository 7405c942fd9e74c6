#include "levels/map/layer_grid.hpp"

#include "levels/map/gid.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels {
namespace {

std::uint64_t key_of(Tile tile) { return std::uint64_t{tile.id} << 32U | flip_bits_of(tile); }

// A grid flips shapes within their cell, and an editor within their image.
bool grid_can_flip(const TileImage& image, Vec2 cell_size, Tile tile) {
  const bool keeps_cell = flipped_size(cell_size, tile) == cell_size;
  return keeps_cell && flip(cell_size, tile) * image.on_cell(cell_size, {}) == image.on_cell(cell_size, tile);
}

}  // namespace

LayerGrid::LayerGrid(const DraftLayer& draft, const Judge& judge, Shaper& shaper, Budgets& budgets)
    : draft_(draft), judge_(judge), shaper_(shaper), budgets_(budgets) {
  for (const Tile tile : draft.layer.tiles) {
    if (tile.id == 0) continue;
    const auto [entry, is_new] = grid_tiles_.try_emplace(key_of(tile));
    if (is_new) entry->second = within("tile " + std::to_string(tile.id), [&] { return resolve(tile); });
    if (entry->second.id != 0) ++tally_.count;
  }
}

// What the grid holds for this tile of the layer.
Tile LayerGrid::resolve(Tile tile) {
  budgets_.tile_kinds.take(1);
  const TileNotes& notes = draft_.notes(tile.id);
  const auto [entry, is_new] = solidities_.try_emplace(tile.id);
  if (is_new) {
    budgets_.take_text(notes.properties);
    const Verdict verdict = judge_.tile(tile.id, notes);
    entry->second = verdict.solidity;
    if (verdict.solidity.solid) tally_.reasons.insert(verdict.reason);
  }
  if (!entry->second.solid) return {};

  const Vec2 cell_size = draft_.layer.tile_size;
  if (notes.figures.empty() || grid_can_flip(notes.image, cell_size, tile)) {
    add_kind(tile.id, notes.figures, notes.image.on_cell(cell_size, {}), entry->second);
    return tile;
  }
  const Tile flipped_kind = {.id = tile.id | flip_bits_of(tile)};
  add_kind(flipped_kind.id, notes.figures, notes.image.on_cell(cell_size, tile), entry->second);
  return flipped_kind;
}

void LayerGrid::add_kind(std::uint32_t id, const std::vector<Figure>& figures, const Affine& frame,
                         const Solidity& solidity) {
  if (!kind_ids_.insert(id).second) return;
  if (kinds_.size() == max_tile_kinds) {
    throw Refusal("there are more kinds of solid tile than the limit of " + std::to_string(max_tile_kinds));
  }
  for (const Figure& figure : figures) budgets_.tile_points.take(figure.point_count());
  kinds_.push_back({.id = id,
                    .shapes = shaper_.shapes(figures, frame, solidity.one_way),
                    .one_way = solidity.one_way,
                    .layer = solidity.layer});
}

TileGrid LayerGrid::grid(bool solid_outside) const {
  const MapLayer& layer = draft_.layer;
  TileGrid grid = empty_grid({.width = layer.width,
                              .height = layer.height,
                              .tile_size = layer.tile_size,
                              .kinds = kinds_,
                              .solid_outside = solid_outside});
  auto tile = layer.tiles.begin();
  for (std::int32_t y = 0; y < layer.height; ++y) {
    for (std::int32_t x = 0; x < layer.width; ++x, ++tile) {
      if (tile->id != 0) grid.set_tile({x, y}, grid_tiles_.at(key_of(*tile)));
    }
  }
  return grid;
}

TileGrid empty_grid(const TileGridDef& def) {
  Result<TileGrid> grid = TileGrid::create(def);
  if (!grid) throw Refusal(grid.error().message);
  return *std::move(grid);
}

}  // namespace sidle::levels
