// Level files and run files. What loads must be fit to play, and what does not must give an error of one line.
#include <algorithm>
#include <cmath>
#include <variant>

#include <sidle/levels.hpp>
#include <sidle/map_world.hpp>
#include <sidle/walk_map.hpp>

#include "failure.hpp"
#include "folder.hpp"
#include "memory_cap.hpp"
#include "player.hpp"
#include "targets.hpp"

namespace sidle::fuzz {
namespace {

constexpr std::uint32_t ticks_played = 3;

template <class Load>
auto load_under_cap(const Load& load) {
  const MemoryCap cap;
  auto result = load();
  const auto is_control = [](unsigned char letter) { return letter < ' '; };
  if (!result && std::ranges::any_of(result.error().message, is_control)) fail("an error is one line");
  return result;
}

/// A level that loads may lie too far out for the body, or be too fine for its step.
void fail_unless_at_a_limit(std::string_view error) {
  if (error.find("outer limit") == std::string_view::npos && error.find("too long") == std::string_view::npos)
    fail(error);
}

template <int D>
void play_level(std::span<const ColliderDef<D>> colliders, const Bounds<D>& bounds, const Shape<D>& body) {
  World<D> world({.on_error = fail_unless_at_a_limit});
  for (const ColliderDef<D>& collider : colliders) world.add(collider);

  const Vec<D> middle = (bounds.min + bounds.max) / 2;
  const auto hit = world.raycast(middle, (bounds.max - bounds.min) / 2);
  if (hit && !(hit->fraction >= 0 && hit->fraction <= 1)) fail("a hit lies on its ray");

  CharacterState<D> state = {.position = middle};
  step(world, {.shape = body, .gravity = 10}, state, {.move = Vec<D>{3, 1}}, 0.25f);
  if (!std::isfinite(length(state.position - middle))) fail("a step ends somewhere");
}

void read_mesh(std::string_view input, std::string_view name) {
  const std::filesystem::path path = unpack(input, name);
  const auto collides = [](std::string_view part) { return part != "skip"; };
  const Result<Mesh> mesh = load_under_cap([&] { return load_mesh(path, {.collides = collides}); });
  if (!mesh || mesh->triangle_count() == 0) return;
  play_level<3>(std::vector<ColliderDef3>{{.shape = *mesh}}, mesh->bounds(), Capsule3{.radius = 0.4f, .height = 1.8f});
}

// On a floor of our own, whatever level it names.
template <int D>
void play_run(const cli::Run<D>& run) {
  Box<D> floor;
  for (int axis = 0; axis < D; ++axis) floor.size[axis] = axis == 1 ? 1 : 20;
  cli::Player<D> player(run, std::vector<ColliderDef<D>>{{.shape = floor}});
  while (!player.finished() && player.tick() < ticks_played) player.advance();
}

}  // namespace

void read_obj(std::string_view input) { read_mesh(input, "level.obj"); }

void read_gltf(std::string_view input) { read_mesh(input, "level.gltf"); }

void read_map(std::string_view input) {
  const std::filesystem::path path = unpack(input, "map");
  MapOptions options;
  if (const std::filesystem::path last = path.parent_path() / "c"; exists(last)) options.project = last;
  const Result<Map> map = load_under_cap([&] { return load_map(path, options); });
  if (!map) return;
  for (const MapLayer& layer : map->layers) {
    constexpr std::uint64_t most_cells_drawn = 65536;
    if (layer.tiles.size() <= most_cells_drawn) for_each_sprite(*map, layer, [](const Sprite& it) { it.corners(); });
  }
  constexpr std::int64_t most_cells_walked = 1024;
  if (std::int64_t{map->width} * map->height <= most_cells_walked) (void)walk_grid_of(*map);
  std::vector<ColliderDef2> colliders = map->colliders;
  colliders.insert(colliders.end(), map->zones.begin(), map->zones.end());
  if (!map->objects.empty()) {
    for (const auto& property : map->objects[0].properties) (void)find_points(*map, map->objects[0], property.first);
  }
  for (const MapObject& object : map->objects) {
    if (!object.solid) colliders.insert(colliders.end(), object.shapes.begin(), object.shapes.end());
  }
  play_level<2>(colliders, map->bounds, input.size() % 2 == 0 ? Shape2(Box2{{12, 14}}) : Circle2{6});
}

void read_world(std::string_view input) {
  constexpr std::size_t most_levels_loaded = 4;
  const std::filesystem::path path = unpack(input, "world");
  const Result<MapWorld> world = load_under_cap([&] { return load_world(path); });
  if (!world) return;
  for (std::size_t i = 0; i < std::min(world->levels().size(), most_levels_loaded); ++i) {
    for (const std::size_t other : world->levels()[i].neighbours) {
      if (!std::ranges::binary_search(world->levels()[other].neighbours, i)) fail("neighbours know each other");
    }
    const Result<Map> map = load_under_cap([&] { return world->load(i); });
    if (map) play_level<2>(map->colliders, map->bounds, Box2{{12, 14}});
  }
  Scene2 scene({.on_error = fail_unless_at_a_limit});
  LevelStreamer streamer(*world, {.reach = 0});
  streamer.update(scene, Vec2{});
  streamer.update(scene, std::span<const Vec2>());
  if (!streamer.loaded().empty()) fail("without points no level stays");
}

void read_run(std::string_view input) {
  try {
    std::visit([](const auto& run) { play_run(run); }, cli::read_run(unpack(input, "run.json")));
  } catch (const cli::Failure&) {
    // The one way in which a run may be turned down.
  }
}

}  // namespace sidle::fuzz
