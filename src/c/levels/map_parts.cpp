// Reads the colliders, layers and objects of a map.
#include "c/levels/map_parts.hpp"

namespace sidle::c {
namespace {

template <class C, class Part>
C numbered(const std::vector<Part>& parts, std::size_t index) {
  C part = to_c<C>(parts[index]);
  part.index = static_cast<std::uint32_t>(index);
  return part;
}

template <class C, class Part>
std::uint32_t list_parts(Call call, const sidle_map* map, std::vector<Part> Map::*member, C* out,
                         std::uint32_t capacity) {
  if (!has_map(call, map)) return 0;
  const std::vector<Part>& parts = map->map.*member;
  return call.fill(out, capacity, parts.size(), [&](std::size_t i) { return numbered<C>(parts, i); });
}

template <class C, class Part>
bool find_part(Call call, const sidle_map* map, std::vector<Part> Map::*member,
               const Part* (Map::*find)(std::string_view) const, const char* name, C* out) {
  if (!has_map(call, map) || !call.require(name != nullptr, "the name is null") || !call.accepts(out)) return false;
  const std::vector<Part>& parts = map->map.*member;
  const Part* found = (map->map.*find)(name);
  if (found == nullptr) return false;
  *out = numbered<C>(parts, static_cast<std::size_t>(found - parts.data()));
  return true;
}

template <class Part>
const char* part_property(Call call, const sidle_map* map, std::vector<Part> Map::*parts, std::uint32_t index,
                          const char* name) {
  const Part* part = part_at(call, map, parts, index);
  return part != nullptr ? property_of(call, part->properties, name) : nullptr;
}

const char* map_property(const sidle_map* map, const char* name) {
  Call call("map_property");
  return has_map(call, map) ? property_of(call, map->map.properties, name) : nullptr;
}

bool get_map_info(const sidle_map* map, sidle_map_info* info) {
  Call call("map_get_info");
  return has_map(call, map) && call.write(info, map->map);
}

const char* line_at(Call call, const sidle_map* map, std::vector<std::string> Map::*lines, std::uint32_t index) {
  return has_map(call, map) && index < (map->map.*lines).size() ? (map->map.*lines)[index].c_str() : nullptr;
}

bool property_number(const char* text, float* number) {
  if (!Call("property_number").require(number != nullptr, "the number is null") || text == nullptr) return false;
  const std::optional<float> found = find_number({{"", text}}, "");
  if (found) *number = *found;
  return found.has_value();
}

sidle_tile layer_tile(const sidle_map* map, std::uint32_t index, sidle_cell cell) {
  Call call("map_layer_tile");
  const MapLayer* layer = part_at(call, map, &Map::layers, index);
  return to_c<sidle_tile>(layer != nullptr ? layer->tile(to_cpp<Cell>(cell)) : Tile{});
}

std::uint32_t list_drawn_tiles(const sidle_map* map, std::uint32_t index, sidle_drawn_tile* tiles,
                               std::uint32_t capacity) {
  Call call("map_layer_drawn_tiles");
  const MapLayer* layer = part_at(call, map, &Map::layers, index);
  if (layer == nullptr) return 0;
  return call.fill(tiles, capacity, layer->drawn_tiles.size(),
                   [&](std::size_t i) { return to_c<sidle_drawn_tile>(layer->drawn_tiles[i]); });
}

std::uint32_t list_map_colliders(const sidle_map* map, sidle_collider_def2* defs, std::uint32_t capacity) {
  Call call("map_colliders");
  if (!has_map(call, map)) return 0;
  return call.fill(defs, capacity, map->colliders.size(), [&](std::size_t i) { return map->colliders[i]; });
}

std::uint32_t list_object_shapes(const sidle_map* map, std::uint32_t index, sidle_collider_def2* defs,
                                 std::uint32_t capacity) {
  Call call("map_object_shapes");
  if (part_at(call, map, &Map::objects, index) == nullptr) return 0;
  const std::vector<sidle_collider_def2>& shapes = map->object_shapes[index];
  return call.fill(defs, capacity, shapes.size(), [&](std::size_t i) { return shapes[i]; });
}

}  // namespace

extern "C" {

sidle_bool sidle_map_get_info(const sidle_map* map, sidle_map_info* info) { return get_map_info(map, info); }

uint32_t sidle_map_colliders(const sidle_map* map, sidle_collider_def2* defs, uint32_t capacity) {
  return list_map_colliders(map, defs, capacity);
}

const char* sidle_map_property(const sidle_map* map, const char* name) { return map_property(map, name); }

const char* sidle_map_warning(const sidle_map* map, uint32_t index) {
  return line_at(Call("map_warning"), map, &Map::warnings, index);
}

const char* sidle_map_level(const sidle_map* map, uint32_t index) {
  return line_at(Call("map_level"), map, &Map::levels, index);
}

sidle_bool sidle_property_number(const char* text, float* number) { return property_number(text, number); }

uint32_t sidle_map_layers(const sidle_map* map, sidle_map_layer* layers, uint32_t capacity) {
  return list_parts(Call("map_layers"), map, &Map::layers, layers, capacity);
}

sidle_bool sidle_map_find_layer(const sidle_map* map, const char* name, sidle_map_layer* layer) {
  return find_part(Call("map_find_layer"), map, &Map::layers, &Map::layer, name, layer);
}

const char* sidle_map_layer_property(const sidle_map* map, uint32_t layer, const char* name) {
  return part_property(Call("map_layer_property"), map, &Map::layers, layer, name);
}

sidle_tile sidle_map_layer_tile(const sidle_map* map, uint32_t layer, sidle_cell cell) {
  return layer_tile(map, layer, cell);
}

uint32_t sidle_map_layer_drawn_tiles(const sidle_map* map, uint32_t layer, sidle_drawn_tile* tiles, uint32_t capacity) {
  return list_drawn_tiles(map, layer, tiles, capacity);
}

uint32_t sidle_map_objects(const sidle_map* map, sidle_map_object* objects, uint32_t capacity) {
  return list_parts(Call("map_objects"), map, &Map::objects, objects, capacity);
}

sidle_bool sidle_map_find_object(const sidle_map* map, const char* name, sidle_map_object* object) {
  return find_part(Call("map_find_object"), map, &Map::objects, &Map::object, name, object);
}

const char* sidle_map_object_property(const sidle_map* map, uint32_t object, const char* name) {
  return part_property(Call("map_object_property"), map, &Map::objects, object, name);
}

uint32_t sidle_map_object_shapes(const sidle_map* map, uint32_t object, sidle_collider_def2* defs, uint32_t capacity) {
  return list_object_shapes(map, object, defs, capacity);
}

}  // extern "C"

}  // namespace sidle::c
