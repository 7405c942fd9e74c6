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
    copy(c.width, cpp.width);
    copy(c.height, cpp.height);
    copy(c.first_cell, cpp.first_cell);
    copy(c.tile_size, cpp.tile_size);
    copy(c.min, cpp.bounds.min);
    copy(c.max, cpp.bounds.max);
    copy(c.world_position, cpp.world_position);
    copy(c.level, cpp.level);
  }
};

/// In C the properties and the tiles have functions of their own. C has no `solid_count` and no `why_solid`.
template <>
struct Fields<MapLayer> {
  static constexpr std::size_t c_fields = 11;
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.name, cpp.name);
    copy(c.offset, cpp.offset);
    copy(c.tile_size, cpp.tile_size);
    copy(c.first_cell, cpp.first_cell);
    copy(c.width, cpp.width);
    copy(c.height, cpp.height);
    copy(c.has_grid, c.grid, cpp.grid);
    copy(c.type, cpp.type);
    copy(c.opacity, cpp.opacity);
  }
};

template <>
struct Fields<MapSource> {
  static constexpr std::size_t c_fields = 4;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [layer, object] = cpp;
    copy(c.has_layer, c.layer, layer);
    copy(c.has_object, c.object, object);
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
    copy(c.name, cpp.name);
    copy(c.type, cpp.type);
    copy(c.id, cpp.id);
    copy(c.layer, cpp.layer);
    copy(c.position, cpp.position);
    copy(c.centre, cpp.centre);
    copy(c.tile, cpp.tile);
    copy(c.solid, cpp.solid);
    copy(c.size, cpp.size);
  }
};

}  // namespace sidle::c
