// Ladders, water, hazards and pits from map files, played with a scene and a default motor.
#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <vector>

#include <sidle/map_scene.hpp>

#include "levels/tiled_text.hpp"

namespace sidle::zone_tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using tiled_text::layer;
using tiled_text::objects;
using tiled_text::property;
using tiled_text::tile;
using tiled_text::tileset;
using tiled_text::tmx;

constexpr Vec2 up = {0, -1};
constexpr Vec2 down = {0, 1};
constexpr Vec2 right = {1, 0};

Map read(const std::string& text, const MapOptions& options = {}) {
  const Result<Map> map = parse_map(text, "map", options);
  EXPECT_TRUE(map) << map.error().message;
  return map ? *map : Map();
}

// An LDtk level with cells of 16 pixels.
std::string ldtk(const std::vector<std::string>& rows, const std::string& layer_name = "Collisions") {
  std::string cells;
  for (const std::string& row : rows) {
    for (const char cell : row) cells += std::to_string(std::string_view(" #H~^-bg").find(cell)) + ',';
  }
  cells.pop_back();
  return R"({"defs": {"layers": [{"uid": 1, "intGridValuesGroups": [{"uid": 1, "identifier": "Hazards"}],
    "intGridValues": [{"identifier": "wall"}, {"identifier": "ladder"}, {"identifier": "water"},
      {"identifier": "spikes"}, {"identifier": "one_way"}, {"identifier": "bg_water"},
      {"identifier": "goo", "groupUid": 1}]}]},
    "levels": [{"identifier": "Room", "pxWid": )" +
         std::to_string(16 * rows[0].size()) + R"(, "pxHei": )" + std::to_string(16 * rows.size()) +
         R"(, "layerInstances": [{"__identifier": ")" + layer_name +
         R"(", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 16, "__cWid": )" + std::to_string(rows[0].size()) +
         R"(, "__cHei": )" + std::to_string(rows.size()) + R"(, "intGridCsv": [)" + cells + "]}]}]}";
}

std::string box(const std::string& attributes, const std::string& content = "", int x = 0, int y = 0) {
  return "<object " + attributes + " x='" + std::to_string(x) + "' y='" + std::to_string(y) +
         "' width='16' height='16'>" + content + "</object>";
}

// The bits of all triggers and floors at a point.
std::uint32_t zones_at(const Map& map, Vec2 point = {8, 8}) {
  World2 world;
  for (const ColliderDef2& zone : map.zones) world.add(zone);
  std::uint32_t bits = 0;
  for (const std::uint32_t bit : {1U, 4U, ladder_layer, water_layer, hazard_layer, pit_layer}) {
    if (!world.fits(Circle2{0.1f}, point, {.mask = bit, .triggers = true})) bits |= bit;
  }
  return bits;
}

std::vector<float> cap_heights(const Map& map) {
  std::vector<float> heights;
  for (const ColliderDef2& zone : map.zones) {
    if (zone.one_way) heights.push_back(zone.position.y - zone.shape.get_if<Box2>()->size.y / 2);
  }
  return heights;
}

struct Game {
  Map map;
  Scene2 scene;
  std::vector<ColliderId> ids = add_map(scene, map);
  CharacterId hero;
  std::vector<TriggerEvent> entries;

  Game(const std::string& text, Vec2 start, float gravity = 900) : map(read(text)) {
    hero = scene.add_character({.shape = Box2{{12, 14}}, .gravity = gravity}, start);
    scene.set_motor(hero, {.speed = 100});
  }

  void hold(Vec2 stick, int ticks) {
    scene.set_controls(hero, {.stick = stick});
    for (int tick = 0; tick < ticks; ++tick) {
      scene.tick(1.f / 60);
      for (const TriggerEvent& event : scene.trigger_events()) {
        if (event.entered) entries.push_back(event);
      }
    }
  }

  float feet() const { return scene.state(hero).position.y + 7; }
  std::uint32_t floor() const { return layer_of(scene, scene.find_floor(hero).value_or(Surface2{})); }
};

TEST(MapZones, ComeFromTheUsualNamesOfLayersAndClasses) {
  const std::vector<std::pair<std::string, std::uint32_t>> names = {{"Ladders", ladder_layer},
                                                                    {"ROPE", ladder_layer},
                                                                    {"WoodenLadder2", ladder_layer},
                                                                    {"vine_top", ladder_layer},
                                                                    {"DeepWater", water_layer},
                                                                    {"water tiles", water_layer},
                                                                    {"Lava", hazard_layer},
                                                                    {"acid_pool", hazard_layer},
                                                                    {"Spikes", hazard_layer},
                                                                    {"DamageZone", hazard_layer},
                                                                    {"Pits", pit_layer},
                                                                    {"chasm", pit_layer},
                                                                    {"spike_pit", hazard_layer | pit_layer},
                                                                    {"RopeBridge", 1},
                                                                    {"bg_water", 0},
                                                                    {"Water background", 0},
                                                                    {"WaterBottle", 0},
                                                                    {"HolyWater", 0},
                                                                    {"bottle_of_acid", 0},
                                                                    {"KeyHole", 0},
                                                                    {"TrapDoor", 0},
                                                                    {"Pitch", 0},
                                                                    {"waterfall", 0},
                                                                    {"Damage", 0}};
  for (const auto& [name, bits] : names) {
    const std::string typed_tile = tileset("<tile id='0' type='" + name + "'/>");
    EXPECT_EQ(zones_at(read(tmx(layer(name)))), bits) << name;
    EXPECT_EQ(zones_at(read(tmx("<group class='" + name + "'>" + layer("A") + "</group>"))), bits) << name;
    EXPECT_EQ(zones_at(read(tmx(layer("A"), typed_tile))), bits) << name;
    EXPECT_EQ(zones_at(read(tmx(objects("A", box("type='" + name + "'"))))), bits) << name;
    EXPECT_EQ(zones_at(read(tmx(objects(name, box(""))))), bits) << name;
  }
}

TEST(MapZones, ComeFromTruePropertiesThatNameNothingElse) {
  const auto of_tile = [](const std::string& content, const std::string& name = "A") {
    return zones_at(read(tmx(layer(name), tileset(tile(0, content)))));
  };
  EXPECT_EQ(of_tile(property("isSpike")), hazard_layer);
  EXPECT_EQ(of_tile(property("isSpike", "false")), 0U);
  EXPECT_EQ(of_tile(property("avoidsWater")), 0U);
  EXPECT_EQ(of_tile(property("water", "false"), "Water"), 0U);
  EXPECT_EQ(of_tile(property("lava"), "Water"), hazard_layer);
  EXPECT_EQ(zones_at(read(tmx(objects("A", box("name='ladder'"))))), ladder_layer);
  EXPECT_EQ(zones_at(read(tmx(objects("A", box("name='ladder' type='Warp'"))))), 0U);
}

TEST(MapZones, AreNotInBackdropsOrInLayersThatAreLeftOut) {
  const std::string water = tileset("<tile id='0' type='water'/>");
  EXPECT_THAT(read(tmx("<group parallaxx='0.5'>" + layer("Water") + "</group>", water)).zones, IsEmpty());
  EXPECT_THAT(read(tmx("<group name='Background'>" + layer("Water") + "</group>")).zones, IsEmpty());
  EXPECT_THAT(read(tmx(layer("bg_water"), water)).zones, IsEmpty());
  EXPECT_THAT(read(tmx(layer("Water") + layer("Walls")), {.layers = {"Walls"}}).zones, IsEmpty());
}

TEST(MapZones, ComeFromIntGridValuesAndTheirGroups) {
  const Map map = read(ldtk({"#H~^bg"}, "Level"));
  std::vector<std::uint32_t> bits(6);
  for (std::size_t x = 0; x < bits.size(); ++x) bits[x] = zones_at(map, {static_cast<float>(16 * x + 8), 8});
  EXPECT_THAT(bits, ElementsAre(0, ladder_layer, water_layer, hazard_layer, 0, hazard_layer));
}

TEST(MapZones, ComeFromLdtkTagsUnderOtherTilesAndFromEntities) {
  const Map map = read(R"({"defs": {"tilesets": [{"uid": 2, "enumTags": [{"enumValueId": "Water", "tileIds": [0]},
      {"enumValueId": "Bridge", "tileIds": [1]}]}]},
    "levels": [{"identifier": "Room", "pxWid": 32, "pxHei": 16, "layerInstances": [
      {"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": [
        {"__identifier": "Saw", "px": [16, 0], "__pivot": [0, 0], "width": 16, "height": 16, "__tags": ["hazard"]}]},
      {"__identifier": "Art", "__type": "Tiles", "__gridSize": 16, "__cWid": 2, "__cHei": 1, "__tilesetDefUid": 2,
       "gridTiles": [{"px": [0, 0], "t": 0}, {"px": [0, 0], "t": 1}, {"px": [0, 0], "t": 2}]}]}]})");
  EXPECT_EQ(zones_at(map), water_layer | 1);
  EXPECT_EQ(zones_at(map, {24, 8}), hazard_layer);
  EXPECT_THAT(map.colliders, IsEmpty());
}

TEST(MapLadders, HaveATopThatIsStoodOnAndPassedBothWays) {
  Game game(ldtk({"     ", "     ", "##H##", "  H  ", "  H  ", "#####"}), {40, 73});
  game.hold(up, 90);
  EXPECT_NEAR(game.feet(), 32, 0.1f);
  EXPECT_EQ(game.scene.motor(game.hero)->mode, MotorMode::walk);
  game.hold(down, 90);
  EXPECT_NEAR(game.feet(), 80, 0.1f);
  game.scene.teleport(game.hero, {8, 25});
  game.hold(right, 40);
  EXPECT_GT(game.scene.state(game.hero).position.x, 60);
  EXPECT_NEAR(game.feet(), 32, 0.1f);
}

TEST(MapLadders, SeenFromAboveAreWalkedAlongBothWays) {
  Game game(ldtk({"   ", "   ", "#H#", "   ", "   "}), {24, 8}, 0);
  game.hold(down, 40);
  EXPECT_GT(game.feet(), 70);
  game.hold(up, 50);
  EXPECT_LT(game.feet(), 25);
}

TEST(MapLadders, AreClimbedFromRoomToRoom) {
  Game game(ldtk({"#H#", "#H#", "#H#", "###"}), {24, 41});
  Map above = read(ldtk({"   ", "#H#", "#H#"}));
  for (auto* list : {&above.colliders, &above.zones}) {
    for (ColliderDef2& collider : *list) collider.position.y -= 48;
  }
  add_map(game.scene, above);
  // It climbs a pixel in a tick.
  game.hold(up, 70);
  EXPECT_NEAR(game.feet(), 48 - 70, 1.1f);
  game.hold(up, 20);
  EXPECT_NEAR(game.feet(), -32, 0.1f);
  game.hold(down, 10);
  const float start = game.feet();
  game.hold(down, 60);
  EXPECT_NEAR(game.feet(), start + 60, 1.1f);
}

TEST(MapLadders, GetOneCapUnlessTheMapHasOne) {
  EXPECT_THAT(cap_heights(read(ldtk({" ", "H", "H"}))), ElementsAre(16));
  EXPECT_THAT(cap_heights(read(ldtk({"-", "H", "H"}))), IsEmpty());
  EXPECT_THAT(cap_heights(read(ldtk({"#", " ", "H"}))), ElementsAre(32));
  EXPECT_THAT(cap_heights(read(ldtk({"-", " ", "H"}))), ElementsAre(32));
  const std::string stack = box("", "", 0, 16) + box("", "", 0, 4) + box("", "", 0, -12);
  EXPECT_THAT(cap_heights(read(tmx(objects("Ladders", stack)))), ElementsAre(-12));
  EXPECT_THAT(cap_heights(read(tmx(layer("Vines") + objects("Ropes", box("", "", 0, 16))))), ElementsAre(0));
}

TEST(MapLadders, ThatAreSolidGetAWarning) {
  const Map map = read(tmx(layer("Walls"), tileset("<tile id='0' type='ladder'/>")));
  EXPECT_THAT(map.warnings, ElementsAre(HasSubstr("layer \"Walls\": a ladder or a pit is solid too")));
}

TEST(MapWater, IsSwumIn) {
  Game game(ldtk({"   ", "~~~", "~~~", "~~~", "###"}), {24, 50});
  game.hold({}, 180);
  EXPECT_EQ(game.scene.motor(game.hero)->mode, MotorMode::swim);
  EXPECT_NEAR(game.feet(), 16 + 0.75f * 14, 0.2f);
}

TEST(MapHazards, GiveEventsThatTellTheirLayerEvenIfTheyAreSolid) {
  const std::string triangle = objects("", "<object><polygon points='0,16 16,0 16,16'/></object>");
  const std::string floor = layer("Walls", "0,0,0,2,2,2");
  for (const std::string& text :
       {ldtk({"  ^", "###"}), ldtk({"  ^", "###"}, "Level"), tmx(floor + objects("A", box("type='Lava'", "", 32))),
        tmx(floor + layer("Spikes", "0,0,1,0,0,0"), tileset(tile(0, triangle)))}) {
    Game game(text, {8, 9});
    game.hold({}, 5);
    EXPECT_THAT(game.entries, IsEmpty());
    game.hold(right, 25);
    ASSERT_EQ(game.entries.size(), 1U) << text;
    EXPECT_EQ(layer_of(game.scene, game.entries[0].trigger), hazard_layer);
    EXPECT_EQ(layer_of(game.scene, game.entries[0].occupant), 0U);
  }
}

TEST(MapPits, AreKnownByTheCentreAndLieUnderBridges) {
  Game game(tmx(layer("Bridges", "0,0,0,0,1,0") + layer("Pits", "0,1,0,0,1,0")), {15, 8}, 0);
  EXPECT_EQ(game.floor(), 0U);
  game.scene.teleport(game.hero, {17, 8});
  EXPECT_EQ(game.floor(), pit_layer);
  game.scene.teleport(game.hero, {17, 24});
  EXPECT_EQ(game.floor(), 1U);
}

TEST(MapConveyors, CarryFromTheSideAndFromAbove) {
  for (const char* velocity : {"30", "30, 0", "[30,0]"}) {
    const std::string belt = tileset(tile(0, property("surface_velocity", velocity)));
    Game side(tmx(layer("Walls", "0,0,0,1,1,1"), belt), {8, 9});
    Game above(tmx(layer("Belts", "1,1,1,0,0,0"), belt), {8, 8}, 0);
    for (Game* game : {&side, &above}) {
      game->hold({}, 60);
      EXPECT_NEAR(game->scene.state(game->hero).position.x, 38, 1.1f) << velocity;
    }
  }
  const Map turned = read(tmx(objects("A", box("rotation='90'", property("surfaceVelocity", "30")))));
  EXPECT_EQ(turned.zones.at(0).rotation * turned.zones[0].surface_velocity, (Vec2{0, 30}));
  const Map wrong = read(tmx(objects("Walls", box("", property("surface_velocity", "fast")))));
  EXPECT_THAT(wrong.warnings, ElementsAre(HasSubstr("not one or two numbers")));
}

TEST(MapRules, AskForTriggersAndFloorsAsPropertiesDo) {
  const std::string text = tmx(layer("A") + objects("B", box("")));
  const Solidity asked = {.layer = 4, .trigger = true, .floor = 3, .surface_velocity = {5, 6}};
  const Map map = read(text, {.rule = [&](const MapItem& /*item*/) { return asked; }});
  EXPECT_THAT(map.colliders, IsEmpty());
  const TileKind kind = *map.zones.at(0).shape.get_if<TileGrid>()->kind(1);
  const ColliderDef2& shape = map.zones.at(1);
  EXPECT_TRUE(kind.layer == 4U && kind.trigger && kind.floor == 3 && kind.surface_velocity == asked.surface_velocity);
  EXPECT_TRUE(shape.layer == 4 && shape.trigger && shape.floor == 3 &&
              shape.surface_velocity == asked.surface_velocity);

  const Map marked = read(tmx(objects("A", box("", property("trigger")) + box("", property("floor", "5")))));
  EXPECT_TRUE(marked.zones.at(0).trigger && marked.zones[0].floor == 0);
  EXPECT_TRUE(!marked.zones.at(1).trigger && marked.zones[1].floor == 5);
  const auto below_zero = [](const MapItem& /*item*/) { return Solidity{.floor = -1}; };
  EXPECT_THAT(parse_map(text, "map", {.rule = below_zero}).error().message, HasSubstr("the floor is negative"));
}

TEST(MapRules, ThatKnowNoZonesGetPlainSolidsAndAreAskedOnce) {
  int questions = 0;
  const auto rule = [&](const MapItem& item) {
    questions += item.tile == 1 ? 1 : 0;
    Solidity solidity = item.usual;
    solidity.solid = true;
    return solidity;
  };
  const Map map = read(tmx(layer("Water")), {.rule = rule});
  World2 world;
  world.add(map.colliders.at(0));
  EXPECT_FALSE(world.fits(Circle2{1}, Vec2{8, 8}, {.mask = 1}));
  EXPECT_TRUE(world.fits(Circle2{1}, Vec2{8, 8}, {.mask = water_layer, .triggers = true}));
  EXPECT_EQ(questions, 1);
}

TEST(MapZones, CountAgainstTheLimits) {
  std::string heap;
  for (int i = 0; i < 400; ++i) heap += box("");
  EXPECT_THAT(parse_map(tmx(objects("Ladders", heap)), "map").error().message, HasSubstr("tops of its ladders"));
}

TEST(AddMap, LeadsFromAColliderBackToItsLayerAndObject) {
  Game game(tmx(layer("Art") + layer("Walls") + objects("A", box("") + box("type='lava'"))), {99, 99});
  ASSERT_EQ(game.ids.size(), 2U);
  const MapSource wall = find_source(game.map, game.ids, game.ids[0]).value();
  const MapSource lava = find_source(game.map, game.ids, game.ids[1]).value();
  EXPECT_TRUE(wall.layer == 1U && !wall.object);
  EXPECT_TRUE(lava.layer == 2U && lava.object == 1U);
  EXPECT_FALSE(find_source(game.map, game.ids, game.scene.add({.shape = Circle2{1}})));
}

TEST(AddMap, AddsAllOrNothingAndRemovesWhatIsLeft) {
  int errors = 0;
  Scene2 scene({.on_error = [&](std::string_view /*error*/) { ++errors; }});
  Map map = read(ldtk({"#H"}));
  const std::vector<ColliderId> ids = add_map(scene, map);
  scene.remove(ids.at(1));
  remove_map(scene, ids);
  EXPECT_TRUE(std::none_of(ids.begin(), ids.end(), [&](ColliderId id) { return scene.contains(id); }));
  EXPECT_EQ(errors, 0);

  const std::uint64_t before = scene.hash();
  map.zones.back().scale = 0;
  EXPECT_THAT(add_map(scene, map), IsEmpty());
  EXPECT_EQ(scene.hash(), before);
  EXPECT_EQ(errors, 1);
}

TEST(TypedProperties, OfLdtkAreFlagsListsPointsAndReferences) {
  Map map = read(R"({"defs": {}, "levels": [{"identifier": "Room", "pxWid": 64, "pxHei": 64, "layerInstances": [
    {"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "__pxTotalOffsetX": 2, "entityInstances": [
      {"__identifier": "Door", "iid": "d", "px": [8, 8], "width": 4, "height": 4},
      {"__identifier": "Mob", "iid": "m", "px": [0, 0], "fieldInstances": [
        {"__identifier": "angry", "__value": false}, {"__identifier": "says", "__value": ["a, \"b\"", null, 3]},
        {"__identifier": "home", "__value": {"cx": 1, "cy": 2}}, {"__identifier": "none", "__value": null},
        {"__identifier": "patrol", "__value": [{"cx": 0, "cy": 0}, null, {"cx": 3, "cy": 0}]},
        {"__identifier": "door", "__value": {"entityIid": "d", "levelIid": "here"}},
        {"__identifier": "friends", "__value": [null, {"entityIid": "f", "levelIid": "far"}]}]}]}]}]})");
  const MapObject& mob = map.objects.at(1);
  EXPECT_EQ(find_flag(mob.properties, "angry"), false);
  EXPECT_EQ(find_flag(mob.properties, "says"), std::nullopt);
  EXPECT_THAT(find_list(mob.properties, "says"), ElementsAre("a, \"b\"", "", "3"));
  EXPECT_THAT(find_list(mob.properties, "none"), IsEmpty());
  EXPECT_THAT(find_points(map, mob, "home"), ElementsAre(Vec2{14, 20}));
  EXPECT_THAT(find_points(map, mob, "door"), ElementsAre(Vec2{12, 10}));
  EXPECT_EQ(find_references(map, mob, "door").at(0).object, map.object("Door"));
  for (const char* name : {"angry", "says", "home", "patrol"}) EXPECT_THAT(find_references(map, mob, name), IsEmpty());
  const std::vector<MapReference> friends = find_references(map, mob, "friends");
  ASSERT_EQ(friends.size(), 1U);
  EXPECT_TRUE(friends[0].object == nullptr && friends[0].id == "f" && friends[0].level == "far");
  map.layers[0].offset += Vec2{100, 200};
  EXPECT_THAT(find_points(map, mob, "patrol"), ElementsAre(Vec2{106, 204}, Vec2{130, 204}));
}

TEST(TypedProperties, OfTiledAreListsObjectsAndPaths) {
  Map map = read(tmx(objects("A", R"(<object id="7" x="10" y="20" rotation="90"><polygon points="0,0 4,0 4,2"/></object>
    <object id="8"><properties><property name="route" type="object" value="7"/><property name="none" type="object"/>
      <property name="says" type="list"><item value="a, b"/><item value="c"/></property>
      <property name="note" value="[sic"/></properties></object>)")));
  const MapObject& guard = map.objects.at(1);
  EXPECT_THAT(find_list(guard.properties, "says"), ElementsAre("a, b", "c"));
  EXPECT_THAT(find_list(guard.properties, "note"), ElementsAre("[sic"));
  EXPECT_THAT(find_references(map, guard, "none"), IsEmpty());
  EXPECT_THAT(find_points(map, guard, "route"), ElementsAre(Vec2{10, 20}, Vec2{10, 24}, Vec2{8, 24}));
  map.objects[0].position += Vec2{100, 0};
  EXPECT_EQ(map.objects[0].path().back(), (Vec2{108, 24}));
}

TEST(TypedProperties, OfTiledReferOnlyByTheirType) {
  const Map map = read(R"({"type": "map", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": [],
    "layers": [{"type": "objectgroup", "name": "A", "objects": [{"id": 7, "properties": [
      {"name": "health", "type": "int", "value": 7}, {"name": "locked", "type": "bool", "value": false},
      {"name": "code", "type": "string", "value": "7"}, {"name": "gone", "type": "object", "value": 9},
      {"name": "lock", "type": "class", "value": {"key": 7, "says": "no"}},
      {"name": "mixed", "type": "list", "value": [{"type": "int", "value": 7}, {"type": "object", "value": 7}]}]}]}]})");
  const MapObject& chest = map.objects.at(0);
  for (const char* name : {"health", "locked", "code", "lock.says"}) {
    EXPECT_THAT(find_references(map, chest, name), IsEmpty()) << name;
  }
  for (const char* name : {"gone", "lock.key", "mixed"})
    EXPECT_EQ(find_references(map, chest, name).size(), 1U) << name;
}

}  // namespace
}  // namespace sidle::zone_tests
