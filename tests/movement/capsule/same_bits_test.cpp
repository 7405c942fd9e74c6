#include <bit>
#include <cfenv>

#if defined(__SSE__)
#include <xmmintrin.h>
#endif

#include "movement/capsule/walk.hpp"
#include "soak/scenes/scenes.hpp"
#include "support/dice.hpp"

namespace sidle::walking {
namespace {

constexpr std::uint32_t compared_seeds = 8;

using Bits = std::vector<std::uint32_t>;

void append(Bits& bits, Vec3 v) {
  for (int axis = 0; axis < 3; ++axis) bits.push_back(v[axis] == 0 ? 0 : std::bit_cast<std::uint32_t>(v[axis]));
}

std::vector<Input3> script(std::uint32_t seed) {
  test::Dice dice(seed);
  std::vector<Input3> inputs;
  for (int hold = 0; hold < 30; ++hold) {
    const float top_speed = hold % 5 == 0 ? 60 : 6;
    Input3 input = {.move = dice.within(top_speed), .jump = dice.below(5) == 0 ? 5.f : 0.f};
    if (dice.below(10) == 0) input.launch = dice.within(top_speed);
    if (dice.below(10) == 0) input.displacement = dice.within(top_speed * dt);
    inputs.insert(inputs.end(), 10, input);
  }
  return inputs;
}

/// A character in a closed room that is strewn with every kind of shape.
Walk cluttered(std::uint32_t seed, Simd simd = Simd::best, bool is_added_backwards = false) {
  soak::Script<3> scene = soak::crowd_scene<3>({.seed = seed, .walkers = 36, .has_edits = false});
  if (is_added_backwards) std::reverse(scene.colliders.begin(), scene.colliders.end());
  Walk walk({}, {}, {.simd = simd});
  for (const ColliderDef3& collider : scene.colliders) walk.world.add(collider);
  walk.state.position = scene.characters[0].state.position;
  return walk;
}

/// All that the steps and some slides give, but for ids. It does no arithmetic of its own.
Bits replay(Walk walk, const std::vector<Input3>& inputs) {
  Bits bits;
  for (const Input3& input : inputs) {
    const Step3 report = walk.tick(input);
    for (const Vec3 v : {walk.state.position, walk.state.velocity, walk.state.ground_normal}) append(bits, v);
    bits.push_back(static_cast<std::uint32_t>(walk.state.ground));
    for (const Touch3& touch : report.contacts) append(bits, touch.normal);
    append(bits, move_and_slide(walk.world, body, walk.state.position, *input.move).position);
  }
  return bits;
}

TEST(SameBits, EveryInstructionSetAgreesWithThePlainPath) {
  for (std::uint32_t seed = 0; seed < compared_seeds; ++seed) {
    const Bits plain_path = replay(cluttered(seed, Simd::scalar), script(seed));
    for (const Simd simd : {Simd::sse4, Simd::avx2, Simd::neon, Simd::wasm, Simd::best}) {
      if (!is_available(simd)) continue;
      EXPECT_TRUE(replay(cluttered(seed, simd), script(seed)) == plain_path) << to_string(simd) << ", " << seed;
    }
  }
}

TEST(SameBits, ARestoredStateRepeatsItself) {
  Walk walk = cluttered(1);
  walk.hold({1, 0, 0}, 2);
  const CharacterState3 saved = walk.state;
  const Input3 hop = {.move = Vec3{3, 0, 2}, .jump = 5};
  const Trace first = walk.play(hop, 100 * dt);
  walk.state = saved;
  EXPECT_EQ(separation(first, walk.play(hop, 100 * dt)), 0);
}

TEST(SameBits, TheOrderInWhichCollidersWereAddedDoesNotMatter) {
  for (std::uint32_t seed = 0; seed < compared_seeds; ++seed) {
    const Walk forwards = cluttered(seed);
    const Walk backwards = cluttered(seed, Simd::best, true);
    EXPECT_TRUE(replay(forwards, script(seed)) == replay(backwards, script(seed))) << seed;
  }
}

TEST(SameBits, TheCallersRoundingModeDoesNotMatterAndIsKept) {
  const Walk walk = cluttered(2);
  const std::vector<Input3> inputs = script(2);
  std::fesetround(FE_UPWARD);
  const Bits rounded_up = replay(walk, inputs);
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
  EXPECT_TRUE(rounded_up == replay(walk, inputs));
}

#if defined(__SSE__)
TEST(SameBits, FlushToZeroDoesNotMatter) {
  constexpr Vec3 denormal = {1e-40f, 0, 0};
  std::vector<Input3> inputs = script(3);
  inputs.insert(inputs.begin(), {.move = denormal, .displacement = denormal});
  const Walk walk(kerb(0.2f), {0, 1, 0});
  _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
  const Bits flushed = replay(walk, inputs);
  _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_OFF);
  EXPECT_TRUE(flushed == replay(walk, inputs));
}
#endif

TEST(Up, ATraceTurnsWithItsLevelItsInputAndUp) {
  const auto run = [](Rotation3 turn) {
    Walk walk((profile({{-5, 0}, {1, 0}, {1, 0.2f}, {3, 0.2f}, {5, 1}, {9, 1}}) + wall_at(7)).turned(turn));
    walk.state.position = turn * walk.state.position;
    walk.state.up = turn * walk.state.up;
    walk.settle();
    walk.tick({.jump = 2});
    return walk.hold(turn * Vec3{2.9f, 0, 1}, 3);
  };
  const Trace upright = run({});
  for (const float degrees : {10.f, 90.f, 180.f}) {
    const Rotation3 turn = Rotation3::about({1, 0, 2}, radians(degrees));
    EXPECT_LT(separation(upright, run(turn), turn), 5 * millimetre) << degrees;
  }
}

}  // namespace
}  // namespace sidle::walking
