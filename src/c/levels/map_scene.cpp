// Adds a map to a scene, and reads its zones and typed properties.
#include <sidle/c/map_scene.h>

#include <sidle/map_scene.hpp>

#include "c/levels/loading.hpp"

namespace sidle::c {
namespace {

static_assert(SIDLE_PIT_LAYER == pit_layer && SIDLE_HAZARD_LAYER == hazard_layer);

bool is_given(Call& call, const sidle_map* map) { return call.require(map != nullptr, "the map is null"); }

std::vector<ColliderId> read_ids(Call& call, const sidle_collider_id* given, std::uint32_t count) {
  std::vector<ColliderId> ids;
  for (const sidle_collider_id id : call.items(given, count)) ids.push_back(to_cpp<ColliderId>(id));
  return ids;
}

std::uint32_t list_zones(const sidle_map* map, sidle_collider_def2* defs, std::uint32_t capacity) {
  Call call("map_zones");
  if (!is_given(call, map)) return 0;
  return call.fill(defs, capacity, map->zones.size(), [&](std::size_t i) { return map->zones[i]; });
}

std::uint32_t add_whole_map(sidle_scene2* scene, const sidle_map* map, sidle_collider_id* ids, std::uint32_t capacity) {
  Call call("add_map", scene);
  call.items(ids, capacity);
  if (!is_given(call, map)) return 0;
  const std::size_t total = map->map.colliders.size() + map->map.zones.size();
  if (total > capacity) return static_cast<std::uint32_t>(total);
  const std::vector<ColliderId> added = add_map(scene->edit(), map->map);
  return call.fill(ids, capacity, std::span(added));
}

bool remove_whole_map(sidle_scene2* scene, const sidle_collider_id* given, std::uint32_t count) {
  Call call("remove_map", scene);
  const std::vector<ColliderId> ids = read_ids(call, given, count);
  if (call) remove_map(scene->edit(), ids);
  return static_cast<bool>(call);
}

std::uint32_t layer_bits(const sidle_scene2* scene, sidle_collider_id collider, std::uint32_t tile) {
  if (!Call("layer_of", scene)) return 0;
  return layer_of(scene->get(), Surface2{.collider = to_cpp<ColliderId>(collider), .tile = tile});
}

bool write_source(const sidle_map* map, const sidle_collider_id* given, std::uint32_t count, sidle_collider_id collider,
                  sidle_map_source* out) {
  Call call("map_find_source");
  const std::vector<ColliderId> ids = read_ids(call, given, count);
  if (!is_given(call, map) || !call.accepts(out)) return false;
  const std::optional<MapSource> source = find_source(map->map, ids, to_cpp<ColliderId>(collider));
  return source && call.write(out, *source);
}

bool property_flag(const char* text, sidle_bool* flag) {
  if (!Call("property_flag").require(flag != nullptr, "the flag is null") || text == nullptr) return false;
  const std::optional<bool> found = find_flag({{"", text}}, "");
  if (found) *flag = *found;
  return found.has_value();
}

std::uint32_t index_in(const sidle_map& map, const MapObject& object) {
  return static_cast<std::uint32_t>(&object - map.map.objects.data());
}

bool write_object_with_id(const sidle_map* map, const char* id, sidle_map_object* out) {
  Call call("map_find_object_with_id");
  if (!is_given(call, map) || !call.require(id != nullptr, "the id is null") || !call.accepts(out)) return false;
  const MapObject* const object = map->map.object_with_id(id);
  if (object == nullptr) return false;
  call.write(out, *object);
  out->index = index_in(*map, *object);
  return true;
}

/// Fills an array with what `convert` makes of each item that `read` finds for an object.
template <class C, class Read, class Convert>
std::uint32_t list_for_object(Call call, const sidle_map* map, std::uint32_t index, const char* name, C* out,
                              std::uint32_t capacity, const Read& read, const Convert& convert) {
  if (!is_given(call, map) || !call.require(index < map->map.objects.size(), "the index is too high") ||
      !call.require(name != nullptr, "the name is null")) {
    return 0;
  }
  const auto items = read(map->map, map->map.objects[index], name);
  return call.fill(out, capacity, items.size(), [&](std::size_t i) { return convert(items[i]); });
}

sidle_vec2 point_to_c(Vec2 point) { return to_c<sidle_vec2>(point); }

const char* kept_text(const sidle_map& map, const std::string& text) {
  const std::scoped_lock lock(map.texts_mutex);
  return map.texts.insert(text).first->c_str();
}

}  // namespace

extern "C" {

uint32_t sidle_map_zones(const sidle_map* map, sidle_collider_def2* defs, uint32_t capacity) {
  return list_zones(map, defs, capacity);
}

uint32_t sidle_scene2_add_map(sidle_scene2* scene, const sidle_map* map, sidle_collider_id* ids, uint32_t capacity) {
  return add_whole_map(scene, map, ids, capacity);
}

sidle_bool sidle_scene2_remove_map(sidle_scene2* scene, const sidle_collider_id* ids, uint32_t count) {
  return remove_whole_map(scene, ids, count);
}

uint32_t sidle_scene2_layer_of(const sidle_scene2* scene, sidle_collider_id collider, uint32_t tile) {
  return layer_bits(scene, collider, tile);
}

sidle_bool sidle_map_find_source(const sidle_map* map, const sidle_collider_id* ids, uint32_t count,
                                 sidle_collider_id collider, sidle_map_source* source) {
  return write_source(map, ids, count, collider, source);
}

sidle_bool sidle_property_flag(const char* text, sidle_bool* flag) { return property_flag(text, flag); }

sidle_bool sidle_map_find_object_with_id(const sidle_map* map, const char* id, sidle_map_object* object) {
  return write_object_with_id(map, id, object);
}

uint32_t sidle_map_object_path(const sidle_map* map, uint32_t object, sidle_vec2* points, uint32_t capacity) {
  const auto read = [](const Map& /*map*/, const MapObject& it, const char* /*name*/) { return it.path(); };
  return list_for_object(Call("map_object_path"), map, object, "", points, capacity, read, point_to_c);
}

uint32_t sidle_map_object_list(const sidle_map* map, uint32_t object, const char* name, const char** items,
                               uint32_t capacity) {
  const auto read = [](const Map& /*map*/, const MapObject& it, const char* key) {
    return find_list(it.properties, key);
  };
  const auto convert = [&](const std::string& item) { return kept_text(*map, item); };
  return list_for_object(Call("map_object_list"), map, object, name, items, capacity, read, convert);
}

uint32_t sidle_map_object_points(const sidle_map* map, uint32_t object, const char* name, sidle_vec2* points,
                                 uint32_t capacity) {
  return list_for_object(Call("map_object_points"), map, object, name, points, capacity, find_points, point_to_c);
}

uint32_t sidle_map_object_references(const sidle_map* map, uint32_t object, const char* name,
                                     sidle_map_reference* references, uint32_t capacity) {
  const auto convert = [&](const MapReference& it) {
    const bool is_here = it.object != nullptr;
    return sidle_map_reference{is_here, is_here ? index_in(*map, *it.object) : 0, kept_text(*map, it.id),
                               kept_text(*map, it.level)};
  };
  return list_for_object(Call("map_object_references"), map, object, name, references, capacity, find_references,
                         convert);
}

}  // extern "C"

}  // namespace sidle::c
