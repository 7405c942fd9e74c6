// The fields of the loaders' structs.
#pragma once

#include <sidle/levels.hpp>

#include "c/fields.hpp"

namespace sidle::c {

/// `to_mesh_options` takes the origin, the root and the callbacks.
template <>
struct Fields<MeshOptions> {
  static constexpr std::size_t c_fields = 9;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [scale, z_up, collides, origin, root, read_file] = cpp;
    copy(c.scale, scale);
    copy(c.z_up, z_up);
  }
};

/// `read_map_options` takes the names and the callback. C has no `rule`.
template <>
struct Fields<MapOptions> {
  static constexpr std::size_t c_fields = 10;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [level, layers, solid_layers, solid_outside, rule, read_file, project] = cpp;
    copy(c.has_solid_outside, c.solid_outside, solid_outside);
  }
};

/// In C the lists and the properties have functions of their own.
template <>
struct Fields<Map> {
  static constexpr std::size_t c_fields = 8;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [colliders, bounds, tile_size, first_cell, width, height, properties, layers, objects, level, levels,
           world_position, warnings, zones, tilesets, isometric, files] = cpp;
    auto& [min, max] = bounds;
    copy(c.width, width);
    copy(c.height, height);
    copy(c.first_cell, first_cell);
    copy(c.tile_size, tile_size);
    copy(c.min, min);
    copy(c.max, max);
    copy(c.world_position, world_position);
    copy(c.level, level);
  }
};

/// In C the properties and the tiles have functions of their own. C has no `solid_count` and no `why_solid`.
template <>
struct Fields<MapLayer> {
  static constexpr std::size_t c_fields = 11;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [name, properties, offset, tile_size, first_cell, width, height, tiles, solid_count, why_solid, grid, type,
           drawn_tiles, tileset, opacity, art] = cpp;
    copy(c.name, name);
    copy(c.offset, offset);
    copy(c.tile_size, tile_size);
    copy(c.first_cell, first_cell);
    copy(c.width, width);
    copy(c.height, height);
    copy(c.has_grid, c.grid, grid);
    copy(c.type, type);
    copy(c.opacity, opacity);
  }
};

template <>
struct Fields<DrawnTile> {
  static constexpr std::size_t c_fields = 3;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [position, tile, opacity] = cpp;
    copy(c.position, position);
    copy(c.tile, tile);
    copy(c.opacity, opacity);
  }
};

/// In C the properties and the shapes have functions of their own.
template <>
struct Fields<MapObject> {
  static constexpr std::size_t c_fields = 10;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [name, type, id, layer, properties, position, centre, tile, solid, shapes, size, sprite] = cpp;
    copy(c.name, name);
    copy(c.type, type);
    copy(c.id, id);
    copy(c.layer, layer);
    copy(c.position, position);
    copy(c.centre, centre);
    copy(c.tile, tile);
    copy(c.solid, solid);
    copy(c.size, size);
  }
};

}  // namespace sidle::c
