// What a game gets to draw a map, and to know its tiles.
#include <vector>

#include "levels/map_folder.hpp"
#include "levels/tiled_text.hpp"

namespace sidle {
namespace {

using namespace tiled_text;
using Corners = std::array<Vec2, 4>;

class Sprites : public MapFolder {
 protected:
  static std::vector<Sprite> all_of(const Map& map, std::size_t index = 0) {
    std::vector<Sprite> sprites;
    for_each_sprite(map, map.layers.at(index), [&](const Sprite& sprite) { sprites.push_back(sprite); });
    return sprites;
  }

  static Ids ids_in_order(const Map& map) {
    Ids ids;
    for (const Sprite& sprite : all_of(map)) ids.push_back(sprite.tile.id);
    return ids;
  }

  static Map parsed(const std::string& text, const std::string& other_file = {}) {
    const Result<Map> map = parse_map(text, "maps/a", {.read_file = [&](const std::string&) { return other_file; }});
    EXPECT_TRUE(map) << map.error().message;
    return map ? *map : Map();
  }

  // Its level is 2 by 1 cells of 16 pixels.
  static Map project(const std::string& layers) {
    return parsed(R"({"defs": {
      "layers": [{"uid": 1, "tilePivotX": 0.5, "tilePivotY": 1,
                  "intGridValues": [{"value": 2, "identifier": "mud", "color": "#804000"}]}],
      "entities": [{"uid": 7, "tileRenderMode": "FitInside"}, {"uid": 8, "tileRenderMode": "Cover"}],
      "tilesets": [{"uid": 5, "identifier": "Rock", "relPath": "../art/rock.png", "pxWid": 32, "pxHei": 32,
                    "tileGridSize": 8, "padding": 2, "spacing": 1, "__cWid": 3,
                    "enumTags": [{"enumValueId": "Icy", "tileIds": [4]}]},
                   {"uid": 6, "relPath": null, "embedAtlas": "LdtkIcons", "tileGridSize": 16, "pxWid": 64}]},
      "levels": [{"identifier": "A", "pxWid": 32, "pxHei": 16, "layerInstances": [{"__identifier": "a",
        "__cWid": 2, "__cHei": 1, "__gridSize": 16, "layerDefUid": 1, )" +
                  layers + "}]}]}");
  }

  const std::string sheet_ = R"(<image source="a.png" width="64" height="64"/>)";
};

TEST_F(Sprites, ASheetIsCutWithItsMarginAndSpacingAndFoundFromItsTileset) {
  const Map map = parsed(tmx(layer("a", "0,0,0,0,9,0"), R"(<tileset firstgid="5" source="../sets/rock.tsx"/>)"),
                         R"(<tileset name="rock" tilewidth="16" tileheight="16" margin="1" spacing="2">
                            <image source="..\art\rock.png" trans="ff00ff" width="54" height="36"/></tileset>)");
  const Sprite sprite = all_of(map).at(0);
  EXPECT_EQ(sprite.image->path, "art/rock.png");
  EXPECT_EQ(sprite.image->transparent, 0xFF00FFU);
  EXPECT_EQ(sprite.image, map.tilesets.at(0).image);
  // The fifth tile of three columns.
  EXPECT_EQ(sprite.source.min, (Vec2{19, 19}));
  EXPECT_EQ(sprite.source.max, (Vec2{35, 35}));
  EXPECT_EQ(sprite.corners(), (Corners{{{16, 16}, {32, 16}, {32, 32}, {16, 32}}}));
}

TEST_F(Sprites, JsonGivesTheSame) {
  const Map map = parsed(tmj(R"({"type": "tilelayer", "width": 3, "height": 2, "data": [4,0,0,0,0,0], "opacity": 0.5})",
                             R"({"firstgid": 1, "image": "a.png", "columns": 2, "transparentcolor": "#102030"})"));
  const Sprite sprite = all_of(map).at(0);
  EXPECT_EQ(sprite.image->path, "maps/a.png");
  EXPECT_EQ(sprite.image->transparent, 0x102030U);
  EXPECT_EQ(sprite.source.min, (Vec2{16, 16}));
  EXPECT_EQ(sprite.opacity, 0.5f);
}

TEST_F(Sprites, AGameCanSupplyTheColumnsThatAFileLacks) {
  Map map = parsed(tmx(layer("a", "3,0,0,0,0,0"), tileset(R"(<image source="a.png"/>)")));
  EXPECT_EQ(all_of(map).at(0).source.max, Vec2{});
  map.tilesets.at(0).columns = 2;
  EXPECT_EQ(all_of(map).at(0).source.max, (Vec2{16, 32}));
}

TEST_F(Sprites, ATileOfACollectionHasItsOwnImageAndStandsOnItsCell) {
  const std::string tiles = R"(<tileoffset x="1" y="2"/>
    <tile id="7" x="4" y="6" width="20" height="30"><image source="tree.png" width="64" height="64"/></tile>)";
  const Sprite sprite = all_of(parsed(tmx(layer("a", "8,0,0,0,0,0"), tileset(tiles)))).at(0);
  EXPECT_EQ(sprite.image->path, "maps/tree.png");
  EXPECT_EQ(sprite.source.min, (Vec2{4, 6}));
  EXPECT_EQ(sprite.source.max, (Vec2{24, 36}));
  EXPECT_EQ(sprite.corners(), (Corners{{{1, -12}, {21, -12}, {21, 18}, {1, 18}}}));
}

TEST_F(Sprites, ARenderSizeFitsTheImageToItsCell) {
  const std::string size = R"(tilewidth="32" tileheight="64" tilerendersize="grid")";
  EXPECT_EQ(all_of(parsed(tmx(layer("a"), tileset(sheet_, size)))).at(0).size, (Vec2{16, 16}));
  const Sprite kept =
      all_of(parsed(tmx(layer("a"), tileset(sheet_, size + R"( fillmode="preserve-aspect-fit")")))).at(0);
  EXPECT_EQ(kept.corners(), (Corners{{{4, 0}, {12, 0}, {12, 16}, {4, 16}}}));
}

TEST_F(Sprites, TheDiagonalAndTheHorizontalFlipMakeAQuarterTurn) {
  const Map map = parsed(tmx(layer("a", "2684354561,0,0,0,0,0"), tileset(sheet_, R"(tilewidth="16" tileheight="32")")));
  EXPECT_EQ(all_of(map).at(0).corners(), (Corners{{{32, 0}, {32, 16}, {0, 16}, {0, 0}}}));
}

TEST_F(Sprites, CellsComeInTheMapsRenderOrder) {
  const std::string cells = layer("a", "1,2,0,3,4,0");
  EXPECT_EQ(ids_in_order(parsed(tmx(cells))), (Ids{1, 2, 3, 4}));
  EXPECT_EQ(ids_in_order(parsed(tmx(cells, plain_tileset, R"(renderorder="left-down")"))), (Ids{2, 1, 4, 3}));
  EXPECT_EQ(ids_in_order(parsed(tmx(cells, plain_tileset, R"(renderorder="right-up")"))), (Ids{3, 4, 1, 2}));
}

TEST_F(Sprites, ObjectsComeFromTheTopDownUnlessTheirLayerSaysOtherwise) {
  const std::string things = R"(<object gid="1" y="9"/><object gid="2" y="3"/><object gid="3" visible="0"/><object/>)";
  EXPECT_EQ(ids_in_order(parsed(tmx(objects("a", things)))), (Ids{2, 1}));
  EXPECT_EQ(ids_in_order(parsed(tmx(R"(<objectgroup draworder="index">)" + things + "</objectgroup>"))), (Ids{1, 2}));
  EXPECT_EQ(all_of(parsed(tmx(objects("a", things) + objects("a", R"(<object gid="4"/>)"))), 1).at(0).tile.id, 4U);
}

TEST_F(Sprites, ATileObjectIsStretchedAndTurnsAboutItsPosition) {
  const Map map = parsed(
      tmx(objects("a", R"(<object gid="2" x="10" y="20" width="32" height="8" rotation="90"/>)"), tileset(sheet_)));
  const Sprite sprite = sprite_of(map, map.objects.at(0)).value();
  EXPECT_EQ(map.objects[0].size, (Vec2{32, 8}));
  EXPECT_EQ(sprite.source.min, (Vec2{16, 0}));
  EXPECT_EQ(sprite.corners(), (Corners{{{18, 20}, {18, 52}, {10, 52}, {10, 20}}}));
}

TEST_F(Sprites, ATemplateBringsATilesetThatTheMapLacks) {
  const Map map = parsed(tmx(objects("a", R"(<object template="things/coin.tx"/>)"), ""),
                         "<template>" + tileset(sheet_) + R"(<object gid="5"/></template>)");
  const Sprite sprite = all_of(map).at(0);
  EXPECT_EQ(sprite.image->path, "maps/things/a.png");
  EXPECT_EQ(sprite.source.min, (Vec2{0, 16}));
}

TEST_F(Sprites, GroupsFadeAndHideTheirLayers) {
  const Map map = parsed(tmx(R"(<group opacity="0.5"><group opacity="0.5">)" + layer("a") +
                             R"(</group></group><group visible="0">)" + layer("b") + "</group>"));
  EXPECT_EQ(all_of(map).at(0).opacity, 0.25f);
  EXPECT_TRUE(all_of(map, 1).empty());
}

TEST_F(Sprites, NonsenseAboutTheArtCostsNoMapItsLoading) {
  const Map map = parsed(tmx(R"(<group opacity="half">)" + layer("Walls") + "</group>",
                             tileset(R"(<image source="file://a.png" trans="pink"/>)", R"(columns="many")")));
  EXPECT_EQ(first_row(map), "#..");
  EXPECT_EQ(all_of(map).at(0).image, nullptr);
  EXPECT_EQ(project(R"("__type": "Tiles", "__opacity": "half", "visible": 3)").layers.at(0).opacity, 1);
}

TEST_F(Sprites, ATilesClassAndPropertiesOutliveItsMap) {
  const std::string ledge = R"(<tile id="1" type="ledge">)" + property("ge_collide_up") + "</tile>";
  const MapLayer kept = parsed(tmx(layer("a"), tileset(ledge))).layers.at(0);
  EXPECT_EQ(tile_info(kept, 2).type, "ledge");
  EXPECT_EQ(tile_info(kept, 2).properties, (Properties{{"ge_collide_up", "true"}}));
  for (const std::uint32_t id : {0U, 1U, 99U}) EXPECT_TRUE(tile_info(kept, id).properties.empty());
  EXPECT_EQ(tile_info(parsed(tmx(layer("a", "0,0,0,0,0,0"), "")).layers.at(0), 1).type, "");
}

TEST_F(Sprites, AnLdtkTileIsCutWithPaddingAndPlacedByThePivot) {
  const Map map = project(R"("__type": "Tiles", "__tilesetDefUid": 5, "__opacity": 0.5, "__pxTotalOffsetX": 100,
                             "gridTiles": [{"px": [16, 0], "t": 4, "f": 1, "a": 0.5}])");
  const Sprite sprite = all_of(map).at(0);
  EXPECT_EQ(map.tilesets.at(map.layers[0].tileset.value()).name, "Rock");
  EXPECT_EQ(sprite.image->path, "art/rock.png");
  EXPECT_EQ(sprite.source.min, (Vec2{11, 11}));
  EXPECT_EQ(sprite.corners(), (Corners{{{128, 8}, {120, 8}, {120, 16}, {128, 16}}}));
  EXPECT_EQ(sprite.opacity, 0.25f);
  EXPECT_EQ(tile_info(map.layers[0], 5).properties, (Properties{{"Icy", "true"}}));
}

TEST_F(Sprites, AnIntGridValueHasANameAndAColourAndLdtksIconsNoFile) {
  const Map map = project(R"("__type": "IntGrid", "intGridCsv": [2, 2], "__tilesetDefUid": 6,
                             "autoLayerTiles": [{"px": [0, 0], "t": 5}])");
  EXPECT_EQ(tile_info(map.layers.at(0), 2).name, "mud");
  EXPECT_EQ(tile_info(map.layers[0], 2).colour, 0x804000U);
  ASSERT_EQ(all_of(map).size(), 1U);
  EXPECT_EQ(all_of(map)[0].image, nullptr);
  EXPECT_EQ(all_of(map)[0].source.min, (Vec2{16, 16}));
}

TEST_F(Sprites, AnEntitysTileFitsOrCoversItsBox) {
  const std::string entity = R"("__identifier": "E", "px": [16, 16], "__pivot": [0.5, 1], "width": 16, "height": 32,
                                "__tile": {"tilesetUid": 5, "x": 2, "y": 2, "w": 8, "h": 8}})";
  const Map map = project(R"("__type": "Entities", "entityInstances": [{"defUid": 7, )" + entity +
                          R"(, {"defUid": 8, )" + entity + ']');
  const std::vector<Sprite> sprites = all_of(map);
  EXPECT_EQ(map.objects.at(0).size, (Vec2{16, 32}));
  EXPECT_EQ(sprites.at(0).corners(), (Corners{{{8, 0}, {24, 0}, {24, 16}, {8, 16}}}));
  EXPECT_EQ(sprites.at(1).corners(), (Corners{{{8, -16}, {24, -16}, {24, 16}, {8, 16}}}));
  EXPECT_EQ(sprites[1].source.min, (Vec2{4, 2}));
  EXPECT_EQ(sprites[1].source.max, (Vec2{8, 10}));
}

}  // namespace
}  // namespace sidle
