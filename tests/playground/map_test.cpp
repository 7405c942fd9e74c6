// Walking through maps and worlds: rooms, zones, art and reloading.
#include <algorithm>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "draw/cameras.hpp"
#include "playground/level_fixture.hpp"
#include "png/encode.hpp"

namespace sidle::playground {
namespace {

using testing::HasSubstr;
using Rows = std::vector<std::string>;

// In tiles of 10 pixels. # is a wall, H a ladder, ~ water, ^ lava, O a pit and = a bridge over one. * is solid spikes.
std::string room(const Rows& rows, const std::string& more = "", const std::string& orientation = "orthogonal") {
  const std::string size =
      "width='" + std::to_string(rows[0].size()) + "' height='" + std::to_string(rows.size()) + "'";
  const auto layer = [&](const std::string& name, const std::string& letters) {
    std::string cells;
    for (const std::string& row : rows) {
      for (const char letter : row) cells += letters.find(letter) == std::string::npos ? ",0" : ",1";
    }
    if (cells.find('1') == std::string::npos) return std::string();
    return "<layer name='" + name + "' " + size + "><data encoding='csv'>" + cells.substr(1) + "</data></layer>";
  };
  return "<map orientation='" + orientation + "' " + size + " tilewidth='" +
         (orientation == "isometric" ? "20" : "10") + "' tileheight='10'><tileset firstgid='1' source='tiles.tsx'/>" +
         layer("Walls", "#*") + layer("Ladders", "H") + layer("Water", "~") + layer("Lava", "^*") +
         layer("Pits", "O=") + layer("Bridges", "=") + more + "</map>";
}

std::string point(const std::string& name, int x, int y) {
  return "<objectgroup><object name='" + name + "' x='" + std::to_string(x) + "' y='" + std::to_string(y) +
         "'><point/></object></objectgroup>";
}

std::string tileset(const std::string& image = "width='20' height='10'") {
  return "<tileset tilewidth='10' tileheight='10'><image source='sheet.png' " + image + "/></tileset>";
}

std::string png(int columns, int rows, std::uint8_t grey) {
  const std::vector<std::uint8_t> pixels(static_cast<std::size_t>(3 * columns * rows), grey);
  const std::vector<std::uint8_t> bytes = apps::encode_png({.columns = columns, .rows = rows, .pixels = pixels});
  return {bytes.begin(), bytes.end()};
}

std::string world_of(const std::vector<std::pair<std::string, Cell>>& maps) {
  std::string list;
  for (const auto& [name, at] : maps) {
    list += R"(,{"fileName": ")" + name + R"(", "x": )" + std::to_string(at.x) + R"(, "y": )" + std::to_string(at.y) +
            R"(, "width": 40, "height": 30})";
  }
  return R"({"type": "world", "maps": [)" + list.substr(1) + "]}";
}

const Rows hall = {"    ", "    ", "####"};
const LevelOptions from_the_side = {.side_view = true};
const LevelOptions from_above = {.side_view = false};
constexpr float a_stride = 1.25f;  // A little more than the 70 / 60 pixels of a tick.
constexpr samples::Hands rightwards = {.stick = {1, 0}};

class PlaygroundMap : public PlaygroundLevel {
 protected:
  void SetUp() override {
    PlaygroundLevel::SetUp();
    write("tiles.tsx", tileset());
  }

  void open_two_halls(const LevelOptions& options) {
    write("a.tmx", room(hall, point("Player", 15, 15)));
    write("b.tmx", room(hall));
    open("w.world", world_of({{"a.tmx", {0, 0}}, {"b.tmx", {40, 0}}}), options);
  }

  const MapWalk& walk() { return *table.map_walk(); }
  const MapArt& art() { return walk().room()->art; }
  const samples::View<2>& view() { return std::get<Stage<2>>(table.game()->stage()).view; }

  std::string hud(const std::string& label) {
    for (const samples::HudLine& line : table.game()->hud()) {
      if (line.label == label) return line.value;
    }
    return "";
  }

  /// Returns how far to the right it had come.
  float walk_until_put_back() {
    float x = 0;
    for (int tick = 0; tick < 300 && hud("put back").empty(); ++tick) {
      x = hero<2>().x;
      hold(rightwards, 1);
    }
    EXPECT_EQ(hud("put back"), "1");
    return x;
  }

  std::ptrdiff_t flat_solids() {
    const auto props = walk().rooms().props();
    return std::count_if(props.begin(), props.end(),
                         [](const auto& prop) { return prop.role == samples::Role::plain && !prop.is_covered; });
  }
};

TEST_F(PlaygroundMap, TheStartIsThePlayersInWhicheverLevelThatIs) {
  write("a.tmx", room(hall, point("EnemySpawn", 5, 5) + point("spawn", 15, 5)));
  write("b.tmx", room(hall, point("PlayerBlocker", 5, 5) + point("Player_Start", 25, 5)));
  const std::string world = world_of({{"a.tmx", {0, 0}}, {"b.tmx", {500, 100}}});
  open("w.world", world, from_above);
  EXPECT_EQ(hero<2>(), (Vec2{525, 105}));
  open("w.world", world, {.side_view = false, .first_level = "a.tmx"});
  EXPECT_EQ(hero<2>(), (Vec2{15, 5}));
  open("w.world", world, {.first_level = "c.tmx"});
  EXPECT_THAT(table.error(), HasSubstr("no level \"c.tmx\"; the levels are a.tmx, b.tmx"));
}

TEST_F(PlaygroundMap, ThePlayerWalksIntoTheNextRoomAndNotOutOfTheLast) {
  for (const LevelOptions& options : {from_the_side, from_above}) {
    open_two_halls(options);
    EXPECT_EQ(hud("room"), "a.tmx");
    hold(rightwards, 90);
    EXPECT_EQ(hud("room"), "b.tmx");
    EXPECT_EQ(view().banner, "b.tmx");
    EXPECT_NEAR(hero<2>().x, 80 - 3.5f, 0.01f);
  }
}

TEST_F(PlaygroundMap, RoomsComeAndGoAlongTheWay) {
  write("a.tmx", room(hall, point("Player", 15, 15)));
  std::vector<std::pair<std::string, Cell>> maps(50);
  for (int i = 0; i < 50; ++i) maps[static_cast<std::size_t>(i)] = {"a.tmx", {40 * i, 0}};
  open("w.world", world_of(maps), from_the_side);
  EXPECT_FALSE(walk().rooms().loaded().contains(49));
  hold(rightwards, 2000 * 60 / 70);
  EXPECT_EQ(walk().level(), 49U);
  EXPECT_FALSE(walk().rooms().loaded().contains(0));
  EXPECT_EQ(hud("put back"), "");
}

TEST_F(PlaygroundMap, ALevelThatFailsShowsItsErrorAndIsWalledOffUntilItIsMended) {
  write("a.tmx", room(hall, point("Player", 15, 15)));
  open("w.world", world_of({{"b.tmx", {40, 0}}, {"a.tmx", {0, 0}}}), from_the_side);
  EXPECT_EQ(table.error(), "");
  EXPECT_THAT(walk().error(), HasSubstr("b.tmx"));
  hold(rightwards, 60);
  EXPECT_NEAR(hero<2>().x, 40 - 3.5f, 0.01f);
  save("b.tmx", room(hall));
  EXPECT_EQ(walk().error(), "");
  hold(rightwards, 30);
  EXPECT_EQ(hud("room"), "b.tmx");
}

TEST_F(PlaygroundMap, ALadderLeadsUpIntoTheRoomAboveAndASaveLeavesThePlayerOnIt) {
  write("a.tmx", room({"#H##", " H  ", "####"}, point("Player", 15, 15)));
  write("b.tmx", room({"    ", "#H##", "#H##"}));
  open("w.world", world_of({{"a.tmx", {0, 0}}, {"b.tmx", {0, -30}}}));
  hold({.stick = {0, -1}}, 15);
  const Vec2 place = hero<2>();
  save("tiles.tsx", tileset() + " ");
  hold({}, 30);
  EXPECT_EQ(hud("mode"), "climb");
  EXPECT_EQ(hero<2>(), place);
  hold({.stick = {0, -1}}, 90);
  EXPECT_EQ(hud("room"), "b.tmx");
  EXPECT_NEAR(hero<2>().y, -20 - 4.5f, 0.01f);
}

TEST_F(PlaygroundMap, ThePlayerSwimsAndDives) {
  open("a.tmx", room({"     ", "#~~~~", "#~~~~", "#~~~~", "#####"}, point("Player", 5, 5)), from_the_side);
  hold(rightwards, 60);
  EXPECT_EQ(hud("mode"), "swim");
  hold({.stick = {0, 1}}, 90);
  EXPECT_NEAR(hero<2>().y, 40 - 4.5f, 0.01f);
}

TEST_F(PlaygroundMap, AJumpReachesTheTopOfAWallOfFourTiles) {
  open("a.tmx", room({"  ", "  ", " #", " #", " #", " #", "##"}, point("Player", 5, 55)), from_the_side);
  hold({}, 1);
  hold({.stick = {1, 0}, .jump = true}, 60);
  EXPECT_NEAR(hero<2>().y, 20 - 4.5f, 0.01f);
}

TEST_F(PlaygroundMap, LavaSpikesAndAFallPutThePlayerBackWhereItEnteredTheRoom) {
  write("a.tmx", room(hall, point("Player", 15, 15)));
  for (const char* ground : {"##^^", "##**", "##OO", "##  "}) {
    SCOPED_TRACE(ground);
    write("b.tmx", room({"    ", "    ", ground}));
    open("w.world", world_of({{"a.tmx", {0, 0}}, {"b.tmx", {40, 0}}}), from_the_side);
    EXPECT_GT(walk_until_put_back(), 60 - a_stride) << "the brink is safe";
    EXPECT_NEAR(hero<2>().x, 40, a_stride);
    EXPECT_NEAR(hero<2>().y, 20 - 4.5f, 0.01f);
  }
}

TEST_F(PlaygroundMap, FromAboveABridgeIsSafeAndThePitBeyondItIsNot) {
  open("a.tmx", room({" == O "}, point("Player", 5, 5)), from_above);
  hold({}, 1);
  EXPECT_NEAR(walk_until_put_back(), 40, a_stride);
  EXPECT_EQ(hero<2>(), (Vec2{5, 5}));
}

TEST_F(PlaygroundMap, PagingGoesToTheSamePlaceAtAnotherDepth) {
  const auto level = [](const std::string& name, int depth) {
    return R"({"identifier": ")" + name + R"(", "iid": ")" + name + R"(", "worldX": 0, "worldY": 0, "worldDepth": )" +
           std::to_string(depth) + R"(, "pxWid": 160, "pxHei": 160, "layerInstances": []})";
  };
  open("a.ldtk",
       R"({"jsonVersion": "1.5.3", "worldLayout": "Free", "defs": {"layers": [], "tilesets": []}, "levels": [)" +
           level("Hall", 0) + "," + level("Tower", 5) + "," + level("Attic", 2) + "]}");
  ASSERT_EQ(table.error(), "");
  const Vec2 place = hero<2>();
  table.change_depth(1);
  EXPECT_EQ(hud("room"), "Attic");
  EXPECT_EQ(hero<2>(), place);
  EXPECT_EQ(walk().rooms().loaded().size(), 1U);
  table.go_to(0);
  table.change_depth(-1);
  EXPECT_EQ(hud("room"), "Hall");
}

TEST_F(PlaygroundMap, AnIsometricMapIsSteeredAsOnTheScreen) {
  open("a.tmx", room(Rows(9, "         "), point("Player", 45, 45), "isometric"));
  const Lens<2> lens = lens_for(view(), {{}, {800, 600}}, 1);
  for (const Vec2 stick : {Vec2{1, 0}, Vec2{0, -1}, Vec2{-0.6f, 0.8f}}) {
    table.game()->restart();
    hold({.stick = stick}, 20);
    EXPECT_NEAR(dot(normalized(lens.to_screen(hero<2>()) - lens.to_screen({45, 45})), stick), 1, 1e-4f);
  }
}

TEST_F(PlaygroundMap, ObjectsThatStandOnTheGroundMeanASideView) {
  const Rows box = {"#######", "#     #", "#     #", "#     #", "#######"};
  const std::string standing = point("Chest", 25, 35) + point("Chest", 35, 35) + point("Chest", 45, 35);
  open("a.tmx", room(box, standing));
  EXPECT_EQ(guessed().side_view, true);
  open("a.tmx", room(box, standing + point("Chest", 25, 15) + point("Chest", 35, 15)));
  EXPECT_EQ(guessed().side_view, false);
}

TEST_F(PlaygroundMap, ThePlayerMovesWithItsRoomAndOutOfANewWall) {
  open_two_halls(from_the_side);
  hold(rightwards, 90);
  save("w.world", world_of({{"b.tmx", {200, 50}}, {"a.tmx", {0, 0}}}));
  EXPECT_NEAR(length(hero<2>() - Vec2{240 - 3.5f, 70 - 4.5f}), 0, 0.01f);
  save("b.tmx", room({"   #", "   #", "####"}));
  EXPECT_NEAR(hero<2>().x, 230 - 3.5f, 0.5f);
}

TEST_F(PlaygroundMap, ASaveThatBreaksThePlayersRoomLeavesTheGameAsItWas) {
  open_two_halls(from_the_side);
  hold(rightwards, 90);
  const Vec2 place = hero<2>();
  for (const char* name : {"b.tmx", "tiles.tsx"}) {
    save(name, "<");
    EXPECT_THAT(table.error(), HasSubstr(name));
    save(name, name[0] == 'b' ? room(hall) : tileset());
    EXPECT_EQ(table.error(), "");
    EXPECT_EQ(hero<2>(), place);
  }
}

TEST_F(PlaygroundMap, AnImageTakesThePlaceOfFlatColoursWhenItIsSaved) {
  open_two_halls(from_the_side);
  EXPECT_THAT(art().warnings, testing::ElementsAre("sheet.png is not drawn: there is no such file"));
  EXPECT_EQ(flat_solids(), 2);
  save("sheet.png", png(20, 10, 77));
  EXPECT_EQ(flat_solids(), 0);
  ASSERT_EQ(art().batches.size(), 1U);
  const Batch& batch = art().batches[0];
  EXPECT_EQ(batch.image->pixels[0], (std::array<std::uint8_t, 4>{77, 77, 77, 255}));
  EXPECT_EQ(batch.image, walk().rooms().loaded().at(1).art.batches[0].image);
  ASSERT_EQ(batch.patches.size(), 4U);
  EXPECT_EQ(batch.patches[3].corners[2], (Vec2{40, 30}));
}

TEST_F(PlaygroundMap, AnImageThatIsBrokenOrTooLargeIsNamedAndThePlayGoesOn) {
  open_two_halls(from_the_side);
  const std::pair<std::string, std::string> faults[] = {{"GIF89a and more", "Not a PNG"},
                                                        {png(20, 10, 0).substr(0, 50), "is not drawn"},
                                                        {png(16'385, 1, 0), "16385 by 1"}};
  for (const auto& [bytes, words] : faults) {
    save("sheet.png", bytes);
    EXPECT_THAT(art().warnings, testing::ElementsAre(HasSubstr(words)));
    EXPECT_EQ(flat_solids(), 2);
  }
}

TEST_F(PlaygroundMap, AnOldTilesetGetsItsColumnsFromItsImageAndItsTransparentColourIsCleared) {
  write("tiles.tsx", tileset("trans='101010'"));
  write("sheet.png", png(20, 10, 0x10));
  open_two_halls(from_the_side);
  ASSERT_TRUE(art().is_complete());
  EXPECT_EQ(art().batches[0].patches[0].source.max, (Vec2{10, 10}));
  EXPECT_EQ(art().batches[0].image->pixels[0][3], 0);
}

}  // namespace
}  // namespace sidle::playground
