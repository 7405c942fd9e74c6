// What makes things in a Tiled map solid or passable: marks, classes, projects and parallax.
#include "levels/map_folder.hpp"
#include "levels/tiled_text.hpp"

namespace sidle {
namespace {

using namespace tiled_text;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string passable = property("solid", "false");
const std::string full_shape = objects("", R"(<object width="16" height="16"/>)");

// It fills this cell of the first row.
std::string box(int cell, const std::string& attributes = "", const std::string& content = "") {
  return R"(<object width="16" height="16" x=")" + std::to_string(16 * cell) + "\" " + attributes + '>' + content +
         "</object>";
}

std::string tile_object(int cell, int gid, const std::string& content = "") {
  return box(cell, R"(y="16" gid=")" + std::to_string(gid) + '"', content);
}

std::string layer_with(const std::string& attributes, const std::string& content = "") {
  return R"(<layer width="3" height="2" )" + attributes + '>' + content + csv("1,0,0,0,0,0") + "</layer>";
}

class TiledMarks : public MapFolder {
 protected:
  std::string row(const std::string& content, const std::string& tiles = plain_tileset,
                  const MapOptions& options = {}) const {
    return first_row(read(tmx(content, tiles), options));
  }
};

TEST_F(TiledMarks, AFalseMarkMakesALayerPassableUnlessItIsChosen) {
  const std::string rocks = tileset(tile(0, property("collides") + full_shape));
  EXPECT_EQ(row(layer_with(R"(name="Coins")", passable), rocks), "...");
  EXPECT_EQ(row(layer_with(R"(name="Walls")", passable)), "...");
  EXPECT_EQ(row("<group>" + passable + layer("Walls") + "</group>"), "...");
  EXPECT_EQ(row("<group>" + passable + layer_with("", property("collidable")) + "</group>"), "#..");
  EXPECT_EQ(row(layer_with(R"(name="Coins")", passable), rocks, {.solid_layers = {"coins"}}), "#..");
  EXPECT_EQ(row(objects("Decor", passable + box(0, "", property("solid")) + tile_object(1, 1)), rocks), "#..");
}

TEST_F(TiledMarks, AFalseMarkMakesATileAShapeOrAnObjectPassable) {
  EXPECT_EQ(row(objects("Collision", box(0) + box(1, "", passable))), "#..");
  const std::string tiles =
      tileset(tile(1, property("collides", "false") + full_shape) + tile(2, objects("", box(0, "", passable))));
  EXPECT_EQ(row(layer("Collision", "1,2,3,0,0,0"), tiles), "#..");
  EXPECT_EQ(row(layer("Art", "1,2,3,0,0,0"), tiles), "...");
  EXPECT_EQ(row(layer("Art"), tileset(tile(0, objects("", box(0, "", passable) + box(1))))), ".#.");
  EXPECT_EQ(row(objects("Ledges", property("one_way") + box(0) + box(1, "", property("one_way", "false")))), "-#.");
}

TEST_F(TiledMarks, ATileObjectHasTheMarksOfItsTileButIsNotSolidByItsShapes) {
  const std::string tiles = tileset(tile(0, property("solid")) + tile(1, full_shape) + tile(2, property("one_way")));
  EXPECT_EQ(row(objects("Props", tile_object(0, 1) + tile_object(1, 2) + tile_object(2, 3)), tiles), "#.-");
  EXPECT_EQ(row(objects("Props", tile_object(0, 1, property("collides", "false"))), tiles), "...");
}

TEST_F(TiledMarks, AClassCountsLikeAName) {
  EXPECT_EQ(row(layer_with(R"(class="collision")") + objects("Things", box(1) + box(2, R"(type="Collision")"))), "#.#");
  EXPECT_EQ(row(R"(<objectgroup name="Platforms" class="one_way">)" + box(0) + "</objectgroup>"), "-..");
  EXPECT_EQ(row(R"(<group class="OneWay">)" + layer("a") + "</group>"), "-..");
  const Map map =
      read(tmj(R"({"type": "tilelayer", "class": "Walls", "width": 3, "height": 2, "data": [0, 1, 0, 0, 0, 0]})"));
  EXPECT_EQ(first_row(map), ".#.");
  EXPECT_EQ(map.layers.at(0).type, "Walls");
}

TEST_F(TiledMarks, ThePropertiesOfATilesShapeGroupAreTheTiles) {
  const std::string group = objects("", property("one_way") + box(0));
  EXPECT_EQ(row(layer("a", "1,2,0,0,0,0"), tileset(tile(0, group) + tile(1, property("one_way", "false") + group))),
            "-#.");
}

TEST_F(TiledMarks, ALayerWithParallaxIsABackdrop) {
  const std::string rocks = tileset(tile(0, full_shape));
  EXPECT_EQ(row(layer_with(R"(parallaxx="0.5")"), rocks), "...");
  EXPECT_EQ(
      row(R"(<group parallaxy="0.5">)" + layer("a") + objects("b", box(1, "", property("solid"))) + "</group>", rocks),
      "...");
  EXPECT_EQ(row(R"(<group parallaxx="0.5">)" + layer_with(R"(parallaxx="2")") + "</group>", rocks), "#..");
  EXPECT_THAT(read(tmx(layer_with(R"(parallaxx="0.5")") + layer("b"), rocks)).warnings, IsEmpty());
}

TEST_F(TiledMarks, ASolidLayerWithParallaxGetsAWarning) {
  const Map collision = read(tmx(layer_with(R"(name="Collision" parallaxx="0.5")")));
  EXPECT_EQ(first_row(collision), "#..");
  EXPECT_THAT(collision.warnings, ElementsAre(HasSubstr("parallax")));
  const std::string walls = tmx(layer_with(R"(name="Walls" parallaxx="0.5")") + layer("Solid", "0,1,0,0,0,0"));
  EXPECT_EQ(first_row(read(walls)), ".#.");
  EXPECT_THAT(read(walls).warnings, ElementsAre(AllOf(HasSubstr("parallax"), HasSubstr("solid_layers"))));
  EXPECT_EQ(first_row(read(walls, {.solid_layers = {"Walls"}})), "##.");
}

TEST_F(TiledMarks, TerrainBesidePlatformsGetsAWarningUntilItIsSettled) {
  const std::string text = tmx(layer("Terrain") + layer("Platforms"));
  EXPECT_THAT(read(text).warnings, ElementsAre(AllOf(HasSubstr("\"Terrain\""), HasSubstr("solid_layers"))));
  EXPECT_THAT(read(text, {.solid_layers = {"Terrain"}}).warnings, IsEmpty());
  EXPECT_THAT(read(tmx(layer_with(R"(name="Terrain")", passable) + layer("Platforms"))).warnings, IsEmpty());
  EXPECT_THAT(read(tmx(layer("Terrain") + layer("Platforms") + layer("Collision"))).warnings, IsEmpty());
  EXPECT_THAT(read(tmx(layer("Ground") + layer("Walls"))).warnings, IsEmpty());
  EXPECT_THAT(read(tmx(layer("BackGround") + layer("Platforms"))).warnings, IsEmpty());
}

std::string row_after_setting(const Map& map, const Ids& ids) {
  World2 world;
  const ColliderId grid = world.add(map.colliders.at(0));
  for (std::int32_t x = 0; x < 3; ++x) world.set_tile(grid, {x, 0}, {.id = ids.at(static_cast<std::size_t>(x))});
  return first_row(world, 3);
}

TEST_F(TiledMarks, ATileThatIsSetCollidesAsIfTheEditorHadPutItThere) {
  const std::string tiles =
      tileset(tile(0, property("solid")) + tile(2, property("one_way")) + tile(3, passable), R"(tilecount="20000")");
  const Map ground = read(tmx(layer("Ground"), tiles));
  EXPECT_EQ(row_after_setting(ground, {2, 3, 1}), ".-#");
  EXPECT_EQ(row_after_setting(ground, {4, 20'000, 20'001}), "..#");
  EXPECT_THAT(ground.warnings, IsEmpty());
  EXPECT_EQ(row_after_setting(read(tmx(layer("Walls"), tiles)), {2, 3, 4}), "#-.");
  const auto rule = [](const MapItem& item) { return Solidity{.solid = item.tile < 10}; };
  EXPECT_EQ(row_after_setting(read(tmx(layer("Walls"), tiles), {.rule = rule}), {9, 10, 4}), "#.#");
}

TEST_F(TiledMarks, UnusedTilesNeverCostAMapItsLoading) {
  const Map map = read(tmx(layer("Walls"), tileset(tile(1, objects("", box(5000))))));
  EXPECT_EQ(first_row(map), "#..");
  EXPECT_THAT(map.warnings, ElementsAre(HasSubstr("set_tile")));
}

std::string class_of(const std::string& name, const std::string& uses, const std::string& members) {
  return R"({"type": "class", "name": ")" + name + R"(", "useAs": [)" + uses + R"(], "members": [)" + members + "]}";
}

const std::string solid_member = R"({"name": "solid", "type": "bool", "value": true})";
const std::string crate_class = class_of("Crate", R"("object", "tile", "layer", "map")", solid_member);
const std::string crate_map = tmx(objects("Props", box(0, R"(type="Crate")")));

std::string project_of(const std::string& classes, const std::string& folder = ".") {
  return R"({"folders": [")" + folder + R"("], "propertyTypes": [)" + classes + "]}";
}

using TiledProject = TiledMarks;

TEST_F(TiledProject, AClassGivesItsDefaultsToWhatItIsFor) {
  write("game.tiled-project", project_of(crate_class + ',' + class_of("Sign", R"("property")", solid_member)));
  EXPECT_EQ(
      row(objects("a", box(0, R"(type="Crate")") + box(1, R"(type="Crate")", passable) + box(2, R"(type="Sign")"))),
      "#..");
  const std::string tiles = tileset(R"(<tile id="0" type="Crate"/>)");
  EXPECT_EQ(row(layer("a") + objects("b", tile_object(1, 1) + box(2, R"(y="16" gid="1" type="Coin")")), tiles), "##.");
  EXPECT_EQ(row(layer_with(R"(class="Crate")")), "#..");
  EXPECT_EQ(read(tmx("", "", R"(class="Crate")")).properties, (Properties{{"solid", "true"}}));
}

TEST_F(TiledProject, AMemberThatIsLeftOutHasTheDefaultOfItsClass) {
  write("game.tiled-project",
        project_of(
            class_of("Lock", R"("property")", R"({"name": "key", "value": "any"}, {"name": "tries", "type": "int"},
                                                        {"name": "case", "type": "class", "propertyType": "Case", "value": {}})") +
            ',' +
            class_of("Case", R"("property")", R"({"name": "metal", "value": "tin"}, {"name": "size", "value": 1})")));
  const Map map = read(tmj(R"({"type": "objectgroup", "properties": [
      {"name": "lock", "type": "class", "propertytype": "Lock", "value": {"case": {"size": 2}}}]})"));
  EXPECT_EQ(
      map.layers.at(0).properties,
      (Properties{{"lock.key", "any"}, {"lock.tries", "0"}, {"lock.case.metal", "tin"}, {"lock.case.size", "2"}}));
}

TEST_F(TiledProject, TheNearestProjectThatHoldsTheMapCounts) {
  const std::filesystem::path map = write("assets/maps/a.tmx", crate_map);
  write("game.tiled-project", project_of(crate_class, "assets"));
  write("assets/other.tiled-project", project_of("", "sprites"));
  EXPECT_EQ(first_row(*load_map(map)), "#..");
  write("assets/maps/near.tiled-project", project_of(""));
  EXPECT_EQ(first_row(*load_map(map)), "...");
  EXPECT_EQ(first_row(*load_map(map, {.project = path("game.tiled-project")})), "#..");
}

TEST_F(TiledProject, ProjectsThatDisagreeOrAreDamagedGetAWarning) {
  write("a.tiled-project", project_of(crate_class));
  write("b.tiled-project", project_of(crate_class));
  EXPECT_THAT(read(crate_map).warnings, IsEmpty());
  write("b.tiled-project", project_of(""));
  EXPECT_THAT(read(crate_map).warnings,
              ElementsAre(AllOf(HasSubstr("has other classes"), HasSubstr("MapOptions::project"))));
  write("b.tiled-project", "{");
  EXPECT_THAT(read(crate_map).warnings, ElementsAre(HasSubstr("not valid JSON")));
  EXPECT_THAT(fault(crate_map, {.project = path("b.tiled-project")}), HasSubstr("not valid JSON"));
}

TEST_F(TiledProject, TheObjectTypesOfAnOldProjectCount) {
  write("game.tiled-project", R"({"folders": ["."], "objectTypesFile": "types"})");
  write(
      "types",
      R"(<objecttypes><objecttype name="Crate"><property name="solid" type="bool" default="true"/></objecttype></objecttypes>)");
  EXPECT_EQ(first_row(read(crate_map)), "#..");
  write("types", R"([{"name": "Crate", "properties": [{"name": "one_way", "type": "bool", "value": true}]}])");
  EXPECT_EQ(first_row(read(crate_map)), "-..");
}

TEST_F(TiledProject, AClassThatHoldsItselfIsRefused) {
  const std::string member = R"({"name": "more", "type": "class", "propertyType": "Crate", "value": {}})";
  write("game.tiled-project", project_of(class_of("Crate", R"("object", "property")", member)));
  EXPECT_THAT(fault(crate_map), HasSubstr("deeper than the limit of 64"));
}

}  // namespace
}  // namespace sidle
