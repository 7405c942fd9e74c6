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

std::string ldtk_layer(const std::string& name, const std::string& type, const std::string& content) {
  return R"({"__cWid": 3, "__cHei": 2, "__gridSize": 8, "__pxTotalOffsetX": 2, "__pxTotalOffsetY": -1, "layerDefUid": 1,
             "__identifier": ")" +
         name + R"(", "__type": ")" + type + "\", " + content + '}';
}

std::string values(const std::string& name) {
  return ldtk_layer(name, "IntGrid", R"("intGridCsv": [0, 1, 2, 3, 4, 5])");
}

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
  const Map map = read(project(ldtk_layer("Art", "Tiles", R"("__tilesetDefUid": 2, "gridTiles": [
      {"px": [8, 8], "t": 0, "f": 2}, {"px": [8, 8], "t": 6, "f": 0}, {"px": [0, 0], "t": 6, "f": 0}])")));
  EXPECT_EQ(ids_of(grid_of(map)), (Ids{0, 0, 0, 0, 1, 0}));
  EXPECT_TRUE(grid_of(map).tile({1, 1}).flip_y);
  EXPECT_EQ(map.layers.at(0).tile({0, 0}).id, 7U);
}

TEST_F(Ldtk, AnEntityHangsFromItsPivotAndTheTopLayerComesLast) {
  const std::string entities = ldtk_layer("Things", "Entities", R"("entityInstances": [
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

TEST_F(PlainMap, TheMapOfAnotherEditorIsCalledNoTiledMap) {
  EXPECT_THAT(fault(R"({"tileSize": 8, "mapWidth": 1, "layers": [{"name": "Rock", "tiles": []}]})"),
              HasSubstr("this is no Tiled map"));
}

// One layer of 3 by 1 cells of 16 pixels. Tile 0 is tagged Solid, 1 Moss, and 2 OneWay.
struct Strip {
  std::string name = "Art";
  std::string type = "Tiles";
  std::string content = {};
  std::string definition = R"("intGridValues": [])";
  std::string tile_size = "16";

  std::string text() const {
    return R"({"defs": {"layers": [{"uid": 1, )" + definition +
           R"(}], "tilesets": [{"uid": 2, "__cWid": 4, "__cHei": 2, "tileGridSize": )" + tile_size + R"(,
        "enumTags": [{"enumValueId": "Solid", "tileIds": [0]}, {"enumValueId": "Moss", "tileIds": [1]},
                     {"enumValueId": "OneWay", "tileIds": [2]}]}],
        "entities": [{"uid": 3, "width": 8, "height": 4, "pivotX": 0.5, "pivotY": 1, "tags": ["solid"]}]},
      "levels": [{"identifier": "One", "pxWid": 48, "pxHei": 16, "layerInstances": [{"__cWid": 3, "__cHei": 1,
        "__gridSize": 16, "layerDefUid": 1, "__tilesetDefUid": 2, "__identifier": ")" +
           name + R"(", "__type": ")" + type + "\", " + content + "}]}]}";
  }
};

// Each is an x in pixels, a tile and its flips.
std::string drawn(const std::string& key, std::initializer_list<std::array<int, 3>> tiles) {
  std::string list;
  for (const auto& [x, tile, flips] : tiles) {
    list += (list.empty() ? "" : ", ") + (R"({"px": [)" + std::to_string(x)) + R"(, 0], "t": )" + std::to_string(tile) +
            R"(, "f": )" + std::to_string(flips) + '}';
  }
  return '"' + key + "\": [" + list + ']';
}

TEST_F(Ldtk, AValueCountsByTheNameOfItsGroupToo) {
  const auto row = [&](const std::string& name, const std::string& group) {
    return first_row(read(Strip{name, "IntGrid", R"("intGridCsv": [1, 2, 3])",
                                R"("intGridValuesGroups": [{"uid": 7, "identifier": ")" + group + R"("}],
                                   "intGridValues": [{"value": 1, "identifier": "deep", "groupUid": 7},
                                                     {"value": 2, "identifier": "ladder", "groupUid": 7},
                                                     {"value": 3, "identifier": "stone", "groupUid": 0}])"}
                              .text()));
  };
  EXPECT_EQ(row("Terrain", "Walls"), "#..");
  EXPECT_EQ(row("Collisions", "water"), "..#");
  EXPECT_EQ(row("Collisions", "one_way"), "--#");
}

TEST_F(Ldtk, EveryTileOfAStackCounts) {
  const Map map =
      read(Strip{.content = drawn("gridTiles", {{0, 0}, {0, 1}, {16, 0}, {16, 2}, {32, 2}, {32, 1}})}.text());
  EXPECT_EQ(first_row(map), "##-");
  EXPECT_EQ(map.colliders.size(), 1U);
  EXPECT_EQ(map.layers.at(0).solid_count, 3U);
  EXPECT_EQ(map.layers.at(0).drawn_tiles.size(), 6U);
  EXPECT_EQ(first_row(read(Strip{"Walls", "Tiles", drawn("gridTiles", {{0, 2}, {0, 1}, {16, 5}})}.text())), "-#.");
}

TEST_F(Ldtk, TheTilesThatRulesPaintOnAnIntGridCountByTheirTagsAlone) {
  const std::string content = R"("intGridCsv": [1, 1, 0], )" + drawn("autoLayerTiles", {{0, 0}, {16, 1}, {32, 5}});
  const Map terrain = read(Strip{"Terrain", "IntGrid", content}.text());
  EXPECT_EQ(first_row(terrain), "#..");
  EXPECT_EQ(terrain.layers.at(0).tile({0, 0}).id, 1U);
  EXPECT_EQ(terrain.layers.at(0).drawn_tiles.at(2).tile.id, 6U);
  EXPECT_EQ(ids_of(grid_of(read(Strip{"Collisions", "IntGrid", content}.text()))), (Ids{1, 1, 0}));
}

TEST_F(Ldtk, ATileCollidesWhereItIsDrawn) {
  const auto large = [&](const std::string& pivot, int flips) {
    const std::string definition = R"("tilePivotX": )" + pivot;
    return first_row(read(
        Strip{.content = drawn("gridTiles", {{16, 0, flips}}), .definition = definition, .tile_size = "32"}.text()));
  };
  EXPECT_EQ(large("0", 0), ".##");
  EXPECT_EQ(large("0", 1), "##.");
  EXPECT_EQ(large("1", 0), "##.");
  const Map small = read(Strip{.content = drawn("gridTiles", {{0, 0}}), .tile_size = "8"}.text());
  EXPECT_TRUE(is_solid_at(small, {7, 7}));
  EXPECT_FALSE(is_solid_at(small, {9, 7}));
  const Map nudged = read(Strip{.type = "AutoLayer", .content = drawn("autoLayerTiles", {{21, 0}})}.text());
  EXPECT_FALSE(is_solid_at(nudged, {20, 8}));
  EXPECT_TRUE(is_solid_at(nudged, {36, 8}));
}

TEST_F(Ldtk, ALayerWithParallaxIsABackdrop) {
  EXPECT_EQ(
      first_row(read(Strip{.content = drawn("gridTiles", {{0, 0}}), .definition = R"("parallaxFactorX": 0.4)"}.text())),
      "...");
}

TEST_F(Ldtk, ATileThatIsSetCollidesAsItsTagsSay) {
  World2 world;
  const ColliderId grid = world.add(read(Strip{.content = drawn("gridTiles", {{0, 0}})}.text()).colliders.at(0));
  world.set_tile(grid, {0, 0}, {.id = 8});
  world.set_tile(grid, {1, 0}, {.id = 3});
  world.set_tile(grid, {2, 0}, {.id = 2});
  EXPECT_EQ(first_row(world, 3), ".-.");
}

TEST_F(Ldtk, OldProjectsReadAsLdtkReadsThem) {
  EXPECT_EQ(ids_of(grid_of(read(
                Strip{"Walls", "IntGrid", R"("intGrid": [{"coordId": 2, "v": 0}, {"coordId": 0, "v": 1}])"}.text()))),
            (Ids{2, 0, 1}));
  EXPECT_EQ(first_row(read(Strip{"Walls", "IntGrid", R"("intGridCsv": [-1, 1, 0])"}.text())), ".#.");
  EXPECT_EQ(first_row(read(Strip{.content = R"("pxOffsetX": 16, "gridTiles": [{"px": [16, 0], "d": [1, 0]}])"}.text())),
            "..#");
  const Map map = read(Strip{
      .type = "Entities", .content = R"("entityInstances": [{"__identifier": "Crate", "defUid": 3, "px": [20, 16]}])"}
                           .text());
  EXPECT_EQ(map.colliders.at(0).position, (Vec2{20, 14}));
  EXPECT_EQ(shape_of<Box2>(map.colliders.at(0)).size, (Vec2{8, 4}));
}

TEST_F(Ldtk, AnEntitysFalseFieldBeatsItsTag) {
  const Map map = read(
      Strip{.type = "Entities", .content = R"("entityInstances": [{"__identifier": "Door", "defUid": 3, "px": [0, 0],
      "fieldInstances": [{"__identifier": "collides", "__value": false}]}])"}
          .text());
  EXPECT_FALSE(map.objects.at(0).solid);
}

TEST_F(Ldtk, LevelsThatDifferInLetterCaseAreToldApart) {
  const std::string text =
      '{' + definitions + R"(, "levels": [)" + level("Keep", layers("")) + ',' + level("KEEP", layers("")) + "]}";
  EXPECT_THAT(read(text).levels, ElementsAre("Keep", "KEEP"));
  EXPECT_EQ(read(text, {.level = "KEEP"}).level, "KEEP");
  EXPECT_EQ(read(text, {.level = "World/KEEP"}).level, "KEEP");
  EXPECT_EQ(fault(text, {.level = "keep"}), R"(the level "keep" may be any of "Keep", "KEEP")");
}

}  // namespace
}  // namespace sidle
