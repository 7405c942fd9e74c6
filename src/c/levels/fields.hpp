// The fields of the loaders' structs.
#pragma once

#include <sidle/levels.hpp>

#include "c/fields.hpp"

namespace sidle::c {

template <>
struct Fields<MeshOptions> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.scale, cpp.scale);
    copy(c.z_up, cpp.z_up);
  }
};

template <>
struct Fields<MapOptions> {
  static void pair(auto& c, auto& cpp, auto& copy) { copy(c.has_solid_outside, c.solid_outside, cpp.solid_outside); }
};

template <>
struct Fields<Map> {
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

template <>
struct Fields<MapLayer> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.name, cpp.name);
    copy(c.offset, cpp.offset);
    copy(c.tile_size, cpp.tile_size);
    copy(c.first_cell, cpp.first_cell);
    copy(c.width, cpp.width);
    copy(c.height, cpp.height);
    copy(c.has_grid, c.grid, cpp.grid);
  }
};

template <>
struct Fields<MapObject> {
  static void pair(auto& c, auto& cpp, auto& copy) {
    copy(c.name, cpp.name);
    copy(c.type, cpp.type);
    copy(c.id, cpp.id);
    copy(c.layer, cpp.layer);
    copy(c.position, cpp.position);
    copy(c.centre, cpp.centre);
    copy(c.tile, cpp.tile);
    copy(c.solid, cpp.solid);
  }
};

}  // namespace sidle::c
