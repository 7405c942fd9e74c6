// How much memory grids and stored bytes take.
#include <gmock/gmock.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <sidle/scene.hpp>
#include <sidle/slide.hpp>

#include "support/allocations.hpp"

namespace sidle::test::memory {
namespace {

using testing::HasSubstr;

template <int D>
Snapshot<D> saved(const Scene<D>& scene) {
  Snapshot<D> snapshot;
  scene.save(snapshot);
  return snapshot;
}

/// What a reader makes of the bytes of a scene.
template <int D>
struct Reader {
  Scene<D> scene;
  std::string refusal;
  std::size_t allocated = 0;

  explicit Reader(const Scene<D>& writer, const Snapshot<D>& base = {}) {
    const std::vector<std::byte> bytes = saved(writer).to_bytes(base);
    allocated = bytes_allocated_in([&] {
      const Result<Snapshot<D>> read = Snapshot<D>::from_bytes(bytes, base);
      refusal = read.error().message;
      if (read) scene.restore(*read);
    });
  }
};

/// A level of one grid.
struct Cave {
  TileGrid grid;
  Scene2 scene;
  ColliderId id = scene.add({.shape = grid});
  Snapshot2 base = saved(scene);

  explicit Cave(const TileGridDef& def) : grid(*TileGrid::create(def)) {}
};

TEST(GridMemory, CollidersThatPlaceOneGridShareIt) {
  const std::vector<std::uint32_t> rock(std::size_t{256} * 256, 1);
  Cave cave({.width = 256, .height = 256, .cells = rock});
  const std::size_t to_add = bytes_allocated_in([&] {
    for (int i = 0; i < 100; ++i) cave.scene.add({.shape = cave.grid});
  });
  EXPECT_LT(to_add, 100 * 2000U);
  const Reader reader(cave.scene, cave.base);
  EXPECT_EQ(reader.scene.hash(), cave.scene.hash());
  EXPECT_LT(reader.allocated, 100 * 2000U);
}

TEST(GridMemory, AnEditOfEachOfManyCopiesTakesAFewChunks) {
  const std::vector<TileShape> shapes(100, {.shape = Circle2{0.25f}});
  Cave cave({.width = 1024, .height = 1024, .kinds = {{.id = 1, .shapes = shapes}}});
  for (int i = 1; i <= 200; ++i) cave.scene.set_tile(cave.scene.add({.shape = cave.grid}), {i, i}, {.id = 2});
  const Reader reader(cave.scene, cave.base);
  EXPECT_EQ(reader.scene.world().tile({7, 1}, {7, 7}).id, 2U);
  EXPECT_EQ(reader.scene.world().tile({8, 1}, {7, 7}).id, 0U);
  EXPECT_EQ(reader.scene.world().tile(cave.id, {7, 7}).id, 0U);
  EXPECT_LT(reader.allocated, 200 * 30'000U);
}

TEST(GridMemory, ARestoreTellsAPassableIdFromAWallThatTookItsNumber) {
  Cave cave({.width = 1, .height = 1, .last_passable_id = 5});
  Scene2 walled = cave.scene;
  walled.set_tile(cave.id, {}, {.id = 6});
  cave.scene.set_tile(cave.id, {}, {.id = 5});
  const auto is_blocked = [&] { return move_and_slide(cave.scene.world(), Box2{{1, 1}}, {-1, 0.5f}, {1, 0}).blocked; };
  EXPECT_FALSE(is_blocked());
  cave.scene.restore(saved(walled));
  EXPECT_TRUE(is_blocked());
}

TEST(StoredMemory, TilesStrewnOverAHugeEmptyGridOpenUpToTheLimit) {
  Cave cave({.width = 16'384, .height = 16'384});
  const auto strew = [&](int rows) {
    for (int i = 0; i < rows * 512; ++i) cave.scene.set_tile(cave.id, {i % 512 * 32, i / 512 * 32}, {.id = 1});
  };
  strew(40);
  EXPECT_EQ(Reader(cave.scene, cave.base).scene.hash(), cave.scene.hash());
  strew(160);
  const Reader reader(cave.scene, cave.base);
  EXPECT_THAT(reader.refusal, HasSubstr("more memory than the limit"));
  EXPECT_LT(reader.allocated, 60'000'000U);
}

template <int D>
Scene<D> after_a_battle(std::uint32_t fallen) {
  Scene<D> scene;
  for (std::uint32_t i = 0; i <= fallen; ++i) scene.add_character({.shape = Ball<D>{1}}, {});
  for (std::uint32_t i = 0; i < fallen; ++i) scene.remove(CharacterId{i, 1});
  return scene;
}

TEST(StoredMemory, RemovedCharactersOpenUpToTheLimit) {
  const Scene3 battle = after_a_battle<3>(30'000);
  EXPECT_EQ(Reader(battle).scene.hash(), battle.hash());
  const Reader reader(after_a_battle<2>(45'000));
  EXPECT_THAT(reader.refusal, HasSubstr("removed characters"));
  EXPECT_LT(reader.allocated, 60'000'000U);
}

}  // namespace
}  // namespace sidle::test::memory
