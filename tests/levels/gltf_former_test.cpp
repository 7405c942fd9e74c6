// Saves of sidle 0.1 name a mesh by the triangles that it read.
#include "levels/gltf_file.hpp"
#include "levels/mesh/gltf/gltf.hpp"

namespace sidle {
namespace {

using GltfOf01 = Gltf;

TEST_F(GltfOf01, AFileThatNeedsNoCorrectionIsReadOnce) {
  levels::Reading reading;
  levels::read_gltf(glb(), "a.glb", {}, reading);
  EXPECT_FALSE(reading.differs());
}

TEST_F(GltfOf01, SkinsWereIgnoredAndNoTriangleWasLeftOut) {
  add_array<std::uint8_t>(uint8, "SCALAR", {0, 1, 2, 2});
  set_primitive(R"("attributes": {"POSITION": 0}, "indices": 1, "mode": 5)");
  set("skins", R"([{"joints": [1]}])");
  set("nodes", R"([{"mesh": 0, "skin": 0, "scale": [9, 9, 9], "children": [1]}, {"mesh": 0, "scale": [0, 0, 0]}])");
  levels::Reading today;
  EXPECT_THAT(levels::read_gltf(glb(), "a.glb", {}, today).vertices,
              testing::ElementsAre(Vec3{}, Vec3{18, 0, 0}, Vec3{0, 27, 0}));
  EXPECT_TRUE(today.differs());

  levels::Reading former(true);
  std::vector<Vec3> vertices = {{0, 0, 0}, {2, 0, 0}, {0, 3, 0}, {2, 0, 0}, {0, 3, 0}, {0, 3, 0}};
  vertices.resize(12);
  EXPECT_EQ(levels::read_gltf(glb(), "a.glb", {}, former).vertices, vertices);
}

}  // namespace
}  // namespace sidle
