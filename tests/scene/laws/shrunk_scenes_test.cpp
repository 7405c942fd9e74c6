// Scenes that the soak has shrunk, each of which is at the edge of a law.
#include <cstdint>
#include <vector>

#include <gtest/gtest.h>

#include <sidle/sidle.hpp>

namespace sidle::shrunk {
namespace {

constexpr CharacterId hero = {0, 1};

TEST(ShrunkScene, AnImpaledCapsuleDoesNotSnapDownThroughTheBeam) {
  Scene3 scene = [] {
    Scene3 s;
    s.add({.shape = Box3{Vec3{16.8f, 0.7f, 8.4f}},
           .position = Vec3{0.f, -0.35f, 0.f},
           .rotation = Rotation3{0.f, 0.9771698f, 0.f, 0.21245976f}});
    s.add({.shape = Box3{Vec3{9.099999f, 0.7f, 8.4f}},
           .position = Vec3{-3.5024285f, 2.2544374f, -1.5985913f},
           .rotation = Rotation3{0.f, 0.9771698f, 0.f, 0.21245976f}});
    s.add({.shape = Box3{Vec3{4.2f, 0.1902016f, 0.2532634f}},
           .position = Vec3{1.785681f, 1.1914475f, 0.411913f},
           .rotation = Rotation3{0.f, 0.9771698f, 0.f, 0.21245976f}});
    s.add_character({.shape = Capsule3{0.35f, 1.7937499f},
                     .snap_distance = 0.69894177f,
                     .gravity = 9.8f,
                     .layer = 2,
                     .mask = 1,
                     .keeps_ground_velocity = false,
                     .reports_contacts = true},
                    Vec3{-0.072462104f, 1.4130417f, -0.43180537f});
    s.set_state(hero, {.position = Vec3{-0.072462104f, 1.4130417f, -0.43180537f},
                       .velocity = Vec3{-8.695452f, 0.0007157624f, 5.8799405f},
                       .up = Vec3{8.299501e-05f, 1.f, 0.f},
                       .ground = Ground::ground,
                       .ground_collider = ColliderId{2, 1},
                       .ground_normal = Vec3{-2.1027518e-09f, 1.f, 5.0577085e-09f},
                       .footing = -0.29388815f,
                       .slide_normal = Vec3{8.231472e-05f, 1.f, 0.f}});
    s.set_input(hero, {.move = Vec3{-7.0103617f, 0.f, -3.199695f}});
    return s;
  }();
  scene.tick(0.008333334f);
  const auto step = scene.last_step(hero);
  const Filter wall = {.predicate = [](ColliderId id, std::uint64_t) { return id == ColliderId{2, 1}; }};
  EXPECT_FALSE(scene.world().raycast(Vec3{-0.072462104f, 1.4130417f, -0.43180537f}, step.motion, wall));
}

TEST(ShrunkScene, ACrushedBoxKeepsItsCentreOutOfABall) {
  Scene2 scene = [] {
    Scene2 s;
    s.add({.shape = Ball<2>{10.57208f}, .position = Vec2{13.268349f, -32.277115f}, .rotation = Rotation2{-1.f, 0.f}});
    s.add({.shape = Box2{Vec2{23.011318f, 0.65022534f}},
           .position = Vec2{42.156433f, -32.535973f},
           .rotation = Rotation2{-1.f, 0.f}});
    s.add_character({.shape = Box2{Vec2{12.f, 43.5f}},
                     .gravity = 0.f,
                     .layer = 2,
                     .mask = 1,
                     .keeps_ground_velocity = false,
                     .reports_contacts = true},
                    Vec2{21.381863f, -23.903091f});
    s.set_state(
        hero,
        {.position = Vec2{21.381863f, -23.903091f}, .velocity = Vec2{3.5859463f, -129.18544f}, .up = Vec2{-0.f, -1.f}});
    s.set_input(hero, {.move = Vec2{3.5859463f, -129.18544f}});
    return s;
  }();
  scene.tick(0.016666668f);
  const auto step = scene.last_step(hero);
  const Filter wall = {.predicate = [](ColliderId id, std::uint64_t) { return id == ColliderId{0, 1}; }};
  EXPECT_FALSE(scene.world().raycast(Vec2{21.381863f, -23.903091f}, step.motion, wall));
}

TEST(ShrunkScene, AStrideOffTheFootOfAStepKeepsItsSpeedOnEitherPath) {
  Scene3 scene = [] {
    Scene3 s;
    s.add({.shape = Box3{Vec3{19.600004f, 0.21000001f, 8.4f}}, .position = Vec3{162.04999f, 0.525f, 105.f}});
    s.add({.shape = Box3{Vec3{18.900005f, 0.21000001f, 8.4f}}, .position = Vec3{162.4f, 0.735f, 105.f}});
    s.add_character({.shape = Capsule3{0.35f, 1.7937499f}, .gravity = 52.5f, .layer = 2, .mask = 1},
                    Vec3{152.62271f, 1.5374348f, 105.f});
    s.set_state(hero, {.position = Vec3{152.62271f, 1.5374348f, 105.f},
                       .velocity = Vec3{-4.177211f, 0.f, 0.f},
                       .ground = Ground::ground,
                       .ground_collider = ColliderId{0, 1},
                       .ground_normal = Vec3{-0.f, 1.f, -0.f},
                       .footing = 0.9224218f,
                       .slide_normal = Vec3{0.f, 1.f, 0.f}});
    s.set_input(hero, {.move = Vec3{-4.177211f, 0.f, 0.f}});
    return s;
  }();
  scene.tick(0.016666668f);
  const auto state = scene.state(hero);
  const auto step = scene.last_step(hero);
  Scene3 twin = [] {
    Scene3 s;
    s.add({.shape = Box3{Vec3{19.600004f, 0.21000001f, 8.4f}}, .position = Vec3{162.04999f, 0.525f, 105.f}});
    s.add({.shape = Box3{Vec3{18.900005f, 0.21000001f, 8.4f}}, .position = Vec3{162.4f, 0.735f, 105.f}});
    s.add({.shape = *Mesh::create(
               {.vertices = std::vector<Vec3>{Vec3{-0.7f, -0.7f, 0.f}, Vec3{0.7f, -0.7f, 0.f}, Vec3{0.f, 0.7f, 0.f}}}),
           .position = Vec3{152.62271f, 1.5374348f, 105.f},
           .one_way = Vec3{0.f, 1.f, 0.f}});
    s.add_character({.shape = Capsule3{0.35f, 1.7937499f}, .gravity = 52.5f, .layer = 2, .mask = 1},
                    Vec3{152.62271f, 1.5374348f, 105.f});
    s.set_state(hero, {.position = Vec3{152.62271f, 1.5374348f, 105.f},
                       .velocity = Vec3{-4.177211f, 0.f, 0.f},
                       .ground = Ground::ground,
                       .ground_collider = ColliderId{0, 1},
                       .ground_normal = Vec3{-0.f, 1.f, -0.f},
                       .footing = 0.9224218f,
                       .slide_normal = Vec3{0.f, 1.f, 0.f}});
    s.set_input(hero, {.move = Vec3{-4.177211f, 0.f, 0.f}});
    return s;
  }();
  twin.tick(0.016666668f);
  const auto other = twin.state(hero);
  EXPECT_LE(length(other.position - state.position), 0.013244244f);
  EXPECT_LE(length(other.velocity - state.velocity), 0.7946546f);
  EXPECT_EQ(other.is_on_ground(), state.is_on_ground());
  EXPECT_EQ(twin.last_step(hero).crushed, step.crushed);
}

TEST(ShrunkScene, AMoveEndsAlikeWhenTheLevelIsShifted) {
  Scene3 scene = [] {
    Scene3 s;
    s.add({.shape = Box3{Vec3{7.7519946f, 2.8f, 8.4f}},
           .position = Vec3{-3.957079f, -2.5951624f, -0.18236737f},
           .rotation = Rotation3{0.016705345f, 0.01942497f, -0.9041935f, 0.42635393f}});
    s.add_character({.shape = Capsule3{0.35f, 1.4192737f}, .gravity = 19.6f, .layer = 2, .mask = 1},
                    Vec3{-0.540244f, -0.10260243f, 2.8770483f});
    s.set_state(hero, {.position = Vec3{-0.540244f, -0.10260243f, 2.8770483f},
                       .velocity = Vec3{1.9289868e-07f, 2.3390663e-07f, 7.684078e-09f},
                       .up = Vec3{0.77166194f, -0.63569f, -0.020883083f},
                       .ground_velocity = Vec3{1.9468228f, -1.5621067f, -0.7390418f},
                       .ride = {.remainder = Vec3{-1.0781461e-08f, 4.9959814e-10f, -2.4553174e-08f}}});
    s.set_input(hero, {.move = Vec3{-4.998181f, -6.0551977f, -0.36764845f}});
    return s;
  }();
  scene.tick(0.037586663f);
  const auto state = scene.state(hero);
  const auto step = scene.last_step(hero);
  Scene3 twin = [] {
    Scene3 s;
    s.add({.shape = Box3{Vec3{7.7519946f, 2.8f, 8.4f}},
           .position = Vec3{-3.957079f, -2.5951624f, -0.18236737f},
           .rotation = Rotation3{0.016705345f, 0.01942497f, -0.9041935f, 0.42635393f}});
    s.add_character({.shape = Capsule3{0.35f, 1.4192737f}, .gravity = 19.6f, .layer = 2, .mask = 1},
                    Vec3{-0.540244f, -0.10260243f, 2.8770483f});
    s.set_state(hero, {.position = Vec3{-0.540244f, -0.10260243f, 2.8770483f},
                       .velocity = Vec3{1.9289868e-07f, 2.3390663e-07f, 7.684078e-09f},
                       .up = Vec3{0.77166194f, -0.63569f, -0.020883083f},
                       .ground_velocity = Vec3{1.9468228f, -1.5621067f, -0.7390418f},
                       .ride = {.remainder = Vec3{-1.0781461e-08f, 4.9959814e-10f, -2.4553174e-08f}}});
    s.shift_origin(Vec3{-953.16455f, -3990.2002f, 3814.9138f});
    s.set_input(hero, {.move = Vec3{-4.998181f, -6.0551977f, -0.36764845f}});
    return s;
  }();
  twin.tick(0.037586663f);
  auto other = twin.state(hero);
  other.position += Vec3{-953.16455f, -3990.2002f, 3814.9138f};
  EXPECT_LE(length(other.position - state.position), 0.02227152f);
  EXPECT_LE(length(other.velocity - state.velocity), 0.5925378f);
  EXPECT_EQ(other.is_on_ground(), state.is_on_ground());
  EXPECT_EQ(twin.last_step(hero).crushed, step.crushed);
}

TEST(ShrunkScene, AFreePositionIsNotOnASteepEdge) {
  Scene3 scene = [] {
    Scene3 s;
    s.add({.shape = Box3{Vec3{218180192.f, 16502495.f, 198029936.f}},
           .position = Vec3{-16385613824.f, -8251247.5f, 79491040.f},
           .rotation = Rotation3{-0.f, 0.5250991f, -0.f, 0.8510411f}});
    s.add({.shape = Box3{Vec3{247537424.f, 99014968.f, 8251247.5f}},
           .position = Vec3{-16316222464.f, 0.f, 14804120.f},
           .rotation = Rotation3{-0.f, 0.5250991f, -0.f, 0.8510411f}});
    s.add_character({.shape = Capsule3{8251247.5f, 42287644.f},
                     .max_slope_degrees = 89.f,
                     .gravity = 231034928.f,
                     .layer = 2,
                     .mask = 1,
                     .keeps_ground_velocity = false,
                     .reports_contacts = true},
                    Vec3{-16338963456.f, 70406864.f, 44658272.f});
    s.set_state(hero, {.position = Vec3{-16338963456.f, 70406864.f, 44658272.f},
                       .velocity = Vec3{23812234.f, 0.f, -47448112.f},
                       .ground = Ground::ground,
                       .ground_collider = ColliderId{1, 1},
                       .ground_normal = Vec3{-0.29587233f, 0.94361615f, -0.14848587f},
                       .footing = 20899380.f,
                       .slide_normal = Vec3{0.f, 1.f, 0.f}});
    s.set_input(hero, {.move = Vec3{23812234.f, 0.f, -47448112.f}});
    return s;
  }();
  const auto found =
      find_free_position(scene.world(), scene.settings(hero),
                         {Vec3{-16347294720.f, 62710272.f, 44658272.f}, 30288444.f, true, Vec3{0.f, 1.f, 0.f}});
  CharacterState3 state = {.position = found.value(), .up = Vec3{0.f, 1.f, 0.f}};
  const auto taken = step(scene.world(), scene.settings(hero), state, {}, 0.053148974f);
  EXPECT_FALSE(taken.crushed);
  EXPECT_LE(length(taken.motion), 326315.3f);
  EXPECT_TRUE(state.is_on_ground());
}

TEST(ShrunkScene, BetweenFacesThatAreAlmostLevelTheVelocityIsThatOfTheMove) {
  Scene3 scene = [] {
    Scene3 s;
    s.add({.shape = *HeightField::create(
               {6, 6, 1.4f, 1.4f,
                std::vector<float>{
                    -0.51123726f, -0.33091733f, -0.56442213f,  -0.5593122f,    -0.23934293f, -0.18469375f,
                    -0.53107435f, -0.29325724f, -0.47374517f,  -0.37209073f,   -0.17656246f, -0.085148335f,
                    -0.5240147f,  -0.5176048f,  -0.16554734f,  -0.2854358f,    -0.45542264f, -0.2475375f,
                    -0.4630428f,  -0.3339543f,  -0.41129756f,  -0.0148227215f, -0.07150495f, -0.044226587f,
                    -0.3380652f,  -0.32645962f, -0.5031035f,   -0.04252839f,   -0.2122142f,  -0.2583581f,
                    -0.09597105f, -0.2632537f,  -0.003700018f, -0.22073826f,   -0.35209477f, -0.49216616f}}),
           .position = Vec3{-3.5f, 0.f, -3.5f}});
    s.add_character({.shape = Capsule3{0.35f, 0.7f},
                     .max_slope_degrees = 0.f,
                     .gravity = 9.8f,
                     .layer = 2,
                     .mask = 1,
                     .reports_contacts = true},
                    Vec3{-0.04327483f, 0.14972366f, 0.72627646f});
    s.set_state(hero, {.position = Vec3{-0.04327483f, 0.14972366f, 0.72627646f},
                       .velocity = Vec3{2.1598032f, 0.5213466f, 4.56305f},
                       .ground = Ground::steep,
                       .ground_collider = ColliderId{0, 1},
                       .ground_normal = Vec3{-0.26867548f, 0.94872516f, 0.16653533f},
                       .slide_normal = Vec3{-0.27243116f, 0.96198696f, 0.019037494f}});
    s.set_input(hero, {.move = Vec3{9.702045f, 0.f, 0.f}});
    return s;
  }();
  scene.tick(0.0069444445f);
  const auto state = scene.state(hero);
  EXPECT_LE(length(state.velocity), 3.3383245f);
}

TEST(ShrunkScene, InAWedgeWhoeverIsOnGroundHasAFloorContact) {
  Scene2 scene = [] {
    Scene2 s;
    s.add({.shape = Box2{Vec2{34.011127f, 24.f}},
           .position = Vec2{33.37984f, -0.17967796f},
           .rotation = Rotation2{-1.f, 0.f}});
    s.add({.shape = Box2{Vec2{72.f, 1.8729379f}},
           .position = Vec2{19.695179f, -14.560658f},
           .rotation = Rotation2{-1.f, 0.f}});
    s.add({.shape = Box2{Vec2{6.969279f, 2.010405f}},
           .position = Vec2{10.943785f, -20.093246f},
           .rotation = Rotation2{0.903154f, -0.4293167f},
           .scale = 1.3838633f});
    s.add_character({.shape = Ball<2>{6.f},
                     .max_slope_degrees = 1.4372709e-05f,
                     .gravity = 168.f,
                     .layer = 2,
                     .mask = 1,
                     .reports_contacts = true},
                    Vec2{21.395935f, -18.f});
    s.set_state(hero, {.position = Vec2{21.395935f, -18.f},
                       .velocity = Vec2{-3.1591058f, 0.f},
                       .up = Vec2{0.07519608f, -0.9971688f},
                       .ground = Ground::steep,
                       .ground_collider = ColliderId{0, 1},
                       .ground_normal = Vec2{-0.f, -1.f},
                       .slide_normal = Vec2{0.f, -1.f}});
    s.set_input(hero, {.move = Vec2{0.f, -0.f}});
    return s;
  }();
  scene.tick(0.1f);
  const auto state = scene.state(hero);
  const auto step = scene.last_step(hero);
  EXPECT_TRUE(!state.is_on_ground() || step.contacts.find(Side::floor));
}

TEST(ShrunkScene, WhoeverEndsWithRoomIsNotCrushed) {
  Scene3 scene = [] {
    Scene3 s;
    s.add({.shape = Box3{Vec3{8.4f, 2.8f, 8.4f}},
           .position = Vec3{-4.2f, 637.7535f, -323.11667f},
           .rotation = Rotation3{-0.37960705f, 0.f, 0.f, 0.92514783f}});
    s.add({.shape = Box3{Vec3{7.7159996f, 2.8f, 8.4f}},
           .position = Vec3{4.5420003f, 637.7535f, -323.11667f},
           .rotation = Rotation3{-0.37960705f, 0.f, 0.f, 0.92514783f}});
    s.add_character({.shape = Capsule3{0.35f, 3.77651f},
                     .gravity = 0.010207843f,
                     .layer = 2,
                     .mask = 1,
                     .keeps_ground_velocity = false,
                     .reports_contacts = true},
                    Vec3{0.33481586f, 642.4252f, -321.86813f});
    s.set_state(hero, {.position = Vec3{0.33481586f, 642.4252f, -321.86813f},
                       .velocity = Vec3{0.f, -0.006609487f, 0.0065220925f},
                       .up = Vec3{0.f, 0.711797f, -0.70238525f}});
    s.set_input(hero, {.move = Vec3{0.f, 0.f, 0.f}, .displacement = Vec3{-0.24082923f, 0.171392f, 0.17368858f}});
    return s;
  }();
  scene.tick(0.058689248f);
  const auto step = scene.last_step(hero);
  EXPECT_FALSE(step.crushed);
}

}  // namespace
}  // namespace sidle::shrunk
