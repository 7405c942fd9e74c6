// What a move hits on its way is told, and triggers see the way that it took.
#include <sidle/scene.hpp>

#include "movement/capsule/walk.hpp"

namespace sidle::walking {
namespace {

bool lists(const Contacts3& contacts, ColliderId collider) {
  return std::any_of(contacts.begin(), contacts.end(), [&](const Touch3& touch) { return touch.collider == collider; });
}

TEST(Hits, APostIsToldIfAndOnlyIfItTurnsTheCharacter) {
  for (const float weight : {gravity, 0.f}) {
    for (const float altitude : {0.f, 20.f}) {
      for (const float pace : {10.f, 100.f}) {
        for (int place = 0; place < 40; ++place) {
          Walk walk(plain(), {0, altitude, 0});
          walk.settings.gravity = weight;
          // Its near side is 1 to 59 cm off the way; places that the skin would just graze are not among them.
          const float side = 0.007f + 0.015f * static_cast<float>(place);
          const Vec3 centre = {3 + 0.13f * static_cast<float>(place % 7), 0, side + 0.2f};
          const ColliderId post = walk.world.add({.shape = Box3{{0.4f, 90, 0.4f}}, .position = centre});
          const int told = walk.hold({pace, 0, 0}, 10 / pace).ticks_where([&](const Frame& frame) {
            return lists(frame.step.contacts, post);
          });
          EXPECT_EQ(told > 0, walk.feet().z != 0) << weight << ", " << altitude << ", " << pace << ", " << side;
        }
      }
    }
  }
}

TEST(Hits, AFloorThatIsCrossedWithinOneTickIsTold) {
  Walk walk = standing(profile({{-5, 0}, {1, 0}}) + profile({{2, 0}, {9, 0}}));
  const ColliderId bridge = walk.world.add({.shape = profile({{1, 0}, {2, 0}}).mesh()});
  const Step3 report = walk.tick({.move = Vec3{4 / dt, 0, 0}});
  EXPECT_EQ(report.contacts[0].collider, walk.level);
  EXPECT_TRUE(lists(report.contacts, bridge));
}

TEST(Hits, AWallThatWasPassedIsToldButTakesNoVelocity) {
  Walk walk = standing(plain());
  const ColliderId wall = walk.world.add({.shape = block({1, 0, -5}, {1.2f, 3, 2}).mesh()});
  const Vec3 move = Vec3{5, 0, 5} / dt;
  EXPECT_TRUE(lists(walk.tick({.move = move}).contacts, wall));
  EXPECT_TRUE(is_near(walk.state.velocity, move));
}

TEST(Hits, ACreaseIsAFloorBetweenTwoWalls) {
  Walk walk = standing(profile({{-3, 4}, {0, 0}, {3, 4}}), {0, 1, 0});
  for (const Vec3 move : {Vec3{}, {0, 0, 3}, {3, 0, 0}}) {
    const Contacts3 contacts = walk.tick({.move = move}).contacts;
    ASSERT_NE(contacts.find(Side::floor), nullptr);
    EXPECT_TRUE(is_near(contacts.find(Side::floor)->normal, {0, 1, 0}));
    EXPECT_EQ(contacts.find(Side::floor)->collider, walk.state.ground_collider);
    EXPECT_NE(contacts.find(Side::wall), nullptr);
  }
}

TEST(Trail, ATriggerSeesTheCornerOfAStepThatIsSnappedDown) {
  // A move of 45 cm, in two strides, takes a ball off a shelf, and it sinks 1 m. The coin is within its reach
  // where the second stride begins to sink, and clear of the straight line between the ends of that stride.
  Scene3 scene;
  scene.add({.shape = (plain().shifted({0, -1, 0}) + profile({{-5, 0}, {0, 0}})).mesh()});
  scene.add({.shape = Sphere3{0.01f}, .position = {0.72f, 0.2f, 0}, .trigger = true});
  const CharacterId ball = scene.add_character({.shape = Sphere3{radius}, .snap_distance = 1.5f}, {0, wall_gap, 0});
  scene.tick(dt);
  scene.set_input(ball, {.move = Vec3{0.45f / dt, 0, 0}});
  scene.tick(dt);
  ASSERT_NEAR(scene.state(ball).position.y, wall_gap - 1, millimetre);
  EXPECT_FALSE(scene.trigger_events().empty());
}

}  // namespace
}  // namespace sidle::walking
