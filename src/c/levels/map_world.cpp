// Reads a world, and streams its levels.
#include <sidle/c/map_world.h>

#include <array>
#include <map>
#include <memory>

#include <sidle/map_world.hpp>

#include "c/levels/loading.hpp"
#include "levels/text.hpp"

struct sidle_map_world {
  sidle::MapWorld world;
  std::vector<std::string> files = {};
};

struct sidle_level_streamer {
  struct Level {
    std::shared_ptr<const sidle_map> map = {};
    std::vector<sidle_collider_id> colliders = {};
    std::string error = {};
  };
  using Levels = std::map<std::size_t, std::shared_ptr<const Level>>;

  sidle::LevelStreamer streamer;
  std::array<Levels, SIDLE_LEVELS_FAILED + 1> lists = {};
  std::vector<sidle::Vec2> points = {};  // kept, so that a steady update allocates nothing
};

namespace sidle::c {

/// In C the neighbours have a function of their own.
template <>
struct Fields<WorldLevel> {
  static constexpr std::size_t c_fields = 8;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [name, id, position, bounds, depth, neighbours, world, world_name] = cpp;
    copy(c.name, name);
    copy(c.id, id);
    copy(c.position, position);
    copy(c.min, bounds.min);
    copy(c.max, bounds.max);
    copy(c.depth, depth);
    copy(c.world, world);
    copy(c.world_name, world_name);
  }
};

template <>
struct Fields<StreamSettings> {
  static constexpr std::size_t c_fields = 2;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [reach, hysteresis] = cpp;
    copy(c.reach, reach);
    copy(c.hysteresis, hysteresis);
  }
};

namespace {

using StreamedLevel = sidle_level_streamer::Level;

bool has_handle(Call& call, const void* handle) { return call.require(handle != nullptr, "the handle is null"); }

sidle_map_world* read_world(const char* path, const sidle_map_options* given, const char* const* names,
                            std::uint32_t count) {
  Call call("load_world");
  return guarded(call, path, [&](const std::filesystem::path& file) -> sidle_map_world* {
    const MapOptions options = read_map_options(call, given);
    std::vector<std::string> folder;
    for (const char* name : call.items(names, count)) {
      if (call.require(name != nullptr, "the name of a file is null")) folder.emplace_back(name);
    }
    if (!call) return nullptr;
    const Result<MapWorld> world = load_world(file, options, folder);
    if (!call.require(world)) return nullptr;
    std::vector<std::string> files;
    for (const std::filesystem::path& own : world->files()) files.push_back(levels::to_utf8(own));
    return new sidle_map_world{*world, std::move(files)};
  });
}

std::uint32_t list_neighbours(const sidle_map_world* world, std::uint32_t level, std::uint32_t* indices,
                              std::uint32_t capacity) {
  Call call("map_world_neighbours");
  if (!has_handle(call, world) || !call.require(level < world->world.levels().size(), "there is no such level"))
    return 0;
  const std::vector<std::size_t>& all = world->world.levels()[level].neighbours;
  return call.fill(indices, capacity, all.size(), [&](std::size_t i) { return static_cast<std::uint32_t>(all[i]); });
}

bool find_level(const sidle_map_world* world, const char* name, std::uint32_t* index) {
  Call call("map_world_find");
  if (!has_handle(call, world) || !call.require(name != nullptr, "the name is null")) return false;
  const std::optional<std::size_t> found = world->world.find(name);
  if (found && index != nullptr) *index = static_cast<std::uint32_t>(*found);
  return found.has_value();
}

const char* file_of_map(const sidle_map* map, std::uint32_t index) {
  Call call("map_file");
  if (!has_handle(call, map) || index >= map->map.files.size()) return nullptr;
  const std::scoped_lock lock(map->texts_mutex);
  return map->texts.insert(levels::to_utf8(map->map.files[index])).first->c_str();
}

std::shared_ptr<const StreamedLevel> streamed_level(Call& call, const LoadedLevel& level) {
  StreamedLevel own = {.map = std::shared_ptr<const sidle_map>(new_map(call, *level.map))};
  for (const ColliderId id : level.colliders) own.colliders.push_back(to_c<sidle_collider_id>(id));
  return std::make_shared<const StreamedLevel>(std::move(own));
}

sidle_level_streamer* new_streamer(const sidle_map_world* world, const sidle_stream_settings* given,
                                   const sidle_streamed_level* in_scene, std::uint32_t count) {
  Call call("level_streamer_create");
  std::vector<LoadedLevel> loaded;
  sidle_level_streamer::Levels listed;
  for (const sidle_streamed_level& level : call.items(in_scene, count)) {
    if (!call.require(level.map != nullptr, "a level's map is null")) break;
    LoadedLevel& own = loaded.emplace_back(LoadedLevel{level.index, std::make_shared<const Map>(level.map->map)});
    for (const sidle_collider_id id : call.items(level.colliders, level.collider_count)) {
      own.colliders.push_back(to_cpp<ColliderId>(id));
    }
    listed[level.index] = streamed_level(call, own);
  }
  if (!has_handle(call, world)) return nullptr;
  const StreamSettings settings = given != nullptr ? to_cpp<StreamSettings>(*given) : StreamSettings();
  return new sidle_level_streamer{LevelStreamer(world->world, settings, std::move(loaded)), {std::move(listed)}};
}

bool update_streamer(sidle_level_streamer* handle, sidle_scene2* scene, const sidle_vec2* given, std::uint32_t count,
                     int depth, std::uint32_t world) {
  Call call("level_streamer_update", scene);
  const std::span<const sidle_vec2> points = call.items(given, count);
  if (!has_handle(call, handle)) return false;
  handle->points.clear();
  for (const sidle_vec2 point : points) handle->points.push_back(to_cpp<Vec2>(point));
  const LevelChanges changes = handle->streamer.update(scene->edit(), handle->points, depth, world);
  auto& [loaded, added, removed, failed] = handle->lists;
  for (auto* list : {&added, &removed, &failed}) list->clear();
  for (const LoadedLevel& level : changes.removed) removed.insert(loaded.extract(level.index));
  for (const LoadedLevel& level : changes.added) loaded[level.index] = added[level.index] = streamed_level(call, level);
  for (const auto& [index, error] : changes.failed) {
    failed[index] = std::make_shared<const StreamedLevel>(StreamedLevel{.error = error.message});
  }
  return changes.ok;
}

std::uint32_t list_streamed(const sidle_level_streamer* handle, std::uint32_t list, sidle_streamed_level* levels,
                            std::uint32_t capacity) {
  Call call("level_streamer_levels");
  if (!has_handle(call, handle) || !call.require(list < handle->lists.size(), "there is no such list")) return 0;
  auto next = handle->lists[list].begin();
  return call.fill(levels, capacity, handle->lists[list].size(), [&](std::size_t /*i*/) {
    const auto& [index, level] = *next++;
    return sidle_streamed_level{static_cast<std::uint32_t>(index), level->map.get(), level->colliders.data(),
                                static_cast<std::uint32_t>(level->colliders.size()),
                                level->map ? nullptr : level->error.c_str()};
  });
}

}  // namespace

extern "C" {

sidle_map_world* sidle_load_world(const char* path, const sidle_map_options* options, const char* const* folder,
                                  uint32_t count) {
  return read_world(path, options, folder, count);
}

void sidle_map_world_destroy(sidle_map_world* world) { delete world; }

uint32_t sidle_map_world_levels(const sidle_map_world* world, sidle_world_level* levels, uint32_t capacity) {
  Call call("map_world_levels");
  return has_handle(call, world) ? call.fill(levels, capacity, world->world.levels()) : 0;
}

uint32_t sidle_map_world_neighbours(const sidle_map_world* world, uint32_t level, uint32_t* indices,
                                    uint32_t capacity) {
  return list_neighbours(world, level, indices, capacity);
}

sidle_bool sidle_map_world_find(const sidle_map_world* world, const char* name, uint32_t* index) {
  return find_level(world, name, index);
}

const char* sidle_map_world_file(const sidle_map_world* world, uint32_t index) {
  Call call("map_world_file");
  return has_handle(call, world) && index < world->files.size() ? world->files[index].c_str() : nullptr;
}

const char* sidle_map_world_warning(const sidle_map_world* world, uint32_t index) {
  Call call("map_world_warning");
  return has_handle(call, world) && index < world->world.warnings().size() ? world->world.warnings()[index].c_str()
                                                                           : nullptr;
}

const char* sidle_map_file(const sidle_map* map, uint32_t index) { return file_of_map(map, index); }

sidle_map* sidle_map_world_load(const sidle_map_world* world, uint32_t level) {
  Call call("map_world_load");
  return has_handle(call, world) ? new_map(call, world->world.load(level)) : nullptr;
}

sidle_bool sidle_stream_settings_init(sidle_stream_settings* settings) { return init<StreamSettings>(settings); }

sidle_level_streamer* sidle_level_streamer_create(const sidle_map_world* world, const sidle_stream_settings* settings,
                                                  const sidle_streamed_level* in_scene, uint32_t count) {
  return new_streamer(world, settings, in_scene, count);
}

sidle_level_streamer* sidle_level_streamer_copy(const sidle_level_streamer* streamer) {
  Call call("level_streamer_copy");
  return has_handle(call, streamer) ? new sidle_level_streamer(*streamer) : nullptr;
}

void sidle_level_streamer_destroy(sidle_level_streamer* streamer) { delete streamer; }

sidle_bool sidle_level_streamer_update(sidle_level_streamer* streamer, sidle_scene2* scene, const sidle_vec2* points,
                                       uint32_t count, int32_t depth, uint32_t world) {
  return update_streamer(streamer, scene, points, count, depth, world);
}

uint32_t sidle_level_streamer_levels(const sidle_level_streamer* streamer, uint32_t list, sidle_streamed_level* levels,
                                     uint32_t capacity) {
  return list_streamed(streamer, list, levels, capacity);
}

}  // extern "C"

}  // namespace sidle::c
