// Where a player starts in a world, and in one of its levels.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include <sidle/map_world.hpp>

namespace sidle::playground {

struct FirstLevel {
  std::size_t index = 0;
  Map map = {};
};

/// The level with this name. Without a name it is the one with the player's entity, or else the first that loads.
Result<FirstLevel> find_first_level(const MapWorld& world, const std::string& name);

/// A place in this map where the character can stand: near `wish`, or else at the player's entity, or else any.
std::optional<Vec2> find_start(const Map& map, const CharacterSettings2& character, std::optional<Vec2> wish = {});

}  // namespace sidle::playground
