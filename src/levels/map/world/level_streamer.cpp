#include <algorithm>
#include <utility>

#include <sidle/map_scene.hpp>
#include <sidle/map_world.hpp>

#include "geometry/bounds.hpp"
#include "geometry/float_mode.hpp"
#include "space/access.hpp"
#include "world/faults.hpp"
#include "world/world_data.hpp"

namespace sidle {
namespace {

Bounds2 square_around(Vec2 point, float distance) {
  return {point - Vec2{distance, distance}, point + Vec2{distance, distance}};
}

bool lists(const std::vector<std::size_t>& sorted, std::size_t index) {
  return std::binary_search(sorted.begin(), sorted.end(), index);
}

const char* fault_in(StreamSettings settings, std::span<const Vec2> points) {
  const detail::StandardFloatMode mode;
  if (!detail::is_length(settings.reach)) return "reach must be finite and not negative";
  if (!detail::is_length(settings.hysteresis)) return "hysteresis must be finite and not negative";
  const auto is_sane = [](Vec2 point) { return detail::is_sane(point); };
  return std::all_of(points.begin(), points.end(), is_sane) ? nullptr : "the points must be finite";
}

bool comes_before(const LoadedLevel& level, std::size_t index) { return level.index < index; }

}  // namespace

LevelStreamer::LevelStreamer(MapWorld world, StreamSettings settings, std::vector<LoadedLevel> in_scene)
    : world_(std::move(world)), settings_(settings), loaded_(std::move(in_scene)) {
  std::stable_sort(loaded_.begin(), loaded_.end(),
                   [](const LoadedLevel& a, const LoadedLevel& b) { return a.index < b.index; });
}

LevelChanges LevelStreamer::update(Scene2& scene, std::span<const Vec2> points, int depth, std::size_t world) {
  const char* const fault = fault_in(settings_, points);
  if (detail::Access::data(scene.world()).refuses("LevelStreamer::update", fault)) return {.ok = false};
  LevelChanges changes;
  look_around(points, depth, world);
  remove_far_levels(scene, changes);
  for (const std::size_t index : near_) add_level(scene, index, changes);
  return changes;
}

// A point goes through all levels only once it has come a long way.
void LevelStreamer::look_around(std::span<const Vec2> points, int depth, std::size_t world) {
  constexpr float long_way = 256;
  const detail::StandardFloatMode mode;
  const std::span<const WorldLevel> all = world_.levels();
  const float farthest = settings_.reach + settings_.hysteresis;
  if (depth != depth_ || world != world_number_) surroundings_.clear();
  depth_ = depth;
  world_number_ = world;
  surroundings_.resize(points.size());
  near_.clear();
  kept_.clear();
  for (std::size_t i = 0; i < points.size(); ++i) {
    Surroundings& around = surroundings_[i];
    const Bounds2 keeping = square_around(points[i], farthest);
    if (!detail::holds(around.area, keeping)) {
      around.area = square_around(points[i], farthest + long_way);
      around.levels.clear();
      for (std::size_t index = 0; index < all.size(); ++index) {
        const WorldLevel& level = all[index];
        if (detail::meet(level.bounds, around.area) && level.depth == depth && level.world == world) {
          around.levels.push_back(index);
        }
      }
    }
    for (const std::size_t index : around.levels) {
      if (detail::meet(all[index].bounds, keeping)) kept_.push_back(index);
      if (detail::meet(all[index].bounds, square_around(points[i], settings_.reach))) near_.push_back(index);
    }
  }
  std::sort(near_.begin(), near_.end());
  std::sort(kept_.begin(), kept_.end());
}

void LevelStreamer::remove_far_levels(Scene2& scene, LevelChanges& changes) {
  std::erase_if(failed_, [&](std::size_t index) { return !lists(kept_, index); });
  for (auto level = loaded_.begin(); level != loaded_.end();) {
    if (lists(kept_, level->index)) {
      ++level;
      continue;
    }
    remove_map(scene, level->colliders);
    changes.removed.push_back(std::move(*level));
    level = loaded_.erase(level);
  }
}

void LevelStreamer::add_level(Scene2& scene, std::size_t index, LevelChanges& changes) {
  const auto place = std::lower_bound(loaded_.begin(), loaded_.end(), index, comes_before);
  if ((place != loaded_.end() && place->index == index) || lists(failed_, index)) return;
  Result<Map> map = world_.load(index);
  if (!map) {
    failed_.insert(std::lower_bound(failed_.begin(), failed_.end(), index), index);
    changes.failed.push_back({index, map.error()});
    return;
  }
  std::vector<ColliderId> colliders = add_map(scene, *map);
  changes.added.push_back({index, std::make_shared<const Map>(*std::move(map)), std::move(colliders)});
  loaded_.insert(place, changes.added.back());
}

}  // namespace sidle
