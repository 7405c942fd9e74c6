// Plain JSON maps and LDtk projects.
#include "levels/map_folder.hpp"

namespace sidle {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using PlainMap = MapFolder;

std::string plain(const std::string& layers) {
  return R"({"width": 2, "height": 2, "tileWidth": 16, "tileHeight": 8, "layers": {)" + layers + "}}";
}

TEST_F(PlainMap, ItsCollisionLayerAndItsOutsideAreSolidAndEveryLayerComesBack) {
  const std::string text = plain(R"("ground": [4, 4, 5, 4], "collision": [0, 9, 0, -1])");
  const Map map = read(text);
  ASSERT_EQ(map.colliders.size(), 1U);
  EXPECT_EQ(ids_of(grid_of(map)), (Ids{0, 9, 0, 0xffff'ffff}));
  EXPECT_TRUE(grid_of(map).solid_outside());
  EXPECT_EQ(map.bounds.max, (Vec2{32, 16}));
  EXPECT_EQ(map.layer("ground")->tile({0, 1}).id, 5U);
  EXPECT_EQ(map.layer("ground")->tile({2, 0}).id, 0U);
  EXPECT_FALSE(grid_of(read(text, {.solid_outside = false})).solid_outside());
}

TEST(ParseMap, ReadsFromMemoryWithOptionsAndNamesThePathInErrors) {
  const Result<Map> map = parse_map(plain(R"("rock": [0, 7, 0, 0])"), "none.json", {.solid_layers = {"rock"}});
  ASSERT_TRUE(map) << map.error().message;
  EXPECT_EQ(ids_of(grid_of(*map)), (Ids{0, 7, 0, 0}));
  EXPECT_EQ(parse_map("", "none.json").error().message, "none.json: the file is empty");
}

TEST_F(PlainMap, OnlyASolidLayerHasAGridUnderItsName) {
  const Map map = read(plain(R"("ground": [4, 4, 5, 4], "collision": [0, 9, 0, 0])"));
  ASSERT_NE(map.grid("Collision"), nullptr);
  EXPECT_EQ(ids_of(*map.grid("Collision")), (Ids{0, 9, 0, 0}));
  EXPECT_EQ(map.grid("ground"), nullptr);
  EXPECT_EQ(map.grid("sky"), nullptr);
}

TEST(Properties, OnlyOneFiniteNumberIsANumber) {
  const Properties properties = {{"speed", "-2.5"}, {"unit", "3 px"}, {"blank", ""}, {"huge", "1e99"}, {"odd", "nan"}};
  EXPECT_EQ(find_number(properties, "speed"), -2.5f);
  for (const char* name : {"unit", "blank", "huge", "odd", "missing"})
    EXPECT_FALSE(find_number(properties, name)) << name;
}

TEST_F(PlainMap, ItsOutsideIsSolidThoughNothingElseIs) {
  EXPECT_EQ(grid_of(read(plain(R"("collision": [0, 0, 0, 0])"))).width(), 2);
  const TileGrid fence = grid_of(read(plain(R"("ground": [1, 1, 1, 1])")));
  EXPECT_TRUE(fence.solid_outside());
  EXPECT_EQ(fence.tile_size(), (Vec2{32, 16}));
}

TEST_F(PlainMap, WrongCellsAreRefusedWithTheirPlace) {
  EXPECT_EQ(fault(plain(R"("collision": [0, 1, 0])")), "layers.collision: there are 3 cells, but 2 by 2 makes 4");
  EXPECT_EQ(fault(plain(R"("a": [0, 0.5, 0, 0])")), "layers.a[1]: expected a whole number of 32 bits, found 0.5");
  EXPECT_EQ(fault(""), "the file is empty");
  EXPECT_THAT(fault("{}"), HasSubstr("neither a Tiled map"));
}

using Ldtk = MapFolder;

const std::string definitions = R"("defs": {
    "layers": [{"uid": 1, "intGridValues": [{"value": 3, "identifier": "Wall"}, {"value": 1, "identifier": "DeepWater"},
                                            {"value": 2, "identifier": null}, {"value": 4, "identifier": "bg_walls"},
                                            {"value": 5, "identifier": "one_way_plank"}]}],
    "tilesets": [{"uid": 2, "enumTags": [{"enumValueId": "Solid", "tileIds": [0]}]}]})";

std::string layer(const std::string& name, const std::string& type, const std::string& content) {
  return R"({"__cWid": 3, "__cHei": 2, "__gridSize": 8, "__pxTotalOffsetX": 2, "__pxTotalOffsetY": -1, "layerDefUid": 1,
             "__identifier": ")" +
         name + R"(", "__type": ")" + type + "\", " + content + '}';
}

std::string values(const std::string& name) { return layer(name, "IntGrid", R"("intGridCsv": [0, 1, 2, 3, 4, 5])"); }

std::string level(const std::string& name, const std::string& content) {
  return R"({"pxWid": 22, "pxHei": 16, "worldX": -1, "worldY": -1, "identifier": ")" + name + "\", " + content + '}';
}

std::string layers(const std::string& list) { return R"("layerInstances": [)" + list + ']'; }

std::string project(const std::string& list) {
  return '{' + definitions + R"(, "levels": [)" + level("One", layers(list)) + "]}";
}

TEST_F(Ldtk, TheValuesOfASolidLayerAreSolidButForTheLikesOfWater) {
  const Map map = read(project(values("Collisions")));
  ASSERT_EQ(ids_of(grid_of(map)), (Ids{0, 0, 2, 3, 0, 5}));
  EXPECT_EQ(grid_of(map).kind(5)->one_way, (Vec2{0, -1}));
  EXPECT_EQ(map.colliders[0].position, (Vec2{2, -1}));
  EXPECT_EQ(map.tile_size, (Vec2{8, 8}));
  EXPECT_EQ(map.width, 3);
  EXPECT_EQ(map.bounds.max, (Vec2{22, 16}));
}

TEST_F(Ldtk, InOtherLayersOnlyWallsAndOneWayValuesAreSolid) {
  EXPECT_EQ(ids_of(grid_of(read(project(values("Terrain"))))), (Ids{0, 0, 0, 3, 0, 5}));
}

TEST_F(Ldtk, ATileThatIsTaggedSolidStaysSolidUnderAnother) {
  const Map map = read(project(layer("Art", "Tiles", R"("__tilesetDefUid": 2, "gridTiles": [
      {"px": [8, 8], "t": 0, "f": 2}, {"px": [8, 8], "t": 6, "f": 0}, {"px": [0, 0], "t": 6, "f": 0}])")));
  EXPECT_EQ(ids_of(grid_of(map)), (Ids{0, 0, 0, 0, 1, 0}));
  EXPECT_TRUE(grid_of(map).tile({1, 1}).flip_y);
  EXPECT_EQ(map.layers.at(0).tile({0, 0}).id, 7U);
}

TEST_F(Ldtk, AnEntityHangsFromItsPivotAndTheTopLayerComesLast) {
  const std::string entities = layer("Things", "Entities", R"("entityInstances": [
      {"__identifier": "Player", "px": [10, 16], "__pivot": [0.5, 1], "width": 4, "height": 6,
       "fieldInstances": [{"__identifier": "life", "__value": 3}]}])");
  const Map map = read(project(entities + ',' + values("Terrain")));
  EXPECT_EQ(map.layers.at(1).name, "Things");
  const MapObject& player = map.objects.at(0);
  EXPECT_EQ(player.position, (Vec2{12, 15}));
  EXPECT_EQ(player.shapes.at(0).position, (Vec2{12, 12}));
  EXPECT_EQ(player.properties.at("life"), "3");
  EXPECT_FALSE(player.solid);
}

TEST_F(Ldtk, ALevelIsChosenAmongWorldsAndMayHaveAFileOfItsOwn) {
  const std::string external = level("Cave", R"("layerInstances": null, "externalRelPath": "deep/Cave.ldtkl")");
  const std::string text = '{' + definitions + R"(, "levels": [], "worlds": [{"identifier": "Top", "levels": [)" +
                           level("Start", layers("")) +
                           R"(]}, {"identifier": "Deep", "worldLayout": "LinearHorizontal", "levels": [)" +
                           level("Start", layers("")) + ',' + external + "]}]}";
  EXPECT_THAT(read(text).levels, ElementsAre("Top/Start", "Deep/Start", "Cave"));
  EXPECT_EQ(read(text, {.level = "deep/start"}).level, "Deep/Start");
  EXPECT_THAT(fault(text, {.level = "Sky"}), HasSubstr(R"(no level "Sky"; the levels are "Top/Start")"));
  EXPECT_EQ(fault(text, {.level = "Cave"}), "the level file \"deep/Cave.ldtkl\": there is no such file");

  write("deep/Cave.ldtkl", level("Cave", layers(values("Walls"))));
  const Map cave = read(text, {.level = "Cave"});
  EXPECT_EQ(cave.layers.at(0).solid_count, 3U);
  EXPECT_EQ(cave.world_position, (Vec2{22, 0}));
}

}  // namespace
}  // namespace sidle
