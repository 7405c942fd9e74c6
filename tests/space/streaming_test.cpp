#include <atomic>
#include <cstddef>
#include <future>
#include <thread>
#include <vector>

#include <gtest/gtest.h>

#include <sidle/scene.hpp>

#include "support/dice.hpp"

namespace sidle {
namespace {

constexpr float dt = 1.f / 60;

TEST(Streaming, FloorsFromAnotherThreadCarryACharacterAndAreFreedThere) {
  std::vector<std::promise<Mesh>> built(8);
  std::vector<std::future<Mesh>> arriving;
  arriving.reserve(built.size());
  for (std::promise<Mesh>& promise : built) arriving.push_back(promise.get_future());
  std::atomic<std::size_t> freed = 0;
  std::thread loader([&] {
    std::vector<Mesh> kept;
    for (std::promise<Mesh>& promise : built)
      promise.set_value(kept.emplace_back(test::mesh_of(test::tiled_floor(30))));
    for (; !kept.empty(); std::this_thread::yield()) {
      freed += std::erase_if(kept, [](const Mesh& mesh) { return !mesh.is_shared(); });
    }
  });

  Scene3 scene;
  const CharacterId stander = scene.add_character({.shape = Sphere3{0.5f}}, {0, 0.52f, 0});
  ColliderId floor;
  for (std::size_t i = 0; i < arriving.size(); ++i) {
    const ColliderId next = scene.add({.shape = arriving[i].get()});
    if (floor) scene.remove(floor);
    floor = next;
    for (int tick = 0; tick < 10; ++tick) scene.tick(dt);
    EXPECT_EQ(scene.state(stander).ground_collider, floor);
    EXPECT_LE(freed, i);
  }
  scene.remove(floor);
  loader.join();
  EXPECT_EQ(freed, built.size());
  scene.tick(dt);
  EXPECT_EQ(scene.state(stander).ground, Ground::air);
}

TEST(Streaming, AFieldIsSharedWhileAWorldHoldsIt) {
  const HeightField field = *HeightField::create({.columns = 2, .rows = 2, .heights = std::vector<float>(4)});
  World3 world;
  const ColliderId id = world.add({.shape = field});
  EXPECT_TRUE(field.is_shared());
  world.remove(id);
  EXPECT_FALSE(field.is_shared());
}

}  // namespace
}  // namespace sidle
