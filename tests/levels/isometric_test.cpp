// Isometric Tiled maps. Each has diamonds of 32 by 16 pixels and 2 rows, so the top of cell (0, 0) is drawn at (32, 0).
#include <vector>

#include "levels/map_folder.hpp"
#include "levels/tiled_text.hpp"

namespace sidle {
namespace {

using namespace tiled_text;

class IsometricMaps : public MapFolder {
 protected:
  Map load(const std::string& content, const std::string& tiles = "", const std::string& more = "") const {
    return read(R"(<map orientation="isometric" width="3" height="2" tilewidth="32" tileheight="16" )" + more + '>' +
                tileset(tiles, R"(tilewidth="32" tileheight="48")") + content + "</map>");
  }

  Map load_object(const std::string& object) const { return load(objects("Collision", object)); }

  // `#` for each point of the screen where something solid is drawn.
  static std::string solid_on_screen(const Map& map, const std::vector<Vec2>& points) {
    std::string row;
    for (const Vec2 point : points) row += is_solid_at(map, map.isometric.value().from_screen(point)) ? '#' : '.';
    return row;
  }
};

TEST_F(IsometricMaps, CellsAreSquaresThatAreDrawnAsDiamonds) {
  const Map map = load(layer("Walls", "0,1,0,0,0,0"));
  EXPECT_EQ(map.tile_size, (Vec2{16, 16}));
  EXPECT_EQ(map.bounds.max, (Vec2{48, 32}));
  EXPECT_EQ(first_row(map), ".#.");
  const Isometric view = map.isometric.value();
  EXPECT_EQ(view.to_screen({0, 32}), (Vec2{0, 16}));
  EXPECT_EQ(view.to_screen({48, 0}), (Vec2{80, 24}));
  EXPECT_EQ(view.from_screen({48, 40}), (Vec2{48, 32}));
  EXPECT_EQ(view.direction_from_screen({2, 0}), (Vec2{1, -1}));
  EXPECT_EQ(view.direction_to_screen({1, 1}), (Vec2{0, 1}));
}

TEST_F(IsometricMaps, AnInfiniteOneKeepsTheOriginOfItsStatedHeight) {
  const Map map = load(R"(<layer name="Walls"><data encoding="csv"><chunk x="-2" y="-1" width="1" height="1">1</chunk>
                          </data></layer>)",
                       "", R"(infinite="1")");
  EXPECT_EQ(map.first_cell, (Cell{-2, -1}));
  EXPECT_EQ(solid_on_screen(map, {{16, -16}, {32, 8}}), "#.");
}

TEST_F(IsometricMaps, ADiamondTooFlatToProjectIsRefused) {
  EXPECT_EQ(fault(R"(<map orientation="isometric" width="1" height="1" tilewidth="32" tileheight="1e-38"/>)"),
            "the ratio of a tile's sides: a number lies beyond the limit of 1000000000");
}

TEST_F(IsometricMaps, OffsetsAreInPixelsOfTheScreen) {
  const Map map = load(R"(<group offsetx="100" offsety="-40">)" + layer("Walls") +
                       objects("a", R"(<object x="16" y="0"/>)") + "</group>");
  EXPECT_EQ(solid_on_screen(map, {{132, -32}, {32, 8}}), "#.");
  EXPECT_EQ(map.isometric->to_screen(map.objects.at(0).position), (Vec2{148, -32}));
}

TEST_F(IsometricMaps, ACellOfACollisionLayerIsItsDiamondWhateverItsTilesShape) {
  const std::string whole_image = tile(0, objects("", R"(<object width="32" height="48"/>)"));
  const std::vector<Vec2> middle_corner_and_top = {{32, 8}, {18, 14}, {32, -30}};
  EXPECT_EQ(solid_on_screen(load(layer("Collision"), whole_image), middle_corner_and_top), "#..");
  EXPECT_EQ(solid_on_screen(load(layer("Houses"), whole_image), middle_corner_and_top), "###");
}

TEST_F(IsometricMaps, ATilesShapesLieAndFlipWhereItsImageIsDrawn) {
  // The image reaches from (16, -32) to (48, 16) before its offset.
  const std::string post =
      R"(<tileoffset x="0" y="4"/>)" + tile(0, objects("", R"(<object y="40" width="8" height="8"/>)"));
  const std::vector<Vec2> points = {{20, 18}, {44, 18}, {20, -26}, {20, 10}};
  EXPECT_EQ(solid_on_screen(load(layer("a"), post), points), "#...");
  EXPECT_EQ(solid_on_screen(load(layer("a", "2147483649,0,0,0,0,0"), post), points), ".#..");
  EXPECT_EQ(solid_on_screen(load(layer("a", "1073741825,0,0,0,0,0"), post), points), "..#.");
}

TEST_F(IsometricMaps, AShapeOnATilesetsIsometricGridIsAFootprint) {
  const Map map = load(layer("a"), R"(<grid orientation="isometric" width="32" height="16"/>)" +
                                       tile(0, objects("", R"(<object x="4" y="0" width="8" height="16"/>)")));
  const TileShape shape = grid_of(map).kind(1)->shapes.at(0);
  EXPECT_EQ(std::get<Box2>(shape.shape).size, (Vec2{8, 16}));
  EXPECT_EQ(shape.position, (Vec2{8, 8}));
}

TEST_F(IsometricMaps, RectanglesAndEllipsesLieOnTheGround) {
  const Map map = load_object(R"(<object x="16" y="4" width="20" height="6"/>
                                 <object x="0" y="0" width="8" height="8"><ellipse/></object>)");
  EXPECT_EQ(shape_of<Box2>(map.colliders.at(0)).size, (Vec2{20, 6}));
  EXPECT_EQ(map.colliders[0].position, (Vec2{26, 7}));
  EXPECT_EQ(shape_of<Circle2>(map.colliders.at(1)).radius, 4);
}

TEST_F(IsometricMaps, AnObjectTurnsOnTheScreen) {
  // Its middle is drawn 18 right of its position and 11 below, and a quarter turn makes that 11 left and 18 below.
  const Map map = load_object(R"(<object width="40" height="4" rotation="90"/>)");
  EXPECT_EQ(map.isometric->to_screen(map.objects.at(0).centre), (Vec2{21, 18}));
  EXPECT_EQ(solid_on_screen(map, {{21, 18}, {50, 11}, {32 - 21, 36}}), "#.#");
}

TEST_F(IsometricMaps, ATileObjectStandsUprightOnItsBottomCentre) {
  const Map map = load_object(R"(<object gid="1" x="16" y="16"/>)");
  EXPECT_EQ(sprite_of(map, map.objects.at(0)).value().centre, (Vec2{32, -8}));
  EXPECT_EQ(solid_on_screen(map, {{17, 15}, {47, -31}, {15, 15}, {32, 17}}), "##..");
}

TEST_F(IsometricMaps, TilesAreDrawnRowByRowOfTheScreen) {
  const Map map = load(layer("a", "1,2,3,4,5,6"));
  Ids ids;
  std::vector<Vec2> centres;
  for_each_sprite(map, map.layers.at(0), [&](const Sprite& sprite) {
    ids.push_back(sprite.tile.id);
    centres.push_back(sprite.centre);
  });
  EXPECT_EQ(ids, (Ids{1, 4, 2, 5, 3, 6}));
  EXPECT_EQ(centres.at(1), (Vec2{16, 0}));
}

}  // namespace
}  // namespace sidle
