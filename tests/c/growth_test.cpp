// A program that was built when a struct was shorter keeps working. No struct has grown, so one is made up.
#include <array>

#include <gtest/gtest.h>

#include "c/call.hpp"

namespace sidle::c {

struct Released {
  std::uint32_t struct_size;
  float speed;
};

struct Grown {
  std::uint32_t struct_size;
  float speed;
  std::uint64_t added;
};

template <>
constexpr std::size_t first_size<Grown> = offsetof(Grown, added);

namespace {

class Growth : public testing::Test {
 protected:
  Grown* as_grown() { return reinterpret_cast<Grown*>(old.data()); }

  alignas(Grown) std::array<Released, 3> old = {{{sizeof(Released), 1}, {77, 2}, {77, 3}}};
  Call call = Call("test");
};

TEST_F(Growth, FieldsThatTheCallerLacksAreDefaults) {
  const Grown whole = call.complete(as_grown(), Grown{.struct_size = 0, .speed = 8, .added = 9});
  EXPECT_TRUE(call);
  EXPECT_EQ(whole.speed, 1);
  EXPECT_EQ(whole.added, 9U);
}

TEST_F(Growth, FieldsThatTheCallerLacksAreNeverWritten) {
  EXPECT_TRUE(init(as_grown(), sizeof(Released), Grown{.struct_size = 0, .speed = 8, .added = 9}));
  EXPECT_EQ(old[0].speed, 8);
  EXPECT_EQ(old[1].struct_size, 77U);
}

TEST_F(Growth, ShorterElementsLieCloserTogether) {
  const auto make = [](std::size_t i) { return Grown{0, 10 + static_cast<float>(i), 9}; };
  EXPECT_EQ(call.fill(as_grown(), 2, sizeof(Released), 5, make), 5U);
  EXPECT_EQ(old[1].struct_size, sizeof(Released));
  EXPECT_EQ(old[1].speed, 11);
  EXPECT_EQ(old[2].struct_size, 77U);
}

TEST_F(Growth, ASizeThatNoReleaseHadIsRefused) {
  EXPECT_FALSE(Call("test").accepts_size<Grown>(sizeof(Released) - 4));
  EXPECT_FALSE(Call("test").accepts_size<Grown>(sizeof(Grown) + 8));
}

}  // namespace
}  // namespace sidle::c
