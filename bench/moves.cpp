// The cost of one step in situations that should, or should not, make it dearer. studies.py sets them side by side.
#include <vector>

#include <benchmark/benchmark.h>

#include <sidle/character.hpp>

#include "corners.hpp"
#include "support/scenery.hpp"

namespace {

using namespace sidle;
using namespace sidle::scenery;

constexpr float dt = 1.f / 60;
constexpr Capsule3 body = {.radius = 0.35f, .height = 1.8f};
constexpr Vec3 on_the_floor = {0, body.height / 2, 0};
constexpr Vec3 heading = {0.8f, 0, 0.6f};
constexpr float stride = 4 * dt;

World3 world_of(const Piece& level) {
  World3 world;
  world.add({.shape = level.mesh()});
  return world;
}

/// Repeats one step of `distance`, always from the same state.
void time_step(benchmark::State& timer, const World3& world, Vec3 position, float distance) {
  const CharacterSettings3 settings = {.shape = body};
  CharacterState3 start = {.position = position};
  for (int tick = 0; tick < 10; ++tick) step(world, settings, start, {}, dt);
  const Input3 input = {.move = heading * (distance / dt)};
  for ([[maybe_unused]] auto iteration : timer) {
    CharacterState3 state = start;
    benchmark::DoNotOptimize(step(world, settings, state, input, dt));
  }
}

void fly(benchmark::State& timer, float distance) { time_step(timer, world_of(paving(200, 10)), {0, 20, 0}, distance); }
BENCHMARK_CAPTURE(fly, metre, 1);
BENCHMARK_CAPTURE(fly, kilometre, 1000);

void walk(benchmark::State& timer, float distance) { time_step(timer, world_of(plain(2000)), on_the_floor, distance); }
BENCHMARK_CAPTURE(walk, metre, 1);
BENCHMARK_CAPTURE(walk, kilometre, 1000);

/// A floor half a metre wide, all of it under the character.
void triangles(benchmark::State& timer, int cells_a_side) {
  time_step(timer, world_of(paving(cells_a_side, 0.5f / static_cast<float>(cells_a_side))), on_the_floor, stride);
}
BENCHMARK_CAPTURE(triangles, few, 1);
BENCHMARK_CAPTURE(triangles, many, 100);

/// A floor of boxes, where four of them meet.
void colliders(benchmark::State& timer, int columns, int rows) {
  const auto centre = [](int index, int count) { return static_cast<float>(2 * index + 1 - count); };
  World3 world;
  for (int i = 0; i < columns * rows; ++i) {
    const Vec3 position = {centre(i % columns, columns), -1, centre(i / columns, rows)};
    world.add({.shape = Box3{.size = {2, 2, 2}}, .position = position});
  }
  time_step(timer, world, on_the_floor, stride);
}
BENCHMARK_CAPTURE(colliders, few, 10, 10);
BENCHMARK_CAPTURE(colliders, many, 400, 250);

/// Gentle hills with samples half a metre apart.
void hills(benchmark::State& timer, bool as_mesh) {
  constexpr int side = 201;
  std::vector<float> heights;
  for (int z = -side / 2; z <= side / 2; ++z) {
    for (int x = -side / 2; x <= side / 2; ++x)
      heights.push_back(sine(static_cast<float>(9 * x)) * cosine(static_cast<float>(7 * z)));
  }
  const HeightField field = *HeightField::create({side, side, 0.5f, 0.5f, heights});
  const Mesh mesh = *Mesh::create({.vertices = bench::corners_of(field)});
  World3 world;
  world.add({.shape = as_mesh ? Shape3(mesh) : Shape3(field)});
  time_step(timer, world, Vec3{50, 0.1f, 50} + on_the_floor, stride);
}
BENCHMARK_CAPTURE(hills, mesh, true);
BENCHMARK_CAPTURE(hills, field, false);

/// A top-down box that slides along a wall in the middle of a map.
void tiles(benchmark::State& timer, int side) {
  constexpr float tile = 16;
  TileGrid grid = *TileGrid::create({.width = side, .height = side, .tile_size = {tile, tile}});
  for (int x = 0; x < side; ++x) grid.set_tile({x, side / 2 + 1}, {.id = 1});
  World2 world;
  world.add({.shape = grid});
  const CharacterSettings2 settings = {.shape = Box2{.size = {12, 12}}, .gravity = 0};
  const CharacterState2 start = {.position = grid.centre_of({side / 2, side / 2})};
  const Input2 input = {.move = Vec2{180, 180}};
  for ([[maybe_unused]] auto iteration : timer) {
    CharacterState2 state = start;
    benchmark::DoNotOptimize(step(world, settings, state, input, dt));
  }
}
BENCHMARK_CAPTURE(tiles, few, 16);
BENCHMARK_CAPTURE(tiles, many, 4096);

}  // namespace
