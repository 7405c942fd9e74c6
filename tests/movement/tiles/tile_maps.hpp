// What the tests of the moves among tiles share.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <sidle/world.hpp>

namespace sidle::tile_maps {

constexpr std::uint32_t water_layer = 2;

/// A tile's id is its character. `~` is water, `o` a round pillar, `-` a shelf that fills its cell, `=` a
/// thin one, `_` a line at the top of its cell, `v` a shelf that faces the other way, and any other but a space a
/// block.
inline TileGrid grid_of(const std::vector<std::string>& rows, Vec2 tile_size = {16, 16}, bool solid_outside = false) {
  TileGridDef def = {.width = static_cast<int>(rows[0].size()),
                     .height = static_cast<int>(rows.size()),
                     .tile_size = tile_size,
                     .kinds = {{.id = '~', .layer = water_layer}, {.id = '-', .one_way = Vec2{0, -1}}, {.id = 'o'}},
                     .solid_outside = solid_outside};
  def.kinds.back().shapes.emplace_back().shape.emplace<Circle2>(Circle2{tile_size.x / 8});
  def.kinds.back().shapes.back().position = tile_size / 2;
  def.kinds.push_back({.id = 'v', .one_way = Vec2{0, 1}});
  TileShape& thin = def.kinds.emplace_back(TileKind{.id = '=', .one_way = Vec2{0, -1}}).shapes.emplace_back();
  thin.shape.emplace<Box2>(Box2{{tile_size.x, tile_size.y / 4}});
  thin.position = {tile_size.x / 2, tile_size.y / 8};
  const std::array<Vec2, 2> line = {{{0, 0}, {tile_size.x, 0}}};
  def.kinds.emplace_back(TileKind{.id = '_', .one_way = Vec2{0, -1}})
      .shapes.emplace_back()
      .shape.emplace<Polyline2>(*Polyline2::create(line));
  TileGrid grid = *TileGrid::create(def);
  Cell cell;
  for (const std::string& row : rows) {
    cell.x = 0;
    for (const char id : row) {
      if (id != ' ') grid.set_tile(cell, {.id = static_cast<std::uint32_t>(id)});
      ++cell.x;
    }
    ++cell.y;
  }
  return grid;
}

inline World2 world_of(const TileGrid& grid, Vec2 position = {}) {
  World2 world;
  world.add({.shape = grid, .position = position, .tag = 7});
  return world;
}

/// How far the bends of a path get from another path.
inline float straying(const std::vector<Vec2>& path, const std::vector<Vec2>& other) {
  float furthest = 0;
  for (const Vec2 bend : path) {
    float nearest = length(bend - other[0]);
    for (std::size_t i = 1; i < other.size(); ++i) {
      const Vec2 leg = other[i] - other[i - 1];
      const Vec2 offset = bend - other[i - 1];
      if (leg != Vec2{})
        nearest = std::min(nearest, length(offset - leg * std::clamp(dot(offset, leg) / dot(leg, leg), 0.f, 1.f)));
    }
    furthest = std::max(furthest, nearest);
  }
  return furthest;
}

}  // namespace sidle::tile_maps
