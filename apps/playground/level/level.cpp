#include "level/level.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "level/side_view.hpp"
#include "palette.hpp"
#include "play/extent.hpp"
#include "play/lower_case.hpp"

namespace sidle::playground {
namespace {

constexpr samples::Colour decoration_colours[] = {0xe6eaee, 0xdde3e6, 0xd5dce2};

// A level that is wider or narrower than this, in its own units, is hardly in metres.
constexpr float widest_in_metres = 1500;
constexpr float narrowest_in_metres = 4;
// A mesh is moved towards the origin in steps of this many metres, so that an edit seldom shifts it.
constexpr float recentring_step = 2000;
constexpr std::size_t corners_per_outlier = 50;
constexpr float least_share_facing_up = 0.25f;

template <int D>
void add_solid(Level<D>& level, const ColliderDef<D>& body, samples::Colour colour) {
  level.scenery.push_back({.body = body, .colour = colour});
  level.world.add(body);
  level.colliders.push_back(body);
}

Bounds3 core_of(const Mesh& mesh) {
  const std::vector<Triangle> triangles = mesh.triangles();
  Bounds3 core;
  std::vector<float> places;
  for (int axis = 0; axis < 3; ++axis) {
    places.clear();
    for (const Triangle& triangle : triangles) {
      for (const Vec3 corner : triangle) places.push_back(corner[axis]);
    }
    const auto ranked = [&](std::size_t rank) {
      std::nth_element(places.begin(), places.begin() + static_cast<std::ptrdiff_t>(rank), places.end());
      return places[rank];
    };
    core.min[axis] = ranked(places.size() / corners_per_outlier);
    core.max[axis] = ranked(places.size() - 1 - places.size() / corners_per_outlier);
  }
  return core;
}

// The faces of an open terrain point up on the whole; those of walls and of closed things cancel out.
bool looks_z_up(const Mesh& mesh) {
  Vec3 facing;
  float area = 0;
  for (const auto& [a, b, c] : mesh.triangles()) {
    const Vec3 normal = cross(b - a, c - a);
    facing += normal;
    area += length(normal);
  }
  return facing.z > std::max(least_share_facing_up * area, 2 * std::abs(facing.y));
}

float guess_scale(const Bounds3& bounds, const Bounds3& core) {
  const auto width = [](Vec3 size) { return std::max({size.x, size.y, size.z, 1e-9f}); };
  const float excess = width(size_of(core)) / widest_in_metres;
  if (excess > 1) return std::pow(100.f, -std::ceil(std::log10(excess) / 2));
  return std::pow(10.f, std::max(0.f, std::ceil(std::log10(narrowest_in_metres / width(size_of(bounds))))));
}

Result<AnyLevel> read_mesh(const std::filesystem::path& path, LevelOptions options) {
  const auto load = [&](bool z_up) {
    return load_mesh(path, {.z_up = z_up, .origin = options.origin, .root = options.root});
  };
  Result<Mesh> mesh = load(options.z_up.value_or(false));
  if (mesh && !options.z_up) {
    options.z_up = looks_z_up(*mesh);
    if (*options.z_up) mesh = load(true);
  }
  if (!mesh) return mesh.error();
  if (mesh->triangle_count() == 0) return Error{path.string() + ": has no triangles to walk on"};
  const Bounds3 bounds = mesh->bounds();
  const Bounds3 core = core_of(*mesh);
  const float scale = options.scale.value_or(guess_scale(bounds, core));
  Vec3 shift = -centre_of(core) * scale;
  for (int axis = 0; axis < 3; ++axis) shift[axis] = std::round(shift[axis] / recentring_step) * recentring_step;

  Level<3> level;
  level.bounds = {bounds.min * scale + shift, bounds.max * scale + shift};
  level.core = {core.min * scale + shift, core.max * scale + shift};
  level.character = {.shape = Capsule3{.radius = 0.35f, .height = 1.8f}, .step_height = 0.4f};
  level.motor = {.speed = 5, .jump_height = 1.2f};
  level.facts.options = options;
  level.facts.options.scale = scale;
  if (!options.scale && scale != 1) level.facts.warnings.emplace_back("It seems not to be in metres, and is scaled.");
  add_solid(level, {.shape = *mesh, .position = shift, .scale = scale}, samples::palette::ground);
  return AnyLevel(std::move(level));
}

// What does not collide is drawn faintly, so that its maker knows the map again.
void add_decoration(Level<2>& level, const MapLayer& layer) {
  Result<TileGrid> grid =
      TileGrid::create({.width = layer.width, .height = layer.height, .tile_size = layer.tile_size});
  if (!grid) return;
  layer.tiles.for_each([&](Cell cell, Tile /*tile*/) {
    grid->set_tile({cell.x - layer.first_cell.x, cell.y - layer.first_cell.y}, {.id = 1});
  });
  const Vec2 first = to_vec2(layer.first_cell);
  const Vec2 corner = layer.offset + Vec2{first.x * layer.tile_size.x, first.y * layer.tile_size.y};
  const std::size_t shade = std::min(level.scenery.size(), std::size(decoration_colours) - 1);
  level.scenery.push_back({.body = {.shape = *grid, .position = corner},
                           .colour = decoration_colours[shade],
                           .role = samples::Role::decoration});
}

void add_decoration(Level<2>& level, const MapObject& object) {
  if (object.solid) return;
  for (ColliderDef2 body : object.shapes) {
    body.trigger = true;  // It is drawn see-through, since one object may cover a whole room.
    level.scenery.push_back({.body = body, .colour = decoration_colours[2], .role = samples::Role::decoration});
  }
}

std::optional<Vec2> marked_start(const Map& map) {
  for (const char* word : {"player", "hero", "start", "spawn"}) {
    for (const MapObject& object : map.objects) {
      if (lower_case(object.name + " " + object.type).find(word) != std::string::npos) return object.centre;
    }
  }
  return {};
}

// It fits through a gap of one tile, and from the side it jumps onto a wall of three.
void size_character(Level<2>& level, float tile, bool is_side_view) {
  level.character = {.shape = Box2{.size = Vec2{0.7f, is_side_view ? 0.9f : 0.7f} * tile},
                     .gravity = is_side_view ? 50 * tile : 0,
                     .corner_correction = tile / 4};
  level.motor = {.speed = 7 * tile, .jump_height = 3.4f * tile};
}

LevelFacts facts_of(const Map& map, const LevelOptions& options) {
  LevelFacts facts{.is_map = true, .options = options, .ldtk_levels = map.levels, .warnings = map.warnings};
  facts.options.ldtk_level = map.level;
  facts.optional_layers = options.solid_layers;
  for (const MapLayer& layer : map.layers) {
    const bool is_listed = std::count(facts.optional_layers.begin(), facts.optional_layers.end(), layer.name) > 0;
    if (layer.solid_count == 0 && !layer.name.empty() && !is_listed) facts.optional_layers.push_back(layer.name);
  }
  std::sort(facts.optional_layers.begin(), facts.optional_layers.end());
  return facts;
}

Result<AnyLevel> read_map(const std::filesystem::path& path, const LevelOptions& options) {
  const Result<Map> map =
      load_map(path, {.level = options.ldtk_level, .solid_layers = options.solid_layers, .solid_outside = true});
  if (!map) return map.error();
  Level<2> level;
  level.bounds = level.core = map->bounds;
  level.marked_start = marked_start(*map);
  level.facts = facts_of(*map, options);
  for (const MapLayer& layer : map->layers) {
    if (layer.solid_count < layer.tiles.size()) add_decoration(level, layer);
  }
  for (const MapObject& object : map->objects) add_decoration(level, object);
  for (const ColliderDef2& body : map->colliders) add_solid(level, body, samples::palette::slate);
  if (!options.side_view) level.facts.options.side_view = looks_like_side_view(path.stem().string(), *map, level.world);
  size_character(level, std::min(map->tile_size.x, map->tile_size.y), *level.facts.options.side_view);
  return AnyLevel(std::move(level));
}

}  // namespace

Result<AnyLevel> read_level(const std::filesystem::path& path, const LevelOptions& options) {
  const std::string extension = lower_case(path.extension().string());
  const bool is_mesh = extension == ".obj" || extension == ".gltf" || extension == ".glb";
  return is_mesh ? read_mesh(path, options) : read_map(path, options);
}

}  // namespace sidle::playground
