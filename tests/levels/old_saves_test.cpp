// Saves of sidle 0.1 on levels whose reading has been corrected since.
#include "levels/old_saves.hpp"

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include <sidle/levels.hpp>
#include <sidle/scene.hpp>

namespace sidle::old_saves {
namespace {

using testing::HasSubstr;

constexpr CharacterId hero = {0, 1};

/// A level that has just been loaded.
template <int D>
struct Game {
  Scene<D> scene;
  Snapshot<D> level;

  explicit Game(const std::vector<ColliderDef<D>>& colliders) {
    for (const ColliderDef<D>& collider : colliders) scene.add(collider);
    scene.save(level);
  }

  /// Returns the refusal, if any.
  std::string open(std::string_view hex) {
    std::vector<std::byte> bytes;
    for (; !hex.empty(); hex.remove_prefix(2)) {
      bytes.push_back(static_cast<std::byte>(std::stoi(std::string(hex.substr(0, 2)), nullptr, 16)));
    }
    const Result<Snapshot<D>> saved = Snapshot<D>::from_bytes(bytes, level);
    if (saved) scene.restore(*saved);
    return saved.error().message;
  }

  std::vector<std::byte> save() const {
    Snapshot<D> now;
    scene.save(now);
    return now.to_bytes(level);
  }
};

Game<2> game_on(std::string_view map) { return Game<2>(parse_map(map, "map.tmx")->colliders); }

std::string with(std::string_view text, std::string_view part, std::string_view other) {
  return std::string(text).replace(text.find(part), part.size(), other);
}

TEST(OldSaves, KeepTheirHeroAndEditAndGainWhatWasMissed) {
  Game<2> game = game_on(cave);
  ASSERT_EQ(game.open(in_cave), "");
  EXPECT_FALSE(game.scene.world().raycast({24, 8}, {0, 20}));
  EXPECT_TRUE(game.scene.world().raycast({40, 8}, {0, 20}));
  EXPECT_FALSE(game.scene.world().fits(Circle2{1}, Vec2{56, 8}));
  game.scene.tick(1.f / 60);
  EXPECT_EQ(game.scene.tag(hero), 77U);
  EXPECT_EQ(game.scene.state(hero).position, (Vec2{8, 9}));
}

TEST(OldSaves, OpenOnAMapThatNowHasConveyorsAndZones) {
  Game<2> game = game_on(with(cave, "</layer>", R"(<properties><property name="surface_velocity" value="30"/>
    <property name="lava" value="true"/></properties></layer>)"));
  ASSERT_EQ(game.open(in_cave), "");
  const TileGrid grid = *game.scene.world().get({0, 1}).value().shape.get_if<TileGrid>();
  EXPECT_EQ(grid.kind(grid.tile({0, 1}).id)->surface_velocity, (Vec2{30, 0}));
}

TEST(OldSaves, KnowABoxThatWasMadeAnewAsInTheCApi) {
  std::vector<ColliderDef2> colliders = parse_map(cave, "map.tmx")->colliders;
  colliders.at(1).shape = Box2{{16, 16}};
  EXPECT_EQ(Game<2>(colliders).open(in_cave), "");
}

class OldSavesOfAVale : public testing::TestWithParam<std::string_view> {
 protected:
  static constexpr ColliderId rock = {0, 1};
  static constexpr ColliderId ledge = {1, 1};
  static constexpr ColliderId lift = {2, 1};

  void SetUp() override { ASSERT_EQ(game_.open(GetParam()), ""); }

  Game<2> game_ = game_on(vale);
  Scene2& scene_ = game_.scene;
};
INSTANTIATE_TEST_SUITE_P(WithAndWithoutABase, OldSavesOfAVale, testing::Values(in_vale, in_vale_whole),
                         [](const auto& test) { return test.index == 0 ? "With" : "Without"; });

TEST_P(OldSavesOfAVale, TileEditsStayInTheirPlacesInAGridThatHasGrown) {
  const World2& world = scene_.world();
  EXPECT_EQ(world.get(rock)->position, Vec2{});
  EXPECT_EQ(world.tile(rock, {2, 1}), Tile{.id = 2});
  EXPECT_EQ(world.tile(rock, {3, 1}), Tile{});
  EXPECT_EQ(world.tile(rock, {4, 1}), (Tile{.id = 2, .flip_y = true}));
  EXPECT_EQ(world.tile(rock, {5, 1}), Tile{.id = 99});
  const std::optional<Hit2> in_copy = world.raycast({0, 1028}, {100, 0});
  ASSERT_TRUE(in_copy);
  EXPECT_EQ(in_copy->point.x, 48);
  EXPECT_EQ(in_copy->tag, 6U);
}

TEST_P(OldSavesOfAVale, TheLevelsCollidersHaveTodaysIdsAndAddedOnesTheirOld) {
  EXPECT_EQ(scene_.world().size(), 5U);
  EXPECT_EQ(scene_.world().get(lift)->position, (Vec2{408, 108}));
  EXPECT_EQ(scene_.world().get({6, 1})->tag, 5U);
  EXPECT_EQ(scene_.state(hero).ground_collider, ledge);
  for (const ColliderId free : {ColliderId{4, 2}, ColliderId{5, 2}, ColliderId{3, 2}, ColliderId{8, 1}}) {
    EXPECT_EQ(scene_.add({}), free);
  }
}

TEST_P(OldSavesOfAVale, PlayGoesOnAndCanBeSavedAgain) {
  const Result<Snapshot2> again = Snapshot2::from_bytes(game_.save(), game_on(vale).level);
  ASSERT_TRUE(again) << again.error().message;
  Scene2 twin;
  twin.restore(*again);
  twin.tick(1.f / 60);
  scene_.tick(1.f / 60);
  EXPECT_EQ(twin.hash(), scene_.hash());
  EXPECT_EQ(scene_.world().get(lift)->position, (Vec2{412, 108}));
  EXPECT_TRUE(scene_.trigger_events().empty());
  EXPECT_TRUE(scene_.contact_events().empty());
  EXPECT_TRUE(scene_.state(hero).is_on_ground());
  EXPECT_FALSE(scene_.state({1, 1}).is_on_ground());
}

TEST(OldSaves, AreRefusedOnAnotherLevel) {
  EXPECT_THAT(game_on(cave).open(in_vale), HasSubstr("another level?"));
  EXPECT_THAT(game_on(with(cave, "1,1,1,1", "1,1,1,0")).open(in_cave), HasSubstr("another level?"));
  EXPECT_THAT(game_on(with(vale, "2,1,1,0", "1,2,1,0")).open(in_vale_whole), HasSubstr("another level?"));
  EXPECT_THAT(game_on(with(vale, "x=\"300\"", "x=\"301\"")).open(in_vale), HasSubstr("another level?"));
}

TEST(NewSaves, AreRefusedOnALevelThatOnlySidle01ReadAlike) {
  const std::string moved_crate = with(cave, "x=\"48\"", "x=\"32\"");
  EXPECT_EQ(game_on(moved_crate).open(in_cave), "");
  EXPECT_FALSE(Snapshot2::from_bytes(game_on(cave).save(), game_on(moved_crate).level));
}

TEST(OldSaves, DoNotMakeTheLoaderAskARuleTwice) {
  int asked = 0;
  const auto rule = [&](const MapItem& item) {
    asked += item.name == "crate" ? 1 : 0;
    return item.usual;
  };
  ASSERT_TRUE(parse_map(with(vale, "id=\"2\" x=", "id=\"2\" name=\"crate\" x="), "map.tmx", {.rule = rule}));
  EXPECT_EQ(asked, 1);
}

TEST(OldSaves, FindAMeshWhoseTrianglesHaveMoved) {
  Game<3> game({{.shape = *parse_mesh(gate, "gate.gltf")}});
  ASSERT_EQ(game.open(at_gate), "");
  EXPECT_TRUE(game.scene.world().raycast({10.5f, 5.5f, 1}, {0, 0, -2}));
  EXPECT_EQ(game.scene.tag(hero), 77U);
  EXPECT_TRUE(Snapshot3::from_bytes(game.save(), game.level));
  Game<3> larger({{.shape = *parse_mesh(gate, "gate.gltf", {.scale = 2})}});
  EXPECT_THAT(larger.open(at_gate), HasSubstr("another level?"));
}

}  // namespace
}  // namespace sidle::old_saves
