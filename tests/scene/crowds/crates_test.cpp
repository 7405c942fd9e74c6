// Boxes that meet corner to corner.
#include <vector>

#include "scene/stages.hpp"

namespace sidle::staging {
namespace {

/// A crate in a hole, with its top `proud` above the floor. Returns one who walks at it for a second.
CharacterId walk_at_a_sunk_crate(Stage<2>& s, float proud) {
  for (const float x : {-100.f, 112.f}) s.scene.add(Stage<2>::slab(x, 0, 200));
  s.scene.add(Stage<2>::slab(6, proud - Stage<2>::height, 12));
  s.settings.mass = 50;
  s.settings.step_height = 2.f;
  s.spawn(6, proud - Stage<2>::height);
  const CharacterId walker = s.spawn(-41, 0);
  s.steer(walker, 120);
  s.run(60);
  return walker;
}

TEST(BoxesAtCorners, ACrateThatFillsAHoleIsAFloorOrAStep) {
  for (const float proud : {-1.f, 0.f, 0.1f, 1.9f}) {
    Stage<2> s;
    EXPECT_NEAR(s.x(walk_at_a_sunk_crate(s, proud)), -41 + 120, 0.01f) << proud;
  }
}

TEST(BoxesAtCorners, ACrateThatIsHigherThanAStepIsAWall) {
  Stage<2> s;
  EXPECT_NEAR(s.x(walk_at_a_sunk_crate(s, 2.5f)), -6, 0.01f);
}

TEST(BoxesAtCorners, AWalkAlongTheTopsOfARowMovesNone) {
  Stage<2> s;
  s.add_floor();
  s.settings.mass = 20;
  const std::vector<CharacterId> row = s.spawn_row(8, 0);
  const CharacterId walker = s.spawn(1, Stage<2>::height);
  s.steer(walker, 120);
  s.run(36);
  EXPECT_NEAR(s.x(walker), 73, 0.01f);
  EXPECT_EQ(s.scene.state(walker).ground_character, row[6]);
  EXPECT_EQ(s.x(row.back()), 7 * Stage<2>::width);
}

TEST(BoxesAtCorners, ACrateIsPushedUpARampOnWhichItsPusherTouchesOnlyItsCorner) {
  Scene2 scene;
  scene.add({.shape = *Polygon2::create(std::vector<Vec2>{{-50, 0}, {50, 0}, {450, -400}, {450, 50}, {-50, 50}})});
  const CharacterId hero = scene.add_character({.shape = Box2{{16, 16}}, .gravity = 900, .mass = 80}, {0, -8});
  const CharacterId crate = scene.add_character({.shape = Box2{{16, 16}}, .gravity = 900, .mass = 20}, {16, -8});
  scene.set_input(hero, {.move = Vec2{120, 0}});
  for (int tick = 0; tick < 180; ++tick) {
    scene.tick(dt);
    ASSERT_GE(scene.last_step(crate).motion.x, 0) << tick;
  }
  EXPECT_GT(scene.state(crate).position.x, 200);
}

TEST(BoxesAtCorners, TheFirstCharacterAndTheFirstColliderAreTwoContacts) {
  Scene2 scene;
  scene.add({.shape = Box2{{10, 10}}, .position = {20, 5}});
  scene.add_character({.shape = Box2{{10, 10}}}, {20, -5});
  const CharacterId walker = scene.add_character({.shape = Box2{{10, 10}}}, {0, 0});
  scene.set_input(walker, {.move = Vec2{60, 0}});
  for (int tick = 0; tick < 20; ++tick) scene.tick(dt);
  EXPECT_EQ(scene.last_step(walker).contacts.size(), 2U);
}

}  // namespace
}  // namespace sidle::staging
