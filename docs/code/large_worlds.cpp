// The code of large-worlds.md.
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <future>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <sidle/sidle.hpp>

namespace {

constexpr float dt = 1.f / 60;
constexpr sidle::Capsule3 body = {.radius = 0.35f, .height = 1.8f};

void fail(const std::string& message) { FAIL() << message; }

TEST(LargeWorlds, ARayNamesTheCellOfAFieldAndPassesThroughAHole) {
  sidle::Scene3 scene;
  // [field]
  const std::vector<float> heights = {
      0, 0, 0, 1,  //
      0, 0, 1, 2,  //
      0, 1, 2, 3,
  };
  const std::vector<std::uint8_t> holes = {
      1, 0, 0,  //
      0, 0, 0,
  };
  const sidle::Result<sidle::HeightField> hill = sidle::HeightField::create(
      {.columns = 4, .rows = 3, .spacing_x = 2, .spacing_z = 2, .heights = heights, .holes = holes});
  if (!hill) return fail(hill.error().message);
  scene.add({.shape = *hill, .position = {100, 0, 0}});
  // [field]

  EXPECT_FALSE(scene.raycast({101, 9, 1}, {0, -20, 0}));
  const auto hit = scene.raycast({105, 9, 3}, {0, -20, 0});
  ASSERT_TRUE(hit);
  EXPECT_EQ(hit->triangle / 2, 5U);
  EXPECT_FLOAT_EQ(hit->point.y, 2);
}

// [loader]
// Only the loading thread uses it.
class Loader {
 public:
  sidle::Result<sidle::Mesh> load(const std::string& path) {
    sidle::Result<sidle::Mesh> mesh = sidle::load_mesh(path);
    if (mesh) kept_.push_back(*mesh);
    return mesh;
  }

  // Call it now and then. It returns how many meshes it freed.
  std::size_t free_unused() {
    return std::erase_if(kept_, [](const sidle::Mesh& mesh) { return !mesh.is_shared(); });
  }

 private:
  std::vector<sidle::Mesh> kept_;
};
// [loader]

TEST(LargeWorlds, TheLoaderFreesAMeshOnceTheSceneAndItsSnapshotsHaveLetGo) {
  using std::chrono::seconds;
  sidle::Scene3 scene;
  Loader loader;
  sidle::ColliderId chunk;
  // [stream]
  auto loading = std::async(std::launch::async, [&] { return loader.load("dungeon.obj"); });
  // [stream]

  while (!chunk) {
    // [stream]
    // Each tick:
    if (loading.valid() && loading.wait_for(seconds(0)) == std::future_status::ready) {
      const sidle::Result<sidle::Mesh> mesh = loading.get();
      if (!mesh) return fail(mesh.error().message);
      chunk = scene.add({.shape = *mesh, .position = {250, 0, 0}});
    }
    scene.tick(dt);
    // [stream]
  }
  EXPECT_TRUE(scene.raycast({250, 1, 0}, {0, -2, 0}));

  const auto free_unused = [&] { return std::async(std::launch::async, [&] { return loader.free_unused(); }).get(); };
  sidle::Snapshot3 snapshot;
  scene.save(snapshot);
  scene.remove(chunk);
  EXPECT_EQ(free_unused(), 0U);
  scene.save(snapshot);
  EXPECT_EQ(free_unused(), 1U);
}

TEST(LargeWorlds, TheOriginFollowsTheHeroWhoStaysOnTheGround) {
  sidle::Scene3 scene;
  scene.add({.shape = sidle::Box3{.size = {8000, 2, 10}}, .position = {0, -1, 0}});
  const sidle::CharacterId hero = scene.add_character({.shape = body}, {0, 1, 0});
  scene.set_input(hero, {.move = sidle::Vec3{600, 0, 0}});
  double origin_x = 0;
  double origin_z = 0;
  for (int tick = 0; tick < 300; ++tick) {
    scene.tick(dt);
    // [origin]
    const auto whole_steps = [](float value) { return 1024 * std::trunc(value / 1024); };
    const sidle::Vec3 at = scene.state(hero).position;
    const sidle::Vec3 shift = {whole_steps(at.x), 0, whole_steps(at.z)};
    if (shift != sidle::Vec3{} && scene.shift_origin(shift)) {
      origin_x += shift.x;  // doubles, which say where the scene lies in the game's world
      origin_z += shift.z;
    }
    // [origin]
  }
  EXPECT_EQ(origin_x, 2048);
  EXPECT_EQ(origin_z, 0);
  EXPECT_NEAR(origin_x + scene.state(hero).position.x, 3000, 0.1);
  EXPECT_EQ(scene.state(hero).ground, sidle::Ground::ground);
}

TEST(LargeWorlds, AllCharactersAreReadInOneCall) {
  sidle::Scene3 scene;
  scene.add_character({.shape = body}, {0, 0, 0}, 7);
  scene.add_character({.shape = body}, {5, 0, 0}, 8);
  std::vector<sidle::CharacterEntry3> entries;
  std::vector<std::uint64_t> drawn;
  const auto draw = [&](std::uint64_t tag, sidle::Vec3 /*from*/, sidle::Vec3 /*to*/) { drawn.push_back(tag); };
  // [bulk]
  entries.resize(scene.read_characters({}));
  scene.read_characters(entries);
  for (const sidle::CharacterEntry3& entry : entries) draw(entry.tag, entry.previous_position, entry.state.position);
  // [bulk]
  EXPECT_EQ(drawn, std::vector<std::uint64_t>({7, 8}));
}

}  // namespace
