#include <gtest/gtest.h>

#include <sidle/simd.hpp>

namespace sidle {
namespace {

TEST(Simd, NamesGoBothWays) {
  EXPECT_EQ(to_string(Simd::avx2), "avx2");
  for (const Simd simd : {Simd::best, Simd::scalar, Simd::sse4, Simd::avx2, Simd::neon, Simd::wasm}) {
    EXPECT_EQ(simd_named(to_string(simd)), simd);
  }
  EXPECT_EQ(simd_named("mmx"), std::nullopt);
}

TEST(Simd, ThePlainPathAlwaysWorksAndNoProcessorHasEverything) {
  EXPECT_TRUE(is_available(Simd::best));
  EXPECT_TRUE(is_available(Simd::scalar));
  EXPECT_FALSE(is_available(Simd::sse4) && is_available(Simd::neon));
}

}  // namespace
}  // namespace sidle
