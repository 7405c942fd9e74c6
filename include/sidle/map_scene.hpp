/// @file
/// Putting a map into a scene, and telling what was hit there. Link `sidle::maps` to use these.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <sidle/map.hpp>
#include <sidle/scene.hpp>

namespace sidle {

/// Adds `Map::colliders` and then `Map::zones`, and returns their ids in that order. If the game has made one of them
/// invalid, it adds none, returns no ids, and the scene's error handler is told.
std::vector<ColliderId> add_map(Scene2& scene, const Map& map);

/// Removes what `add_map` added, but for what the game has removed already.
void remove_map(Scene2& scene, std::span<const ColliderId> ids);

/// The layer and the object that the collider of a hit or an event was made from. `ids` is what `add_map` returned for
/// this map. Nothing if the collider is not among them.
std::optional<MapSource> find_source(const Map& map, std::span<const ColliderId> ids, ColliderId collider);

/// The layer bits of the tile or collider that was hit or is stood on, such as `pit_layer`; 0 once it is removed.
std::uint32_t layer_of(const Scene2& scene, const Surface2& surface);
/// The same for one side of an event or a contact; 0 for a character.
std::uint32_t layer_of(const Scene2& scene, const Party& party);

}  // namespace sidle
