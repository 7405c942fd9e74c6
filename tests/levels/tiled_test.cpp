#include <array>

#include "levels/map_folder.hpp"
#include "levels/tiled_text.hpp"

namespace sidle {
namespace {

using namespace tiled_text;
using testing::ElementsAre;
using testing::HasSubstr;

struct Packing {
  std::string compression;
  std::string cells;
};

// The gids 1, 0, 2, 0, 1 flipped in x, and 3.
const std::array<Packing, 4> packings = {{{"", "AQAAAAAAAAACAAAAAAAAAAEAAIADAAAA"},
                                          {"zlib", "eJxjZIAAJijNyMDQwAykAQLkAIg="},
                                          {"gzip", "H4sIAAAAAAACA2NkgAAmKM3IwNDADKQBhpW9yhgAAAA="},
                                          {"zstd", "KLUv/SAYwQAAAQAAAAAAAAACAAAAAAAAAAEAAIADAAAA"}}};

std::string base64(const Packing& packing) {
  return R"(<data encoding="base64" compression=")" + packing.compression + "\">\n " + packing.cells + "\n</data>";
}

class Tiled : public MapFolder {
 protected:
  ColliderDef2 solid_object(const std::string& object, const std::string& tiles = plain_tileset) const {
    return read(tmx(objects("Collision", object), tiles)).colliders.at(0);
  }

  TileShape first_shape(const std::string& tiles, const std::string& gid) const {
    const TileGrid grid = grid_of(read(tmx(layer("a", gid + ",0,0,0,0,0"), tiles)));
    return grid.kind(grid.tile({0, 0}).id)->shapes.at(0);
  }
};

TEST_F(Tiled, EveryEncodingGivesTheSameCells) {
  const std::string json_layer = R"({"type": "tilelayer", "name": "Walls", "width": 3, "height": 2, )";
  std::vector<std::string> maps = {tmx(layer("Walls", "\r\n1,0,2,\r\n0,2147483649,3\r\n")),
                                   tmx(layer_of("Walls", R"(<data><tile gid="1"/><tile/><tile gid="2"/><tile/>
                                     <tile gid="2147483649"/><tile gid="3"/></data>)")),
                                   tmj(json_layer + R"("data": [1, 0, 2, 0, 2147483649, 3]})")};
  for (const Packing& packing : packings) {
    maps.push_back(tmx(layer_of("Walls", base64(packing))));
    maps.push_back(tmj(json_layer + R"("encoding": "base64", "compression": ")" + packing.compression +
                       R"(", "data": ")" + packing.cells + "\"}"));
  }
  for (const std::string& text : maps) {
    const Map map = read(text);
    EXPECT_EQ(ids_of(grid_of(map)), (Ids{1, 0, 2, 0, 1, 3})) << text;
    EXPECT_EQ(grid_of(map).tile({1, 1}), (Tile{.id = 1, .flip_x = true})) << text;
    EXPECT_FALSE(grid_of(map).solid_outside());
    EXPECT_EQ(map.bounds.max, (Vec2{48, 32}));
  }
}

TEST_F(Tiled, AllFourTopBitsAreClearedFromAGid) {
  EXPECT_EQ(read(tmx(layer("a", "4026531845,0,0,0,0,0"))).layers.at(0).tile({0, 0}), (Tile{5, true, true, true}));
}

TEST_F(Tiled, ALayerIsSolidByItsNameOrATrueProperty) {
  const auto solid = [&](const std::string& content) { return read(tmx(content)).layers.at(0).solid_count; };
  for (const char* name : {"COLLISION", "collisions", "Solid", "walls", "Platforms", "Blocking"}) {
    EXPECT_EQ(solid(layer(name)), 1U) << name;
  }
  EXPECT_EQ(solid(layer_of("a", property("Collidable") + csv("1,1,0,0,0,0"))), 2U);
  EXPECT_EQ(solid(layer_of("a", property("solid", "false") + csv("1,1,0,0,0,0"))), 0U);
  EXPECT_EQ(solid(R"(<group name="Walls">)" + layer("a") + "</group>"), 1U);
  EXPECT_EQ(solid("<group>" + property("solid") + layer("a") + "</group>"), 1U);
}

TEST_F(Tiled, InOtherLayersATileIsSolidByItsShapesOrATrueProperty) {
  const std::string tiles =
      tileset(tile(0, property("collides", "false")) + tile(1, property("collides")) + tile(2, corner_shape) +
              tile(3, property("GE_collide")) + tile(4, property("oneWay")));
  const TileGrid grid = grid_of(read(tmx(layer("a", "1,2,3,4,5,6"), tiles)));
  ASSERT_EQ(ids_of(grid), (Ids{0, 2, 3, 4, 5, 0}));
  EXPECT_TRUE(grid.kind(2)->shapes.empty());
  EXPECT_EQ(grid.kind(3)->shapes.at(0).position, (Vec2{2, 1}));
  EXPECT_EQ(grid.kind(4)->one_way, std::nullopt);
  EXPECT_EQ(grid.kind(5)->one_way, up);
}

TEST_F(Tiled, AGidBelongsToTheTilesetWithTheLargestFirstGidUpToIt) {
  const std::string second = R"(<tileset firstgid="10" tilecount="1">)" + tile(30, property("solid")) + "</tileset>";
  EXPECT_EQ(ids_of(grid_of(read(tmx(layer("a", "31,40,10,0,0,0"), second + plain_tileset)))), (Ids{0, 40, 0, 0, 0, 0}));
}

TEST_F(Tiled, ATallTileStandsOnItsCellAndFlipsWithinItsImage) {
  const std::string tall =
      tileset(R"(<tileoffset x="1" y="3"/>)" + tile(0, corner_shape), R"(tilewidth="32" tileheight="48")");
  EXPECT_EQ(first_shape(tall, "1").position, (Vec2{2 + 1, 16 - 48 + 1 + 3}));
  EXPECT_EQ(first_shape(tall, "2147483649").position, (Vec2{32 - 2 + 1, 16 - 48 + 1 + 3}));
  const TileShape diagonal_then_y = first_shape(tall, "1610612737");
  EXPECT_EQ(diagonal_then_y.position, (Vec2{1 + 1, 16 - 2 + 3}));
  EXPECT_EQ(std::get<Box2>(diagonal_then_y.shape).size, (Vec2{2, 4}));
}

TEST_F(Tiled, ATileThatIsDrawnAtTheSizeOfTheGridHasItsShapesScaled) {
  const std::string size = R"(tilewidth="32" tileheight="64" tilerendersize="grid")";
  EXPECT_EQ(std::get<Box2>(first_shape(tileset(tile(0, corner_shape), size), "1").shape).size, (Vec2{2, 0.5f}));
  const std::string fitted = tileset(tile(0, corner_shape), size + R"( fillmode="preserve-aspect-fit")");
  EXPECT_EQ(first_shape(fitted, "1").position, (Vec2{4 + 0.5f, 0.25f}));
}

TEST_F(Tiled, AnObjectTurnsClockwiseAboutItsPosition) {
  const ColliderDef2 wall = solid_object(R"(<object x="10" y="20" width="8" height="2" rotation="90"/>)");
  EXPECT_EQ(wall.position, (Vec2{9, 24}));
  EXPECT_EQ(shape_of<Box2>(wall).size, (Vec2{2, 8}));
  EXPECT_EQ(wall.rotation.sin, 0);

  const ColliderDef2 plank = solid_object(R"(<object width="8" height="2" rotation="30" type="one_way"/>)");
  EXPECT_NEAR(plank.rotation.sin, 0.5f, 1e-6f);
  EXPECT_NEAR(plank.one_way.value_or(Vec2{}).y, -1, 1e-6f);
}

TEST_F(Tiled, EachKindOfObjectGetsItsShape) {
  EXPECT_EQ(shape_of<Circle2>(solid_object(R"(<object width="6" height="6"><ellipse/></object>)")).radius, 3);
  EXPECT_EQ(shape_of<Polygon2>(solid_object(R"(<object width="6" height="2"><ellipse/></object>)")).points()[0],
            (Vec2{6, 1}));
  const ColliderDef2 lying = solid_object(R"(<object width="10" height="4"><capsule/></object>)");
  EXPECT_EQ(shape_of<Capsule2>(lying).height, 10);
  EXPECT_EQ(lying.rotation.cos, 0);
  const ColliderDef2 line = solid_object(R"(<object x="5" y="6"><polyline points="0,0 4,0 4,-3"/></object>)");
  EXPECT_EQ(line.position, (Vec2{5, 6}));
  EXPECT_EQ(shape_of<Polyline2>(line).points().size(), 3U);
  EXPECT_EQ(shape_of<Polyline2>(solid_object(R"(<object width="9"/>)")).points().back(), (Vec2{9, 0}));
}

TEST_F(Tiled, APolygonThatCrossesItselfKeepsItsEdgesAndGetsAWarning) {
  const Map map = read(tmx(objects("Walls", R"(<object><polygon points="0,0 8,8 8,0 0,9"/></object>)")));
  EXPECT_EQ(shape_of<Polyline2>(map.colliders.at(0)).points().size(), 5U);
  EXPECT_THAT(map.warnings, ElementsAre(HasSubstr("crosses itself")));
}

TEST_F(Tiled, ATileObjectIsAnchoredResizedAndFlipped) {
  const std::string crate = R"(<object gid="2147483649" x="100" y="50" width="32" height="16"/>)";
  EXPECT_EQ(solid_object(crate).position, (Vec2{116, 42}));
  const ColliderDef2 shaped = solid_object(crate, tileset(tile(0, corner_shape)));
  EXPECT_EQ(shaped.position, (Vec2{132 - 4, 34 + 1}));
  EXPECT_EQ(shape_of<Box2>(shaped).size, (Vec2{8, 2}));
  EXPECT_EQ(solid_object(crate, tileset("", R"(objectalignment="top")")).position, (Vec2{100, 58}));
}

TEST_F(Tiled, NamedObjectsComeBackWithShapesButAreNotSolid) {
  const std::string coin = R"(<tile id="0" class="coin">)" + corner_shape + "</tile>";
  const Map map = read(tmx(R"(<group offsetx="1"><objectgroup name="Things" offsetx="2" offsety="4">
                                <object id="7" name="Spawn" x="10" y="10"><point/></object>
                                <object name="exit" type="door" width="8" height="6"/>
                                <object name="gold" gid="1"/>
                              </objectgroup></group>)",
                           tileset(coin)));
  ASSERT_EQ(map.objects.size(), 3U);
  EXPECT_TRUE(map.colliders.empty());
  EXPECT_EQ(map.object("spawn")->centre, (Vec2{13, 14}));
  EXPECT_EQ(map.object("spawn")->id, "7");
  EXPECT_EQ(map.object("exit")->shapes.at(0).position, (Vec2{7, 7}));
  EXPECT_EQ(map.object("gold")->type, "coin");
  EXPECT_EQ(map.object("silver"), nullptr);
  EXPECT_THAT(map.warnings, ElementsAre(HasSubstr("nothing is solid; the layers are \"Things\"")));
}

TEST_F(Tiled, AnInstanceOverrulesItsTemplateWhichHasItsOwnTilesets) {
  write("art/my tiles.tsj", R"({"tilewidth": 8, "tileheight": 8, "tiles": [{"id": 2, "type": "crate"}]})");
  write("art/kinds/box.tx", R"(<template><tileset firstgid="5" source="..\my tiles.tsj"/>
                               <object name="box" gid="7" width="8" height="8">)" +
                                property("solid") + "</object></template>");
  const Map map = read(tmj(R"({"type": "objectgroup", "objects": [
                                 {"template": "art/kinds/box.tx", "x": 0, "y": 8, "width": 20, "height": 8},
                                 {"template": "art/kinds/box.tx", "properties": [{"name": "solid", "value": false}]}]})",
                           R"({"firstgid": 100, "source": "art/my tiles.tsj"})"));
  ASSERT_EQ(map.colliders.size(), 1U);
  EXPECT_EQ(shape_of<Box2>(map.colliders[0]).size, (Vec2{20, 8}));
  EXPECT_EQ(map.object("box")->tile, 102U);
  EXPECT_EQ(map.object("box")->type, "crate");
}

TEST_F(Tiled, PropertiesReadAlikeFromXmlAndJson) {
  const Properties expected = {{"door.key", "3"}, {"note", "two\nlines"}};
  EXPECT_EQ(read(tmx(R"(<properties><property name="note">two&#10;lines</property><property name="door">)" +
                     property("key", "3") + "</property></properties>"))
                .properties,
            expected);
  EXPECT_EQ(read(tmj(R"({"type": "objectgroup", "properties": [{"name": "note", "value": "two\nlines"},
                                                               {"name": "door", "value": {"key": 3}}]})"))
                .layers.at(0)
                .properties,
            expected);
}

TEST_F(Tiled, AListKeepsItsItems) {
  const Properties expected = {{"loot", "sword,2,"}, {"loot.0", "sword"}, {"loot.1", "2"}, {"loot.2.key", "red"}};
  EXPECT_EQ(read(tmx(R"(<properties><property name="loot" type="list"><item value="sword"/><item type="int" value="2"/>
                        <item type="class">)" +
                     property("key", "red") + "</item></property></properties>"))
                .properties,
            expected);
  EXPECT_EQ(read(tmj(R"({"type": "objectgroup", "properties": [{"name": "loot", "type": "list", "value": [
      {"value": "sword"}, {"type": "int", "value": 2}, {"type": "class", "value": {"key": "red"}}]}]})"))
                .layers.at(0)
                .properties,
            expected);
}

TEST_F(Tiled, APropertyWithoutAValueHasItsTextOrTheDefaultOfItsType) {
  EXPECT_EQ(read(tmx(R"(<properties><property name="a" type="bool"/><property name="b" type="int"/>
                        <property name="c" value="">text</property></properties>)"))
                .properties,
            (Properties{{"a", "false"}, {"b", "0"}, {"c", "text"}}));
}

TEST_F(Tiled, APropertyReplacesItsTemplatesAsAWholeAndAPathStartsFromTheMap) {
  write("kinds/door.tx", R"(<template><object><properties><property name="lock">)" + property("shut") +
                             R"(</property><property name="a.b" value="1"/>
                                <property name="sound" type="file" value="../wav/creak.wav"/></properties></object></template>)");
  const Map map = read(tmx(objects("a", R"(<object template="kinds/door.tx"><properties><property name="lock">)" +
                                            property("key", "blue") +
                                            R"(</property><property name="a.c" value="2"/></properties></object>)")));
  EXPECT_EQ(map.objects.at(0).properties,
            (Properties{{"lock.key", "blue"}, {"a.b", "1"}, {"a.c", "2"}, {"sound", "wav/creak.wav"}}));
}

TEST_F(Tiled, AnInstanceKeepsWhatItLeavesEmptyButHasAPlaceOfItsOwn) {
  write(
      "disc.tx",
      R"(<template><object name="disc" type="toy" x="90" y="90" width="8" height="8"><ellipse/></object></template>)");
  const Map map =
      read(tmx(objects("Walls", R"(<object template="disc.tx" name="" class="" width="20"><note/></object>)")));
  EXPECT_EQ(map.objects.at(0).name, "disc");
  EXPECT_EQ(map.objects.at(0).type, "toy");
  EXPECT_EQ(map.colliders.at(0).position, (Vec2{4, 4}));
  EXPECT_EQ(shape_of<Circle2>(map.colliders.at(0)).radius, 4);
}

TEST_F(Tiled, ATilesShapeMayComeFromATemplateBesideItsTileset) {
  write("art/disc.tx", R"(<template><object type="one_way" width="8" height="8"><ellipse/></object></template>)");
  write("art/a.tsx", tileset(tile(0, objects("", R"(<object template="disc.tx" x="2" width="12" height="12"/>)"))));
  const TileShape disc = first_shape(R"(<tileset firstgid="1" source="art/a.tsx"/>)", "1");
  EXPECT_EQ(std::get<Circle2>(disc.shape).radius, 6);
  EXPECT_EQ(disc.position, (Vec2{8, 6}));
  EXPECT_EQ(disc.one_way, up);
}

TEST_F(Tiled, AMissingTemplateOfATilesShapeGetsOneWarning) {
  const std::string lost = objects("", R"(<object template="lost.tx"/><object template="lost.tx" x="8"/>)");
  EXPECT_THAT(read(tmx(layer("Walls"), tileset(tile(0, lost)))).warnings,
              ElementsAre(HasSubstr("\"lost.tx\": there is no such file")));
}

TEST_F(Tiled, ShapesOnAnImageOfUnknownSizeGetAWarning) {
  const auto warnings = [&](const std::string& size) {
    return read(tmx(layer("a"),
                    tileset(tile(0, R"(<image source="a.png" )" + size + "/>" + corner_shape) + tile(1, ""))))
        .warnings;
  };
  EXPECT_THAT(warnings(""), ElementsAre(HasSubstr("how large its images are")));
  EXPECT_THAT(warnings(R"(width="8" height="8")"), ElementsAre());
}

TEST_F(Tiled, ADotIsNoShape) {
  const std::string dotted = tileset(tile(0, objects("", R"(<object><polyline points="3,3 3,3"/></object>)")));
  EXPECT_EQ(first_row(read(tmx(layer("Grass"), dotted))), "...");
  EXPECT_EQ(first_row(read(tmx(layer("Walls"), dotted))), "#..");
}

TEST_F(Tiled, ATileObjectTakesEachMissingSideFromItsTile) {
  EXPECT_EQ(shape_of<Box2>(solid_object(R"(<object gid="1" width="40"/>)")).size, (Vec2{40, 16}));
  EXPECT_EQ(shape_of<Box2>(solid_object(R"(<object gid="1" width="0" height="5"/>)")).size, (Vec2{16, 5}));
}

TEST_F(Tiled, TheShapesOfAnIsometricTilesetAreProjectedAndThenTurned) {
  const auto corners = [&](const std::string& attributes) {
    const std::string shape = objects("", "<object " + attributes + R"(><polygon points="0,0 8,0 8,8"/></object>)");
    const TileShape found =
        first_shape(tileset(R"(<grid orientation="isometric" width="16" height="8"/>)" + tile(0, shape)), "1");
    std::vector<Vec2> points;
    for (const Vec2 point : std::get<Polygon2>(found.shape).points()) points.push_back(found.position + point);
    return points;
  };
  EXPECT_THAT(corners(""), ElementsAre(Vec2{8, 8}, Vec2{16, 12}, Vec2{8, 16}));
  EXPECT_THAT(corners(R"(y="8" rotation="90")"), ElementsAre(Vec2{0, 12}, Vec2{-4, 20}, Vec2{-8, 12}));
}

TEST_F(Tiled, TheTilesetThatIsBuiltIntoTiledNeedsNoFile) {
  EXPECT_EQ(
      first_row(read(tmx(layer("Walls"), plain_tileset + R"(<tileset firstgid="9" source=":/automap-tiles.tsx"/>)"))),
      "#..");
}

TEST_F(Tiled, ALayerMayLieElsewhereAndItsXmlMayEndEarly) {
  EXPECT_EQ(first_row(read(tmx(R"(<layer name="Walls" x="2" width="1" height="1">)" + csv("1") + "</layer>"))), "..#");
  EXPECT_EQ(first_row(read(tmj(R"({"name": "Walls", "startx": 1, "width": 1, "height": 1, "data": [1]})"))), ".#.");
  EXPECT_EQ(ids_of(grid_of(read(tmx(layer_of("Walls", R"(<data><tile/><tile gid="1"/></data>)"))))),
            (Ids{0, 1, 0, 0, 0, 0}));
  EXPECT_EQ(ids_of(grid_of(read(tmx(layer_of("Walls", ""))))), Ids(6));
}

TEST_F(Tiled, ANameFindsTheLayerThatHasAGridAndPrefersItsOwnLetterCase) {
  const Map map =
      read(tmx(objects("Collision", R"(<object name="key"/><object name="Key" x="1"/>)") + layer("Collision")));
  ASSERT_NE(map.grid("collision"), nullptr);
  EXPECT_EQ(map.grid("collision")->tile({0, 0}).id, 1U);
  EXPECT_EQ(map.object("Key")->position.x, 1);
  EXPECT_EQ(map.object("KEY")->position.x, 0);
}

TEST_F(Tiled, TilePropertiesOfOldJsonFilesCount) {
  const Map map = read(tmj(R"({"width": 3, "height": 2, "data": [1, 2, 0, 0, 0, 0]})",
                           R"({"firstgid": 1, "tileproperties": {"1": {"collides": true}}})"));
  EXPECT_EQ(ids_of(grid_of(map)), (Ids{0, 2, 0, 0, 0, 0}));
}

std::string infinite(const std::string& second_place) {
  return tmx(layer_of("Walls", csv(R"(<chunk x="-4" y="-2" width="2" height="1">0,1</chunk>
                                      <chunk width="2" height="1" )" +
                                   second_place + ">2,0</chunk>")),
             plain_tileset, R"(infinite="1")");
}

TEST_F(Tiled, AnInfiniteMapIsAsLargeAsItsTiles) {
  const Map map = read(infinite(R"(x="6" y="0")"));
  EXPECT_EQ(map.first_cell, (Cell{-3, -2}));
  EXPECT_EQ(map.bounds.max, (Vec2{7 * 16, 16}));
  EXPECT_EQ(map.layers.at(0).tile({6, 0}).id, 2U);
  EXPECT_EQ(map.colliders.at(0).position, (Vec2{-64, -32}));
  EXPECT_EQ(grid_of(map).tile({1, 0}).id, 1U);
}

TEST_F(Tiled, TheCallerChoosesLayersTheOutsideOrTheWholeRule) {
  const std::string text = tmx(layer("Walls") + layer("Sea", "0,7,8,0,0,0"));
  const Map sea = read(text, {.layers = {"sea"}, .solid_layers = {"SEA"}, .solid_outside = true});
  ASSERT_EQ(sea.colliders.size(), 1U);
  EXPECT_EQ(sea.layer("sea")->grid, 0U);
  EXPECT_TRUE(grid_of(sea).solid_outside());

  const auto rule = [](const MapItem& item) {
    return item.tile == 7 ? Solidity{.solid = true, .layer = 4} : item.usual;
  };
  const Map ruled = read(text, {.rule = rule});
  EXPECT_EQ(ids_of(grid_of(ruled, 0)), (Ids{1, 0, 0, 0, 0, 0}));
  ASSERT_EQ(ids_of(grid_of(ruled, 1)), (Ids{0, 7, 0, 0, 0, 0}));
  EXPECT_EQ(grid_of(ruled, 1).kind(7)->layer, 4U);
  EXPECT_EQ(fault(text, {.layers = {"Sky"}}), R"(there is no layer "Sky"; the layers are "Walls", "Sea")");
  EXPECT_THAT(fault(text, {.level = "One"}), HasSubstr("only LDtk projects have levels"));
}

TEST_F(Tiled, OtherOrientationsAreRefusedByName) {
  for (const std::string name : {"staggered", "hexagonal", "oblique"}) {
    EXPECT_THAT(fault(tmx("", "", "orientation=\"" + name + '"')), HasSubstr("the map is \"" + name));
  }
}

TEST_F(Tiled, DamagedDataIsRefusedWithItsPlace) {
  EXPECT_EQ(fault(tmx(layer("a", "1,1,1,1,1"))), "layer \"a\": line 3: there are 5 cells, but 3 by 2 makes 6");
  EXPECT_EQ(fault(tmx(layer("a", "1,x"))), "layer \"a\": line 3: expected a number, found \"x\"");
  EXPECT_EQ(fault(tmx(layer("a"), "")), "layer \"a\": tile 1: no tileset holds the gid 1");
  EXPECT_THAT(fault(tmx("<layer>")), HasSubstr("line 3: not valid XML"));
  EXPECT_THAT(fault(tmx(objects("a", R"(<object x="nan"/>)"))), HasSubstr("line 3: x: a number lies beyond"));
  for (const Packing& packing : std::span(packings).subspan(1)) {
    EXPECT_THAT(fault(tmx(R"(<layer width="2" height="1">)" + base64(packing) + "</layer>")),
                HasSubstr("inflates beyond its declared size of 8 bytes"));
    EXPECT_THAT(fault(tmx(layer_of("a", base64({packing.compression, packing.cells.substr(0, 20)})))),
                HasSubstr("damaged"));
  }
}

TEST_F(Tiled, MissingFilesAndCyclesAreRefused) {
  const std::string reference = R"(<tileset firstgid="1" source="a.tsx"/>)";
  EXPECT_EQ(fault(tmx("", reference)), "line 2: the tileset \"a.tsx\": there is no such file");
  write("a.tsx", R"(<tileset source="./a.tsx"/>)");
  EXPECT_THAT(fault(tmx("", reference)), HasSubstr("cycle"));
  write("a.tx", R"(<template><object template="b.tj"/></template>)");
  write("b.tj", R"({"type": "template", "object": {"template": "a.tx"}})");
  EXPECT_THAT(fault(tmx(objects("a", R"(<object template="a.tx"/>)"))), HasSubstr("cycle"));
  EXPECT_THAT(fault(tmx(objects("a", R"(<object template="map"/>)"))), HasSubstr("expected a template, found \"map\""));
}

TEST_F(Tiled, WhatNoWorldWouldTakeIsRefused) {
  const std::string far_chunk = R"(<chunk x="1000000000" y="0" width="1" height="1">0</chunk>)";
  EXPECT_THAT(fault(tmx(layer_of("Walls", csv(far_chunk)))), HasSubstr("beyond the limit of 1000000000"));
  EXPECT_THAT(fault(tmx(objects("a", R"(<object gid="1" width="1e9" height="1e9"/>)"),
                        R"(<tileset firstgid="1" tilewidth="1e-40" tileheight="1e-40"/>)")),
              HasSubstr("beyond the limit of 1000000000"));
}

// The far corner makes the tolerance wider than the scribble, whose edges cross each other thousands of times.
TEST_F(Tiled, AScribbleIsHollowEvenWhereRoundingCouldExplainIt) {
  std::string points = "1000000000,0";
  for (int i = 0; i < 400; ++i) points += ' ' + std::to_string(i * 37 % 401) + ',' + std::to_string(i * i % 97);
  const Map map = read(tmx(objects("Walls", "<object><polygon points=\"" + points + "\"/></object>")));
  EXPECT_EQ(shape_of<Polyline2>(map.colliders.at(0)).points().size(), 402U);
}

TEST_F(Tiled, ALongKeyIsCutShortInThePlaceOfWhatIsBelowIt) {
  const std::string tileset = R"({"firstgid": 1, "tiles": {")" + std::string(5000, '0') + R"(": {"objects": 1}}})";
  EXPECT_EQ(fault(tmj("", tileset)),
            "tilesets[0].tiles." + std::string(100, '0') + ".objects: expected an array, found 1");
}

TEST_F(Tiled, ANumberThatWasLostInWritingIsNotTakenForZero) {
  const auto at = [](const std::string& x) { return tmj(R"({"type": "objectgroup", "objects": [{"x": )" + x + "}]}"); };
  EXPECT_EQ(fault(at("null")), "layers[0].objects[0].x: expected a number, found null");
  EXPECT_THAT(fault(at("NaN")), HasSubstr("not valid JSON: it allows no comments, NaN"));
}

TEST_F(Tiled, WhatIsPastALimitIsRefused) {
  EXPECT_THAT(fault(tmx(R"(<layer width="60000" height="60000">)" + csv("0") + "</layer>")),
              HasSubstr("than the limit of 67108864"));
  EXPECT_THAT(fault(infinite(R"(x="20000" y="20000")")), HasSubstr("has more than 268435456"));
  EXPECT_THAT(fault(infinite(R"(x="1000000" y="0")")), HasSubstr("a side has 1000006 cells"));
  std::string nested;
  for (int depth = 0; depth < 65; ++depth) nested.insert(0, "<group>").append("</group>");
  EXPECT_THAT(fault(tmx(nested)), HasSubstr("deeper than the limit of 64"));
  std::string many;
  for (int count = 0; count < 1025; ++count) many += "<objectgroup/>";
  EXPECT_THAT(fault(tmx(many)), HasSubstr("more layers than the limit of 1024"));
}

TEST_F(Tiled, ANumberThatIsTooSmallIsZeroAndOneThatIsTooLargeIsNone) {
  EXPECT_EQ(read(tmx(objects("a", R"(<object x="1e-400" y="2"/>)"))).objects.at(0).position, (Vec2{0, 2}));
  EXPECT_THAT(fault(tmx(objects("a", R"(<object x="1e400"/>)"))), HasSubstr("line 3: x: "));
  EXPECT_EQ(find_number({{"a", "1e-50"}}, "a"), 0.f);
  EXPECT_EQ(find_number({{"a", "1e50"}}, "a"), std::nullopt);
}

const std::string latin1_declaration = R"(<?xml version="1.0" encoding="ISO-8859-1"?>)";

TEST_F(Tiled, XmlMayBeUtf8Utf16OrLatin1) {
  const std::string latin1 = tmx(layer("Caf\xE9"));
  const auto [little, big] = in_utf16(latin1);
  for (const std::string& bytes :
       {"\xEF\xBB\xBF" + tmx(layer("Caf\xC3\xA9")), latin1_declaration + latin1, little, big}) {
    EXPECT_EQ(read(bytes).layers.at(0).name, "Caf\xC3\xA9");
  }
}

TEST_F(Tiled, AnErrorNeverNamesAWrongLine) {
  const std::string accents = "<!--" + std::string(200, '\xE9') + "-->\n";
  const std::string text = tmx(accents + layer("a", "1,x") + std::string(300, '\n'));
  EXPECT_EQ(fault(latin1_declaration + text), "layer \"a\": line 4: expected a number, found \"x\"");
  EXPECT_EQ(fault(in_utf16(text)[0]), "layer \"a\": expected a number, found \"x\"");
}

TEST_F(Tiled, JsonMustBeUtf8) {
  EXPECT_EQ(read("\xEF\xBB\xBF" + tmj("")).width, 3);
  for (const std::string& bytes : in_utf16(tmj(""))) EXPECT_EQ(fault(bytes), "the file is UTF-16; save it as UTF-8");
}

}  // namespace
}  // namespace sidle
