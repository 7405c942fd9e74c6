// Water.
#include "scene/modes/gym.hpp"

namespace sidle::gym {
namespace {

/// A pool from -10 to 10, whose surface is at 0 and whose banks are at 0.3.
template <class A>
struct Water : Gym<A> {
  static constexpr float afloat = -0.75f * A::height;  // the feet

  Water() {
    this->add_solid(-30, -10, -9, 0.3f);
    this->add_solid(10, 30, -9, 0.3f);
    this->add_solid(-10, 10, -9, -8);
    left = this->add_volume(water_layer, -10, 0, -8, 0);
    this->add_volume(water_layer, 0, 10, -8, 0);
  }

  ColliderId left;
};
TYPED_TEST_SUITE(Water, Athletes);

TYPED_TEST(Water, APlungeComesToRestAtTheSurface) {
  auto& g = *this;
  g.spawn(0, 5 - TypeParam::height / 2);
  g.hold({}, 7);
  // The centre falls 5 m, and is braked twice as hard. The water is noticed up to a tick late.
  EXPECT_NEAR(g.lowest + TypeParam::height / 2, -2.5f, 0.02f + 15 * TypeParam::dt);
  g.hold({}, 1);
  EXPECT_EQ(g.mode(), MotorMode::swim);
  EXPECT_NEAR(g.feet(), g.afloat, 0.005f);
  EXPECT_EQ(g.highest, g.lowest);
}

TYPED_TEST(Water, ItSwimsAlongTheSurfaceAndNotOutOfIt) {
  auto& g = *this;
  g.spawn(-4, g.afloat);
  g.hold(g.stick(1), 3);
  EXPECT_NEAR(g.x(), -4 + 3 * 2 - 0.1f, 0.005f);  // it takes 0.1 s to speed up
  g.hold(g.stick(0, 1), 1);
  EXPECT_NEAR(g.highest, g.afloat, 0.005f);
  EXPECT_NEAR(g.lowest, g.afloat, 0.005f);
}

TYPED_TEST(Water, ItDivesToTheBottomAndFloatsBackUp) {
  auto& g = *this;
  g.spawn(3, g.afloat);
  g.hold(g.stick(0, -1), 1);
  EXPECT_NEAR(g.feet(), g.afloat - 1.9f, 0.005f);
  g.hold({.drop = true}, 4);
  EXPECT_TRUE(g.state().is_on_ground());
  EXPECT_EQ(g.mode(), MotorMode::swim);
  g.hold({}, 2);
  EXPECT_NEAR(g.feet(), -8 + 1.975f, 0.005f);
}

TYPED_TEST(Water, WithoutBuoyancyItStaysAtItsDepth) {
  auto& g = *this;
  g.spawn(3, -5, {.float_speed = 0});
  g.hold({}, 1);
  EXPECT_NEAR(g.feet(), -5, 0.001f);
}

TYPED_TEST(Water, AJumpTakesTheFeetOutByHalfItsHeight) {
  auto& g = *this;
  g.spawn(3, g.afloat);
  g.hold(g.jump(), 1);
  EXPECT_NEAR(g.highest, 0.5f, 0.02f);
}

TYPED_TEST(Water, ItClimbsOutAtABank) {
  auto& g = *this;
  g.spawn(8, g.afloat);
  EXPECT_TRUE(g.reaches(MotorMode::mantle, g.stick(1), 2));
  g.hold_until({}, 2, [&] { return g.stands(); });
  EXPECT_LT(g.highest, 0.31f);
  g.hold({}, 1);
  EXPECT_TRUE(g.stands());
  EXPECT_NEAR(g.feet(), 0.3f, 0.002f);
}

TYPED_TEST(Water, OneWhoWadesClimbsOutToo) {
  auto& g = *this;
  const float bottom = -0.7f * TypeParam::height;
  g.add_solid(0, 10, -8, bottom);
  g.spawn(8, bottom);
  g.hold({}, 0.5f);
  EXPECT_TRUE(g.stands());
  g.hold(g.stick(1), 3);
  EXPECT_NEAR(g.feet(), 0.3f, 0.002f);
}

TYPED_TEST(Water, ItWadesInAndOutOverABeach) {
  auto& g = *this;
  auto beach = g.box(-8, 8, -0.5f, 0.5f);
  beach.position = {.x = 3, .y = -2};
  if constexpr (TypeParam::dimension == 2) beach.rotation = Rotation2::by(0.35f);
  if constexpr (TypeParam::dimension == 3) beach.rotation = Rotation3::about({0, 0, 1}, 0.35f);
  g.scene.add(beach);
  g.spawn(9, 1);
  EXPECT_TRUE(g.reaches(MotorMode::swim, g.stick(-1), 3));
  g.hold(g.stick(-1), 2);
  EXPECT_NEAR(g.feet(), g.afloat, 0.005f);
  g.hold_until(g.stick(1), 6, [&] { return g.x() > 9; });
  EXPECT_GT(g.x(), 9);
  EXPECT_TRUE(g.stands());
}

TYPED_TEST(Water, ACurrentCarriesAndASleeperFallsWhenItDrains) {
  auto& g = *this;
  auto river = *g.scene.world().get(g.left);
  river.surface_velocity = {.x = 1};
  g.scene.replace(g.left, river);
  g.spawn(-8, g.afloat);
  const float start = g.x();
  g.hold({}, 2);
  EXPECT_NEAR(g.x() - start, 2, 0.005f);
  river.surface_velocity = {};
  g.scene.replace(g.left, river);
  g.hold({}, 1);
  g.scene.remove(g.left);
  g.hold({}, 1);
  EXPECT_NEAR(g.feet(), g.afloat - 5, 0.01f);
}

TEST(WaterTiles, TheyNeedNotBeTriggersIfTheyBlockNobody) {
  for (const bool is_trigger : {true, false}) {
    TileGrid grid = *TileGrid::create({.width = 4,
                                       .height = 8,
                                       .tile_size = {16, 16},
                                       .kinds = {{.id = 1, .layer = water_layer, .trigger = is_trigger}},
                                       .solid_outside = true});
    for (int cell = 12; cell < 32; ++cell) grid.set_tile({cell % 4, cell / 4}, {1});
    Scene2 scene;
    scene.add({.shape = grid});
    const CharacterId hero = scene.add_character(
        {.shape = Box2{{12, 16}}, .gravity = 900, .mask = is_trigger ? all_layers : ~water_layer}, {32, 10});
    scene.set_motor(hero, {.speed = 120});
    for (int tick = 0; tick < 200; ++tick) scene.tick(1.f / 60);
    EXPECT_NEAR(scene.state(hero).position.y, 48 + 4, 0.05f);
  }
}

}  // namespace
}  // namespace sidle::gym
