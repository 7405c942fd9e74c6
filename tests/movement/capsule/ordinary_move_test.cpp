// An ordinary move is measured at its end alone. It must still notice all that strides would.
#include <limits>

#include "movement/capsule/walk.hpp"

namespace sidle::walking {
namespace {

TEST(OrdinaryMoves, EachStepNamesTheTriangleUnderfootAndThePointOnIt) {
  const Piece floor = paving(8, 1).turned(tilt(20));
  Walk walk = standing(floor, {-2, 0, -1.3f});
  for (const Frame& frame : walk.hold({3, 0, 1}, 1).frames) {
    ASSERT_EQ(frame.step.contacts.size(), 1U);
    const Touch3& contact = frame.step.contacts[0];
    const Vec3 normal = {-sine(20), cosine(20), 0};
    EXPECT_TRUE(is_near(contact.normal, normal));
    EXPECT_TRUE(is_near(contact.point, frame.state.position - Vec3{0, height / 2 - radius, 0} - normal * wall_gap));
    EXPECT_NEAR(frame.state.footing, frame.state.position.y - contact.point.y, millimetre);
    const Vec3 flat = tilt(-20) * contact.point;
    const auto cell = static_cast<std::uint32_t>(std::floor(flat.x + 4) * 8 + std::floor(flat.z + 4));
    const auto is_at_seam = [](float along) { return std::abs(along - std::round(along)) < 0.1f; };
    EXPECT_TRUE(contact.triangle / 2 == cell || is_at_seam(flat.x) || is_at_seam(flat.z));
  }
}

TEST(OrdinaryMoves, ASlightBendInTheFloorChangesTheNormal) {
  for (const float degrees : {-1.f, 1.f}) {
    Walk walk = standing(profile({{-5, 0}, {0, 0}, {10, 10 * tangent(degrees)}}), {-1, 0, 0});
    walk.hold({3, 0, 0}, 1);
    EXPECT_TRUE(is_near(walk.state.ground_normal, {-sine(degrees), cosine(degrees), 0})) << degrees;
  }
}

TEST(OrdinaryMoves, AGroundNormalThatTheGameWroteDoesNotSteer) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  for (const Vec3 normal : {Vec3{}, Vec3{0.6f, 0.8f, 0}, Vec3{0, 2, 0}, Vec3{nan, 1, 0}}) {
    Walk walk = standing(plain(), {5, 0, 0});
    walk.tick({.move = Vec3{3, 0, 0}});
    walk.state.ground_normal = normal;
    EXPECT_TRUE(is_near(walk.tick({.move = Vec3{3, 0, 0}}).motion, {3 * dt, 0, 0}));
    EXPECT_EQ(walk.state.ground_normal, (Vec3{0, 1, 0}));
  }
}

TEST(OrdinaryMoves, SettlingOnAVerySteepFloorEndsInsideNothing) {
  for (const float degrees : {80.f, 85.f, 88.f}) {
    Walk walk(profile({{-9, 0}, {0, 0}, {9 * cosine(degrees), 9 * sine(degrees)}}));
    walk.settings.max_slope_degrees = 89;
    const Vec3 normal = {-sine(degrees), cosine(degrees), 0};
    const float lower_centre = wall_gap + 6.2f * millimetre;
    const float x = (wall_gap + 1.8f * millimetre - normal.y * lower_centre) / normal.x;
    walk.state = {
        .position = {x, lower_centre + height / 2 - radius, 20}, .ground = Ground::ground, .ground_normal = normal};
    for (const Frame& frame : walk.rest(0.2f).frames) EXPECT_GT(elevation(frame), -millimetre) << degrees;
  }
}

TEST(OrdinaryMoves, ABoxAllAroundTheCharacterIsLeft) {
  Walk walk = standing(plain(), {5, 0, 0});
  walk.world.add({.shape = Box3{.size = {4, 20, 20}}, .position = {4, 0, 0}});
  walk.rest(0.2f);
  EXPECT_NEAR(walk.state.position.x, 6 + wall_gap, 5 * millimetre);
}

/// A one-way triangle that is edge-on to its `one_way` blocks nobody, and leaves the move to the strides.
Frame by_strides(const Walk& walk, const Input3& input) {
  Walk twin = walk;
  const Piece triangle = {{{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}};
  twin.world.add({.shape = triangle.mesh(), .position = walk.state.position, .one_way = Vec3{0, 1, 0}});
  const Step3 step = twin.tick(input);
  return {twin.state, step};
}

TEST(OrdinaryMoves, AWalkRoundARoomWithASlopingFloorEndsEachStepAsStridesDo) {
  Piece room = profile({{-9, 0}, {-1, 0}, {0, 0.15f}, {1, 0.1f}, {9, 0.1f}});
  for (const float degrees : {0.f, 80.f, 190.f, 275.f})
    room += wall_at(2).turned(yaw(degrees) * tilt(degrees / 15 - 9));
  Walk walk = standing(room, {-1.5f, 0, 0});
  int wall_contacts = 0;
  for (int tick = 0; tick < 720; ++tick) {
    const Input3 input = {.move = yaw(static_cast<float>(tick)) * Vec3{5, 0, 0}, .jump = tick % 170 == 9 ? 4.f : 0};
    const Frame expected = by_strides(walk, input);
    const Step3 step = walk.tick(input);
    ASSERT_TRUE(is_near(walk.state.position, expected.state.position, 3 * millimetre)) << tick;
    ASSERT_EQ(walk.state.is_on_ground(), expected.state.is_on_ground()) << tick;
    wall_contacts += step.contacts.find(Side::wall) != nullptr ? 1 : 0;
  }
  EXPECT_GT(wall_contacts, 100);
}

TEST(OrdinaryMoves, AJumpGainsNoGroundOnASteepFace) {
  Walk walk = standing(profile({{-9, 0}, {0, 0}, {5 * cosine(55), 5 * sine(55)}}), {-1, 0, 0});
  walk.hold({3, 0, 0}, 1);
  walk.rest(0.1f);
  EXPECT_NEAR(walk.tick({.move = Vec3{3, 0, 0}, .jump = 12}).motion.x, 0, millimetre);
}

TEST(OrdinaryMoves, AJumpIntoAWedgeOfSlopeAndCeilingComesDownAgain) {
  for (const float degrees : {15.f, 30.f, 45.f}) {
    Piece room = profile({{-9, 0}, {0, 0}, {9 * cosine(degrees), 9 * sine(degrees)}});
    room += ceiling_at(2.1f);
    Walk walk = standing(room, {-0.5f, 0, 0});
    walk.tick({.move = Vec3{7, 0, 0}, .jump = 5});
    walk.hold({7, 0, 0}, 0.6f);
    EXPECT_EQ(walk.state.ground, Ground::ground) << degrees;
  }
}

TEST(OrdinaryMoves, ADashIntoACornerStaysThereToTheBit) {
  Piece corner = plain();
  corner += wall_at(1).turned(yaw(40));
  corner += wall_at(1).turned(yaw(-40));
  Walk walk = standing(corner);
  walk.hold({200, 0, 0}, 0.2f);
  for (const Frame& frame : walk.hold({200, 0, 3}, 0.1f).frames) {
    EXPECT_EQ(frame.step.motion, Vec3{});
    EXPECT_EQ(frame.step.contacts.size(), 3U);
  }
}

}  // namespace
}  // namespace sidle::walking
