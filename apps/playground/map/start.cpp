#include "map/start.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <utility>

#include "level/spawn.hpp"
#include "map/fences.hpp"
#include "play/extent.hpp"
#include "play/lower_case.hpp"

namespace sidle::playground {
namespace {

// How surely a name means the player's start.
enum class Likeness : std::uint8_t {
  none,
  other_start,   // EnemySpawn
  about_player,  // BluePlayer
  start,         // Spawn point
  player         // PlayerStart
};

bool take_out(std::string& text, std::initializer_list<std::string_view> words) {
  const std::size_t length = text.size();
  for (const std::string_view word : words) {
    if (const std::size_t at = text.find(word); at != std::string::npos) text.erase(at, word.size());
  }
  return text.size() < length;
}

Likeness likeness_of(const std::string& name) {
  std::string rest = lower_case(name);
  const bool names_player = take_out(rest, {"player", "hero"});
  const bool names_start = take_out(rest, {"starting", "start", "spawner", "spawn"});
  take_out(rest, {"point", "position", "pos", "location", "marker", "info", "level", "game"});
  const bool says_more = std::any_of(rest.begin(), rest.end(), [](unsigned char it) { return std::isalpha(it) != 0; });
  if (names_player) return says_more ? Likeness::about_player : Likeness::player;
  if (names_start) return says_more ? Likeness::other_start : Likeness::start;
  return Likeness::none;
}

struct Mark {
  Likeness likeness = Likeness::none;
  std::optional<Vec2> place = {};
};

Mark best_mark(const Map& map) {
  Mark best;
  for (const MapObject& object : map.objects) {
    const Likeness likeness = std::max(likeness_of(object.name), likeness_of(object.type));
    if (likeness > best.likeness) best = {likeness, object.centre};
  }
  return best;
}

Result<FirstLevel> load_named(const MapWorld& world, const std::string& name) {
  constexpr std::size_t most_names = 8;
  if (const std::optional<std::size_t> index = world.find(name)) {
    Result<Map> map = world.load(*index);
    if (!map) return map.error();
    return FirstLevel{*index, *std::move(map)};
  }
  std::string names;
  for (const WorldLevel& level : world.levels().first(std::min(world.levels().size(), most_names))) {
    names += (names.empty() ? "" : ", ") + level.name;
  }
  if (world.levels().size() > most_names) names += " and more";
  return Error{world.files().front().string() + ": there is no level \"" + name + "\"; the levels are " + names};
}

}  // namespace

Result<FirstLevel> find_first_level(const MapWorld& world, const std::string& name) {
  if (!name.empty()) return load_named(world, name);
  std::optional<FirstLevel> first;
  Likeness best = Likeness::other_start;  // That says nothing of where the game begins.
  Error error;
  for (std::size_t index = 0; index < world.levels().size() && best != Likeness::player; ++index) {
    Result<Map> map = world.load(index);
    if (index == 0) error = map.error();
    if (!map) continue;
    const Likeness likeness = best_mark(*map).likeness;
    if (!first || likeness > best) first = {index, *std::move(map)};
    best = std::max(best, likeness);
  }
  if (!first) return error;
  return *std::move(first);
}

std::optional<Vec2> find_start(const Map& map, const CharacterSettings2& character, std::optional<Vec2> wish) {
  Site<2> site{.bounds = map.bounds,
               .core = map.bounds,
               .character = character,
               .marked_start = wish ? wish : best_mark(map).place};
  const float beyond_any_search = 2 * length(size_of(map.bounds)) + 16 * size_of(character.shape).y;
  const std::vector<ColliderDef2> fences = fences_around(std::array{&map}, beyond_any_search, character.gravity > 0);
  for (const std::vector<ColliderDef2>* list : {&map.colliders, &map.zones, &fences}) {
    for (const ColliderDef2& collider : *list) site.world.add(collider);
  }
  const std::optional<Spawn<2>> spawn = find_spawn(site);
  return spawn ? std::optional(spawn->position) : std::nullopt;
}

}  // namespace sidle::playground
