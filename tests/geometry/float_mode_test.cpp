#include <gtest/gtest.h>

#include <cfenv>
#include <vector>

#include <sidle/sidle.hpp>

namespace sidle {
namespace {

/// A row of triangles at y = 0, which leaves places of its tree unused.
World3 strip_of_triangles() {
  std::vector<Vec3> corners;
  for (int i = 0; i < 20; ++i) {
    const auto x = static_cast<float>(2 * i);
    corners.insert(corners.end(), {{x, 0, 0}, {x, 0, 1}, {x + 1, 0, 0}});
  }
  World3 world;
  world.add({.shape = *Mesh::create({.vertices = corners})});
  return world;
}

TEST(FloatMode, ARayAlongAnAxisRaisesNoOverflow) {
  const World3 world = strip_of_triangles();
  std::feclearexcept(FE_ALL_EXCEPT);
  EXPECT_TRUE(world.raycast({0.25f, 1, 0.25f}, {0, -2, 0}));
  EXPECT_EQ(std::fetestexcept(FE_OVERFLOW | FE_INVALID | FE_DIVBYZERO), 0);
}

#if defined(__GLIBC__) && defined(__x86_64__)
TEST(FloatMode, TheCallersTrapsAreSetAsideAndPutBack) {
  const World3 world = strip_of_triangles();
  CharacterState3 state = {.position = {0.25f, 0.6f, 0.25f}};
  constexpr int traps = FE_OVERFLOW | FE_INVALID | FE_DIVBYZERO | FE_UNDERFLOW | FE_INEXACT;
  const CharacterSettings3 settings = {.shape = Sphere3{0.5f}};
  std::feclearexcept(FE_ALL_EXCEPT);
  feenableexcept(traps);  // any step rounds, so without the guard it would die of the last of these
  const bool ok = step(world, settings, state, {}, 0.25f).ok;
  const unsigned sse_masks = __builtin_ia32_stmxcsr() & 0x1e80;
  fedisableexcept(traps);
  EXPECT_TRUE(ok);
  EXPECT_TRUE(state.is_on_ground());
  EXPECT_EQ(sse_masks, 0U);
}
#endif

}  // namespace
}  // namespace sidle
