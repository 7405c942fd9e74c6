// Where the files of a map come from, what a message may say of them, and the memory that they earn.
#include <map>

#include "levels/map_folder.hpp"
#include "levels/tiled_text.hpp"

namespace sidle {
namespace {

using namespace tiled_text;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

using MapFiles = MapFolder;

FileReader archive_of(std::map<std::string, std::string> files) {
  return [files = std::move(files)](const std::string& name) -> std::optional<std::string> {
    const auto found = files.find(name);
    return found == files.end() ? std::nullopt : std::optional(found->second);
  };
}

TEST_F(MapFiles, AReaderSuppliesTheMapAndAllThatItRefersTo) {
  const FileReader archive = archive_of(
      {{"maps/a.tmx", tmx(layer("a") + objects("b", R"(<object template="kinds\crate.tx" x="32"/>)"),
                          R"(<tileset firstgid="1" source="../art/a.tsx"/>)")},
       {"art/a.tsx", tileset(tile(0, property("one_way")))},
       {"maps/kinds/crate.tx", R"(<template><object type="Crate" width="16" height="16"/></template>)"},
       {"game.tiled-project", R"({"propertyTypes": [{"type": "class", "name": "Crate", "useAs": ["object"],
                                                     "members": [{"name": "solid", "value": true}]}]})"},
       {"a.ldtk",
        R"({"defs": {}, "levels": [{"identifier": "A", "pxWid": 8, "pxHei": 8, "externalRelPath": "a/A.ldtkl"}]})"},
       {"a/A.ldtkl", R"({"layerInstances": [], "fieldInstances": [{"__identifier": "song", "__value": "march"}]})"}});
  const Result<Map> map = load_map("maps/a.tmx", {.read_file = archive, .project = "game.tiled-project"});
  ASSERT_TRUE(map) << map.error().message;
  EXPECT_EQ(first_row(*map), "-.#");
  const Result<Map> level = load_map("a.ldtk", {.read_file = archive});
  ASSERT_TRUE(level) << level.error().message;
  EXPECT_EQ(level->properties.at("song"), "march");
}

TEST_F(MapFiles, AReaderIsAskedForEachFileOnce) {
  std::vector<std::string> names;
  const auto read_file = [&](const std::string& name) {
    names.push_back(name);
    return tileset(tile(0, property("solid", "false")));
  };
  EXPECT_TRUE(
      parse_map(tmx(layer("Walls"), R"(<tileset firstgid="1" source="a.tsx"/>)"), "a.tmx", {.read_file = read_file}));
  EXPECT_THAT(names, ElementsAre("a.tsx"));
}

TEST_F(MapFiles, WithAReaderNothingComesFromTheDisk) {
  write("a.tsx", "<tileset/>");
  write("game.tiled-project", "damaged");
  const MapOptions options = {.read_file = archive_of({})};
  EXPECT_EQ(fault(tmx(""), options), "there is no such file");
  EXPECT_THAT(parse_map(tmx("", R"(<tileset firstgid="1" source="a.tsx"/>)"), path("map"), options).error().message,
              HasSubstr("there is no such file"));
  EXPECT_TRUE(
      parse_map(tmx(objects("Walls", R"(<object type="Crate" width="1"/>)")), path("map"), options)->warnings.empty());
}

TEST_F(MapFiles, NoMessageQuotesAFileThatIsNotWhatItShouldBe) {
  const std::vector<std::string> maps = {
      tmx("", R"(<tileset firstgid="1" source="private"/>)"), tmx(objects("a", R"(<object template="private"/>)")),
      R"({"defs": {}, "levels": [{"identifier": "A", "pxWid": 8, "pxHei": 8, "externalRelPath": "private"}]})"};
  for (const char* content :
       {R"("pin9137")", "9137", "[9137]", "9137e999", R"({"a": 9137e999})", "pin9137", R"({"data": 9137})",
        R"({"type": "pin9137"})", R"({"source": "pin9137"})", R"({"tiles": ["pin9137"]})",
        R"({"object": {"x": "pin9137"}})", R"({"layerInstances": "pin9137"})", R"({"folders": "pin9137"})",
        "<pin9137/>", "<a><pin9137></a>", R"(<a><layer><tile gid="pin9137"/></layer></a>)",
        R"(<template><layer><tile gid="pin9137"/></layer></template>)"}) {
    write("private", content);
    for (const std::string& map : maps) {
      EXPECT_THAT(fault(map), testing::AllOf(HasSubstr("\"private\""), Not(HasSubstr("9137")))) << content;
    }
    write("game.tiled-project", R"({"folders": [], "objectTypesFile": "private"})");
    write("other.tiled-project", content);
    const Map map = read(tmx(objects("Walls", R"(<object type="Crate" width="1"/>)")));
    EXPECT_THAT(map.warnings, testing::AllOf(testing::SizeIs(2), testing::Each(Not(HasSubstr("9137"))))) << content;
  }
}

std::string chunk(int x, int y, int width, const std::string& cells) {
  return "<chunk x=\"" + std::to_string(x) + "\" y=\"" + std::to_string(y) + "\" width=\"" + std::to_string(width) +
         R"(" height="1">)" + cells + "</chunk>";
}

std::string infinite_map(const std::string& layers) { return tmx(layers, plain_tileset, R"(infinite="1")"); }

using Placed = std::vector<std::array<std::int64_t, 3>>;

Placed tiles_of(const MapLayer& layer) {
  Placed placed;
  layer.tiles.for_each([&](Cell cell, Tile tile) { placed.push_back({cell.x, cell.y, tile.id}); });
  return placed;
}

TEST_F(MapFiles, ChunksThatLieFarApartStaySparse) {
  const Map map = read(infinite_map(layer_of("Walls", csv(chunk(16'000, 16'000, 1, "2") + chunk(-1, 0, 2, "0,1")))));
  EXPECT_EQ(tiles_of(map.layers.at(0)), (Placed{{0, 0, 1}, {16'000, 16'000, 2}}));
  EXPECT_EQ(map.layers.at(0).tiles.size(), 16'002U * 16'001U);
  EXPECT_EQ(map.layers.at(0).tile({16'000, 16'000}).id, 2U);
  EXPECT_EQ(grid_of(map).tile({16'001, 16'000}).id, 2U);
  EXPECT_LT(grid_of(map).memory_bytes(), 1'000'000U);
}

TEST_F(MapFiles, TheInstancesOfATemplateShareItsOutline) {
  write("tree.tx", R"(<template><object width="9" height="4"><ellipse/></object></template>)");
  const Map map = read(tmx(objects("Walls", R"(<object template="tree.tx"/><object template="tree.tx" x="70"/>)")));
  EXPECT_EQ(shape_of<Polygon2>(map.colliders.at(0)).points().data(),
            shape_of<Polygon2>(map.colliders.at(1)).points().data());
  EXPECT_EQ(map.colliders.at(1).position, (Vec2{70, 0}));
}

TEST_F(MapFiles, ALayerOfAnySizeMayBeEmpty) {
  const Map map = read(tmx(R"(<layer name="a" width="1000000" height="1000000"/>)"));
  EXPECT_EQ(map.layers.at(0).tiles.size(), 1'000'000'000'000U);
  EXPECT_EQ(tiles_of(map.layers.at(0)), Placed());
}

TEST_F(MapFiles, ALaterChunkHidesWhatItOverlaps) {
  const Map map =
      read(infinite_map(layer_of("a", csv(chunk(2, 0, 4, "1,1,1,1") + chunk(1, 0, 3, "2,0,3") + chunk(9, 0, 1, "4")))));
  EXPECT_EQ(tiles_of(map.layers.at(0)), (Placed{{1, 0, 2}, {3, 0, 3}, {4, 0, 1}, {5, 0, 1}, {9, 0, 4}}));
}

TEST_F(MapFiles, TheTilesOfALayerReadLikeAVector) {
  const Map map = read(tmx(layer("a", "1,1,0,0,2,0") + layer("b", "1,1,0,0,2,0") + layer("c")));
  const LayerTiles& tiles = map.layers.at(0).tiles;
  const std::vector<Tile> copy = tiles;
  EXPECT_THAT(copy, ElementsAre(Tile{1}, Tile{1}, Tile{}, Tile{}, Tile{2}, Tile{}));
  EXPECT_EQ(tiles[4].id, 2U);
  EXPECT_EQ(tiles.at(6), Tile{});
  EXPECT_EQ((tiles.end() - 2)->id, 2U);
  EXPECT_TRUE(tiles == map.layers.at(1).tiles);
  EXPECT_FALSE(tiles == map.layers.at(2).tiles);
  static_assert(std::random_access_iterator<LayerTiles::const_iterator>);
}

TEST_F(MapFiles, EveryLayerAndItsGridCoverTheMap) {
  const Map map = read(infinite_map(layer_of("Ground", csv(chunk(-2, 0, 2, "1,1") + chunk(4, 1, 2, "1,1"))) +
                                    layer_of("Collision", csv(chunk(0, 0, 2, "1,0"))) + layer_of("Walls", csv(""))));
  for (const char* name : {"Collision", "Walls"}) {
    ASSERT_NE(map.grid(name), nullptr);
    EXPECT_EQ(map.layer(name)->first_cell, (Cell{-2, 0}));
    EXPECT_EQ(map.grid(name)->width(), 8);
    EXPECT_EQ(map.grid(name)->height(), 2);
  }
  EXPECT_EQ(map.grid("Collision")->tile({2, 0}).id, 1U);
  EXPECT_EQ(map.colliders.at(0).position, (Vec2{-32, 0}));
}

}  // namespace
}  // namespace sidle
