#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include <gtest/gtest.h>

#include <sidle/rotation.hpp>

#include "support/dice.hpp"

namespace sidle {
namespace {

double ulps_between(float value, double exact) {
  const float size = std::abs(static_cast<float>(exact));
  return std::abs(value - exact) / (std::nextafter(size, 2.f) - size);
}

TEST(SinCos, IsWithinAnUlpForAnglesOfEverySize) {
  constexpr std::uint32_t infinity_bits = 0x7f80'0000;
  double worst = 0;
  const auto check = [&](float angle) {
    const SinCos result = sin_cos(angle);
    worst = std::max(
        {worst, ulps_between(result.sin, std::sin(double{angle})), ulps_between(result.cos, std::cos(double{angle}))});
  };
  for (std::uint32_t bits = 0; bits < infinity_bits; bits += 4099) check(std::bit_cast<float>(bits));
  for (int quarters = -20'000; quarters <= 20'000; ++quarters) check(static_cast<float>(quarters * std::acos(0.)));
  EXPECT_LT(worst, 1);
}

TEST(SinCos, OfInfinityIsNaN) { EXPECT_TRUE(std::isnan(sin_cos(std::numeric_limits<float>::infinity()).sin)); }

TEST(Rotation, AQuarterTurnIsRightHanded) {
  EXPECT_LT(length(Rotation3::about({0, 0, 7}, radians(90)) * Vec3{1, 0, 0} - Vec3{0, 1, 0}), 1e-6f);
  EXPECT_LT(length(Rotation2::by(radians(90)) * Vec2{1, 0} - Vec2{0, 1}), 1e-6f);
}

TEST(Rotation, AProductDoesTheRightOneFirstAndAnInverseUndoesIt) {
  test::Dice dice(1);
  const Rotation3 first = dice.rotation();
  const Rotation3 second = dice.rotation();
  const Vec3 v = {1, 2, 3};
  EXPECT_LT(length((second * first) * v - second * (first * v)), 2e-6f);
  EXPECT_LT(length(inverse(first) * (first * v) - v), 2e-6f);
  EXPECT_NEAR((Rotation2::by(1) * inverse(Rotation2::by(0.25f))).sin, std::sin(0.75f), 1e-6f);
}

TEST(Rotation, BetweenReachesAnyDirectionEvenTheOpposite) {
  test::Dice dice(2);
  for (int i = 0; i < 100; ++i) {
    const Vec3 from = dice.within(5);
    for (const Vec3 to : {dice.within(5), from, -from, dice.within(1e-5f) - from}) {
      EXPECT_LT(length(Rotation3::between(from, to) * normalized(from) - normalized(to)), 1e-6f);
    }
  }
}

TEST(Rotation, BetweenIn2DIgnoresLengthsAndTurnsNothingWithoutOne) {
  EXPECT_LT(length(Rotation2::between({3, 4}, {0, -0.1f}) * Vec2{3, 4} - Vec2{0, -5}), 1e-6f);
  EXPECT_EQ(Rotation2::between({2, 0}, {-7, 0}) * Vec2({1, 2}), Vec2({-1, -2}));
  EXPECT_EQ(Rotation2::between({}, {0, 1}) * Vec2({1, 2}), Vec2({1, 2}));
}

TEST(Rotation, AboutNoAxisTurnsNothing) { EXPECT_EQ(Rotation3::about({}, 1) * Vec3({1, 2, 3}), Vec3({1, 2, 3})); }

}  // namespace
}  // namespace sidle
