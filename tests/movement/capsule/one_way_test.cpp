// From above, a one-way surface is a solid one. From below and from within, it is not there.
#include "movement/capsule/walk.hpp"

namespace sidle::walking {
namespace {

constexpr Vec3 from_the_top = {0, 1, 0};

/// A character over a collider, with a floor far below.
Walk over(ColliderDef3 def, bool is_one_way, Vec3 feet) {
  Walk walk(plain(500).shifted({0, -30, 0}), feet);
  if (is_one_way) def.one_way = from_the_top;
  walk.world.add(def);
  walk.settle();
  return walk;
}

/// How far apart a walk on the one-way collider and one on its solid twin ever are.
float departure_from_solid(const ColliderDef3& def, Vec3 feet, Vec3 move, float seconds, float rate) {
  Walk solid = over(def, false, feet);
  Walk one_way = over(def, true, feet);
  solid.tick_time = one_way.tick_time = 1 / rate;
  return separation(solid.hold(move, seconds), one_way.hold(move, seconds));
}

Piece bumps(int cells, float cell_size, float amplitude) {
  Piece piece = paving(cells, cell_size);
  for (Vec3& corner : piece.corners) corner.y = amplitude * std::sin(2 * corner.x) * std::cos(1.3f * corner.z);
  return piece;
}

TEST(OneWay, ARidgeIsCrossedLikeASolidOne) {
  for (const float pitch : {5.f, 20.f, 45.f}) {
    const float eaves = -10 * tangent(pitch);
    const ColliderDef3 roof = {.shape = profile({{-10, eaves}, {0, 0}, {10, eaves}}).mesh()};
    for (const float rate : tick_rates) {
      for (const float pace : {1.f, 3.f, 20.f}) {
        EXPECT_LT(departure_from_solid(roof, {-0.6f, 0, 0}, {pace, 0, pace / 3}, 2 / pace, rate), skin)
            << pitch << " degrees, " << rate << " Hz, " << pace;
      }
    }
  }
}

TEST(OneWay, BumpyTerrainIsWalkedLikeSolidTerrainInMovesOfAnyLength) {
  const ColliderDef3 land = {.shape = bumps(40, 0.5f, 0.3f).mesh()};
  for (const float pace : {2.f, 10.f, 280.f}) {
    EXPECT_LT(departure_from_solid(land, {-7, 1, -2}, {pace, 0, pace / 4}, 14 / pace, 20), skin) << pace;
  }
}

TEST(OneWay, TheRimOfABoxAndTheSideOfABallBear) {
  // The foot rests 20 cm past the rim, so at 34 degrees; and on the ball at 26 degrees.
  const ColliderDef3 box = {.shape = Box3{{2, 1, 2}}, .position = {-1, -0.5f, 0}};
  const ColliderDef3 ball = {.shape = Sphere3{1}, .position = {-0.4f, -1, 0}};
  for (const ColliderDef3& def : {box, ball}) {
    Walk walk = over(def, true, {0.2f, 0.5f, 0});
    EXPECT_GT(walk.feet().y, -0.2f);
    EXPECT_EQ(walk.hold({-1, 0, 0}, 0.6f).ticks_on(Ground::ground), 36);
    EXPECT_NEAR(walk.feet().y, 0, 2 * millimetre);
  }
}

TEST(OneWay, TheRimOfASlabIsLeftLikeASolidOne) {
  const ColliderDef3 slab = {.shape = Box3{{2, 0.2f, 2}}, .position = {-1, -0.1f, 0}};
  for (const float pace : {0.5f, 5.f}) {
    EXPECT_LT(departure_from_solid(slab, {-0.1f, 0, 0}, {pace, 0, 0}, 0.6f / pace, 60), skin) << pace;
  }
}

TEST(OneWay, TheInnerEdgesOfASurfaceCatchNobodyWhoDropsThrough) {
  for (const Piece& deck :
       {paving(20, 0.2f), paving(60, 0.04f), bumps(20, 0.2f, 0.2f), paving(20, 0.2f).turned(tilt(30))}) {
    Walk walk = over({.shape = deck.mesh()}, true, {0.73f, 1, 0.05f});
    walk.tick({.move = Vec3{}, .drop = true});
    EXPECT_EQ(walk.rest(1).ticks_on(Ground::air), 60);
    EXPECT_NEAR(walk.feet().x, 0.73f, millimetre);
  }
}

TEST(OneWay, AWalkwayOfPlanksIsDroppedAndJumpedThrough) {
  Walk walk(plain().shifted({0, -1, 0}), {0.1f, 0, 0});
  for (int i = -5; i <= 5; ++i) {
    const Vec3 centre = {0.3f * static_cast<float>(i), -0.05f, 0};
    walk.world.add({.shape = Box3{{0.27f, 0.1f, 4}}, .position = centre, .one_way = from_the_top});
  }
  walk.settle();
  walk.tick({.move = Vec3{}, .drop = true});
  walk.settle();
  EXPECT_TRUE(is_near(walk.feet(), {0.1f, -1, 0}));
  for (const auto& [apex, end] : {std::pair{0.95f, -1.f}, {1.1f, 0.f}}) {
    walk.tick({.move = Vec3{}, .jump = std::sqrt(2 * gravity * apex)});
    walk.settle();
    EXPECT_TRUE(is_near(walk.feet(), {0.1f, end, 0})) << apex;
  }
}

TEST(OneWay, AStoreyAroundTheHeadDoesNotWeakenTheRidgeUnderfoot) {
  const Piece attic = profile({{-10, -3}, {0, 0}, {10, -3}}) + ceiling_at(1.2f);
  Walk walk = over({.shape = attic.mesh()}, true, {-1, 0, 0});
  EXPECT_EQ(walk.hold({1, 0, 0}, 2).ticks_on(Ground::ground), 120);
}

TEST(OneWay, AFallOfAnyLengthEndsOnTheNextStorey) {
  Walk walk({}, {0, -0.5f, 0});
  walk.world.add({.shape = (plain() + ceiling_at(-40)).mesh(), .one_way = from_the_top});
  walk.tick({.launch = Vec3{0, -100 / dt, 0}});
  EXPECT_NEAR(walk.feet().y, -40, millimetre);
}

TEST(OneWay, ARunnerStaysOnGroundAcrossANarrowGapBetweenPlanks) {
  for (int centimetres = 0; centimetres < 14; ++centimetres) {
    World3 world;
    world.add({.shape = Box3{{4, 1, 4}}, .position = {-2, -0.5f, 0}, .one_way = Vec3{0, 1, 0}});
    world.add({.shape = Box3{{4, 1, 4}}, .position = {2.25f, -0.5f, 0}, .one_way = Vec3{0, 1, 0}});
    const CharacterSettings3 settings = {.shape = Capsule3{0.35f, 1.8f}, .gravity = 10};
    CharacterState3 state = {.position = {-0.5f - 0.01f * static_cast<float>(centimetres), 1, 0}};
    step(world, settings, state, {}, 1);
    for (int tick = 0; tick < 8; ++tick) {
      step(world, settings, state, {.move = Vec3{8, 0, 0}}, 1.f / 60);
      EXPECT_TRUE(state.is_on_ground()) << centimetres << ", " << tick;
    }
  }
}

}  // namespace
}  // namespace sidle::walking
