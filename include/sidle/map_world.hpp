/// @file
/// Worlds of many levels, from LDtk and Tiled, and streaming them. Link `sidle::maps`. Units are pixels, and y is down.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <sidle/map.hpp>
#include <sidle/result.hpp>
#include <sidle/scene.hpp>
#include <sidle/vec.hpp>

namespace sidle {

namespace levels {
struct WorldIndex;
}  // namespace levels

/// The most levels that a world may have. docs/worlds.md lists the other limits.
inline constexpr std::size_t max_world_levels = 20'000;

/// What is known of a level before it is loaded.
struct WorldLevel {
  std::string name = {};  ///< LDtk's identifier, or the name of a map's file as the world writes it.
  std::string id = {};    ///< LDtk's `iid`, by which references name it.
  Vec2 position = {};     ///< Where the editor has its origin, in pixels.
  Bounds2 bounds = {};    ///< Of its cells, in world coordinates.
  int depth = 0;          ///< LDtk stacks levels by this, and greater is above.
  /// The levels that touch or overlap it at its depth, if only at a corner, and those that overlap it one above or
  /// below. They are indices, in rising order.
  std::vector<std::size_t> neighbours = {};
  std::size_t world = 0;        ///< Counts the worlds of an LDtk project. Each has coordinates of its own.
  std::string world_name = {};  ///< The identifier of that, in a project that names its worlds.
};

/// The levels of an LDtk project or a Tiled world. Copies share all data, and any thread may use one.
class MapWorld {
 public:
  /// In the order of the file, and never empty.
  std::span<const WorldLevel> levels() const;
  /// The index of the first level with this name, id or "World/Level", or else with it in another letter case.
  std::optional<std::size_t> find(std::string_view name) const;
  /// The world's file, and then those that its levels have to themselves, missing ones too. `Map::files` has the rest.
  std::span<const std::filesystem::path> files() const;
  /// Likely mistakes in the world's file, one line each, to show to whoever made it. A level has its `Map::warnings`.
  std::span<const std::string> warnings() const;

  /// Reads a level, with all its positions in world coordinates. An error is that level's alone.
  Result<Map> load(std::size_t index) const;

 private:
  friend Result<MapWorld> load_world(const std::filesystem::path& path, const MapOptions& options,
                                     std::span<const std::string> folder);
  explicit MapWorld(std::shared_ptr<const levels::WorldIndex> index);

  std::shared_ptr<const levels::WorldIndex> index_;
};

/// Lists the levels of an LDtk project or a Tiled world. Any other map is a world of one level.
/// The world keeps the options for all its levels, so what their callbacks refer to must outlive it; `level` is unused.
/// `read_file` lists no folders, so with it, `folder` names the files that a Tiled world's patterns are tried on.
Result<MapWorld> load_world(const std::filesystem::path& path, const MapOptions& options = {},
                            std::span<const std::string> folder = {});

/// A level that a streamer has put into a scene.
struct LoadedLevel {
  std::size_t index = 0;                   ///< In `MapWorld::levels`.
  std::shared_ptr<const Map> map = {};     ///< In world coordinates.
  std::vector<ColliderId> colliders = {};  ///< As `add_map` gave them.
};

/// A level that could not be loaded.
struct FailedLevel {
  std::size_t index = 0;  ///< In `MapWorld::levels`.
  Error error = {};       ///< Why not.
};

/// What an update of a streamer did. Each list is in the order of the levels.
struct LevelChanges {
  std::vector<LoadedLevel> added = {};    ///< They are in the scene now.
  std::vector<LoadedLevel> removed = {};  ///< Their colliders are gone.
  std::vector<FailedLevel> failed = {};   ///< Each is tried again only after all points have left it.
  bool ok = true;  ///< False if a point or a setting was invalid. Then the scene's error handler was told.
};

/// When levels come and go. A distance is that from a point to a level's bounds, along x or y, whichever is more.
struct StreamSettings {
  /// A level within this many pixels of a point is added. It must exceed a character's size and its move in a tick, or
  /// that meets nothing where a level should be. Half the screen's width lets the game draw all that is in sight.
  float reach = 256;
  /// A level is removed this many pixels beyond the reach. With 0, pacing to and fro loads it again and again.
  float hysteresis = 128;
};

/// Keeps the levels that are near some points in a scene. The same calls give the same ids on every platform.
/// It is a value, whose copies share the maps: keep one with each snapshot of the scene, and restore both.
class LevelStreamer {
 public:
  /// `in_scene` is for a scene that has levels already, as one from a saved game does.
  explicit LevelStreamer(MapWorld world, StreamSettings settings = {}, std::vector<LoadedLevel> in_scene = {});

  /// Removes the levels that are far from all points, or of another depth or world, and then adds those that are near
  /// one. Call it before each tick, always with the same scene. Without points it removes all.
  LevelChanges update(Scene2& scene, std::span<const Vec2> points, int depth = 0, std::size_t world = 0);
  /// The same for one point.
  LevelChanges update(Scene2& scene, Vec2 point, int depth = 0, std::size_t world = 0) {
    return update(scene, std::span<const Vec2>(&point, 1), depth, world);
  }

  /// The levels that are in the scene, in their order. The list lasts until the next update.
  std::span<const LoadedLevel> loaded() const { return loaded_; }

 private:
  // The only levels that can matter to a point while it is in `area`.
  struct Surroundings {
    Bounds2 area = {{1, 1}, {}};
    std::vector<std::size_t> levels = {};
  };

  void look_around(std::span<const Vec2> points, int depth, std::size_t world);
  void remove_far_levels(Scene2& scene, LevelChanges& changes);
  void add_level(Scene2& scene, std::size_t index, LevelChanges& changes);

  MapWorld world_;
  StreamSettings settings_;
  std::vector<LoadedLevel> loaded_;
  std::vector<std::size_t> failed_;
  int depth_ = 0;
  std::size_t world_number_ = 0;
  std::vector<Surroundings> surroundings_;  // of each point
  std::vector<std::size_t> near_;           // the levels in reach, in their order
  std::vector<std::size_t> kept_;           // those within the hysteresis too
};

}  // namespace sidle
