#include <sidle/levels.hpp>
#include <sidle/map.hpp>

#include "kinds.hpp"
#include "play.hpp"
#include "runs.hpp"

namespace sidle::bits {
namespace {

Outcome play_mesh(const char* file, const Setup& setup) {
  const Result<Mesh> mesh = load_mesh(file, {.scale = 1.1f});
  if (!mesh) return {.fault = mesh.error().message};
  Outcome outcome = play<3>(
      {.colliders = {{.shape = *mesh}}, .kinds = walkers(), .spawns = {{-4, 2, -4}, {4, 3, 4}}, .ticks = 80}, setup);
  for (const Triangle& triangle : mesh->triangles()) outcome.digest.add_all(triangle[0], triangle[1], triangle[2]);
  return outcome;
}

Outcome play_map(const char* file, const Setup& setup) {
  const Result<Map> map = load_map(file, {.solid_outside = true});
  if (!map) return {.fault = map.error().message};
  Stage<2> stage = {.kinds = sprites(400), .spawns = {{20, 20}, {140, 60}}, .unit = tile_side, .ticks = 80};
  stage.colliders = map->colliders;
  for (const MapObject& object : map->objects) {
    if (object.solid) continue;
    for (const ColliderDef2& shape : object.shapes) stage.colliders.emplace_back(shape).trigger = true;
  }
  Outcome outcome = play(stage, setup);
  for (const MapObject& object : map->objects) {
    outcome.digest.add_all(object.position, object.centre, find_number(object.properties, "speed"));
  }
  return outcome;
}

Outcome play_infinite_corner(const Setup& /*setup*/) {
  Outcome outcome;
  const Result<Mesh> mesh = load_mesh("levels/infinite.obj");
  outcome.note("refusal", mesh.error().message.find("is not a finite coordinate") != std::string::npos);
  outcome.digest.add_all(static_cast<bool>(mesh), find_number({{"speed", "nan"}}, "speed"));
  return outcome;
}

}  // namespace

std::vector<Run> loader_runs() {
  return {{"obj", [](const Setup& setup) { return play_mesh("levels/yard.obj", setup); }, {"landing", "hit"}},
          {"gltf", [](const Setup& setup) { return play_mesh("levels/yard.gltf", setup); }, {"landing", "hit"}},
          {"tiled", [](const Setup& setup) { return play_map("levels/cave.tmx", setup); }, {"landing", "trigger"}},
          {"ldtk", [](const Setup& setup) { return play_map("levels/cave.ldtk", setup); }, {"landing", "trigger"}},
          {"infinite_obj", play_infinite_corner, {"refusal"}}};
}

}  // namespace sidle::bits
