// Stairs are taken at an even pace, in 2D and 3D, however the character is steered.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include <sidle/motor.hpp>

#include "support/scenery.hpp"

namespace sidle::stair_pace {
namespace {

using scenery::Stairs;

enum class Steering : std::uint8_t { move, motor, root_motion };

constexpr float speed = 4;
constexpr float height = 1.8f;
constexpr Stairs house_stairs = {8, 0.2f, 0.3f};

/// The floor ends at x = 1, as in `scenery::stairs`.
template <int D>
World<D> flight_of_boxes(Stairs flight) {
  World<D> world;
  for (int i = 0; i <= flight.count; ++i) {
    ColliderDef<D> slab;
    Box<D> box = {{40, 1}};
    if constexpr (D == 3) box.size.z = 40;
    slab.shape = box;
    slab.position.x = i == 0 ? 0 : 21 + flight.tread * static_cast<float>(i - 1);
    slab.position.y = flight.riser * static_cast<float>(i) - 0.5f;
    world.add(slab);
  }
  return world;
}

World3 world_of(const scenery::Piece& piece) {
  World3 world;
  world.add({.shape = piece.mesh()});
  return world;
}

World2 world_of(const std::vector<Vec2>& line) {
  World2 world;
  world.add({.shape = *Polyline2::create(line)});
  return world;
}

template <int D>
struct Walker {
  /// It stands on the ground below `start`.
  Walker(const World<D>& level, const Shape<D>& shape, Vec<D> start)
      : world(level),
        settings{.shape = shape, .step_height = 0.3f, .snap_distance = 0.3f, .gravity = 9.81f},
        state{.position = start, .up = {0, 1}} {
    step(world, settings, state, {}, 2);
  }

  Vec<D> tick(Vec<D> way, Steering steering, float dt) {
    Input<D> input = {.move = way * speed};
    if (steering == Steering::motor) input = drive({.speed = speed}, motor, settings, state, {.stick = way}, dt);
    if (steering == Steering::root_motion) input = {.move = Vec<D>{}, .displacement = way * (speed * dt)};
    return step(world, settings, state, input, dt).motion / dt;
  }

  const World<D>& world;
  CharacterSettings<D> settings;
  CharacterState<D> state;
  Motor motor = {};
};

/// A round foot cannot roll onto an edge that is beside it. It gets on and off it by a hop of up to this length.
template <int D>
float reach_onto_edge(const Shape<D>& shape, Stairs flight) {
  float radius = 0;
  if constexpr (D == 3) {
    const auto* capsule = shape.template get_if<Capsule3>();
    radius = capsule != nullptr ? capsule->radius : shape.template get_if<Sphere3>()->radius;
  } else if (const auto* circle = shape.template get_if<Circle2>()) {
    radius = circle->radius;
  }
  return flight.riser > 0.9f * radius ? radius / 17 : 0;
}

/// Up and down the whole flight, the level speed of each tick is the one wished for.
template <int D>
void expect_even_pace(const World<D>& world, Stairs flight, const Shape<D>& shape, Vec<D> way, float rate,
                      Steering steering = Steering::move, float run_up = 0) {
  const float length_of_flight = flight.tread * static_cast<float>(flight.count);
  const float top = flight.riser * static_cast<float>(flight.count);
  for (const bool climbs : {true, false}) {
    SCOPED_TRACE(testing::Message() << (climbs ? "up " : "down ") << flight.riser << " by " << flight.tread << " at "
                                    << rate << " Hz, way " << way.x << ", steering " << static_cast<int>(steering));
    Walker<D> walker(world, shape, {climbs ? -0.5f - run_up : length_of_flight + 2.5f + run_up, top + 1});
    float least = speed;
    float most = speed;
    const float seconds = (length_of_flight + 2.5f) / (speed * way.x);
    for (int tick = 0; static_cast<float>(tick) < seconds * rate; ++tick) {
      Vec<D> velocity = walker.tick(climbs ? way : -way, steering, 1 / rate);
      ASSERT_EQ(walker.state.ground, Ground::ground);
      if (static_cast<float>(tick) < 0.11f * rate) continue;  // a motor is getting up to speed
      velocity.y = 0;
      least = std::min(least, length(velocity));
      most = std::max(most, length(velocity));
    }
    EXPECT_GT(least, 0.9f * speed);
    if (rate <= 240) {
      EXPECT_GE(least, 0.75f * most);
    }
    EXPECT_LT(most, 1.02f * speed + reach_onto_edge(shape, flight) * rate);
  }
}

TEST(StairPace, ACapsuleKeepsItsLevelSpeedHoweverItIsSteered) {
  for (const World3& world : {world_of(scenery::stairs(house_stairs)), flight_of_boxes<3>(house_stairs)}) {
    for (const float radius : {0.3f, 0.35f, 0.4f}) {
      for (const Steering steering : {Steering::move, Steering::motor, Steering::root_motion}) {
        for (const float degrees : {0.f, 30.f, 60.f}) {
          const Vec3 way = {scenery::cosine(degrees), 0, scenery::sine(degrees)};
          expect_even_pace<3>(world, house_stairs, Capsule3{radius, height}, way, 60, steering);
        }
      }
    }
  }
}

TEST(StairPace, ACircleAndABoxKeepTheirLevelSpeedHoweverTheyAreSteered) {
  std::vector<Vec2> line = {{-20, 0}, {1, 0}};
  for (int i = 0; i < house_stairs.count; ++i) {
    line.push_back(line.back() + Vec2{0, house_stairs.riser});
    line.push_back(line.back() + Vec2{house_stairs.tread, 0});
  }
  line.push_back({20, line.back().y});
  for (const World2& world : {world_of(line), flight_of_boxes<2>(house_stairs)}) {
    for (const Shape2& shape : {Shape2(Circle2{0.3f}), Shape2(Circle2{0.4f}), Shape2(Box2{{0.6f, height}})}) {
      for (const Steering steering : {Steering::move, Steering::motor, Steering::root_motion})
        expect_even_pace<2>(world, house_stairs, shape, {1, 0}, 60, steering);
    }
  }
}

TEST(StairPace, EveryShapeKeepsItsLevelSpeedAtTheUsualTickRates) {
  const World3 mesh = world_of(scenery::stairs(house_stairs));
  const World3 boxes = flight_of_boxes<3>(house_stairs);
  const World2 plane = flight_of_boxes<2>(house_stairs);
  for (const float rate : {30.f, 60.f, 120.f, 240.f}) {
    for (const float radius : {0.15f, 0.2f, 0.25f, 0.35f, 0.5f}) {
      // Each meets the first edge at another point of a tick.
      for (const float share : {0.f, 0.02f, 0.1f, 0.25f, 0.5f, 0.75f, 0.9f, 0.98f}) {
        SCOPED_TRACE(testing::Message() << "radius " << radius << ", share " << share);
        const float run_up = share * speed / rate;
        for (const Shape3& shape : {Shape3(Sphere3{radius}), Shape3(Capsule3{radius, height})}) {
          expect_even_pace<3>(mesh, house_stairs, shape, {1, 0, 0}, rate, Steering::move, run_up);
          expect_even_pace<3>(boxes, house_stairs, shape, {1, 0, 0}, rate, Steering::move, run_up);
        }
        for (const Shape2& shape : {Shape2(Circle2{radius}), Shape2(Box2{{2 * radius, height}})})
          expect_even_pace<2>(plane, house_stairs, shape, {1, 0}, rate, Steering::move, run_up);
      }
    }
  }
}

TEST(StairPace, AnyStepsAreEvenAtAnyTickRate) {
  for (const Stairs flight : {Stairs{5, 0.2f, 0.3f}, {5, 0.1f, 0.15f}, {4, 0.25f, 0.3f}, {3, 0.28f, 0.6f}}) {
    const World3 space = world_of(scenery::stairs(flight));
    const World2 plane = flight_of_boxes<2>(flight);
    for (const float rate : {10.f, 30.f, 144.f, 1000.f}) {
      for (const float radius : {0.2f, 0.3f, 0.5f}) {
        SCOPED_TRACE(testing::Message() << "radius " << radius);
        expect_even_pace<3>(space, flight, Capsule3{radius, height}, {1, 0, 0}, rate);
        expect_even_pace<3>(space, flight, Capsule3{radius, height}, {0.8f, 0, 0.6f}, rate);
        expect_even_pace<2>(plane, flight, Circle2{radius}, {1, 0}, rate);
        expect_even_pace<2>(plane, flight, Box2{{2 * radius, height}}, {1, 0}, rate);
      }
    }
  }
}

TEST(StairPace, AWallBesideTheStairsTakesItsPartAndNoMore) {
  const World3 world = world_of(scenery::stairs(house_stairs) + scenery::wall_at(0.31f).turned(scenery::yaw(-90)));
  Walker<3> walker(world, Capsule3{0.3f, height}, {0, 1, 0});
  for (int tick = 0; tick < 70; ++tick)
    EXPECT_NEAR(walker.tick({0.8f, 0, 0.6f}, Steering::move, 1.f / 60).x, 0.8f * speed, 0.05f) << tick;
}

TEST(StairPace, OverACrestSpeedIsStillMeasuredAlongTheGround) {
  const std::vector<Vec2> hill = {{-4, -3}, {0, 0}, {4, -3}};
  const World3 space = world_of(scenery::profile(hill));
  const World2 plane = world_of(hill);
  Walker<3> capsule(space, Capsule3{0.35f, height}, {-1, 1, 0});
  Walker<2> circle(plane, Circle2{0.35f}, {-1, 1});
  for (int tick = 0; tick < 140; ++tick) {
    EXPECT_NEAR(length(capsule.tick({1, 0, 0}, Steering::move, 1.f / 240)), speed, 0.15f) << tick;
    EXPECT_NEAR(length(circle.tick({1, 0}, Steering::move, 1.f / 240)), speed, 0.15f) << tick;
  }
}

TEST(StairPace, OnTheRimOfARampSpeedIsThatOnTheRamp) {
  const World3 world = world_of(scenery::profile({{-4, -3}, {4, 3}}, 1));
  Walker<3> walker(world, Capsule3{0.35f, height}, {0, 1.2f, 1.1f});
  for (int tick = 0; tick < 30; ++tick)
    EXPECT_NEAR(length(walker.tick({1, 0, 0}, Steering::move, 1.f / 60)), speed, 0.02f) << tick;
}

TEST(HighSteps, OneThatAJumpMeetsFromBelowItsRimIsAWall) {
  World3 world;
  world.add({.shape = Box3{{48, 2, 24}}, .position = {0, -1, 0}});
  world.add({.shape = Box3{{26, 2, 24}}, .position = {11, 2.954f, 0}});
  CharacterState3 state = {.position = {-3.029f, 1.9415f, 0}, .velocity = {0, 4.6f, 0}};
  const Step3 made = step(world, {.shape = Sphere3{1}, .step_height = 2.8f, .gravity = 150}, state,
                          {.move = Vec3{28, 0, 2.8f}}, 1.f / 144);
  EXPECT_LT(made.motion.x, 0.01f);
  EXPECT_LT(state.velocity.x, 0.5f);
}

TEST(HighSteps, AStrideFromTheEdgeOfOneToTheNextLosesNoSpeed) {
  World3 world;
  for (const float i : {0.f, 1.f, 2.f, 3.f, 4.f})
    world.add({.shape = Box3{{40, 2, 8}}, .position = {i == 0 ? 0 : 19 + i, 0.8f * i - 1, 0}});
  const CharacterSettings3 settings = {.shape = Capsule3{1, 5}, .step_height = 0.85f, .gravity = 50};
  for (const float start : {-1.5f, -1.6f, -1.7f, -1.8f, -1.9f}) {
    CharacterState3 state = {.position = {start, 3, 0}};
    step(world, settings, state, {}, 1);
    for (int tick = 0; tick < 12; ++tick) step(world, settings, state, {.move = Vec3{11, 0, 0}}, 0.05f);
    EXPECT_NEAR(state.position.x, start + 6.6f, 0.05f);
  }
}

}  // namespace
}  // namespace sidle::stair_pace
