#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include <gtest/gtest.h>

#include "space/mesh_gather.hpp"
#include "space/mesh_walk.hpp"
#include "support/dice.hpp"
#include "world/access.hpp"

namespace sidle::detail {
namespace {

using Indices = std::vector<std::uint32_t>;

const std::vector<Vec3> square_corners = {{0, 0, 0}, {2, 0, 0}, {2, 1, 3}, {0, 1, 3}};

std::string error_of(const MeshDef& def) { return Mesh::create(def).error().message; }

std::size_t depth_of(const MeshTree& tree, std::int32_t child = 0) {
  if (child < 0) return 0;
  const TreeNode& node = tree.nodes[static_cast<std::size_t>(child)];
  std::size_t deepest = 0;
  for (std::size_t place = 0; place < tree_width && node.min[0][place] < far_away; ++place) {
    deepest = std::max(deepest, depth_of(tree, node.child[place]));
  }
  return deepest + 1;
}

Indices triangles_near(Simd simd, const Mesh& mesh, const Bounds3& box) {
  Indices found;
  for_each_triangle(simd, *Access::tree(mesh), box, [&](const Triangle&, std::uint32_t i) { found.push_back(i); });
  std::ranges::sort(found);
  return found;
}

/// Quads whose halves have their corners in every order, among a tenth as many triangles of their own.
std::vector<Vec3> quads(test::Dice& dice, std::size_t count) {
  std::vector<Vec3> corners;
  for (std::size_t quad = 0; quad < count; ++quad) {
    const Vec3 a = dice.within(6);
    const std::array<Vec3, 4> strip = {a, a + dice.within(1), a + dice.within(1), a + dice.within(1)};
    for (std::size_t half = dice.below(10) == 0 ? 1 : 0; half < 2; ++half) {
      std::array<std::size_t, 3> order = {0, 1, 2};
      for (std::size_t turns = dice.below(6); turns > 0; --turns) std::ranges::next_permutation(order);
      for (const std::size_t corner : order) corners.push_back(strip[half + corner]);
    }
  }
  return corners;
}

bool has_same_bits(const std::vector<Triangle>& triangles, const std::vector<Vec3>& corners) {
  return 3 * triangles.size() == corners.size() &&
         std::ranges::equal(std::as_bytes(std::span(triangles)), std::as_bytes(std::span(corners)));
}

TEST(Mesh, GivesBackWhatItWasMadeFrom) {
  const Mesh mesh = *Mesh::create({square_corners, Indices{0, 1, 2, 2, 3, 0}, Indices{7, 9}});
  ASSERT_EQ(mesh.triangle_count(), 2U);
  EXPECT_EQ(mesh.triangles()[1], Triangle({square_corners[2], square_corners[3], square_corners[0]}));
  EXPECT_EQ(mesh.material(1), 9U);
  EXPECT_EQ(mesh.material(2), 0U);
  EXPECT_EQ(mesh.bounds().max, Vec3({2, 1, 3}));
}

TEST(Mesh, MayBeEmpty) {
  for (const Mesh& mesh : {Mesh(), test::mesh_of({})}) {
    EXPECT_EQ(mesh.triangle_count(), 0U);
    EXPECT_TRUE(mesh.triangles().empty());
    EXPECT_EQ(mesh.bounds().max, Vec3{});
  }
}

TEST(Mesh, ErrorsNameWhatIsAtFault) {
  EXPECT_EQ(error_of({square_corners}), "mesh: 4 vertices without indices do not make whole triangles");
  EXPECT_EQ(error_of({square_corners, Indices{0, 1}}), "mesh: 2 indices do not make whole triangles");
  EXPECT_EQ(error_of({square_corners, Indices{0, 4, 1}}), "mesh: index 1 names vertex 4, but there are 4 vertices");
  EXPECT_EQ(error_of({square_corners, Indices{0, 1, 2}, Indices{5, 6}}),
            "mesh: 2 materials were given for 1 triangles");
  EXPECT_EQ(error_of({std::vector<Vec3>{{}, {}, {0, NAN, 0}}}), "mesh: vertex 2 is NaN, infinite or beyond 1e12");
}

TEST(Mesh, TakesAtMost64BytesATriangle) {
  for (const auto& corners : {test::tiled_floor(100), test::Dice(1).soup(20'000, 50), std::vector<Vec3>(60'000)}) {
    EXPECT_LE(test::mesh_of(corners).memory_bytes(), 64U * 20'000);
  }
}

TEST(Mesh, OfQuadsTakesAtMost32BytesATriangle) {
  std::vector<Vec3> hills = test::tiled_floor(100);
  for (Vec3& corner : hills) corner.y = 3 * std::sin(corner.x / 5) * std::sin(corner.z / 7 + corner.x / 11);
  EXPECT_LE(test::mesh_of(hills).memory_bytes(), 32U * 20'000);
}

TEST(Mesh, PairedTrianglesKeepTheOrderAndTheBitsOfTheirCorners) {
  test::Dice dice(5);
  std::vector<Vec3> corners = quads(dice, 2500);
  corners.insert(corners.end(), {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-0.f, 1, 0}, {1, 0, 0}, {1, 1, 0}});
  corners.insert(corners.end(), {{2, 0, 0}, {2, 0, 0}, {3, 0, 0}, {3, 0, 0}, {2, 0, 0}, {3, 0, 0}});
  const Mesh mesh = test::mesh_of(corners);
  ASSERT_TRUE(std::holds_alternative<Leaves<PairsLeaf>>(Access::tree(mesh)->leaves));
  EXPECT_TRUE(has_same_bits(mesh.triangles(), corners));
}

TEST(MeshTree, AGatherGivesEachTriangleOnceAndAsItWasGiven) {
  test::Dice dice(6);
  for (const std::vector<Vec3>& corners : {quads(dice, 2500), dice.soup(500, 6)}) {
    const Mesh mesh = test::mesh_of(corners);
    for (const Simd simd : test::available_simd()) {
      MeshGather walk(*Access::tree(mesh), mesh.bounds(), {.rows = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}}, 0);
      std::vector<Triangle> gathered(mesh.triangle_count());
      std::size_t count = 0;
      for (bool is_done = false; !is_done;) {
        TriangleBatch batch = {};
        is_done = gather_triangles(simd, walk, batch);
        for (std::size_t row = 0; row < batch.size; ++row) gathered.at(batch.triangle[row]) = batch[row].facet.corners;
        count += batch.size;
      }
      EXPECT_EQ(count, mesh.triangle_count());
      EXPECT_TRUE(has_same_bits(gathered, corners));
    }
  }
}

TEST(MeshTree, StaysShallowWhenEachTriangleDwarfsTheLast) {
  std::vector<Vec3> corners;
  for (int i = 0; i < 1200; ++i) {
    const float size = std::exp2(static_cast<float>(i) / 8 - 112);
    corners.insert(corners.end(), {{size, 0, 0}, {2 * size, size, 0}, {size, 0, size}});
  }
  const Mesh mesh = test::mesh_of(corners);
  EXPECT_LE(depth_of(*Access::tree(mesh)), max_tree_depth);
  EXPECT_EQ(triangles_near(Simd::scalar, mesh, mesh.bounds()).size(), 1200U);
}

TEST(MeshTree, FindsExactlyTheTrianglesWhoseBoxesMeetABox) {
  test::Dice dice(2);
  for (const std::size_t count : {0U, 1U, 8U, 9U, 17U, 33U, 65U, 2500U, 3001U}) {
    const std::vector<Vec3> corners = count % 2 == 0 ? quads(dice, count) : dice.soup(count, 6);
    const Mesh mesh = test::mesh_of(corners);
    for (int i = 0; i < 30; ++i) {
      const Bounds3 box = bounds_of(dice.within(8), dice.within(8));
      Indices expected;
      for (std::uint32_t t = 0; t < mesh.triangle_count(); ++t) {
        const Vec3* c = &corners[std::size_t{3} * t];
        if (meet(box, merged(bounds_of(c[0], c[1]), bounds_of(c[1], c[2])))) expected.push_back(t);
      }
      for (const Simd simd : test::available_simd()) EXPECT_EQ(triangles_near(simd, mesh, box), expected);
    }
  }
}

TEST(MeshTree, ALongMoveAboveAFloorVisitsNothing) {
  const Mesh floor = test::mesh_of(test::tiled_floor(50));
  const BoxPath<3> path({{-500, 0.01f, -500}, {-499, 2, -499}}, {1000, 0, 1000}, false);
  int visits = 0;
  for_each_triangle_along(Simd::scalar, *Access::tree(floor), path, 1,
                          [&](const Triangle&, std::uint32_t) { ++visits; });
  EXPECT_EQ(visits, 0);
}

}  // namespace
}  // namespace sidle::detail
