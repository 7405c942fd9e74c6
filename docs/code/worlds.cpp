// The code of docs/worlds.md.
#include <set>
#include <string>

#include <gtest/gtest.h>
#include <sidle/sidle.hpp>

namespace {

// In place of a window and a player, who goes right and climbs where it cannot, until it is back at the start.
std::set<sidle::MotorMode> modes_seen;
std::set<std::string> levels_seen;
sidle::Vec2 last_place;
bool has_died = false;
int frames = 0;

bool window_is_open() { return !has_died && ++frames < 2000; }

sidle::Controls2 read_controls() {
  return {.stick = last_place.x > 150 && last_place.y > -23 ? sidle::Vec2{0, -1} : sidle::Vec2{1, 0}};
}

void draw(const sidle::Map& map) { levels_seen.insert(map.level); }

void draw(sidle::Vec2 place, sidle::MotorMode mode) {
  has_died = last_place.x - place.x > 100;
  last_place = place;
  modes_seen.insert(mode);
}

void fail(const std::string& message) { ADD_FAILURE() << message; }

// [game]
void play(const std::string& file) {
  const sidle::Result<sidle::MapWorld> world = sidle::load_world(file);
  if (!world) return fail(world.error().message);

  // Start at the entity named Player, in whichever level has one.
  const sidle::WorldLevel* home = nullptr;
  sidle::Vec2 start;
  for (std::size_t i = 0; i < world->levels().size() && home == nullptr; ++i) {
    const sidle::Result<sidle::Map> map = world->load(i);
    const sidle::MapObject* player = map ? map->object("Player") : nullptr;
    if (player == nullptr) continue;
    home = &world->levels()[i];
    start = player->centre;
  }
  if (home == nullptr) return fail("no level has a Player");

  sidle::Scene2 scene;
  const sidle::CharacterId hero = scene.add_character({.shape = sidle::Box2{{10, 14}}, .gravity = 900}, start);
  scene.set_motor(hero, {.speed = 120, .jump_height = 52});  // it climbs and swims by itself
  sidle::LevelStreamer streamer(*world);

  while (window_is_open()) {
    const sidle::LevelChanges changes = streamer.update(scene, scene.state(hero).position, home->depth, home->world);
    for (const sidle::FailedLevel& level : changes.failed) fail(level.error.message);

    scene.set_controls(hero, read_controls());
    scene.tick(1.f / 60);
    bool is_hurt = false;
    for (const sidle::TriggerEvent& event : scene.trigger_events()) {
      is_hurt = is_hurt || (event.entered && (sidle::layer_of(scene, event.trigger) & sidle::hazard_layer) != 0);
    }
    if (is_hurt) scene.teleport(hero, start);

    for (const sidle::LoadedLevel& level : streamer.loaded()) draw(*level.map);
    draw(scene.state(hero).position, scene.motor(hero)->mode);
  }
}
// [game]

TEST(WorldsPage, TheHeroSwimsTheMoatClimbsTheTowerAndFallsIntoLava) {
  play("castle.ldtk");
  EXPECT_TRUE(has_died) << last_place.x << ", " << last_place.y;
  EXPECT_TRUE(modes_seen.contains(sidle::MotorMode::swim));
  EXPECT_TRUE(modes_seen.contains(sidle::MotorMode::climb));
  EXPECT_EQ(levels_seen, (std::set<std::string>{"Moat", "Tower"}));
}

TEST(WorldsPage, ASavedGameGoesOnAmongItsLevels) {
  const sidle::MapWorld world = *sidle::load_world("castle.ldtk");
  sidle::Scene2 played;
  sidle::LevelStreamer before(world);
  before.update(played, sidle::Vec2{0, 0});
  sidle::Snapshot2 now;
  played.save(now);
  const std::vector<std::byte> bytes = now.to_bytes();
  std::vector<sidle::LoadedLevel> levels;
  for (const sidle::LoadedLevel& level : before.loaded()) levels.push_back({level.index, {}, level.colliders});
  sidle::Scene2 scene;

  // [saved]
  // `bytes` and `levels` are from the saved game, which has no maps.
  std::vector<sidle::Shape2> shapes;
  for (sidle::LoadedLevel& level : levels) {
    const sidle::Result<sidle::Map> map = world.load(level.index);
    if (!map) return fail(map.error().message);
    for (const sidle::ColliderDef2& collider : map->colliders) shapes.push_back(collider.shape);
    for (const sidle::ColliderDef2& zone : map->zones) shapes.push_back(zone.shape);
    level.map = std::make_shared<const sidle::Map>(*map);
  }
  const sidle::Result<sidle::Snapshot2> saved = sidle::Snapshot2::from_bytes(bytes, {}, shapes);
  if (!saved) return fail(saved.error().message);
  scene.restore(*saved);
  sidle::LevelStreamer streamer(world, {}, levels);
  // [saved]

  EXPECT_TRUE(streamer.update(scene, sidle::Vec2{0, 0}).added.empty());
  EXPECT_EQ(scene.hash(), played.hash());
  EXPECT_EQ(streamer.update(scene, sidle::Vec2{9000, 0}).removed.size(), 2U);
  EXPECT_FALSE(scene.world().raycast({24, 0}, {0, 99}));
}

// [door]
struct Place {
  sidle::Vec2 point;
  int depth = 0;
  std::size_t world = 0;
};

std::optional<Place> behind(const sidle::MapWorld& world, const sidle::Map& map, const sidle::MapObject& door) {
  const std::vector<sidle::MapReference> to = sidle::find_references(map, door, "to");
  const std::optional<std::size_t> index = to.empty() ? std::nullopt : world.find(to[0].level);
  if (!index) return {};
  const sidle::Result<sidle::Map> there = world.load(*index);
  const sidle::MapObject* exit = there ? there->object_with_id(to[0].id) : nullptr;
  if (exit == nullptr) return {};
  return Place{exit->centre, world.levels()[*index].depth, world.levels()[*index].world};
}
// [door]

TEST(WorldsPage, ADoorLeadsToTheCellar) {
  const sidle::MapWorld world = *sidle::load_world("castle.ldtk");
  const sidle::Map moat = *world.load(*world.find("Moat"));
  EXPECT_FALSE(behind(world, moat, *moat.object("Player")));
  const std::optional<Place> place = behind(world, moat, *moat.object("Door"));
  ASSERT_TRUE(place);
  EXPECT_EQ(place->point, (sidle::Vec2{56, 24}));

  sidle::Scene2 scene;
  sidle::LevelStreamer streamer(world);
  streamer.update(scene, place->point, place->depth, place->world);
  ASSERT_EQ(streamer.loaded().size(), 1U);
  EXPECT_EQ(streamer.loaded()[0].map->level, "Cellar");
}

}  // namespace
