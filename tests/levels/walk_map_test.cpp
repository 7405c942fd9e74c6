#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include <sidle/map_world.hpp>
#include <sidle/walk_map.hpp>

namespace sidle::walk_map_test {
namespace {

std::string property(const std::string& name, const std::string& value = "true") {
  return "<properties><property name='" + name + "' value='" + value + "'/></properties>";
}

std::string layer(const std::string& name, const std::string& cells, const std::string& properties = "") {
  return "<layer name='" + name + "' width='6' height='1'>" + properties + "<data encoding='csv'>" + cells +
         "</data></layer>";
}

/// Tile 1 is plain, 2 solid, 3 closed on the left, 4 a ledge, 5 stairs to "top", 6 stairs down, 7 closed at a corner.
Map row_of_six(const std::string& layers, const std::string& shape = "orientation='orthogonal' tilewidth='16'") {
  std::string text = "<map " + shape + " width='6' height='1' tileheight='16'><tileset firstgid='1'>";
  int id = 0;
  for (const std::string& it :
       {property("ge_collide"), property("ge_collide_left"), property("Ledge_Right"), property("stairs_to", "top"),
        property("stairs_down"), property("ge_collide_up-left")}) {
    text += "<tile id='" + std::to_string(++id) + "'>" + it + "</tile>";
  }
  const Result<Map> map = parse_map(text + "</tileset>" + layers + "</map>", "row.tmx", {.solid_outside = true});
  EXPECT_TRUE(map) << map.error().message;
  return map ? *map : Map{};
}

std::string drawn(const Map& map, int floor = 0) {
  const Result<WalkGrid> grid = walk_grid_of(map);
  if (!grid) return grid.error().message;
  std::string row;
  for (int x = 0; x < grid->width(); ++x) {
    const WalkTile tile = grid->tile({x, 0}, floor);
    char mark = tile.closed == 0 ? '.' : '?';
    if (tile.closed == side_bit({-1, 0})) mark = '[';
    if (tile.closed == side_bit({1, 0})) mark = ']';
    if (tile.closed == side_bit({-1, -1})) mark = '`';
    if (tile.ledge.x != 0) mark = tile.ledge.x > 0 ? '>' : '<';
    if (tile.stairs) mark = static_cast<char>('0' + *tile.stairs);
    row += tile.solid != 0 ? '#' : mark;
  }
  return row;
}

TEST(WalkMap, SidesAndLedgesFlipWithTheirTilesAndAreNoWallsInASolidLayer) {
  for (const char* name : {"Things", "Collision"}) {
    EXPECT_EQ(drawn(row_of_six(layer(name, "2,3,2147483651,4,2147483652,7"))), "#[]><`") << name;
  }
}

TEST(WalkMap, ALedgeIsHoppedThoughAnotherLayerIsSolidThere) {
  EXPECT_EQ(drawn(row_of_six(layer("Walls", "0,1,0,1,0,0") + layer("Things", "0,4,0,3,0,0"))), ".>.#..");
}

TEST(WalkMap, ACharacterLayerHasTheLayersBelowItAndGroundWhereTheyHaveTiles) {
  const std::string rock = "<objectgroup name='Solid'><object x='64' y='0' width='16' height='16'/></objectgroup>";
  const Map map =
      row_of_six(layer("River", "1,1,5,2,1,0") + layer("Low", "0,0,0,0,0,0", property("ge_charLayer", "ground")) +
                 "<objectgroup name='Solid'/>" + layer("Bridge", "0,6,0,1,1,1") + rock +
                 layer("High", "0,0,0,0,0,0", property("ge_charLayer", "top")));
  EXPECT_EQ(drawn(map, 0), "..1#.#");
  EXPECT_EQ(drawn(map, 1), "#0..#.");
}

TEST(WalkMap, FloorsAreNumberedByAPropertyOrAName) {
  const Map map = row_of_six(
      layer("Deck", "1,1,0,0,0,0", property("walk_floor", "1")) + layer("Walk_floor_2_roof", "0,1,2,1,0,0") +
      "<objectgroup name='Ways'><object type='stairs_up' x='32' y='0' width='32' height='16'/></objectgroup>");
  EXPECT_EQ(drawn(map, 0), "..11..");
  EXPECT_EQ(drawn(map, 1), "....##");
  EXPECT_EQ(drawn(map, 2), "#.#.##");
}

TEST(WalkMap, ALineClosesBothItsSidesAndAOneWayPlatformOne) {
  const std::string line =
      "<objectgroup name='Solid'><object x='32' y='0'><polyline points='0,0 0,16'/></object></objectgroup>";
  EXPECT_EQ(drawn(row_of_six(line)), ".][...");
  const std::string turned =
      "<objectgroup name='Solid'><object type='one_way' x='32' y='16' width='16' height='16' "
      "rotation='-90'/></objectgroup>";
  EXPECT_EQ(drawn(row_of_six(turned)), "..[...");
}

TEST(WalkMap, AnIsometricMapHasTheSameCells) {
  const Map map =
      row_of_six(layer("Things", "0,2,3,4,0,0") +
                     "<objectgroup name='Solid'><object x='80' y='0' width='16' height='16'/></objectgroup>",
                 "orientation='isometric' tilewidth='32'");
  EXPECT_EQ(drawn(map), ".#[>.#");
}

TEST(WalkMap, CellZeroIsTheFirstOfAnInfiniteMap) {
  const Map map = row_of_six(
      "<layer name='Things'><data encoding='csv'><chunk x='-16' y='32' width='4' "
      "height='1'>1,2,3,4</chunk></data></layer>",
      "orientation='orthogonal' infinite='1' tilewidth='16'");
  EXPECT_EQ(drawn(map), ".#[>");
  EXPECT_EQ(walk_grid_of(map)->centre_of({0, 0}), (Vec2{-16 * 16 + 8, 32 * 16 + 8}));
}

TEST(WalkMap, ALevelOfAnLdtkWorldLiesInItsPlaceAndIsMarkedByItsValues) {
  std::string project = R"({"worldLayout": "Free", "defs": {"tilesets": [], "layers": [{"uid": 1, "intGridValues":
    [{"value": 1, "identifier": "Wall"}, {"value": 2, "identifier": "Ledge_left"}]}]},
    "levels": [{"identifier": "Far", "pxWid": 24, "pxHei": 8, "worldX": 803, "worldY": -80, "layerInstances": [
      {"__identifier": "Collisions", "__type": "IntGrid", "__cWid": 3, "__cHei": 1, "__gridSize": 8,
       "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "layerDefUid": 1, "intGridCsv": [0, 2, 1]}]}]})";
  const Result<MapWorld> world = load_world("far.ldtk", {.read_file = [&](const std::string&) { return project; }});
  ASSERT_TRUE(world) << world.error().message;
  const Result<Map> map = world->load(0);
  ASSERT_TRUE(map) << map.error().message;
  EXPECT_EQ(drawn(*map), ".<#");
  EXPECT_EQ(walk_grid_of(*map)->centre_of({1, 0}), (Vec2{803 + 12, -80 + 4}));
}

TEST(WalkMap, MarksThatCannotActGetWarnings) {
  using testing::ElementsAre;
  using testing::HasSubstr;
  const std::string deck = layer("Deck", "6,1,1,1,1,6", property("walk_floor", "1"));
  const std::string up = layer("Steps", "0,1,0,0,1,0", property("stairs_up"));
  EXPECT_THAT(walk_warnings_of(row_of_six(up + deck + layer("Fence", "3,7,4,2,0,0"))), ElementsAre());
  EXPECT_THAT(walk_warnings_of(row_of_six(up)),
              ElementsAre(HasSubstr("layer \"Steps\": tile 1 in cell (1, 0): stairs_up leads to no floor")));
  EXPECT_THAT(walk_warnings_of(row_of_six(layer("Pit", "6,0,0,0,0,0"))), ElementsAre(HasSubstr("none below")));
  EXPECT_THAT(walk_warnings_of(row_of_six(layer("Fence", "1,0,0,0,0,0", property("ge_collide_top")))),
              ElementsAre(HasSubstr("\"ge_collide_top\" names no side")));
}

TEST(WalkMap, AFloorThatIsNoneIsAnErrorThatNamesTheLayer) {
  EXPECT_THAT(drawn(row_of_six(layer("Steps", "5,0,0,0,0,0"))),
              testing::StartsWith("layer \"Steps\": tile 5 in cell (0, 0): stairs_to is \"top\""));
  const Map roof = row_of_six("<objectgroup name='Ways'><object id='4' name='up'>" + property("stairs_to", "roof") +
                              "</object></objectgroup>");
  EXPECT_THAT(drawn(roof), testing::StartsWith("layer \"Ways\": object \"up\" with the id 4: stairs_to is \"roof\""));
  EXPECT_THAT(walk_warnings_of(roof), testing::ElementsAre(drawn(roof)));
  EXPECT_THAT(drawn(row_of_six(layer("Deck", "1,0,0,0,0,0", property("walk_floor", "64")))),
              testing::StartsWith("layer \"Deck\": its walk_floor is \"64\""));
}

}  // namespace
}  // namespace sidle::walk_map_test
