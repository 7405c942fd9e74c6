// Whatever appears on a character, it is freed on its own side of every wall, or is crushed.
#include "movement/capsule/walk.hpp"

namespace sidle::walking {
namespace {

/// Returns in how many ticks it was in the floor or the wall at x = 3, by more than a millimetre.
int ticks_in_level_after_adding(const Piece& level, const ColliderDef3& intruder) {
  Walk walk(level, {2.6f, 0, 0});
  walk.tick();
  walk.world.add(intruder);
  return walk.hold({1, 0, 0}, 0.1f).ticks_where([](const Frame& frame) {
    return frame.state.position.x > 3 - radius + millimetre || elevation(frame) < -skin - millimetre;
  });
}

TEST(Depenetration, NothingThatAppearsPressesACharacterIntoAWall) {
  const Piece level = plain() + wall_at(3);
  for (const float size : {0.3f, 1.f, 4.f}) {
    const Shape3 sheet = block({-size, -size, -size}, {size, size, size}).mesh();
    for (const Shape3& shape : {Shape3(Sphere3{size}), Shape3(Capsule3{size, 4 * size}), sheet}) {
      for (const float x : {-1.f, -0.6f, -0.3f, 0.f, 0.3f}) {
        for (const float y : {0.f, 0.9f, 1.5f, 2.2f}) {
          const ColliderDef3 intruder = {.shape = shape, .position = {2.6f + x * size, y, 0.01f}, .rotation = tilt(20)};
          EXPECT_EQ(ticks_in_level_after_adding(level, intruder), 0) << size << " at " << x << ", " << y;
        }
      }
    }
  }
}

TEST(Depenetration, ASphereThatLeavesNoRoomCrushes) {
  Walk walk = standing(block({-0.5f, 0, -0.5f}, {0.5f, 2, 0.5f}));
  walk.world.add({.shape = Sphere3{3}, .position = {-0.3f, 1, 0}});
  EXPECT_EQ(walk.rest(0.5f).ticks_with(&Step3::crushed), 30);
  EXPECT_LT(walk.feet().x, 0.5f - radius + millimetre);
}

}  // namespace
}  // namespace sidle::walking
