#include "levels/map/draft.hpp"

#include "geometry/bounds.hpp"
#include "levels/map/art/isometric.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels {

std::int32_t as_side(std::uint64_t cells) {
  if (cells > max_map_side) {
    throw Refusal("a side has " + std::to_string(cells) + " cells; the limit is " + std::to_string(max_map_side));
  }
  return static_cast<std::int32_t>(cells);
}

Affine TileImage::fitted(Vec2 room, Tile flips) const {
  Vec2 scale = {room.x / size.x, room.y / size.y};
  Vec2 margin = {};
  if (keeps_proportions) {
    scale = detail::splat<2>(detail::min(scale.x, scale.y));
    margin = (room - stretch(scale).point(size)) / 2;
  }
  return shift(stretch(scale).point(offset)) * flip(room, flips) * shift(margin) * stretch(scale);
}

Affine TileImage::on_cell(Vec2 cell_size, Tile flips) const {
  const Vec2 drawn = diamond.value_or(cell_size);
  const Vec2 room = takes_cell_size ? drawn : size;
  const Affine upright = shift({0, drawn.y - flipped_size(room, flips).y}) * fitted(room, flips);
  return diamond ? around_diamond(*diamond) * upright : upright;
}

const TileNotes& TileCatalogue::no_notes(std::uint32_t /*id*/) {
  static const TileNotes none;
  return none;
}

float as_coordinate(double number) {
  if (detail::abs(number) <= max_map_coordinate) return static_cast<float>(number);
  throw Refusal("a number lies beyond the limit of " + std::to_string(static_cast<std::int64_t>(max_map_coordinate)));
}

Vec2 as_tile_size(Vec2 size) {
  if (size.x > 0 && size.y > 0) return size;
  throw Refusal("the width and the height of a tile must be above 0");
}

void check_bounds(const Bounds2& bounds) {
  for (const float coordinate : {bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y}) as_coordinate(coordinate);
}

void check_cell_count(std::uint64_t count, std::uint64_t width, std::uint64_t height) {
  if (count == width * height) return;
  throw Refusal("there are " + std::to_string(count) + " cells, but " + std::to_string(width) + " by " +
                std::to_string(height) + " makes " + std::to_string(width * height));
}

void set_size(Map& map, std::uint64_t width, std::uint64_t height) {
  map.width = as_side(width);
  map.height = as_side(height);
  const Cell end = {map.first_cell.x + map.width, map.first_cell.y + map.height};
  map.bounds = {corner_of(map.first_cell, map.tile_size), corner_of(end, map.tile_size)};
  within("the map's bounds", [&] { check_bounds(map.bounds); });
}

}  // namespace sidle::levels
