#include <limits>
#include <string_view>

#include "movement/capsule/walk.hpp"

namespace sidle::walking {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

class BadCalls : public testing::Test {
 protected:
  /// Whether the step is refused with one message, and leaves the character as it was.
  bool refuses(const CharacterSettings3& settings, const Input3& input = idle, float seconds = dt) {
    errors = 0;
    CharacterState3 state = walk.state;
    const Step3 report = step(walk.world, settings, state, input, seconds);
    return !report.ok && errors == 1 && state.position == walk.state.position && state.velocity == walk.state.velocity;
  }

  bool refuses_slide(const Shape3& shape, Pose3 pose, Vec3 motion) {
    errors = 0;
    const Slide3 slide = move_and_slide(walk.world, shape, pose, motion);
    return !slide.ok && errors == 1 && slide.position == pose.position;
  }

  int errors = 0;
  Walk walk{plain(), {0, 5, 0}, {.on_error = [this](std::string_view) { ++errors; }}};
  const std::vector<Shape3> bad_shapes = {Shape3{},
                                          Sphere3{-1},
                                          Sphere3{not_a_number},
                                          Capsule3{.radius = 1, .height = 1},
                                          Capsule3{.radius = 1, .height = infinity},
                                          plain().mesh()};
};

TEST_F(BadCalls, AGoodStepIsOkAndSilent) {
  EXPECT_TRUE(walk.tick().ok);
  EXPECT_EQ(errors, 0);
}

TEST_F(BadCalls, InputThatIsNotFiniteIsRefused) {
  for (const float bad : {not_a_number, infinity}) {
    EXPECT_TRUE(refuses(walk.settings, {.move = Vec3{bad, 0, 0}}));
    EXPECT_TRUE(refuses(walk.settings, {.jump = bad}));
    EXPECT_TRUE(refuses(walk.settings, {.launch = Vec3{0, bad, 0}}));
    EXPECT_TRUE(refuses(walk.settings, {.displacement = {0, 0, bad}}));
    EXPECT_TRUE(refuses(walk.settings, {.gravity_scale = bad}));
  }
}

TEST_F(BadCalls, ATimeStepThatIsNegativeOrNotFiniteIsRefused) {
  for (const float bad : {-dt, not_a_number, infinity}) EXPECT_TRUE(refuses(walk.settings, idle, bad)) << bad;
}

TEST_F(BadCalls, SettingsOutOfRangeAreRefused) {
  for (const float bad : {-1.f, not_a_number}) {
    EXPECT_TRUE(refuses({.shape = body, .max_slope_degrees = bad}));
    EXPECT_TRUE(refuses({.shape = body, .step_height = bad}));
    EXPECT_TRUE(refuses({.shape = body, .snap_distance = bad}));
  }
  EXPECT_TRUE(refuses({.shape = body, .max_slope_degrees = 90}));
  EXPECT_TRUE(refuses({.shape = body, .gravity = not_a_number}));
}

TEST_F(BadCalls, AShapeThatCannotMoveIsRefused) {
  for (const Shape3& shape : bad_shapes) {
    EXPECT_TRUE(refuses({.shape = shape}));
    EXPECT_TRUE(refuses_slide(shape, {0, 5, 0}, {1, 0, 0}));
  }
}

TEST_F(BadCalls, ABrokenStateIsRefused) {
  for (CharacterState3 state : {CharacterState3{.position = {not_a_number, 0, 0}},
                                CharacterState3{.velocity = {0, infinity, 0}}, CharacterState3{.up = {}}}) {
    EXPECT_FALSE(step(walk.world, walk.settings, state, idle, dt).ok);
  }
  EXPECT_EQ(errors, 3);
}

TEST_F(BadCalls, ASlideThatIsNotFiniteIsRefused) {
  EXPECT_TRUE(refuses_slide(body, {0, 5, 0}, {not_a_number, 0, 0}));
  EXPECT_TRUE(refuses_slide(body, {infinity, 5, 0}, {1, 0, 0}));
  EXPECT_TRUE(refuses_slide(body, {{0, 5, 0}, {.x = not_a_number}}, {1, 0, 0}));
}

}  // namespace
}  // namespace sidle::walking
