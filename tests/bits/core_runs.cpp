#include <array>
#include <cstring>

#include <sidle/grid_walker.hpp>
#include <sidle/height_field.hpp>
#include <sidle/pairs.hpp>

#include "dice.hpp"
#include "kinds.hpp"
#include "play.hpp"
#include "runs.hpp"

namespace sidle::bits {
namespace {

/// More than two of a scene's batches, so that three threads have work.
constexpr unsigned crowd_size = 300;

template <int D>
Shape<D> primitive(Dice& dice, float unit) {
  const float radius = dice.between(unit / 4, unit);
  switch (dice.below(3)) {
    case 0: return Ball<D>{radius};
    case 1: return Capsule<D>{radius, dice.between(2 * unit, 4 * unit)};
    default: return Box<D>{dice.vec<D>(unit / 2, 3 * unit)};
  }
}

template <int D>
void scatter(Stage<D>& stage, Dice& dice, unsigned count, const Bounds<D>& area) {
  for (unsigned i = 0; i < count; ++i) {
    stage.colliders.push_back({.shape = primitive<D>(dice, stage.unit),
                               .position = dice.in(area),
                               .rotation = dice.rotation<D>(),
                               .scale = dice.between(0.75f, 1.25f)});
    if (i % 7 == 0) stage.colliders.back().one_way = CharacterState<D>{}.up;
  }
}

/// Platforms, a conveyor and triggers, some of which move too.
template <int D>
void add_machinery(Stage<D>& stage, Dice& dice, const Bounds<D>& area) {
  const float unit = stage.unit;
  Vec<D> slab = dice.vec<D>(3 * unit, 4 * unit);
  slab.y = unit / 2;
  for (unsigned i = 0; i < 6; ++i) {
    const bool is_trigger = i % 3 == 2;
    stage.platforms.push_back({.collider = {.shape = is_trigger ? primitive<D>(dice, unit) : Box<D>{slab},
                                            .position = dice.in(area),
                                            .trigger = is_trigger},
                               .arm = {.x = 2 * unit},
                               .orbit = dice.between(-0.04f, 0.04f),
                               .spin = dice.between(-0.01f, 0.01f)});
  }
  stage.colliders.push_back({.shape = Box<D>{slab}, .position = dice.in(area), .surface_velocity = {.x = 2 * unit}});
  stage.colliders.push_back({.shape = Ball<D>{3 * unit}, .position = dice.in(area), .trigger = true});
}

template <int D>
Stage<D> crowded(Stage<D> stage) {
  stage.characters = crowd_size;
  stage.characters_collide = true;
  stage.ticks = 20;
  return stage;
}

// 3D

constexpr Bounds3 above_yard = {{-9, 1.5f, -9}, {9, 2.5f, 9}};
constexpr Bounds3 on_yard = {{-9, 0, -9}, {9, 0.75f, 9}};

Mesh hills(Dice& dice) {
  constexpr std::uint32_t side = 33;
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t z = 0; z < side; ++z) {
    for (std::uint32_t x = 0; x < side; ++x) {
      vertices.push_back({static_cast<float>(x), dice.between(0, dice.one_in(9) ? 1.5f : 0.3f), static_cast<float>(z)});
      const std::uint32_t i = z * side + x;
      if (x > 0 && z > 0) indices.insert(indices.end(), {i, i - side, i - 1, i - 1, i - side, i - side - 1});
    }
  }
  return *Mesh::create({.vertices = vertices, .indices = indices});
}

/// Loose triangles, some of them without area and some huge.
ColliderDef3 rubble() {
  Dice dice(2);
  std::vector<Vec3> corners;
  for (unsigned i = 0; i < 200; ++i) {
    const Vec3 centre = dice.in(on_yard);
    const float size = i % 100 == 0 ? 200 : 0.75f;
    for (int corner = 0; corner < 3; ++corner) corners.push_back(centre + dice.vec<3>(-size, size));
    if (i % 17 == 0) corners.back() = corners[corners.size() - 2];
  }
  return {.shape = *Mesh::create({.vertices = corners})};
}

Stage<3> mesh_stage() {
  Dice dice(1);
  const ColliderDef3 ground = {.shape = hills(dice),
                               .position = {-17.3f, -0.4f, -16.1f},
                               .rotation = Rotation3::about({0, 1, 0}, 0.03f),
                               .scale = 1.1f};
  return {.colliders = {ground}, .latecomer = rubble, .kinds = walkers(), .spawns = above_yard};
}

ColliderDef3 terrain(Vec3 position) {
  constexpr std::int32_t side = 31;
  Dice dice(10);
  std::vector<float> heights(side * side);
  std::vector<std::uint8_t> holes((side - 1) * (side - 1));
  for (float& height : heights) height = dice.between(0, dice.one_in(9) ? 1.25f : 0.25f);
  for (std::uint8_t& hole : holes) hole = dice.one_in(15) ? 1 : 0;
  return {
      .shape = *HeightField::create(
          {.columns = side, .rows = side, .spacing_x = 0.9f, .spacing_z = 1.1f, .heights = heights, .holes = holes}),
      .position = position};
}

/// Who falls through a hole lands on the latecomer.
Stage<3> terrain_stage() {
  return {.colliders = {terrain({-13.3f, 0.1f, -16.2f})},
          .latecomer =
              [] {
                return terrain({-12.9f, -3.1f, -15.7f});
              },
          .kinds = walkers(),
          .spawns = above_yard};
}

Stage<3> primitives_stage() {
  Dice dice(3);
  Stage<3> stage = {.colliders = {{.shape = Box3{{80, 2, 80}}, .position = {0, -1, 0}}}};
  stage.kinds = walkers();
  stage.spawns = above_yard;
  for (const float width : {12.f, 9.f, 6.f}) {
    stage.colliders.push_back(
        {.shape = Box3{{width, (15 - width) / 8, width}}, .rotation = Rotation3::about({0, 1, 0}, width)});
  }
  scatter(stage, dice, 30, on_yard);
  return stage;
}

Stage<3> machinery_stage_3d() {
  Dice dice(4);
  Stage<3> stage = mesh_stage();
  add_machinery(stage, dice, {{-7, 0.25f, -7}, {7, 0.75f, 7}});
  return stage;
}

// 2D

constexpr std::int32_t grid_side = 32;
constexpr Bounds2 in_grid = {{24, 24}, {488, 488}};
constexpr float gravity = 400;

template <class Outline>
Outline outline(std::initializer_list<Vec2> points) {
  return *Outline::create({points.begin(), points.size()});
}

/// One cell in five has an id up to `last_id`; 1 is a full tile.
TileGrid cave(Dice& dice, std::uint32_t last_id) {
  std::vector<TileKind> kinds = {
      {.id = 2, .shapes = {{.shape = outline<Polygon2>({{0, 16}, {16, 5.3f}, {16, 16}})}}},
      {.id = 3, .shapes = {{.shape = Box2{{16, 3.7f}}, .position = {8, 14.15f}}}},
      {.id = 4, .one_way = Vec2{0, -1}},
      {.id = 5, .shapes = {{.shape = Circle2{6.1f}, .position = {8, 9}}}, .surface_velocity = {20, 0}},
      {.id = 6, .trigger = true}};
  kinds.resize(last_id - 1);
  TileGrid grid = *TileGrid::create({.width = grid_side,
                                     .height = grid_side,
                                     .tile_size = {tile_side, tile_side},
                                     .kinds = kinds,
                                     .solid_outside = true});
  for (std::int32_t i = 0; i < grid_side * grid_side; ++i) {
    if (!dice.one_in(5)) continue;
    grid.set_tile({i % grid_side, i / grid_side}, {.id = 1 + dice.below(last_id), .flip_x = dice.one_in(2)});
  }
  return grid;
}

Stage<2> tiles_stage(std::uint32_t last_id, float pull) {
  Dice dice(5);
  return {.colliders = {{.shape = cave(dice, last_id), .position = {0.3f, -0.7f}}},
          .kinds = sprites(pull),
          .spawns = in_grid,
          .unit = tile_side,
          .characters = 32};
}

ColliderDef2 star() {
  std::vector<Vec2> points(14);
  for (std::size_t i = 0; i < points.size(); ++i) {
    points[i] = Rotation2::by(static_cast<float>(i) * 0.4375f) * Vec2{i % 2 == 0 ? 90.f : 35.f, 0};
  }
  return {.shape = *Polygon2::create(points), .position = {250, 400}, .rotation = Rotation2::by(0.2f)};
}

Stage<2> shapes_stage() {
  Dice dice(6);
  Stage<2> stage = tiles_stage(1, gravity);
  stage.colliders = {{.shape = outline<Polyline2>({{-90, 0}, {0, 500}, {170.5f, 530.1f}, {400, 495}, {600, 0}})}};
  stage.latecomer = star;
  scatter(stage, dice, 50, in_grid);
  return stage;
}

Stage<2> machinery_stage_2d() {
  Dice dice(7);
  Stage<2> stage = tiles_stage(6, gravity);
  add_machinery(stage, dice, in_grid);
  return stage;
}

// Without a scene

template <int D>
void meet_in_pairs(Outcome& outcome) {
  Dice dice(8);
  const auto place = [&](const Shape<D>& shape) {
    return PlacedShape<D>{shape, dice.vec<D>(-2, 2), dice.rotation<D>(), dice.vec<D>(-4, 4)};
  };
  for (int i = 0; i < 100; ++i) {
    const PlacedShape<D> a = place(Capsule<D>{0.3f, 1.7f});
    const PlacedShape<D> b = place(primitive<D>(dice, 1));
    const std::optional<Collision<D>> impact = time_of_impact(a, b);
    outcome.note("hit", impact.has_value());
    outcome.digest.add_all(impact, penetration(a, b), inverse(a.rotation * b.rotation) * a.motion);
  }
}

Outcome play_pairs(const Setup& /*setup*/) {
  Outcome outcome;
  meet_in_pairs<2>(outcome);
  meet_in_pairs<3>(outcome);
  return outcome;
}

Outcome play_grid_walkers(const Setup& /*setup*/) {
  Outcome outcome;
  Dice dice(9);
  const TileGrid grid = cave(dice, 1);
  Reservations taken(grid);
  std::array<GridWalker, 8> walkers;
  for (std::size_t i = 0; i < walkers.size(); ++i) taken.place(walkers[i], {static_cast<std::int32_t>(i) + 9, 9});
  for (int tick = 0; tick < 100; ++tick) {
    for (GridWalker& walker : walkers) {
      const Heading heading = {static_cast<int>(dice.below(3)) - 1, static_cast<int>(dice.below(3)) - 1};
      outcome.note("arrival", step(grid, taken, {.speed = 4.3f}, walker, heading, 0.021f).arrived);
      outcome.digest.add(position_of(grid, walker));
    }
  }
  return outcome;
}

/// -ffast-math lets a compiler assume that there is no NaN and no infinity. The library must still find them.
Outcome play_bad_numbers(const Setup& setup) {
  Outcome outcome;
  World3 world({.simd = setup.simd, .on_error = [&](std::string_view /*message*/) { outcome.note("refusal", true); }});
  for (const std::uint32_t word : {0x7fc0'0000U, 0x7f80'0000U, 0xff80'0000U, 0x0000'0100U}) {
    std::array<Vec3, 3> corners = {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
    std::memcpy(&corners[0].z, &word, sizeof word);
    outcome.digest.add(static_cast<bool>(Mesh::create({.vertices = corners})));
    outcome.digest.add(static_cast<bool>(world.add({.shape = Sphere3{1}, .position = corners[0]})));
    outcome.digest.add(world.raycast(corners[0], {5, 0, 0}));
  }
  return outcome;
}

}  // namespace

std::vector<Run> core_runs() {
  const std::vector<std::string> walking = {"landing", "step", "motor", "contact", "hit"};
  const std::vector<std::string> riding = {"carrying", "trigger"};
  const std::vector<std::string> jostling = {"carrying", "trigger", "bump"};
  return {{"mesh_3d", [](const Setup& setup) { return play(mesh_stage(), setup); }, walking},
          {"terrain_3d", [](const Setup& setup) { return play(terrain_stage(), setup); }, walking},
          {"primitives_3d", [](const Setup& setup) { return play(primitives_stage(), setup); }, walking},
          {"platforms_3d", [](const Setup& setup) { return play(machinery_stage_3d(), setup); }, riding},
          {"crowd_3d", [](const Setup& setup) { return play(crowded(machinery_stage_3d()), setup); }, jostling},
          {"top_down_2d", [](const Setup& setup) { return play(tiles_stage(1, 0), setup); }, {"contact", "hit"}},
          {"side_view_2d", [](const Setup& setup) { return play(tiles_stage(4, gravity), setup); }, walking},
          {"shapes_2d", [](const Setup& setup) { return play(shapes_stage(), setup); }, walking},
          {"platforms_2d", [](const Setup& setup) { return play(machinery_stage_2d(), setup); }, riding},
          {"crowd_2d", [](const Setup& setup) { return play(crowded(machinery_stage_2d()), setup); }, jostling},
          {"twin_2d", play_twin_2d, {"landing", "trigger"}},
          {"twin_3d", play_twin_3d, {"landing", "trigger"}},
          {"pairs", play_pairs, {"hit"}},
          {"grid_walkers", play_grid_walkers, {"arrival"}},
          {"bad_numbers", play_bad_numbers, {"refusal"}}};
}

}  // namespace sidle::bits
