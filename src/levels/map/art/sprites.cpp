// What a game needs to draw a loaded map.
#include <algorithm>
#include <utility>
#include <vector>

#include <sidle/map.hpp>

#include "levels/map/art/art.hpp"
#include "levels/refusal.hpp"

namespace sidle {
namespace levels {
namespace {

using SpriteVisitor = std::function<void(const Sprite&)>;

Vec2 on_screen(const Map& map, Vec2 point) { return map.isometric ? map.isometric->to_screen(point) : point; }

// Tiled's tilesets are in the order of their first ids.
const sidle::Tileset* tileset_with(const Map& map, std::uint32_t id) {
  const auto after =
      std::upper_bound(map.tilesets.begin(), map.tilesets.end(), id,
                       [](std::uint32_t wanted, const sidle::Tileset& it) { return wanted < it.first_id; });
  return after == map.tilesets.begin() ? nullptr : &*std::prev(after);
}

const TileNotes& notes_in(const MapLayer& layer, std::uint32_t id) {
  try {
    return id != 0 && layer.art ? layer.art->notes(id) : TileCatalogue::no_notes(id);
  } catch (const Refusal&) {
    return TileCatalogue::no_notes(id);
  }
}

// An image stands on the bottom left corner of its cell, or of the rectangle around the cell's diamond.
void visit_cell(const Map& map, const MapLayer& layer, Cell cell, Tile tile, const SpriteVisitor& visit) {
  const sidle::Tileset* const tileset = tileset_with(map, tile.id);
  if (tileset == nullptr) return;
  const TileNotes& notes = notes_in(layer, tile.id);
  const Vec2 room = map.isometric ? map.isometric->tile_size : layer.tile_size;
  Sprite sprite = sprite_of_tile(*tileset, notes, tile, notes.image.on_cell(room, tile));
  sprite.centre += on_screen(map, layer.offset + corner_of(cell, layer.tile_size));
  if (map.isometric) sprite.centre.x -= room.x / 2;
  sprite.opacity = layer.opacity;
  visit(sprite);
}

void visit_cells(const Map& map, const MapLayer& layer, const SpriteVisitor& visit) {
  const Vec2 order = layer.art->order;
  if (!map.isometric && order == Vec2{1, 1}) {
    return layer.tiles.for_each([&](Cell cell, Tile tile) { visit_cell(map, layer, cell, tile, visit); });
  }
  std::vector<std::pair<Cell, Tile>> cells;
  layer.tiles.for_each([&](Cell cell, Tile tile) { cells.emplace_back(cell, tile); });
  const auto rank = [&](Cell cell) {
    if (map.isometric) return std::pair(cell.x + cell.y, cell.x);
    return std::pair(order.y < 0 ? -cell.y : cell.y, order.x < 0 ? -cell.x : cell.x);
  };
  std::sort(cells.begin(), cells.end(), [&](const auto& a, const auto& b) { return rank(a.first) < rank(b.first); });
  for (const auto& [cell, tile] : cells) visit_cell(map, layer, cell, tile, visit);
}

void visit_drawn_tiles(const sidle::Tileset& tileset, const MapLayer& layer, const SpriteVisitor& visit) {
  const Vec2 centre = stretch(layer.tile_size - tileset.tile_size).point(layer.art->pivot) + tileset.tile_size / 2;
  for (const DrawnTile& drawn : layer.drawn_tiles) {
    if (drawn.opacity == 0) continue;
    visit({.image = tileset.image,
           .source = tileset.source(drawn.tile.id),
           .tile = drawn.tile,
           .centre = layer.offset + drawn.position + flip(layer.tile_size, drawn.tile).point(centre),
           .size = tileset.tile_size,
           .opacity = layer.opacity * drawn.opacity});
  }
}

void visit_objects(const Map& map, const MapLayer& layer, const SpriteVisitor& visit) {
  const detail::LayerArt& art = *layer.art;
  std::vector<std::pair<float, std::size_t>> ranks;
  for (std::size_t i = art.first_object; i < std::min(art.first_object + art.object_count, map.objects.size()); ++i) {
    ranks.emplace_back(art.sorts_objects ? on_screen(map, map.objects[i].position).y : 0, i);
  }
  std::sort(ranks.begin(), ranks.end());
  for (const auto& rank : ranks) {
    std::optional<Sprite> sprite = sprite_of(map, map.objects[rank.second]);
    if (!sprite || sprite->opacity == 0) continue;
    sprite->opacity *= layer.opacity;
    visit(*sprite);
  }
}

}  // namespace
}  // namespace levels

Bounds2 Tileset::source(std::uint32_t id) const {
  if (columns == 0 || id < first_id) return {};
  const std::uint32_t column = (id - first_id) % columns;
  const std::uint32_t row = (id - first_id) / columns;
  const Vec2 corner = {margin + static_cast<float>(column) * (tile_size.x + spacing),
                       margin + static_cast<float>(row) * (tile_size.y + spacing)};
  return {corner, corner + tile_size};
}

const TileInfo& tile_info(const MapLayer& layer, std::uint32_t id) { return levels::notes_in(layer, id); }

std::array<Vec2, 4> Sprite::corners() const {
  using namespace levels;
  const Affine frame = shift(centre) * turn(rotation) * shift(-size / 2) * stretch(size) * flip({1, 1}, tile);
  return {frame.point({0, 0}), frame.point({1, 0}), frame.point({1, 1}), frame.point({0, 1})};
}

void for_each_sprite(const Map& map, const MapLayer& layer, const std::function<void(const Sprite&)>& visit) {
  if (!layer.art || layer.opacity == 0) return;
  if (layer.art->object_count > 0) levels::visit_objects(map, layer, visit);
  if (layer.art->has_gids) levels::visit_cells(map, layer, visit);
  if (layer.tileset && *layer.tileset < map.tilesets.size()) {
    levels::visit_drawn_tiles(map.tilesets[*layer.tileset], layer, visit);
  }
}

std::optional<Sprite> sprite_of(const Map& map, const MapObject& object) {
  std::optional<Sprite> sprite = object.sprite;
  if (sprite) sprite->centre += levels::on_screen(map, object.position);
  return sprite;
}

}  // namespace sidle
