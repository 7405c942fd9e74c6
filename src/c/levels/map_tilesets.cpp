// Reads the art of a map, and projects an isometric one.
#include <sidle/c/tilesets.h>

#include "c/levels/map_parts.hpp"

namespace sidle::c {

template <>
struct Fields<ImageFile> {
  static constexpr std::size_t c_fields = 4;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [path, size, transparent] = cpp;
    copy(c.path, path);
    copy(c.size, size);
    copy(c.has_transparent, c.transparent, transparent);
  }
};

template <>
struct Fields<Tileset> {
  static constexpr std::size_t c_fields = 7;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [name, first_id, image, tile_size, margin, spacing, columns] = cpp;
    copy(c.name, name);
    copy(c.first_id, first_id);
    if (image) copy(c.image, *image);
    copy(c.tile_size, tile_size);
    copy(c.margin, margin);
    copy(c.spacing, spacing);
    copy(c.columns, columns);
  }
};

/// In C the properties have a function of their own.
template <>
struct Fields<TileInfo> {
  static constexpr std::size_t c_fields = 4;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [name, type, properties, colour] = cpp;
    copy(c.name, name);
    copy(c.type, type);
    copy(c.has_colour, c.colour, colour);
  }
};

template <>
struct Fields<Sprite> {
  static constexpr std::size_t c_fields = 12;  // each corner counts
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [image, source, tile, centre, size, rotation, opacity] = cpp;
    if (image) copy(c.image, *image);
    copy(c.source_min, source.min);
    copy(c.source_max, source.max);
    copy(c.tile, tile);
    copy(c.centre, centre);
    copy(c.size, size);
    copy(c.rotation, rotation);
    copy(c.opacity, opacity);
    const std::array<Vec2, 4> corners = cpp.corners();
    for (std::size_t i = 0; i < corners.size(); ++i) copy(c.corners[i], corners[i]);
  }
};

template <>
struct Fields<Isometric> {
  static constexpr std::size_t c_fields = 2;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [tile_size, origin] = cpp;
    copy(c.tile_size, tile_size);
    copy(c.origin, origin);
  }
};

namespace {

std::uint32_t list_tilesets(const sidle_map* map, sidle_tileset* tilesets, std::uint32_t capacity) {
  Call call("map_tilesets");
  return has_map(call, map) ? call.fill(tilesets, capacity, std::span<const Tileset>(map->map.tilesets)) : 0;
}

bool get_tile_info(const sidle_map* map, std::uint32_t index, std::uint32_t id, sidle_tile_info* info) {
  Call call("map_tile_info");
  const MapLayer* layer = part_at(call, map, &Map::layers, index);
  return layer != nullptr && call.write(info, tile_info(*layer, id));
}

const char* tile_property(const sidle_map* map, std::uint32_t index, std::uint32_t id, const char* name) {
  Call call("map_tile_property");
  const MapLayer* layer = part_at(call, map, &Map::layers, index);
  return layer != nullptr ? property_of(call, tile_info(*layer, id).properties, name) : nullptr;
}

std::uint32_t list_sprites(const sidle_map* map, std::uint32_t index, sidle_sprite* sprites, std::uint32_t capacity) {
  Call call("map_layer_sprites");
  const MapLayer* layer = part_at(call, map, &Map::layers, index);
  const std::span<sidle_sprite> out = call.items(sprites, capacity);
  if (layer == nullptr || !call) return 0;
  std::uint32_t total = 0;
  for_each_sprite(map->map, *layer, [&](const Sprite& sprite) {
    if (total < out.size()) out[total] = to_c<sidle_sprite>(sprite);
    ++total;
  });
  return total;
}

bool get_object_sprite(const sidle_map* map, std::uint32_t index, sidle_sprite* sprite) {
  Call call("map_object_sprite");
  const MapObject* object = part_at(call, map, &Map::objects, index);
  return object != nullptr && write_answer(sprite, sprite_of(map->map, *object));
}

bool get_isometric(const sidle_map* map, sidle_isometric* isometric) {
  Call call("map_isometric");
  return has_map(call, map) && write_answer(isometric, map->map.isometric);
}

sidle_vec2 converted(Call call, const sidle_isometric* given, Vec2 (Isometric::*convert)(Vec2) const, sidle_vec2 v) {
  const auto isometric = call.read<Isometric>(given);
  call.require(isometric.tile_size.x > 0 && isometric.tile_size.y > 0, "tile_size must be above 0");
  return to_c<sidle_vec2>(call ? (isometric.*convert)(to_vec(v)) : Vec2{});
}

}  // namespace

extern "C" {

uint32_t sidle_map_tilesets(const sidle_map* map, sidle_tileset* tilesets, uint32_t capacity) {
  return list_tilesets(map, tilesets, capacity);
}

sidle_bool sidle_map_tile_info(const sidle_map* map, uint32_t layer, uint32_t id, sidle_tile_info* info) {
  return get_tile_info(map, layer, id, info);
}

const char* sidle_map_tile_property(const sidle_map* map, uint32_t layer, uint32_t id, const char* name) {
  return tile_property(map, layer, id, name);
}

uint32_t sidle_map_layer_sprites(const sidle_map* map, uint32_t layer, sidle_sprite* sprites, uint32_t capacity) {
  return list_sprites(map, layer, sprites, capacity);
}

sidle_bool sidle_map_object_sprite(const sidle_map* map, uint32_t object, sidle_sprite* sprite) {
  return get_object_sprite(map, object, sprite);
}

sidle_bool sidle_map_isometric(const sidle_map* map, sidle_isometric* isometric) {
  return get_isometric(map, isometric);
}

sidle_vec2 sidle_isometric_to_screen(const sidle_isometric* isometric, sidle_vec2 point) {
  return converted(Call("isometric_to_screen"), isometric, &Isometric::to_screen, point);
}

sidle_vec2 sidle_isometric_from_screen(const sidle_isometric* isometric, sidle_vec2 point) {
  return converted(Call("isometric_from_screen"), isometric, &Isometric::from_screen, point);
}

sidle_vec2 sidle_isometric_direction_to_screen(const sidle_isometric* isometric, sidle_vec2 direction) {
  return converted(Call("isometric_direction_to_screen"), isometric, &Isometric::direction_to_screen, direction);
}

sidle_vec2 sidle_isometric_direction_from_screen(const sidle_isometric* isometric, sidle_vec2 direction) {
  return converted(Call("isometric_direction_from_screen"), isometric, &Isometric::direction_from_screen, direction);
}

}  // extern "C"

}  // namespace sidle::c
