// Listing the levels of a world, loading them, and streaming them.
#include <limits>
#include <map>

#include <sidle/map_scene.hpp>

#include "levels/map_folder.hpp"
#include "levels/worlds/ldtk_text.hpp"

namespace sidle {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Of 2 by 1 cells, with a wall in the second.
std::string room_tmx(const std::string& tileset = "<tileset firstgid='1'/>", const std::string& kind = "orthogonal") {
  return "<map orientation='" + kind + "' width='2' height='1' tilewidth='16' tileheight='16'>" + tileset +
         "<layer name='Walls' width='2' height='1'><data encoding='csv'>0,1</data></layer></map>";
}

std::string listed_map(const std::string& name, int x, int y = 0, const std::string& more = "") {
  return R"({"fileName":")" + name + R"(","x":)" + std::to_string(x) + R"(,"y":)" + std::to_string(y) + more + '}';
}

class Worlds : public MapFolder {
 protected:
  MapWorld open(const std::string& text, const MapOptions& options = {}) const {
    const Result<MapWorld> world = load_world(write("world", text), options);
    if (!world) throw std::runtime_error(world.error().message);
    return *world;
  }

  std::string refusal_of(const std::string& text) const { return load_world(write("world", text)).error().message; }

  static Map level_of(const MapWorld& world, std::size_t index) {
    Result<Map> map = world.load(index);
    if (!map) throw std::runtime_error(map.error().message);
    return *std::move(map);
  }

  // Where a pattern puts a file, or else the error.
  static std::string match(const std::string& regexp, const std::string& name) {
    std::string text = R"({"patterns":[{"regexp":")";
    for (const char letter : regexp) text.append(letter == '\\' ? 2 : 1, letter);
    const auto read = [&](const std::string& file) {
      return file == "w" ? std::optional(text + "\"}]}") : std::nullopt;
    };
    const Result<MapWorld> world = load_world("w", {.read_file = read}, {&name, 1});
    return world ? testing::PrintToString(world->levels()[0].position) : world.error().message;
  }
};

TEST_F(Worlds, NeighboursTouchAtOneDepthOrOverlapOneApart) {
  const MapWorld world = *world_of_rooms({{"Middle", 0, 0},
                                          {"East", 16, 0},
                                          {"Corner", -16, -16},
                                          {"Gap", 0, 17},
                                          {"Above", 8, 8, {"#"}, 1},
                                          {"AboveBeside", -16, 0, {"#"}, 1},
                                          {"FarBelow", 0, 0, {"#"}, -2}});
  EXPECT_THAT(world.levels()[0].neighbours, ElementsAre(1, 2, 4));
  EXPECT_THAT(world.levels()[4].neighbours, ElementsAre(0, 1, 3));
  EXPECT_THAT(world.levels()[6].neighbours, IsEmpty());
  EXPECT_EQ(world.levels()[6].depth, -2);
}

TEST_F(Worlds, EachWorldOfAProjectHasItsOwnLayout) {
  const std::string rooms = levels_text({{"A", -1, -1, {"##"}}, {"B", -1, -1}});
  const MapWorld world =
      open(project_text(R"("levels":[],"worlds":[{"identifier":"Row","worldLayout":"LinearHorizontal",)" + rooms +
                        R"(},{"identifier":"Tower","worldLayout":"LinearVertical",)" + rooms + "}]"));
  EXPECT_EQ(world.levels()[1].position, (Vec2{32, 0}));
  EXPECT_EQ(world.levels()[3].position, (Vec2{0, 16}));
  EXPECT_EQ(world.levels()[3].world, 1U);
  EXPECT_THAT(world.levels()[3].neighbours, ElementsAre(2));
  EXPECT_EQ(world.find("b"), 1U);
  EXPECT_EQ(world.find("Tower/B"), 3U);
  EXPECT_EQ(world.find("id-B"), 1U);
  EXPECT_EQ(world.find(""), std::nullopt);
}

TEST_F(Worlds, AllOfALevelIsInWorldCoordinates) {
  const std::string guard = R"({"__identifier":"Guard","px":[4,2],"width":8,"height":8,"fieldInstances":[)"
                            R"({"__identifier":"post","__type":"Point","__value":{"cx":1,"cy":0}}]})";
  const Map map = level_of(open(project_text(levels_text({{}, {"Far", -101, 37, {"~#"}, 0, guard}}))), 1);
  EXPECT_EQ(map.level, "Far");
  EXPECT_EQ(map.bounds.max, (Vec2{-69, 53}));
  EXPECT_TRUE(is_solid_at(map, {-84, 38}));
  EXPECT_FALSE(is_solid_at(map, {-86, 38}));
  EXPECT_EQ(map.zones.at(0).position, (Vec2{-101, 37}));
  EXPECT_EQ(map.layers.at(0).offset, (Vec2{-101, 37}));
  const MapObject& object = map.objects.at(0);
  EXPECT_EQ(object.position, (Vec2{-97, 39}));
  EXPECT_EQ(object.centre, (Vec2{-93, 43}));
  EXPECT_EQ(object.shapes.at(0).position, object.centre);
  EXPECT_THAT(find_points(map, object, "post"), ElementsAre(Vec2{-77, 45}));
}

TEST_F(Worlds, ABrokenLevelNamesItsLineAndSparesTheOthers) {
  std::string text = "\xEF\xBB\xBF" + project_text(levels_text({{"Sound"}, {"Broken", 16, 0, {"~"}}}));
  text.replace(text.find("[3]"), 3, "[3,]");
  const MapWorld world = open(text);
  EXPECT_TRUE(world.load(0));
  EXPECT_THAT(world.load(1).error().message, HasSubstr("the level \"Broken\": line 2,"));
  EXPECT_THAT(world.load(2).error().message, HasSubstr("there is no level 2"));
  EXPECT_THAT(refusal_of(text.substr(0, text.size() - 1)), HasSubstr("line 2,"));
}

TEST_F(Worlds, AProjectThatHasChangedIsNotMisread) {
  const MapWorld world = open(project_text(levels_text({{"Room", 0, 0, {"#."}}})));
  write("world", project_text(levels_text({{"Room", 0, 0, {".#"}}})));
  EXPECT_THAT(world.load(0).error().message, HasSubstr("the file has changed"));
}

TEST_F(Worlds, AReaderIsAskedOnceForAProjectAndThenForEachLevelThatIsLoaded) {
  const RoomText room = {"Apart", 16, 0};
  const std::map<std::string, std::string> files = {
      {"p.ldtk", project_text(R"("levels":[)" + RoomText().json() + ",{" + room.header() +
                              R"(,"layerInstances":null,"externalRelPath":"p/a.ldtkl"}])")},
      {"p/a.ldtkl", room.json()}};
  std::vector<std::string> asked;
  const MapWorld world =
      *load_world("p.ldtk", {.read_file = [&](const std::string& name) { return files.at(asked.emplace_back(name)); }});
  EXPECT_TRUE(is_solid_at(level_of(world, 0), {8, 8}));
  EXPECT_THAT(asked, ElementsAre("p.ldtk"));
  const Map apart = level_of(world, 1);
  EXPECT_TRUE(is_solid_at(apart, {24, 8}));
  EXPECT_THAT(asked, ElementsAre("p.ldtk", "p/a.ldtkl"));
  EXPECT_THAT(apart.files, ElementsAre("p/a.ldtkl"));
  EXPECT_EQ(world.files().size(), 2U);
}

TEST_F(Worlds, ALadderIsCappedAtTheTopOfItsRoomOnlyIfItEndsThere) {
  const MapWorld world = *world_of_rooms({{"Below", 0, 0, {"H.H.H"}}, {"Above", 0, -16, {"H...-"}}});
  const Map map = level_of(world, 0);
  ASSERT_EQ(map.zones.size(), 2U);
  EXPECT_EQ(map.zones[1].position.x, 40);
}

TEST_F(Worlds, TiledMapsAreMeasuredWhateverTheWorldSays) {
  write("a.tmx", room_tmx());
  write("b.tmj", R"({"orientation":"orthogonal","width":1,"height":3,"tilewidth":8,"tileheight":8,"layers":[]})");
  write("c.tmx",
        "<map orientation='orthogonal' infinite='1' width='9' height='9' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1'/><layer name='Walls'><data encoding='csv'>"
        "<chunk x='-2' y='0' width='2' height='1'>1,1</chunk></data></layer></map>");
  const MapWorld world =
      open(R"({"maps":[)" + listed_map("a.tmx", 0) + ',' + listed_map("b.tmj", 32, 0, R"(,"width":900,"height":900)") +
           ',' + listed_map("c.tmx", 72) + "]}");
  EXPECT_EQ(world.levels()[1].bounds.max, (Vec2{40, 24}));
  EXPECT_EQ(world.levels()[2].bounds.min, (Vec2{40, 0}));
  EXPECT_THAT(world.levels()[0].neighbours, ElementsAre(1));
  EXPECT_THAT(world.levels()[2].neighbours, ElementsAre(1));
  EXPECT_TRUE(is_solid_at(level_of(world, 2), {41, 8}));
}

TEST_F(Worlds, AMissingMapIsItsOwnErrorAlone) {
  write("a.tmx", room_tmx());
  const MapWorld world = open(R"({"maps":[)" + listed_map("gone.tmx", -8, 0, R"(,"width":8,"height":8)") + ',' +
                              listed_map("a.tmx", 0) + ',' + listed_map("//server/b.tmx", 99) + "]}");
  EXPECT_THAT(world.load(0).error().message, HasSubstr("the level \"gone.tmx\": there is no such file"));
  EXPECT_THAT(world.load(2).error().message, HasSubstr("only local files"));
  EXPECT_TRUE(world.load(1));
  EXPECT_THAT(world.levels()[1].neighbours, ElementsAre(0));
  EXPECT_EQ(world.files()[1], path("gone.tmx"));
}

TEST_F(Worlds, PatternsPlaceTheFilesThatAreNotListed) {
  for (const char* name : {"m_2_-1.tmx", "m_0_0.tmx", "m_010_1.tmx", ".m_3_3.tmx", "sub/m_4_4.tmx"})
    write(name, room_tmx());
  const MapWorld world = open(R"({"maps":[)" + listed_map("./m_0_0.tmx", 7) +
                              R"(],"patterns":[{"regexp":"_(\\d+)_(-?\\d+)\\.","multiplierX":32,"offsetY":5}]})");
  ASSERT_EQ(world.levels().size(), 3U);
  EXPECT_EQ(world.levels()[0].position, (Vec2{7, 0}));
  EXPECT_EQ(world.levels()[1].position, (Vec2{320, 6}));
  EXPECT_EQ(world.levels()[2].name, "m_2_-1.tmx");
  EXPECT_EQ(world.levels()[2].position, (Vec2{64, 4}));
}

TEST_F(Worlds, PatternsMatchAsInPerl) {
  EXPECT_EQ(match(R"(p(\d+)-n(\d+))", "ow-p01-n12.tmx"), "(1, 12)");
  EXPECT_EQ(match(R"((\d+)(\d+))", "1234"), "(123, 4)");
  EXPECT_EQ(match(R"((\d+?)(\d{2,}))", "1234"), "(1, 234)");
  EXPECT_EQ(match(R"(^(?:cave|hill)_(?<x>[-+]?[0-9]{1,2})[^\d-](.*)\.tm[xj]$)", "hill_-12x+3.tmj"), "(-12, 3)");
  EXPECT_EQ(match(R"((?i)\bH.hle(\d)?_(\w+))", "h\xC3\xB6HLE_4x"), "(0, 0)");
  EXPECT_EQ(match(R"((?:(1)a|1b)(2))", "1b2"), "(0, 2)");
  EXPECT_THAT(match(R"(^(\d)(\d))", "a12"), HasSubstr("no file beside it matches"));
}

TEST_F(Worlds, NoPatternHangsOrOverflows) {
  EXPECT_THAT(match("((a*)*)*b", std::string(250, 'a')), HasSubstr("no file beside it matches"));
  EXPECT_THAT(match("(?:(a{99}){99}){99}(b)", "a"), HasSubstr("longer than the limit of 4096"));
  EXPECT_THAT(match(std::string(5000, '('), "a"), HasSubstr("longer than the limit of 256"));
  EXPECT_THAT(match("(1)(2", "a"), HasSubstr("patterns[0].regexp: it ends within"));
  EXPECT_THAT(match("(1)(2)(?=x)", "a"), HasSubstr("are supported"));
  EXPECT_THAT(match("(1)", "a"), HasSubstr("must capture two numbers"));
  EXPECT_THAT(match("(.*)()", "2000000000"), HasSubstr("beyond the limit"));
}

TEST_F(Worlds, RoomsShareATilesetAndEachListsIt) {
  std::map<std::string, int> reads;
  const auto read = [&](const std::string& name) {
    ++reads[name];
    if (name == "w") return R"({"maps":[)" + listed_map("a/r.tmx", 0) + ',' + listed_map("b/r.tmx", 32) + "]}";
    return name == "t.tsx" ? "<tileset tilewidth='16' tileheight='16'/>"
                           : room_tmx("<tileset firstgid='1' source='../t.tsx'/>");
  };
  const MapWorld world = *load_world("w", {.read_file = read});
  EXPECT_TRUE(world.load(0));
  EXPECT_THAT(level_of(world, 1).files, ElementsAre("b/r.tmx", "t.tsx"));
  EXPECT_EQ(reads["t.tsx"], 1);
}

TEST_F(Worlds, AMapListsItsTilesetsTemplatesAndProject) {
  write("t.tsx", "<tileset tilewidth='16' tileheight='16'/>");
  write("door.tx", "<template><object type='Door' width='4' height='4'/></template>");
  write("game.tiled-project", R"({"folders":[]})");
  const Map map =
      read(room_tmx("<tileset firstgid='1' source='t.tsx'/><objectgroup><object template='door.tx'/></objectgroup>"));
  ASSERT_EQ(map.files.size(), 3U);
  EXPECT_EQ(map.files[0], path("t.tsx"));
  EXPECT_EQ(map.files[1], path("door.tx"));
  EXPECT_EQ(map.files[2].filename(), "game.tiled-project");
}

TEST_F(Worlds, ARoomMayLackALayerThatTheOptionsName) {
  write("a.tmx", room_tmx());
  const Map map = level_of(open(R"({"maps":[)" + listed_map("a.tmx", 0) + "]}", {.solid_layers = {"Rock"}}), 0);
  EXPECT_THAT(map.warnings, ElementsAre(HasSubstr("there is no layer \"Rock\"")));
}

// The diamonds are 16 by 16, so a step of two cells along x is one of (16, 16) on the screen.
TEST_F(Worlds, IsometricRoomsJoinInSquareSpaceAndAreDrawnWhereTiledHasThem) {
  write("a.tmx", room_tmx("<tileset firstgid='1'/>", "isometric"));
  const MapWorld world = open(R"({"maps":[)" + listed_map("a.tmx", 0) + ',' + listed_map("a.tmx", 16, 16) + "]}");
  const Map map = level_of(world, 1);
  EXPECT_EQ(map.bounds.min, (world.levels()[0].bounds.min + Vec2{32, 0}));
  EXPECT_EQ(map.bounds.min, world.levels()[1].bounds.min);
  EXPECT_EQ(map.isometric->to_screen(map.bounds.min), (Vec2{16 + 8, 16}));
}

TEST_F(Worlds, AMapIsAWorldOfOneLevelAndAWorldIsNoMap) {
  const std::string plain = R"({"width":2,"height":1,"tileWidth":8,"tileHeight":8,"layers":{"collision":[0,1]}})";
  EXPECT_EQ(open(room_tmx()).levels()[0].bounds.max, (Vec2{32, 16}));
  EXPECT_TRUE(is_solid_at(level_of(open(plain), 0), {-4, 4}));
  write("plain.json", plain);
  const std::string world = R"({"maps":[)" + listed_map("plain.json", 0) + "]}";
  EXPECT_FALSE(is_solid_at(level_of(open(world), 0), {-4, 4}));
  EXPECT_THAT(fault(world), HasSubstr("read it with load_world"));
}

TEST_F(Worlds, TooManyLevelsOrNeighboursAreRefused) {
  const auto heap = [](std::size_t count) {
    std::string text = R"({"maps":[{"fileName":"//"})";
    for (std::size_t i = 1; i < count; ++i) text += R"(,{"fileName":"//"})";
    return text + "]}";
  };
  EXPECT_THAT(refusal_of(heap(max_world_levels + 1)), HasSubstr("more levels than the limit"));
  EXPECT_THAT(refusal_of(heap(1500)), HasSubstr("more pairs of neighbours than the limit"));
  EXPECT_THAT(refusal_of(R"({"maps":[{"x":0}]})"), HasSubstr("maps[0].fileName: expected a string"));
}

class Streaming : public testing::Test {
 protected:
  // A corridor of rooms that are 160 long, and a cellar under the first.
  static MapWorld corridor() {
    std::vector<RoomText> rooms;
    rooms.reserve(13);
    for (int i = 0; i < 12; ++i) rooms.push_back({"Room", 160 * i, 0, {"..........", "##########"}});
    rooms.push_back({"Cellar", 0, 0, {"#"}, -1});
    return *world_of_rooms(rooms);
  }

  static std::vector<std::size_t> indices(std::span<const LoadedLevel> levels) {
    std::vector<std::size_t> all;
    for (const LoadedLevel& level : levels) all.push_back(level.index);
    return all;
  }

  std::uint64_t walk(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      streamer_.update(scene_, scene_.state(hero_).position);
      scene_.set_input(hero_, {.move = Vec2{240, 0}});
      scene_.tick(1.f / 60);
    }
    return scene_.hash();
  }

  std::string error_;
  Scene2 scene_ = Scene2({.on_error = [this](std::string_view line) { error_ = line; }});
  CharacterId hero_ = scene_.add_character({.shape = Box2{{8, 8}}, .gravity = 900}, {20, 12});
  MapWorld world_ = corridor();
  LevelStreamer streamer_ = LevelStreamer(world_, {.reach = 20, .hysteresis = 30});
};

TEST_F(Streaming, ALevelComesWithinReachAndGoesBeyondTheHysteresis) {
  EXPECT_THAT(indices(streamer_.update(scene_, Vec2{139, 0}).added), ElementsAre(0));
  const LevelChanges changes = streamer_.update(scene_, Vec2{140, 0});
  EXPECT_THAT(indices(changes.added), ElementsAre(1));
  EXPECT_THAT(streamer_.update(scene_, Vec2{110, 0}).removed, IsEmpty());
  EXPECT_THAT(indices(streamer_.update(scene_, Vec2{109, 0}).removed), ElementsAre(1));
  EXPECT_FALSE(scene_.contains(changes.added.at(0).colliders.at(0)));
}

TEST_F(Streaming, EachPointKeepsItsLevelsAtOneDepth) {
  const std::vector<Vec2> points = {{1700, 0}, {8, 0}, {9, 0}};
  EXPECT_THAT(indices(streamer_.update(scene_, points).added), ElementsAre(0, 10));
  streamer_.update(scene_, points, -1);
  EXPECT_THAT(indices(streamer_.loaded()), ElementsAre(12));
  streamer_.update(scene_, std::span<const Vec2>());
  EXPECT_THAT(streamer_.loaded(), IsEmpty());
}

TEST_F(Streaming, AWalkerKeepsItsPaceAndItsGroundThroughAllRooms) {
  walk(450);
  EXPECT_NEAR(scene_.state(hero_).position.x, 20 + 450 * 4, 0.01f);
  EXPECT_EQ(scene_.state(hero_).position.y, 12);
  EXPECT_THAT(indices(streamer_.loaded()), ElementsAre(11));
}

TEST_F(Streaming, ACopyGoesWithASnapshot) {
  walk(70);
  Snapshot2 snapshot;
  scene_.save(snapshot);
  const LevelStreamer saved = streamer_;
  const std::uint64_t hash = walk(200);
  scene_.restore(snapshot);
  streamer_ = saved;
  EXPECT_EQ(walk(200), hash);
}

TEST_F(Streaming, AFailedLevelIsToldOncePerVisit) {
  const auto read = [](const std::string& name) {
    return name == "w" ? std::optional<std::string>(R"({"maps":[{"fileName":"gone"}]})") : std::nullopt;
  };
  LevelStreamer streamer(*load_world("w", {.read_file = read}));
  EXPECT_THAT(streamer.update(scene_, Vec2{0, 0}).failed.at(0).error.message, HasSubstr("no such file"));
  EXPECT_THAT(streamer.update(scene_, Vec2{1, 0}).failed, IsEmpty());
  streamer.update(scene_, Vec2{999, 0});
  EXPECT_EQ(streamer.update(scene_, Vec2{0, 0}).failed.size(), 1U);
}

TEST_F(Streaming, APointThatIsNoNumberChangesNothing) {
  walk(1);
  EXPECT_FALSE(streamer_.update(scene_, Vec2{std::numeric_limits<float>::quiet_NaN(), 0}).ok);
  EXPECT_THAT(error_, HasSubstr("the points must be finite"));
  EXPECT_THAT(indices(streamer_.loaded()), ElementsAre(0));
}

}  // namespace
}  // namespace sidle
