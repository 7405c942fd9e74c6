#include "space/collider_tree.hpp"

#include <cmath>
#include <cstdint>
#include <map>
#include <set>

#include <gtest/gtest.h>

#include "support/dice.hpp"

namespace sidle::detail {
namespace {

/// A balanced tree has at least as many leaves as the Fibonacci number of its height.
double tallest_for(std::size_t leaves) { return 1.45 * std::log2(static_cast<double>(leaves) + 1) + 1; }

TEST(ColliderTree, StaysBalancedForARowAndForAHeap) {
  for (const float spacing : {2.f, 0.f}) {
    ColliderTree<2> tree;
    for (std::uint32_t i = 0; i < 10'000; ++i) {
      const float x = spacing * static_cast<float>(i);
      tree.insert({{x, 0}, {x + 1, 1}}, i);
    }
    EXPECT_LE(static_cast<double>(tree.height()), tallest_for(10'000));
  }
}

TEST(ColliderTree, FindsEveryItemThroughAnyChanges) {
  struct Item {
    Bounds3 bounds;
    ColliderTree<3>::NodeIndex leaf;
  };
  test::Dice dice(1);
  ColliderTree<3> tree;
  std::map<std::uint32_t, Item> items;
  for (int round = 0; round < 4000; ++round) {
    const auto key = static_cast<std::uint32_t>(dice.below(200));
    const Vec3 corner = dice.within(10);
    const Bounds3 box = bounds_of(corner, corner + dice.within(5));
    if (!items.contains(key)) {
      items[key] = {box, tree.insert(box, key)};
    } else if (dice.below(2) == 0) {
      tree.move(items[key].leaf, items[key].bounds = box);
    } else {
      tree.remove(items.extract(key).mapped().leaf);
    }
    std::multiset<std::uint32_t> found;
    tree.for_each_near(box, [&](std::uint32_t item) { found.insert(item); });
    for (const std::uint32_t item : found) ASSERT_TRUE(items.contains(item));
    for (const auto& [item, place] : items) ASSERT_TRUE(!meet(place.bounds, box) || found.count(item) == 1);
    ASSERT_LE(static_cast<double>(tree.height()), tallest_for(items.size()));
  }
}

}  // namespace
}  // namespace sidle::detail
