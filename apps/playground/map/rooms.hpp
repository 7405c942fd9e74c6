// The levels of a world that are near the player: in the scene, fenced in, and ready to draw.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <sidle/map_world.hpp>

#include "level/file_watch.hpp"
#include "map/art.hpp"
#include "sample.hpp"

namespace sidle::playground {

struct Room {
  std::shared_ptr<const Map> map = {};
  MapArt art = {};
  std::vector<samples::Prop<2>> props = {};
};

class Rooms {
 public:
  /// `reach` is as in `StreamSettings`. The files that a room uses are added to `watch`.
  Rooms(MapWorld world, float reach, bool is_side_view, std::shared_ptr<FileWatch> watch);

  /// Keeps in the scene what is near the point, at the depth of this level.
  void update(Scene2& scene, Vec2 point, const WorldLevel& level);

  /// By the indices of their levels.
  const std::map<std::size_t, Room>& loaded() const { return loaded_; }
  /// The errors of the levels in reach that did not load.
  const std::map<std::size_t, std::string>& failed() const { return failed_; }
  /// The props of all rooms, and then the fences.
  std::span<const samples::Prop<2>> scenery() const { return scenery_; }
  /// The same without the fences, which nothing draws.
  std::span<const samples::Prop<2>> props() const { return scenery().first(scenery_.size() - fences_.size()); }

 private:
  void add(const LoadedLevel& level);
  void renew_scenery(Scene2& scene);

  MapWorld world_;
  StreamSettings settings_;
  LevelStreamer streamer_{world_, settings_};
  bool is_side_view_;
  std::shared_ptr<FileWatch> watch_;
  Images images_;
  std::map<std::size_t, Room> loaded_;
  std::map<std::size_t, std::string> failed_;
  std::vector<ColliderId> fences_;
  std::vector<samples::Prop<2>> scenery_;
};

/// Whether one can walk from one to the other, if they touch.
inline bool share_a_plane(const WorldLevel& a, const WorldLevel& b) { return a.depth == b.depth && a.world == b.world; }

}  // namespace sidle::playground
