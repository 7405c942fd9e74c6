#include "course/course.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <gtest/gtest.h>

#include "mode_name.hpp"
#include "samples/route.hpp"

namespace sidle::samples::course {
namespace {

constexpr float dt = 1.f / 60;
constexpr float skin = 0.01f;  // the gap that the capsule keeps to every face
constexpr Command forwards = {.stick = {0, -1}};
constexpr Command backwards = {.stick = {0, 1}};

class Course : public testing::Test {
 protected:
  void stand(Part lane, float height, float z) {
    game.place({lane_x(lane), height, z});
    hold({}, 5);
  }

  /// Returns how many of the ticks ended in the air.
  int hold(const Command& command, int ticks) {
    int in_air = 0;
    for (int i = 0; i < ticks; ++i) {
      game.tick(command, dt);
      in_air += game.state().is_on_ground() ? 0 : 1;
    }
    return in_air;
  }

  std::string mode() const { return mode_name(game.scene(), game.player()); }
  float feet() const { return game.state().position.y - 0.9f - skin; }
  float z() const { return game.state().position.z; }

  Game game;
};

std::vector<Piece> pieces_of(Part part) {
  std::vector<Piece> pieces = build_level();
  std::erase_if(pieces, [&](const Piece& piece) { return piece.body.tag != static_cast<std::uint64_t>(part); });
  return pieces;
}

TEST_F(Course, ThePlayerSpeedsUpToFourMetresASecond) {
  stand(Part::ramp_70, 0, 12);
  hold(forwards, 3);
  EXPECT_NEAR(length(game.state().velocity), 40 * 3 * dt, 0.001f);
  hold(forwards, 10);
  EXPECT_NEAR(game.horizontal_speed(), 4, 0.001f);
}

TEST_F(Course, AJumpRisesSeventyCentimetresAndLastsAsGravitySays) {
  stand(Part::ramp_70, 0, 12);
  const int rising = hold({.jump = true}, 23);
  EXPECT_NEAR(feet(), 0.7f, 0.005f);
  EXPECT_NEAR(static_cast<float>(rising + hold({.jump = true}, 60)) * dt, 2 * std::sqrt(2 * 0.7f / 9.81f), dt);
}

TEST_F(Course, TheRampsHaveTheirAngles) {
  for (const auto& [lane, degrees] : {std::pair{Part::ramp_20, 20.f}, {Part::ramp_40, 40.f}, {Part::ramp_70, 70.f}}) {
    const std::optional<Hit3> hit = game.scene().raycast({lane_x(lane), 5, 0.6f}, {0, -6, 0});
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->normal.y, std::cos(radians(degrees)), 1e-4f);
  }
}

TEST_F(Course, TenStepsAreDrawnButNotSolidUnderARampThatIsSolidButNotDrawn) {
  const Piece ramp = pieces_of(Part::hidden_ramp).at(0);
  EXPECT_TRUE(ramp.is_solid && !ramp.is_drawn);
  const std::vector<Piece> steps = pieces_of(Part::non_solid_steps);
  ASSERT_EQ(steps.size(), 10U);
  float height = 2;
  for (const Piece& step : steps) {
    EXPECT_TRUE(step.is_drawn && !step.is_solid);
    EXPECT_NEAR(step.body.shape.get_if<Box3>()->size.y, height, 1e-5f);
    const Vec3 nose = step.body.position + Vec3{0, height / 2, 0.15f};
    EXPECT_NEAR(game.scene().raycast(nose + Vec3{0, 1, 0}, {0, -2, 0})->distance, 1, 1e-4f);
    height -= 0.2f;
  }
}

TEST_F(Course, TheLevelSpeedOnTheHiddenRampIsThreePointThreeBothWays) {
  stand(Part::hidden_ramp, 0, 5);
  hold(forwards, 50);
  EXPECT_NEAR(game.horizontal_speed(), 4 * 3 / std::sqrt(13.f), 0.005f);
  stand(Part::hidden_ramp, 2, -1);
  hold(backwards, 50);
  EXPECT_NEAR(game.horizontal_speed(), 4 * 3 / std::sqrt(13.f), 0.005f);
}

TEST_F(Course, GentleLanesAreWalkedUpOverTheCrestAndDownWithoutATickInTheAir) {
  for (const Part lane : {Part::ramp_20, Part::ramp_40, Part::hidden_ramp, Part::real_steps}) {
    SCOPED_TRACE(static_cast<int>(lane));
    stand(lane, 0, 6.5f);
    EXPECT_EQ(hold(forwards, 140), 0);
    EXPECT_NEAR(feet(), 2, 0.005f);
    EXPECT_LT(z(), -1);
    EXPECT_EQ(hold(backwards, 143), 0);
    EXPECT_NEAR(feet(), 0, 0.005f);
  }
}

TEST_F(Course, TheCurbIsWalkedOverAndTheStepHeightAloneDecidesIt) {
  stand(Part::ramp_20, 0, curb_front + 1);
  EXPECT_EQ(hold(forwards, 24), 0);
  EXPECT_NEAR(feet(), 0.15f, 0.005f);
  EXPECT_EQ(hold(forwards, 18), 0);
  EXPECT_NEAR(feet(), 0, 0.005f);

  // The capsule meets the curb's edge at 55 degrees, which as a slope it could walk.
  game.character.step_height = 0.14f;
  stand(Part::ramp_20, 0, curb_front + 1);
  hold(forwards, 60);
  EXPECT_GT(z(), curb_front + 0.25f);
}

TEST_F(Course, SeventyDegreesAreNotClimbedAndAreSlidDownInTheAir) {
  stand(Part::ramp_70, 0, 3);
  hold(forwards, 120);
  EXPECT_NEAR(feet(), 0, 0.005f);

  stand(Part::ramp_70, 1.7f, 0.7f);
  hold({}, 10);
  EXPECT_EQ(game.state().ground, Ground::steep);
  EXPECT_EQ(mode(), "air");
  hold({}, 60);
  EXPECT_EQ(mode(), "walk");
  EXPECT_NEAR(feet(), 0, 0.005f);
}

TEST_F(Course, TheFourTallStepsNeedAJump) {
  EXPECT_EQ(pieces_of(Part::tall_steps).size(), 4U);
  stand(Part::tall_steps, 0, 5);
  hold(forwards, 90);
  EXPECT_NEAR(feet(), 0, 0.005f);
  EXPECT_NEAR(z(), 4 * 0.8f + 0.35f + skin, 0.005f);
  hold({.stick = forwards.stick, .jump = true}, 20);
  hold({}, 70);
  EXPECT_NEAR(feet(), 0.5f, 0.005f);
}

TEST_F(Course, ARayFromTheEyeMissesThePlayerOnlyBecauseOfItsMask) {
  stand(Part::ramp_70, 0, 12);
  hold({.look = {0, -1.5f}}, 1);
  EXPECT_EQ(game.scene().raycast(game.eye(), {0, -5, 0})->character, game.player());
  EXPECT_EQ(game.looked_at()->tag, static_cast<std::uint64_t>(Part::floor));
  EXPECT_NEAR(game.looked_at()->distance, (1.6f + skin) / std::sin(1.5f), 0.005f);
}

TEST_F(Course, TheEyeGlidesOverRealStepsAndCatchesUp) {
  stand(Part::real_steps, 0, 4.5f);
  for (const Command& command : {forwards, backwards}) {
    float eye_speed = 0;
    for (int i = 0; i < 110; ++i) {
      const float before = game.eye().y;
      hold(command, 1);
      const float speed = (game.eye().y - before) / dt;
      EXPECT_LT(std::abs(speed - eye_speed), 0.7f) << "tick " << i;  // the body's jumps by over 3
      eye_speed = speed;
    }
    hold({}, 60);
    EXPECT_NEAR(game.eye().y, feet() + skin + 1.6f, 0.001f);
  }
}

TEST_F(Course, RunningIsSevenMetresASecond) {
  stand(Part::ramp_70, 0, 12);
  hold({.stick = forwards.stick, .run = true}, 20);
  EXPECT_NEAR(game.horizontal_speed(), 7, 0.001f);
}

TEST_F(Course, TheLadderIsClimbedByWalkingIntoItAndComeDownByWalkingOffItsTop) {
  game.place({(ladder_box.min.x + ladder_box.max.x) / 2, 0, 0});
  hold(forwards, 40);
  EXPECT_EQ(mode(), "climb");
  const float before = feet();
  hold(forwards, 30);
  EXPECT_NEAR(feet() - before, 2.4f / 2, 0.01f);
  hold(forwards, 70);
  EXPECT_EQ(mode(), "walk");
  EXPECT_NEAR(feet(), tower_box.max.y, 0.005f);
  hold(backwards, 70);
  EXPECT_EQ(mode(), "climb");
  for (int i = 0; i < 120 && mode() == "climb"; ++i) hold(backwards, 1);
  EXPECT_NEAR(feet(), 0, 0.02f);
}

TEST_F(Course, AJumpAtTheLedgeHangsFromItAndAnotherPullsUp) {
  game.place({ledge_box.min.x + 1, 0, ledge_box.max.z + 0.5f});
  hold(forwards, 20);
  hold({.stick = forwards.stick, .jump = true}, 60);
  hold({}, 30);
  EXPECT_EQ(mode(), "hang");
  EXPECT_NEAR(feet(), 1.9f - 0.75f * 1.8f, 0.03f);
  hold({.jump = true}, 90);
  EXPECT_EQ(mode(), "walk");
  EXPECT_NEAR(feet(), 1.9f, 0.005f);
}

TEST_F(Course, ASwimmerFloatsWithItsEyeOutDivesWhereItLooksAndClimbsOut) {
  game.place({-12, 0, pool_box.max.z - 0.5f});
  hold({}, 180);
  EXPECT_EQ(mode(), "swim");
  EXPECT_NEAR(game.eye().y, pool_box.max.y + 1.8f / 4 - 0.2f, 0.02f);
  hold({.look = {0, -1}}, 1);
  hold(forwards, 90);
  EXPECT_LT(game.eye().y, pool_box.max.y - 0.5f);
  hold({.look = {0, 1}}, 1);
  hold(forwards, 60);
  for (int i = 0; i < 300 && mode() != "walk"; ++i) hold(forwards, 1);
  EXPECT_NEAR(feet(), 0, 0.005f);
}

TEST(CourseRoute, Passes) {
  const Verdict verdict = test::play_route(*test::create_sample("course"));
  EXPECT_TRUE(verdict.passed) << verdict.story;
}

}  // namespace
}  // namespace sidle::samples::course
