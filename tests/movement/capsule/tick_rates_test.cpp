// The same steps are climbed, and the same gaps cleared, at any tick rate.
#include <sidle/motor.hpp>

#include "movement/capsule/walk.hpp"

namespace sidle::walking {
namespace {

/// With default settings, and steered by a motor.
struct Runner {
  Runner(const Piece& scenery, float body_radius, Vec3 feet, float rate) : walk(scenery, feet) {
    walk.settings = {.shape = Capsule3{body_radius, height}};
    walk.settle();
    walk.tick_time = 1 / rate;
  }

  /// Returns the least speed along x.
  float run(const Controls3& controls, float seconds) {
    float least = handling.speed;
    for (long left = std::lround(seconds / walk.tick_time); left > 0; --left) {
      walk.tick(drive(handling, motor, walk.settings, walk.state, controls, walk.tick_time));
      least = std::min(least, walk.state.velocity.x);
    }
    return least;
  }

  Walk walk;
  MotorSettings handling = {.speed = 6};
  Motor motor = {};
};

TEST(TickRates, AStepAsHighAsTheRadiusIsTakenAtFullSpeed) {
  for (const float rate : tick_rates) {
    for (const float body_radius : {0.1f, 0.2f, 0.25f, 0.28f, 0.3f, 0.32f}) {
      for (const float degrees : {0.f, 40.f, 75.f}) {
        for (const float start : {-1.f, -1.07f, -1.19f}) {
          Runner runner(kerb(0.28f), body_radius, {start, 0, 0}, rate);
          const Controls3 controls = {.stick = {cosine(degrees), 0, sine(degrees)}};
          runner.run(controls, 0.15f);
          SCOPED_TRACE(testing::Message() << rate << " Hz, radius " << body_radius << ", " << degrees << " degrees");
          EXPECT_NEAR(runner.run(controls, 2), 6 * cosine(degrees), 0.01f);
          EXPECT_NEAR(runner.walk.feet().y, 0.28f, skin);
        }
      }
    }
  }
}

TEST(TickRates, AStepAsHighAsTheRadiusIsTakenFromRest) {
  const Piece leaning = profile({{-50, 0}, {1, 0}, {1.02f, 0.28f}, {50, 0.28f}});
  for (const Piece& step : {kerb(0.28f), leaning}) {
    for (const float rate : tick_rates) {
      for (const float body_radius : {0.15f, 0.25f}) {
        Runner runner(step, body_radius, {1 - body_radius, 0, 0}, rate);
        runner.run({.stick = {0.1f, 0, 0}}, 2);
        EXPECT_NEAR(runner.walk.feet().y, 0.28f, skin) << rate << " Hz, radius " << body_radius;
      }
    }
  }
}

TEST(TickRates, AJumpOnStairsKeepsTheRun) {
  for (const Stairs flight : {Stairs{90, 0.18f, 0.28f}, {90, 0.15f, 0.35f}, {90, 0.25f, 0.3f}, {40, 0.28f, 0.6f}}) {
    for (const float rate : tick_rates) {
      for (const float body_radius : {0.2f, 0.35f, 0.5f}) {
        for (const float start : {-1.f, -1.07f, -1.13f, -1.22f}) {
          Runner runner(stairs(flight), body_radius, {start, 0, 0}, rate);
          runner.run({.stick = {1, 0, 0}}, 0.6f);
          EXPECT_NEAR(runner.run({.stick = {1, 0, 0}, .jump = true}, 1.2f), 6, 0.01f)
              << "riser " << flight.riser << ", " << rate << " Hz, radius " << body_radius << ", from " << start;
        }
      }
    }
  }
}

TEST(TickRates, JumpsDoNotClimbACliffOfTinyStairs) {
  for (const float rate : tick_rates) {
    Walk walk = standing(stairs({.count = 60, .riser = 0.1f, .tread = 0.03f}));
    walk.tick_time = 1 / rate;
    // A jump at 4 m/s rises 0.82 m, and may begin one step up.
    EXPECT_LT(walk.play({.move = Vec3{6, 0, 0}, .jump = 4}, 4).most(elevation), 0.82f + 0.3f + skin) << rate;
  }
}

TEST(TickRates, AJumpSlidesUpAlongAnOverhang) {
  for (const float rate : tick_rates) {
    for (const float lean : {15.f, 35.f}) {
      for (const float jump : {5.f, 20.f}) {
        Walk walk = standing(plain() + wall_at(2).turned(tilt(lean)));
        walk.hold({3, 0, 0}, 1);
        walk.tick_time = 1 / rate;
        const Trace trace = walk.play({.move = Vec3{}, .jump = jump}, 0.2f);
        EXPECT_GT(trace.least([](const Frame& frame) { return frame.step.motion.y; }), 1 / rate)
            << rate << " Hz, " << lean << " degrees, " << jump;
      }
    }
  }
}

TEST(TickRates, ARunnerClearsTheGapsThatAFreeFallClears) {
  for (const float rate : tick_rates) {
    for (const float pace : {6.f, 10.f, 20.f}) {
      // A free fall loses 5 cm in the tenth of a second that the gap takes.
      const float gap = pace / 10;
      const Piece banks = profile({{-50, 0}, {0, 0}, {0, -50}}) + profile({{gap, -50}, {gap, 0}, {50, 0}});
      for (int start = 0; start < 10; ++start) {
        Walk walk = standing(banks, {-1 - 0.037f * static_cast<float>(start), 0, 0});
        walk.tick_time = 1 / rate;
        EXPECT_GT(walk.hold({pace, 0, 0}, 0.6f).least(elevation), -0.07f) << rate << " Hz, " << pace;
      }
    }
  }
}

TEST(TickRates, ARunnerStaysOnStairsThatGoDown) {
  for (const float rate : tick_rates) {
    for (const float tread : {0.3f, 1.f}) {
      Walk walk = standing(stairs({.count = 10, .riser = -0.25f, .tread = tread}));
      walk.tick_time = 1 / rate;
      const Trace trace = walk.hold({8, 0, 2}, 2);
      EXPECT_EQ(trace.ticks_on(Ground::ground), trace.ticks()) << rate << " Hz, " << tread;
    }
  }
}

TEST(TickRates, WithoutAMoveAGentleCreaseOfSteepFacesIsLandedIn) {
  World3 world;
  const Rotation3 pitch = Rotation3::about({0, 0, 1}, radians(20));
  for (const float side : {-1.f, 1.f})
    world.add({.shape = Box3{{40, 0.1f, 8}}, .rotation = pitch * Rotation3::about({1, 0, 0}, radians(75 * side))});
  const CharacterSettings3 settings = {.shape = Sphere3{0.35f}, .gravity = 10};
  CharacterState3 resting = {.position = {0, 3, 0}};
  step(world, settings, resting, {.move = Vec3{}}, 1);
  ASSERT_TRUE(resting.is_on_ground());
  for (const float rate : {20.f, 60.f, 144.f, 1000.f}) {
    CharacterState3 state = {.position = resting.position + Vec3{0, 0.003f, 0}};
    for (int tick = 0; static_cast<float>(tick) < rate / 10; ++tick) step(world, settings, state, {}, 1 / rate);
    EXPECT_TRUE(state.is_on_ground()) << rate;
  }
}

}  // namespace
}  // namespace sidle::walking
