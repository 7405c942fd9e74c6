// LDtk projects.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <sidle/map_world.hpp>

#include "levels/file.hpp"
#include "levels/json.hpp"
#include "levels/map/draft.hpp"
#include "levels/map/ldtk/definitions.hpp"

namespace sidle::levels {

/// A level as its project lists it.
struct LdtkEntry {
  WorldLevel level;  ///< Without neighbours.
  Vec2 size;
  Json json;

  /// Its file as the project writes that; empty if its layers are in the project.
  std::string_view own_file() const;
};

/// Those of all worlds. It refuses a project that has none.
std::vector<LdtkEntry> list_ldtk_levels(const Json& project, Budgets& budgets);

/// "World/Level".
std::string full_name_of(const WorldLevel& level);

/// What all levels of a project share.
struct LdtkProject {
  std::filesystem::path path;
  Files files;
  Definitions definitions;
};

/// `size` is the one that the project lists.
Draft read_ldtk_level(const Json& level, Vec2 size, const LdtkProject& project, Budgets& budgets);
/// The same for a level in a file of its own.
Draft read_ldtk_level_file(std::string_view reference, Vec2 size, const LdtkProject& project, Budgets& budgets);

/// Reads the level that the options name, or else the first.
Draft read_ldtk(const Json& root, const std::filesystem::path& path, const MapOptions& options, Budgets& budgets);

}  // namespace sidle::levels
