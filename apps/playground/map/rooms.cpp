#include "map/rooms.hpp"

#include <utility>

#include <sidle/map_scene.hpp>

#include "map/fences.hpp"
#include "map/props.hpp"
#include "play/extent.hpp"

namespace sidle::playground {

Rooms::Rooms(MapWorld world, float reach, bool is_side_view, std::shared_ptr<FileWatch> watch)
    : world_(std::move(world)),
      settings_{.reach = reach, .hysteresis = reach / 4},
      is_side_view_(is_side_view),
      watch_(std::move(watch)) {}

void Rooms::update(Scene2& scene, Vec2 point, const WorldLevel& level) {
  const LevelChanges changes = streamer_.update(scene, point, level.depth, level.world);
  for (const LoadedLevel& added : changes.added) add(added);  // First, so that the images that both use stay.
  for (const LoadedLevel& removed : changes.removed) loaded_.erase(removed.index);
  for (const FailedLevel& failed : changes.failed) failed_[failed.index] = failed.error.message;
  std::erase_if(failed_, [&](const auto& failed) {
    const WorldLevel& other = world_.levels()[failed.first];
    return !share_a_plane(level, other) || !holds(grown(other.bounds, settings_.reach + settings_.hysteresis), point);
  });
  if (!changes.added.empty() || !changes.removed.empty()) renew_scenery(scene);
}

void Rooms::add(const LoadedLevel& level) {
  Room& room = loaded_[level.index] = {level.map, art_of(*level.map, images_)};
  room.props = props_of(*room.map, room.art);
  for (const std::filesystem::path& file : room.map->files) watch_->add(file);
  for (const std::filesystem::path& file : room.art.files) watch_->add(file);
}

void Rooms::renew_scenery(Scene2& scene) {
  remove_map(scene, std::exchange(fences_, {}));
  scenery_.clear();
  std::vector<const Map*> maps;
  for (const auto& [index, room] : loaded_) {
    maps.push_back(room.map.get());
    scenery_.insert(scenery_.end(), room.props.begin(), room.props.end());
  }
  for (const ColliderDef2& fence : fences_around(maps, settings_.reach, is_side_view_)) {
    fences_.push_back(scene.add(fence));
    scenery_.push_back({.body = fence});
  }
}

}  // namespace sidle::playground
