// Without a `move`, a steep face is a slide without friction, in 2D and 3D and at any tick rate.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <type_traits>
#include <vector>

#include <sidle/scene.hpp>

#include "support/scenery.hpp"
#include "support/trace.hpp"

namespace sidle::surfing {
namespace {

using scenery::cosine;
using scenery::sine;

constexpr std::array rates = {10.f, 30.f, 60.f, 240.f, 1000.f};
constexpr float gravity = 10;
constexpr float radius = 0.35f;

/// Each kind of body says how far its centre is from a face that it touches, and what gap two of them leave.
struct Capsule {
  static constexpr int dimension = 3;
  static Shape3 shape() { return Capsule3{radius, 1.8f}; }
  static float reach(Vec3 normal) { return radius * 36 / 35 + (0.9f - radius) * normal.y; }
  static float gap(Vec3 to) { return length(Vec3{to.x, std::max(std::abs(to.y) - 1.1f, 0.f), to.z}) - 2 * radius; }
};
struct Circle {
  static constexpr int dimension = 2;
  static Shape2 shape() { return Circle2{radius}; }
  static float reach(Vec2 /*normal*/) { return radius; }
  static float gap(Vec2 to) { return length(to) - 2 * radius; }
};
struct Crate {
  static constexpr int dimension = 2;
  static Shape2 shape() { return Box2{{2 * radius, 1.8f}}; }
  static float reach(Vec2 normal) { return radius * std::abs(normal.x) + 0.9f * normal.y; }
  static float gap(Vec2 to) { return std::max(std::abs(to.x) - 2 * radius, std::abs(to.y) - 1.8f); }
};

template <class Body>
struct Surfing : testing::Test {
  static constexpr int dimension = Body::dimension;
  using V = Vec<dimension>;

  static V vec(float x, float y, [[maybe_unused]] float z = 0) {
    V v = {x, y};
    if constexpr (dimension == 3) v.z = z;
    return v;
  }
  /// Of a face that rises along x.
  static V normal_at(float degrees) { return vec(-sine(degrees), cosine(degrees)); }
  static V up_the_face(float degrees, float speed, float along_z = 0) {
    return vec(speed * cosine(degrees), speed * sine(degrees), along_z);
  }
  /// Touching such a face through the origin.
  static V on_face(float degrees) { return normal_at(degrees) * Body::reach(normal_at(degrees)); }
  static Vec2 way(float degrees, float distance) { return Vec2{cosine(degrees), sine(degrees)} * distance; }

  static Shape<dimension> ground(const std::vector<Vec2>& line) {
    if constexpr (dimension == 3) {
      return scenery::profile(line).mesh();
    } else {
      return *Polyline2::create(line);
    }
  }

  /// The states after each tick. `first` is the input of the first tick, and the others have just its `move`.
  std::vector<CharacterState<dimension>> play(const std::vector<Vec2>& line, V start, Input<dimension> first,
                                              float rate, float seconds) const {
    World<dimension> world;
    world.add({.shape = ground(line)});
    CharacterState<dimension> state = {.position = start, .up = vec(0, 1)};
    std::vector<CharacterState<dimension>> states;
    for (long left = std::lround(seconds * rate); left > 0; --left) {
      EXPECT_TRUE(step(world, settings, state, first, 1 / rate).ok);
      first = {.move = first.move};
      states.push_back(state);
    }
    return states;
  }

  /// The greatest height that it gains.
  static float rise_of(const std::vector<CharacterState<dimension>>& states, V start) {
    float top = start.y;
    for (const CharacterState<dimension>& state : states) top = std::max(top, state.position.y);
    return top - start.y;
  }

  CharacterSettings<dimension> settings = {.shape = Body::shape(), .step_height = 0.3f, .gravity = gravity};
};

using Bodies = testing::Types<Capsule, Circle, Crate>;
TYPED_TEST_SUITE(Surfing, Bodies, );

// On a plane without friction, only the parts of the velocity and of gravity that lie in the plane count.
TYPED_TEST(Surfing, APlaneGivesTheExactPath) {
  for (const float degrees : {55.f, 70.f, 85.f}) {
    const auto normal = this->normal_at(degrees);
    const auto in_plane = [&](auto v) { return v - normal * dot(v, normal); };
    const auto start = this->on_face(degrees);
    const auto pull = in_plane(this->vec(0, -gravity));
    for (const auto launch : {this->vec(0, 0), this->up_the_face(degrees, 8, 15), this->vec(12, 0, 3)}) {
      for (const float rate : rates) {
        SCOPED_TRACE(testing::Message() << degrees << " degrees, launch " << launch.x << ", " << rate << " Hz");
        const auto states =
            this->play({this->way(degrees, -50), this->way(degrees, 50)}, start, {.launch = launch}, rate, 1.5f);
        EXPECT_TRUE(test::is_within(states.back().position, start + in_plane(launch) * 1.5f + pull * 1.125f, 0.01f));
        EXPECT_TRUE(test::is_within(states.back().velocity, in_plane(launch) + pull * 1.5f, 0.01f));
        EXPECT_TRUE(
            std::all_of(states.begin(), states.end(), [](auto state) { return state.ground == Ground::steep; }));
      }
    }
  }
}

TYPED_TEST(Surfing, AFlightLosesOnlyWhatPointsIntoTheFace) {
  const auto along = this->up_the_face(60, 1);
  const auto start = this->on_face(60) - this->vec(1.7f, 0);
  for (const float rate : rates) {
    const auto end =
        this->play({this->way(60, -50), this->way(60, 50)}, start, {.launch = this->vec(12, 1)}, rate, 1).back();
    const float speed = dot(this->vec(12, 1), along);
    EXPECT_NEAR(dot(end.position - start, along), speed - gravity * sine(60) / 2, 0.01f) << rate;
    EXPECT_TRUE(test::is_within(end.velocity, along * (speed - gravity * sine(60)), 0.01f)) << rate;
  }
}

// It meets the face early in a long step, and slides for the rest.
TYPED_TEST(Surfing, TheFaceIsToldWithTheSpeedOfTheImpact) {
  World<TypeParam::dimension> world;
  world.add({.shape = this->ground({this->way(60, -50), this->way(60, 50)})});
  for (const float dt : {0.005f, 1.f / 60, 0.1f}) {
    CharacterState<TypeParam::dimension> state = {.position = this->on_face(60) - this->vec(0.03f, 0),
                                                  .up = this->vec(0, 1)};
    const auto contacts = step(world, this->settings, state, {.launch = this->vec(12, 0)}, dt).contacts;
    ASSERT_EQ(contacts.size(), 1u) << dt;
    EXPECT_NEAR(contacts[0].closing_speed, 12 * sine(60), 0.05f) << dt;
  }
}

TYPED_TEST(Surfing, APropIsSlidAlongAsAnyOtherFace) {
  constexpr int dimension = TypeParam::dimension;
  World<dimension> world;
  world.add({.shape = Box<dimension>{this->vec(40, 2, 40)},
             .position = -this->normal_at(60),
             .rotation = Rotation<dimension>::between(this->vec(0, 1), this->normal_at(60)),
             .light = true});
  CharacterState<TypeParam::dimension> state = {.position = this->on_face(60) + this->normal_at(60) * 0.01f,
                                                .velocity = this->up_the_face(60, 12),
                                                .up = this->vec(0, 1)};
  for (int tick = 0; tick < 30; ++tick) step(world, this->settings, state, {}, 1.f / 60);
  EXPECT_TRUE(test::is_within(state.velocity, this->up_the_face(60, 12 - gravity * sine(60) / 2), 0.01f));
}

// Each of the 12 seams turns the velocity by 2 degrees, and keeps the cosine of that.
TYPED_TEST(Surfing, TheSeamsOfACurvedRampTakeNextToNothing) {
  std::vector<Vec2> line = {this->way(56, -50), this->way(56, 1.5f)};
  for (int seam = 1; seam <= 12; ++seam)
    line.push_back(line.back() + this->way(56 + 2 * static_cast<float>(seam), seam < 12 ? 0.3f : 50));
  const auto start = this->on_face(56);
  for (const float rate : rates) {
    const auto states = this->play(line, start, {.launch = this->up_the_face(56, 16, 5)}, rate, 4);
    const auto energy_of = [&](const auto& state) {
      return (state.velocity.x * state.velocity.x + state.velocity.y * state.velocity.y) / 2 +
             gravity * (state.position.y - start.y);
    };
    // The seams lie about 2.5 m up, where 25 of the 128 J/kg are height.
    const float lost = 103 * (1 - std::pow(cosine(2), 24.f));
    EXPECT_NEAR(energy_of(states[states.size() / 2]), 128 - lost, 0.7f) << rate;
    EXPECT_NEAR(energy_of(states.back()), 128 - 2 * lost, 1.2f) << rate;
    EXPECT_NEAR(dot(states.back().velocity, this->vec(0, 0, 1)), dot(this->vec(0, 0, 5), this->vec(0, 0, 1)), 0.001f);
  }
}

TYPED_TEST(Surfing, TheEndOfARampThrowsItIntoFreeFlight) {
  const auto start = this->on_face(60);
  // A box touches with a corner, and a round foot with the point that faces the ramp. That leaves after 3 m, and the
  // box's after as much more as it lies further back.
  const float run = 3 - (std::is_same_v<TypeParam, Crate> ? radius * cosine(60) - 0.9f * sine(60) : 0) +
                    (TypeParam::dimension == 3 ? (0.9f - radius) * sine(60) : 0);
  const float pull = gravity * sine(60);
  const float speed = std::sqrt(12 * 12 - 2 * pull * run);
  const float flight = 1 - (12 - speed) / pull;
  const auto velocity = this->up_the_face(60, speed) + this->vec(0, -gravity * flight);
  const auto position =
      start + this->up_the_face(60, run + speed * flight) + this->vec(0, -gravity * flight * flight / 2);
  for (const float rate : rates) {
    const std::vector<Vec2> ramp = {this->way(60, -5), this->way(60, 3), {1.5f, -5}};
    const auto end = this->play(ramp, start, {.launch = this->up_the_face(60, 12)}, rate, 1).back();
    EXPECT_EQ(end.ground, Ground::air);
    EXPECT_TRUE(test::is_within(end.position, position, 0.04f)) << rate;
    EXPECT_TRUE(test::is_within(end.velocity, velocity, 0.06f)) << rate;
  }
}

TYPED_TEST(Surfing, MomentumLeadsFromTheGroundUpAFaceAndSteeringDoesNot) {
  const std::vector<Vec2> line = {{-50, 0}, {2, 0}, Vec2{2, 0} + this->way(60, 50)};
  const auto start = this->on_face(0);
  for (const float rate : rates) {
    // Half of 12 m/s is along the face, which is enough for 1.8 m. Ticks at 10 Hz may miss the top by 1 cm.
    const auto states = this->play(line, start, {.launch = this->vec(12, 0)}, rate, 2);
    EXPECT_NEAR(this->rise_of(states, start), 1.8f, 0.04f) << rate;
    EXPECT_EQ(states.back().ground, Ground::ground);
    EXPECT_NEAR(states.back().velocity.x, -6 * cosine(60), 0.05f) << rate;

    EXPECT_LT(this->rise_of(this->play(line, start, {.launch = this->vec(3, 0)}, rate, 1), start), 0.01f) << rate;
    EXPECT_LT(this->rise_of(this->play(line, start, {.move = this->vec(12, 0)}, rate, 1), start), 0.01f) << rate;
  }
}

TYPED_TEST(Surfing, AKerbThatIsTooHighThrowsNobody) {
  this->settings.step_height = 0.1f;
  const auto start = this->on_face(0);
  for (const float rate : rates) {
    const auto states =
        this->play({{-50, 0}, {2, 0}, {2, 0.2f}, {50, 0.2f}}, start, {.launch = this->vec(12, 0)}, rate, 1);
    EXPECT_LT(this->rise_of(states, start), 0.01f) << rate;
  }
}

// It flies off the seams, and comes down on the faces again.
TYPED_TEST(Surfing, ABulgingRampIsTheSameAtAnyTickRate) {
  std::vector<Vec2> line = {this->way(80, -50), this->way(80, 1.5f)};
  for (int seam = 1; seam <= 8; ++seam)
    line.push_back(line.back() + this->way(80 - 3 * static_cast<float>(seam), seam < 8 ? 0.4f : 50));
  const auto end_at = [&](float rate, float speed) {
    return this->play(line, this->on_face(80), {.launch = this->up_the_face(80, speed, 5)}, rate, 2).back();
  };
  for (const float speed : {8.f, 10.f, 14.f}) {
    const auto finest = end_at(1000, speed);
    for (const float rate : {10.f, 60.f, 240.f}) {
      const auto end = end_at(rate, speed);
      EXPECT_TRUE(test::is_within(end.position, finest.position, 0.1f)) << rate << " Hz, " << speed;
      EXPECT_TRUE(test::is_within(end.velocity, finest.velocity, 0.15f)) << rate << " Hz, " << speed;
    }
  }
}

TYPED_TEST(Surfing, ASurferDoesNotEnterAnotherCharacter) {
  for (const float rate : rates) {
    Scene<TypeParam::dimension> scene;
    scene.add({.shape = this->ground({this->way(60, -50), this->way(60, 50)})});
    const auto add_at = [&](float distance, float speed) {
      const auto position = this->on_face(60) + this->up_the_face(60, distance);
      const CharacterId id = scene.add_character(this->settings, position);
      scene.set_state(id, {.position = position, .velocity = this->up_the_face(60, speed), .up = this->vec(0, 1)});
      return id;
    };
    const CharacterId surfer = add_at(0, 20);
    const CharacterId other = add_at(5, 0);
    float least_gap = 5;
    for (int tick = 0; static_cast<float>(tick) < rate / 2; ++tick) {
      scene.tick(1 / rate);
      least_gap = std::min(least_gap, TypeParam::gap(scene.state(other).position - scene.state(surfer).position));
    }
    EXPECT_GT(least_gap, -radius / 50) << rate;
    EXPECT_LT(least_gap, radius) << rate;
  }
}

// The level part of this root motion runs into the face, though the whole of it is parallel to it.
TYPED_TEST(Surfing, AFaceThatHoldsBackRootMotionIsTold) {
  World<TypeParam::dimension> world;
  world.add({.shape = this->ground({this->way(60, -50), this->way(60, 50)})});
  CharacterState<TypeParam::dimension> state = {.position = this->on_face(60) + this->normal_at(60) * 0.02f,
                                                .up = this->vec(0, 1)};
  const auto wish = this->up_the_face(60, 0.2f);
  const auto result = step(world, this->settings, state, {.displacement = wish}, 0.005f);
  EXPECT_EQ(result.contacts.empty(), length(result.motion - wish) < 0.001f);
}

// For a body this large the outer limit is at 2.5e11, which is only 25,000 radii.
TEST(HugeSurfer, KeepsItsMomentumMoreThanHalfwayToTheOuterLimit) {
  constexpr float unit = 1e7f;
  const Vec2 along = {cosine(60), sine(60)};
  const Vec2 place = {0, 16'000 * unit};
  World2 world;
  world.add(
      {.shape = *Polyline2::create(std::vector<Vec2>{along * (-50 * unit), along * (50 * unit)}), .position = place});
  CharacterState2 state = {.position = place + Vec2{-1.2f * unit, 0}, .up = {0, 1}};
  step(world, {.shape = Circle2{unit}, .gravity = gravity * unit}, state, {.launch = Vec2{30 * unit, 0}}, 0.05f);
  EXPECT_TRUE(test::is_within(state.velocity / unit, along * (30 * cosine(60) - gravity * sine(60) * 0.05f), 0.01f));
}

}  // namespace
}  // namespace sidle::surfing
