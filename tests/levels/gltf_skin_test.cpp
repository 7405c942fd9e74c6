#include "levels/gltf_file.hpp"

namespace sidle {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Node 0 holds the mesh, and a transform that must not count. Nodes 1 and 2 are the joints.
class GltfSkin : public Gltf {
 protected:
  GltfSkin() {
    add_array<std::uint8_t>(uint8, "VEC4", {0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0});
    add_floats({1, 0, 0, 0, 0, 1, 0, 0, 0.75f, 0.25f, 0, 0}, "VEC4");
    set_primitive(R"("attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2})");
    set("skins", R"([{"joints": [1, 2]}])");
    set("scenes", R"([{"nodes": [0, 1]}])");
    pose(R"("translation": [10, 0, 0])", R"("translation": [0, 0, 4])");
  }

  void pose(const std::string& parent, const std::string& child) {
    set("nodes", R"([{"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"children": [2], )" + parent + "}, {" + child + "}]");
  }

  void bind(const std::vector<float>& matrices) {
    add_floats(matrices, "MAT4");
    set("skins", R"([{"joints": [1, 2], "inverseBindMatrices": 3}])");
  }
};

const Triangle posed = {{{10, 0, 0}, {12, 0, 4}, {10, 3, 1}}};

TEST_F(GltfSkin, JointsPlaceEachVertexByItsWeights) { EXPECT_THAT(read().triangles(), ElementsAre(posed)); }

TEST_F(GltfSkin, JointsMayLieOutsideTheScene) {
  set("scenes", R"([{"nodes": [0]}])");
  EXPECT_THAT(read().triangles(), ElementsAre(posed));
}

TEST_F(GltfSkin, EverySetOfQuantizedWeightsCounts) {
  add_array<std::uint16_t>(uint16, "VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
  add_view(add_bytes(
      bytes_of<std::uint8_t>({255, 0, 0, 0, 0, 0, 0, 0, 192, 0, 0, 0, 0, 0, 0, 0, 255, 0, 0, 0, 64, 0, 0, 0})));
  add_accessor(uint8, "VEC4", 3, R"("bufferView": 4, "normalized": true)");
  add_accessor(uint8, "VEC4", 3, R"("bufferView": 4, "normalized": true, "byteOffset": 12)");
  set_primitive(R"("attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 4, "JOINTS_1": 3, "WEIGHTS_1": 5})");
  EXPECT_THAT(read().triangles(), ElementsAre(posed));
}

TEST_F(GltfSkin, InverseBindMatricesMayHoldTheScaleOfQuantizedPositions) {
  bind({0.25f, 0, 0, 0, 0, 0.25f, 0, 0, 0, 0, 0.25f, 0, -10, 0, 0,  1,  //
        0.25f, 0, 0, 0, 0, 0.25f, 0, 0, 0, 0, 0.25f, 0, -10, 0, -4, 1});
  EXPECT_THAT(read().triangles(), ElementsAre(Triangle{{{0, 0, 0}, {0.5f, 0, 0}, {0, 0.75f, 0}}}));
}

TEST_F(GltfSkin, InItsBindPoseAMeshIsExactlyAsModelled) {
  pose(R"("translation": [0.1, 0, 0])", R"("scale": [3, 1, 1])");
  bind({1,       0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -0.1f,     0, 0, 1,  //
        1 / 3.f, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -0.1f / 3, 0, 0, 1});
  EXPECT_THAT(read().triangles(), ElementsAre(Triangle{{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}}}));
}

TEST_F(GltfSkin, MorphTargetsComeBeforeJoints) {
  set_primitive(R"("attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}, "targets": [{"POSITION": 0}])");
  set("nodes", R"([{"mesh": 0, "skin": 0, "weights": [1]}, {"children": [2], "scale": [2, 2, 2]}, {}])");
  EXPECT_EQ(area(read()), 3 * 16);
}

TEST_F(GltfSkin, MirroringJointsKeepTheFrontInFront) {
  pose(R"("scale": [-1, 1, 1])", "");
  EXPECT_EQ(facing_area(read()), (Vec3{0, 0, 3}));
}

TEST_F(GltfSkin, OnlyItsJointsCanHideASkinnedMesh) {
  pose(R"("scale": [0, 0, 0])", "");
  EXPECT_EQ(read().triangle_count(), 0U);
  set("nodes", R"([{"mesh": 0, "skin": 0, "scale": [0, 0, 0]}, {"children": [2]}, {}])");
  EXPECT_EQ(area(read()), 3);
}

TEST_F(GltfSkin, WithoutJointsOrWithoutASkinTheNodePlacesAPrimitive) {
  set("nodes", R"([{"mesh": 0, "scale": [9, 9, 9]}, {}, {}])");
  EXPECT_EQ(area(read()), 3 * 81);
  pose(R"("translation": [10, 0, 0])", "");
  set_primitive(R"("attributes": {"POSITION": 0})");
  EXPECT_EQ(area(read()), 3 * 81);
}

TEST_F(GltfSkin, ABrokenSkinIsNamed) {
  set("skins", R"([{"joints": [1]}])");
  EXPECT_EQ(fault(), "skins[0].joints: a vertex follows a joint beyond these 1");
  bind(std::vector<float>(16));
  EXPECT_EQ(fault(), "skins[0].inverseBindMatrices: it has fewer matrices than joints");
  add_floats({1, 0, 0, 0}, "VEC4");
  set_primitive(R"("attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 4})");
  EXPECT_THAT(fault(), HasSubstr("WEIGHTS_0: its count differs"));
}

}  // namespace
}  // namespace sidle
