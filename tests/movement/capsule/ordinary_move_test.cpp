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

}  // namespace
}  // namespace sidle::walking
