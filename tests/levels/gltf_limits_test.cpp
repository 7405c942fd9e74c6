#include "levels/gltf_file.hpp"

namespace sidle {
namespace {

using testing::HasSubstr;

// Without its runs of zeros the triangle in accessor 0 has 5 bytes, which have room for 2 triangles.
class GltfData : public Gltf {
 protected:
  static std::string limit(std::size_t earned) {
    return "there are more triangles than the limit of " + std::to_string(200'000 + earned) + " for the data";
  }

  // No two neighbours are equal.
  static std::vector<std::uint8_t> cycle(std::size_t count) {
    std::vector<std::uint8_t> numbers(count);
    for (std::size_t i = 0; i < count; ++i) numbers[i] = static_cast<std::uint8_t>(i % 3);
    return numbers;
  }

  // A strip of 1,000 triangles, in accessor 1, whose 1,007 bytes have room for 503.
  void add_tree() {
    add_array(uint8, "SCALAR", cycle(1002));
    set_primitive(R"("attributes": {"POSITION": 0}, "indices": 1, "mode": 5)");
  }

  void instance_by_accessor_2() {
    set("nodes", R"([{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2}}}}])");
  }

  void plant(int count, int spacing) {
    std::string nodes;
    for (int i = 0; i < count; ++i) {
      nodes += std::string(i == 0 ? "[" : ",") + R"({"mesh": 0, "translation": [)" + std::to_string(i * spacing) +
               ", 0, 0]}";
    }
    set("nodes", nodes + "]");
    set("scenes", "[]");
  }
};

TEST_F(GltfData, SpacesTextAndUnusedBytesEarnNothing) {
  add_accessor(float32, "VEC3", 5'000'002);
  set_primitive(R"("attributes": {"POSITION": 1}, "mode": 5)");
  add_array(uint8, "SCALAR", cycle(100'000));
  set("extras", '"' + std::string(100'000, 'a') + '"' + std::string(100'000, ' '));
  EXPECT_THAT(fault(), HasSubstr(limit(0)));
}

TEST_F(GltfData, OnlyThePartOfAViewThatIsReadEarns) {
  add_view(add_bytes(bytes_of(cycle(100'000))));
  add_accessor(uint8, "VEC3", 4, R"("bufferView": 1)");
  add_accessor(uint8, "SCALAR", 3'000'000);
  set_primitive(R"("attributes": {"POSITION": 1}, "indices": 2)");
  EXPECT_THAT(fault(), HasSubstr(limit(12 / 2)));
}

TEST_F(GltfData, ASparseAccessorEarnsByItsValuesAlone) {
  add_view(add_bytes("\1"));
  add_view(add_bytes("\1\2\3"));
  add_accessor(
      uint8, "VEC3", 3'000'000,
      R"("sparse": {"count": 1, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}})");
  set_primitive(R"("attributes": {"POSITION": 1})");
  EXPECT_THAT(fault(), HasSubstr(limit(3 / 2)));
}

TEST_F(GltfData, BytesThatManyAccessorsOrBuffersShareEarnOnce) {
  write("a.bin", bytes_of(cycle(30'000)));
  set("buffers", R"([{}, {"uri": "a.bin"}, {"uri": "./a.bin"}])");
  add_view(R"("buffer": 1, "byteLength": 30000)");
  add_view(R"("buffer": 2, "byteLength": 30000)");
  std::string primitives;
  for (int i = 1; i <= 30; ++i) {
    add_accessor(uint8, "VEC3", 10'000, R"("bufferView": )" + std::to_string(1 + i % 2));
    primitives += (i == 1 ? "" : "}, {") + (R"("mode": 5, "attributes": {"POSITION": )" + std::to_string(i)) + "}";
  }
  set_primitive(primitives);
  EXPECT_THAT(fault(), HasSubstr(limit(30'000 / 2)));
}

TEST_F(GltfData, CopiesAtOnePlaceEarnNothing) {
  add_tree();
  plant(300, 0);
  EXPECT_THAT(fault(), HasSubstr(limit(503)));
  add_floats(std::vector<float>(900));
  instance_by_accessor_2();
  EXPECT_THAT(fault(), HasSubstr(limit(503)));
}

TEST_F(GltfData, AForestOfNodesLoads) {
  add_tree();
  plant(210, 5);
  EXPECT_EQ(read().triangle_count(), 210'000U);
}

TEST_F(GltfData, AForestOfInstancesLoads) {
  add_tree();
  std::vector<float> places;
  for (int i = 0; i < 210; ++i) places.insert(places.end(), {static_cast<float>(i), 0, 0});
  add_floats(places);
  instance_by_accessor_2();
  EXPECT_EQ(read().triangle_count(), 210'000U);
}

TEST_F(GltfData, AHugeAccessorIsRefusedBeforeItIsFilled) {
  add_array<std::uint8_t>(uint8, "SCALAR", {0, 1, 2});
  add_accessor(float32, "VEC3", 4'000'000'000);
  set_primitive(R"("attributes": {"POSITION": 2}, "indices": 1)");
  EXPECT_EQ(fault(), "accessors[2]: the geometry unpacks to more than the limit of " +
                         std::to_string((24U << 20U) + 256 * (1 + 1)) + " bytes for the data that the file holds");
}

}  // namespace
}  // namespace sidle
