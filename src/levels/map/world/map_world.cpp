#include <algorithm>

#include <sidle/map_world.hpp>

#include "geometry/bounds.hpp"
#include "geometry/float_mode.hpp"
#include "levels/file.hpp"
#include "levels/json_outline.hpp"
#include "levels/map/ladder_caps.hpp"
#include "levels/map/ldtk/ldtk.hpp"
#include "levels/map/map_file.hpp"
#include "levels/map/names.hpp"
#include "levels/map/tiled/element.hpp"
#include "levels/map/world/ldtk_world.hpp"
#include "levels/map/world/tiled_world.hpp"
#include "levels/text.hpp"

namespace sidle {
namespace levels {
namespace {

// Of an LDtk project, or of a map, which is read anew as a whole.
bool is_bulk(std::string_view name, std::size_t depth) {
  return depth == 1 ? name == "defs" || name == "layers" || name == "tilesets" : name == "layerInstances";
}

class OneMap final : public LevelReader {
 public:
  explicit OneMap(Map map) : map_(std::move(map)) {}

  Map read(std::size_t /*index*/, const WorldLevel& /*level*/) const override { return map_; }

 private:
  Map map_;
};

WorldIndex index_one_map(std::string_view bytes, const std::filesystem::path& path, const MapOptions& options) {
  Map map = read_map(bytes, path, options);
  map.level = to_utf8(path.filename());
  const WorldLevel level = {.name = map.level, .bounds = map.bounds};
  return {{level}, {path}, std::make_shared<const OneMap>(std::move(map))};
}

WorldIndex index_world(const std::filesystem::path& path, const MapOptions& options,
                       std::span<const std::string> folder) {
  const std::string bytes = Files(options.read_file).read(path);
  if (is_xml(bytes)) return index_one_map(bytes, path, options);
  const JsonOutline outline(bytes, is_bulk);
  const Json& root = outline.root();
  if (root.is_object() && outline.skipped(root["defs"]) != nullptr) {
    return index_ldtk_world(bytes, outline, path, options);
  }
  if (is_tiled_world(root)) return index_tiled_world(root, path, options, folder);
  return index_one_map(bytes, path, options);
}

// A ladder that reaches the top of its level may go on in the next, and then nobody must land on it there.
Map read_joined_level(const WorldIndex& world, std::size_t index) {
  const WorldLevel& level = world.levels[index];
  Map map = world.reader->read(index, level);
  std::vector<Vec2> caps = caps_on_top_edge(map);
  for (const std::size_t other : level.neighbours) {
    const WorldLevel& above = world.levels[other];
    const auto is_under = [&](Vec2 cap) { return detail::holds(above.bounds, {cap - Vec2{0, 1}, cap - Vec2{0, 1}}); };
    if (above.depth != level.depth || std::erase_if(caps, is_under) == 0) continue;
    try {
      remove_caps_under(world.reader->read(other, above), map);
    } catch (const Refusal&) {
      continue;  // that is the other level's error alone
    }
  }
  return map;
}

}  // namespace
}  // namespace levels

MapWorld::MapWorld(std::shared_ptr<const levels::WorldIndex> index) : index_(std::move(index)) {}

std::span<const WorldLevel> MapWorld::levels() const { return index_->levels; }

std::span<const std::filesystem::path> MapWorld::files() const { return index_->files; }

std::span<const std::string> MapWorld::warnings() const { return index_->warnings; }

std::optional<std::size_t> MapWorld::find(std::string_view name) const {
  std::optional<std::size_t> alike;
  for (std::size_t i = 0; i < index_->levels.size() && !name.empty(); ++i) {
    const WorldLevel& level = index_->levels[i];
    for (const std::string& known : {level.name, level.id, levels::full_name_of(level)}) {
      if (known == name) return i;
      if (!alike && levels::same_name(known, name)) alike = i;
    }
  }
  return alike;
}

Result<Map> MapWorld::load(std::size_t index) const {
  const detail::StandardFloatMode mode;
  return levels::catch_refusal(index_->files.front(), [&] {
    if (index >= index_->levels.size()) {
      throw levels::Refusal("there is no level " + std::to_string(index) + "; the last is " +
                            std::to_string(index_->levels.size() - 1));
    }
    const WorldLevel& level = index_->levels[index];
    return levels::within("the level " + levels::in_quotes(level.name),
                          [&] { return levels::read_joined_level(*index_, index); });
  });
}

Result<MapWorld> load_world(const std::filesystem::path& path, const MapOptions& options,
                            std::span<const std::string> folder) {
  const detail::StandardFloatMode mode;
  return levels::catch_refusal(path, [&] {
    MapOptions for_all = options;
    for_all.level.clear();
    levels::WorldIndex index = levels::index_world(path, for_all, folder);
    return MapWorld(std::make_shared<const levels::WorldIndex>(std::move(index)));
  });
}

}  // namespace sidle
