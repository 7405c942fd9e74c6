// What every kind of world is read into.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <sidle/map_world.hpp>

#include "levels/file.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels {

class LevelReader {
 public:
  virtual ~LevelReader() = default;

  /// In world coordinates. Several threads may call it at once.
  virtual Map read(std::size_t index, const WorldLevel& level) const = 0;
};

struct WorldIndex {
  std::vector<WorldLevel> levels = {};
  std::vector<std::filesystem::path> files = {};  ///< The world's own comes first.
  std::shared_ptr<const LevelReader> reader = {};
  std::vector<std::string> warnings = {};

  /// Adds a level's file as the world writes it.
  void add_file(std::string_view reference) {
    try {
      files.push_back(referenced_file(files.front(), reference));
    } catch (const Refusal&) {
      return;  // it is no local file, which whoever loads the level is told
    }
  }
};

inline void check_level_count(std::size_t count) {
  if (count <= max_world_levels) return;
  throw Refusal("the world has more levels than the limit of " + std::to_string(max_world_levels));
}

}  // namespace sidle::levels
