// Floors, seen from above: which one is the ground, and how it carries.
#include <array>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sidle/sidle.hpp>

namespace sidle {
namespace {

constexpr float tick_time = 1.f / 64;

/// A plane without gravity: x and y in 2D, and x and z in 3D, where floors lie a little below the feet.
template <int D>
struct Plan {
  static constexpr int dimension = D;

  Scene<D> scene;
  CharacterSettings<D> settings{.shape = Ball<D>{0.5f}, .gravity = 0};

  static Vec<D> at(float x, float y) {
    Vec<D> point = {.x = x};
    point[D - 1] = y;
    return point;
  }

  static ColliderDef<D> block(float x, float y, float width, float depth) {
    Box<D> box{at(width, depth)};
    if (D == 3) box.size.y = 4;
    return {.shape = box, .position = at(x, y)};
  }

  static ColliderDef<D> mat(float x, float y, float width, int floor, std::uint64_t tag = 0) {
    ColliderDef<D> def = block(x, y, width, width);
    if (D == 3) def.position.y = -2.75f;
    def.floor = floor;
    def.tag = tag;
    return def;
  }

  static Rotation<D> turn(float degrees) {
    if constexpr (D == 2) {
      return Rotation2::by(radians(degrees));
    } else {
      return Rotation3::about({0, -1, 0}, radians(degrees));
    }
  }

  CharacterId spawn(float x, float y) { return scene.add_character(settings, at(x, y)); }
  ColliderId ground(CharacterId id) const { return scene.state(id).ground_collider; }
  float miss(CharacterId id, float x, float y) const { return length(scene.state(id).position - at(x, y)); }

  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) scene.tick(tick_time);
  }

  void sail(ColliderId raft, float x, float y, int ticks) {
    for (int i = 0; i < ticks; ++i) {
      scene.move_to(raft, scene.world().get(raft)->position + at(x, y) * tick_time);
      run(1);
    }
  }
};

template <class P>
struct Floors : testing::Test, P {};
using Plans = testing::Types<Plan<2>, Plan<3>>;
TYPED_TEST_SUITE(Floors, Plans);

TYPED_TEST(Floors, TheGreatestUnderTheCentreIsTheGroundOfAPureStep) {
  TypeParam& p = *this;
  const ColliderId bridge = p.scene.add(p.mat(0, 0, 2, 2, 7));
  const ColliderId meadow = p.scene.add(p.mat(0, 0, 6, 1));
  CharacterState<TypeParam::dimension> state = {.position = p.at(-3.25f, 0)};
  const auto walk = [&](float way) { return step(p.scene.world(), p.settings, state, {.move = p.at(way, 0)}, 1); };

  EXPECT_TRUE(walk(0.125f).contacts.empty());
  EXPECT_EQ(state.ground, Ground::air);
  EXPECT_TRUE(walk(2).landed);
  EXPECT_EQ(state.ground_collider, meadow);
  const auto onto_bridge = walk(0.25f);
  EXPECT_FALSE(onto_bridge.landed);
  EXPECT_EQ(state.ground, Ground::ground);
  EXPECT_EQ(state.ground_collider, bridge);
  ASSERT_EQ(onto_bridge.contacts.size(), 1U);
  EXPECT_EQ(onto_bridge.contacts[0].side, Side::floor);
  EXPECT_EQ(onto_bridge.contacts[0].tag, 7U);
  walk(4);
  EXPECT_EQ(state.ground, Ground::air);
  EXPECT_FALSE(state.ground_collider);
}

TYPED_TEST(Floors, OfEqualsTheGreaterTagWinsInAnyOrderAndMasksApply) {
  for (const std::uint64_t first : {1U, 2U}) {
    TypeParam p;
    p.scene.add(p.mat(0, 0, 4, 1, first));
    p.scene.add(p.mat(0, 0, 4, 1, 3 - first));
    auto for_others = p.mat(0, 0, 4, 5, 9);
    for_others.mask = 2;
    p.scene.add(for_others);
    const CharacterId hero = p.spawn(0, 0);
    p.run(1);
    EXPECT_EQ(p.scene.last_step(hero).contacts[0].tag, 2U);
  }
}

TYPED_TEST(Floors, BlockNobodyAndGiveNoTriggerEvents) {
  TypeParam& p = *this;
  auto floor = p.block(0, 0, 4, 4);
  floor.floor = 1;
  const ColliderId id = p.scene.add(floor);
  auto far_trigger = p.block(50, 0, 1, 1);
  far_trigger.trigger = true;
  p.scene.add(far_trigger);
  p.settings.gravity = 10;
  const CharacterId faller = p.spawn(0, 0);
  for (int tick = 0; tick < 64; ++tick) {
    p.run(1);
    EXPECT_EQ(p.scene.state(faller).ground, Ground::air);
    EXPECT_TRUE(p.scene.trigger_events().empty());
  }
  EXPECT_NEAR(length(p.scene.state(faller).position), 5, 1e-3f);
  EXPECT_FALSE(p.scene.world().raycast(p.at(-5, 0), p.at(10, 0)));
  EXPECT_EQ(p.scene.world().raycast(p.at(-5, 0), p.at(10, 0), {.triggers = true})->collider, id);
}

TYPED_TEST(Floors, ARaftCarriesACrowdAndLeavesNoDrift) {
  TypeParam& p = *this;
  p.settings.mass = 1;
  const ColliderId raft = p.scene.add(p.mat(0, 0, 4, 1));
  const CharacterId hero = p.spawn(0, 0);
  const CharacterId friend_beside = p.spawn(1.03125f, 0);
  p.run(3);
  p.sail(raft, 1, 2, 64);
  EXPECT_LT(p.miss(hero, 1, 2), 1e-3f);
  EXPECT_LT(p.miss(friend_beside, 2.03125f, 2), 1e-3f);
  EXPECT_LT(length(p.scene.state(hero).ground_velocity - p.at(1, 2)), 1e-3f);

  p.scene.set_input(hero, {.displacement = p.at(-3, 0)});
  p.sail(raft, 1, 2, 1);
  const auto off = p.scene.state(hero);
  EXPECT_EQ(off.ground, Ground::air);
  p.sail(raft, 1, 2, 8);
  EXPECT_EQ(p.scene.state(hero).position, off.position);

  const auto last = p.scene.state(friend_beside).position;
  p.scene.remove(raft);
  p.run(2);
  EXPECT_EQ(p.scene.state(friend_beside).position, last);
}

TYPED_TEST(Floors, ATurntableCarriesTheCentreRound) {
  TypeParam& p = *this;
  if constexpr (TypeParam::dimension == 2) p.settings.shape = Box2{{1, 1}};
  const auto table = p.mat(0, 0, 8, 1);
  const ColliderId id = p.scene.add(table);
  const CharacterId hero = p.spawn(2, 0);
  p.run(1);
  for (int tick = 1; tick <= 30; ++tick) {
    p.scene.move_to(id, {table.position, p.turn(3 * static_cast<float>(tick))});
    p.run(1);
  }
  EXPECT_LT(p.miss(hero, 0, 2), 1e-4f);
}

TYPED_TEST(Floors, AWallScrapesARiderOffWithoutCrushingIt) {
  TypeParam& p = *this;
  const ColliderId raft = p.scene.add(p.mat(0, 0, 2, 1));
  p.scene.add(p.block(2, 0, 1, 8));
  const CharacterId hero = p.spawn(0, 0);
  p.run(1);
  for (int tick = 0; tick < 64; ++tick) {
    p.sail(raft, 4, 0, 1);
    EXPECT_FALSE(p.scene.last_step(hero).crushed);
  }
  EXPECT_LT(p.miss(hero, 1, 0), 0.02f);
  EXPECT_FALSE(p.ground(hero));
}

TYPED_TEST(Floors, ABeltCarriesAlongEveryAxisToItsEnd) {
  TypeParam& p = *this;
  auto belt = p.mat(0, 0, 4, 1);
  belt.surface_velocity = p.at(1, -2);
  p.scene.add(belt);
  const CharacterId hero = p.spawn(0, 0);
  p.run(1 + 32);
  EXPECT_LT(p.miss(hero, 0.5f, -1), 1e-4f);
  p.run(64);
  EXPECT_LT(p.miss(hero, 1, -2), 0.04f);
  EXPECT_FALSE(p.ground(hero));
}

TYPED_TEST(Floors, ASleeperNoticesWhatComesAndGoesUnderIt) {
  TypeParam& p = *this;
  const CharacterId hero = p.spawn(0, 0);
  p.run(4);
  const ColliderId meadow = p.scene.add(p.mat(0, 0, 2, 1));
  p.run(4);
  EXPECT_EQ(p.ground(hero), meadow);
  const ColliderId raft = p.scene.add(p.mat(-20, 0, 2, 2));
  p.sail(raft, 64, 0, 18);
  EXPECT_EQ(p.ground(hero), meadow);
  p.sail(raft, 96, 0, 1);
  EXPECT_EQ(p.ground(hero), raft);
  p.run(4);
  p.scene.teleport(raft, p.at(30, 0));
  p.run(4);
  EXPECT_EQ(p.ground(hero), meadow);
  p.scene.remove(meadow);
  p.run(1);
  EXPECT_EQ(p.scene.state(hero).ground, Ground::air);
  EXPECT_EQ(p.miss(hero, 0, 0), 0);
}

TYPED_TEST(Floors, AProbeFindsTheTopmostAheadAndStraightAfterATeleport) {
  TypeParam& p = *this;
  p.scene.add(p.mat(5, 0, 2, 2, 7));
  p.scene.add(p.mat(5, 0, 6, 1, 8));
  const CharacterId hero = p.spawn(0, 0);
  EXPECT_FALSE(p.scene.find_floor(hero));
  EXPECT_EQ(p.scene.find_floor(hero, p.at(3, 0))->tag, 8U);
  p.scene.teleport(hero, p.at(5, 0));
  EXPECT_EQ(p.scene.find_floor(hero)->tag, 7U);
}

TYPED_TEST(Floors, AFreePositionOnGroundIsOnOne) {
  TypeParam& p = *this;
  const ColliderId island = p.scene.add(p.mat(6, 0, 4, 1));
  p.scene.add(p.block(0, 2, 4, 1));
  const auto place = p.scene.find_free_position(p.settings, {.distance = 8, .on_ground = true});
  ASSERT_TRUE(place);
  EXPECT_NEAR(length(*place), 4, 0.3f);
  const CharacterId hero = p.scene.add_character(p.settings, *place);
  p.run(1);
  EXPECT_EQ(p.ground(hero), island);
}

TYPED_TEST(Floors, ComeBackFromBytes) {
  TypeParam& p = *this;
  const ColliderId raft = p.scene.add(p.mat(0, 0, 4, 3));
  const CharacterId hero = p.spawn(0, 0);
  p.sail(raft, 1, 0, 4);
  Snapshot<TypeParam::dimension> saved;
  p.scene.save(saved);
  const auto read = Snapshot<TypeParam::dimension>::from_bytes(saved.to_bytes());
  ASSERT_TRUE(read) << read.error().message;
  TypeParam twin;
  twin.scene.restore(*read);
  for (TypeParam* each : {&p, &twin}) each->sail(raft, 1, 0, 4);
  EXPECT_EQ(twin.ground(hero), raft);
  EXPECT_EQ(twin.scene.hash(), p.scene.hash());

  auto def = *p.scene.world().get(raft);
  twin.scene.replace(raft, def);
  def.floor = 4;
  p.scene.replace(raft, def);
  EXPECT_NE(twin.scene.hash(), p.scene.hash());
}

TYPED_TEST(Floors, ADropIsWhereThereIsNone) {
  TypeParam& p = *this;
  p.scene.add(p.mat(0, 0, 4, 1));
  const CharacterId guard = p.spawn(0, 0);
  p.run(1);
  EXPECT_FALSE(p.scene.is_at_drop(guard, p.at(0, 1.9f), 1));
  EXPECT_TRUE(p.scene.is_at_drop(guard, p.at(0, 2.1f), 1));
}

TYPED_TEST(Floors, ANegativeOneIsAnInvalidArgument) {
  std::string message;
  World<TypeParam::dimension> world({.on_error = [&](std::string_view line) { message = line; }});
  EXPECT_FALSE(world.add(this->mat(0, 0, 1, -1)));
  EXPECT_THAT(message, testing::HasSubstr("floor"));
  EXPECT_THAT(TileGrid::create({.kinds = {{.id = 1, .floor = -1}}}).error().message, testing::HasSubstr("floor"));
}

TEST(FloorsIn3D, ReachOneRadiusBelowTheFeet) {
  World3 world;
  world.add({.shape = Box3{{4, 2, 4}}, .position = {0, -1, 0}, .floor = 1});
  const CharacterSettings3 settings = {.shape = Capsule3{0.5f, 2}, .gravity = 0};
  const auto stands_at = [&](float height) {
    CharacterState3 state = {.position = {0, height, 0}};
    step(world, settings, state, {}, tick_time);
    return state.is_on_ground();
  };
  EXPECT_FALSE(stands_at(1.51f));
  EXPECT_TRUE(stands_at(1.49f));
  EXPECT_TRUE(stands_at(-1.9f));
  EXPECT_FALSE(stands_at(-2.1f));
}

/// A row of grass, a belt, lava, a round stone, and a wall.
TileGrid floor_tiles() {
  constexpr std::array<std::uint32_t, 5> cells = {1, 2, 3, 4, 9};
  return *TileGrid::create({.width = 5,
                            .height = 1,
                            .tile_size = {2, 2},
                            .cells = cells,
                            .kinds = {{.id = 1, .floor = 1},
                                      {.id = 2, .surface_velocity = {1, 0}, .floor = 1},
                                      {.id = 3, .trigger = true, .floor = 1},
                                      {.id = 4, .shapes = {{Circle2{0.25f}, {1, 1}}}, .floor = 1}}});
}

TEST(FloorTiles, AreToldByCellAndIdAndOnlyTriggersAmongThemGiveEvents) {
  Plan<2> p;
  p.settings.reports_contacts = true;
  p.scene.add({.shape = floor_tiles()});
  const CharacterId hero = p.spawn(1, 1);
  p.scene.set_input(hero, {.move = Vec2{8, 0}});
  std::vector<std::uint32_t> tiles;
  std::vector<std::uint32_t> triggers;
  for (int tick = 0; tick < 64; ++tick) {
    p.run(1);
    const Touch2* floor = p.scene.last_step(hero).contacts.find(Side::floor);
    const std::uint32_t tile = floor != nullptr ? floor->tile : 0;
    if (tiles.empty() || tiles.back() != tile) tiles.push_back(tile);
    EXPECT_TRUE(floor == nullptr || floor->cell.x + 1 == static_cast<int>(tile));
    for (const TriggerEvent& event : p.scene.trigger_events()) triggers.push_back(event.trigger.tile);
  }
  EXPECT_THAT(tiles, testing::ElementsAre(1, 2, 3, 0, 4, 0));
  EXPECT_THAT(triggers, testing::ElementsAre(3, 3));
  EXPECT_EQ(p.miss(hero, 7.5f, 1), 0);
}

TEST(FloorTiles, AnEditUnderASleeperStartsAFlippedBelt) {
  Plan<2> p;
  const ColliderId grid = p.scene.add({.shape = floor_tiles()});
  const CharacterId hero = p.spawn(1, 1);
  p.run(4);
  p.scene.set_tile(grid, {0, 0}, {.id = 2, .flip_y = true, .flip_diagonal = true});
  p.run(1 + 32);
  EXPECT_EQ(p.miss(hero, 1, 0.5f), 0);
}

TEST(FloorTiles, DoNotHideAWallOfTheirGridFromTheContactsOfAScene) {
  Plan<2> p;
  p.settings.reports_contacts = true;
  const ColliderId grid = p.scene.add({.shape = floor_tiles()});
  p.scene.set_tile(grid, {0, 0}, {.id = 9});
  p.scene.set_tile(grid, {1, 0}, {.id = 1});
  const CharacterId hero = p.spawn(2.5f, 1);
  p.run(1);
  EXPECT_EQ(p.scene.last_step(hero).contacts.size(), 2U);
  ASSERT_EQ(p.scene.contacts_of(hero).size(), 1U);
  EXPECT_EQ(p.scene.contacts_of(hero)[0].normal, (Vec2{1, 0}));
}

TEST(FloorTiles, AGridThatIsAFloorMakesAllItsTilesFloors) {
  Plan<2> p;
  const ColliderId grid = p.scene.add({.shape = floor_tiles(), .floor = 3});
  const ColliderId between = p.scene.add(Plan<2>::mat(0, 0, 40, 2));
  const CharacterId on_grass = p.spawn(1, 1);
  const CharacterId on_wall = p.spawn(9, 1);
  p.run(1);
  EXPECT_EQ(p.ground(on_grass), between);
  EXPECT_EQ(p.ground(on_wall), grid);
  EXPECT_EQ(p.miss(on_wall, 9, 1), 0);
}

}  // namespace
}  // namespace sidle
