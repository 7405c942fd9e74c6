// What is being played: a sample or a level, and how one takes the place of another.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

#include "level/level_file.hpp"
#include "map/map_walk.hpp"
#include "play/game.hpp"

namespace sidle::playground {

class Table {
 public:
  /// A place past the end of the catalogue changes nothing.
  void open_sample(std::size_t place);
  /// The sample that is this many places on in the catalogue, which wraps round.
  void turn_catalogue(int places);
  /// If the file fails to load, the game goes on, and the level opens once a good version of it is saved.
  void open_level(const std::filesystem::path& path, const LevelOptions& options);
  /// Call it a few times a second. Returns whether it tried to load a file.
  bool reload_if_saved();
  /// In a world, as `MapWalk` has them.
  void go_to(std::size_t level);
  void change_depth(int direction);

  /// Null while the menu is shown.
  Game* game() { return game_ ? &*game_ : nullptr; }
  /// The file of the level in play, or null.
  const LevelFile* level() const { return level_ ? &*level_ : nullptr; }
  /// The game in play, if it is in a map; else null.
  const MapWalk* map_walk() { return own_map_walk(); }
  std::optional<std::size_t> sample_place() const { return sample_place_; }
  /// Counts the games that have begun, so that what was cached of an earlier one can be dropped.
  int game_count() const { return game_count_; }
  /// Why the last file did not load; empty if it did.
  const std::string& error() const { return error_; }

 private:
  MapWalk* own_map_walk() { return game_ ? dynamic_cast<MapWalk*>(&game_->sample()) : nullptr; }
  void begin(Game game);
  bool load(LevelFile& file, const samples::Sample* earlier);
  void try_candidate();

  std::optional<Game> game_;
  std::optional<std::size_t> sample_place_;
  std::optional<LevelFile> level_;
  std::optional<LevelFile> candidate_;  ///< A file that has never loaded.
  std::string error_;
  int game_count_ = 0;
};

}  // namespace sidle::playground
