#include "levels/gltf_file.hpp"

namespace sidle {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST_F(Gltf, ABufferMayBeAChunkAFileOrEmbedded) {
  const auto the_triangle = ElementsAre(Triangle{{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}}});
  EXPECT_THAT(read().triangles(), the_triangle);
  write("data/caf\xC3\xA9 100%.bin", binary());
  for (const std::string uri :
       {"data/caf%C3%A9%20100%25.bin", "data\\\\caf\xC3\xA9 100%.bin",
        "data:application/gltf-buffer;base64,AAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAQEAAAAAA"}) {
    set("buffers", R"([{"uri": ")" + uri + R"("}, {"uri": "only_textures.bin"}])");
    EXPECT_THAT(load(write("a.GLTF", "\xEF\xBB\xBF" + json())).triangles(), the_triangle);
  }
}

TEST_F(Gltf, EveryWayToSpellAUriGivesTheSameBytes) {
  write("a.bin", binary());
  std::string escaped;
  for (const char byte : binary()) escaped += byte == 0 ? "%00" : std::string(1, byte);
  for (const std::string& uri : std::vector<std::string>{
           " a.bin\\n", "./gone/../a.bin", "data:application/octet-stream," + escaped,
           "DATA:application/gltf-buffer;BASE64,%41AAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAQEAAAAAA"}) {
    set("buffers", R"([{"uri": ")" + uri + R"("}])");
    EXPECT_EQ(area(read()), 3) << uri;
  }
}

TEST_F(Gltf, ABufferMustBeALocalFile) {
  set("buffers", R"([{"uri": "gone.bin"}])");
  EXPECT_EQ(fault(), "buffers[0].uri: \"gone.bin\": there is no such file");
  set("buffers", R"([{"uri": "scheme://a.bin"}])");
  EXPECT_THAT(fault(), HasSubstr("only local files are read"));
}

TEST_F(Gltf, NodesScaleThenRotateThenTranslateWithinTheirParents) {
  set("nodes", R"([{"children": [1], "matrix": [0,0,-1,0, 0,1,0,0, 1,0,0,0, 100,0,0,1]},
                   {"mesh": 0, "scale": [5,1,1], "rotation": [0,0,1,1], "translation": [1,0,0]}])");
  EXPECT_THAT(read().triangles(), ElementsAre(Triangle{{{100, 0, -1}, {100, 10, -1}, {100, 0, 2}}}));
}

TEST_F(Gltf, AMirroredNodeKeepsItsFrontInFront) {
  set("nodes", R"([{"mesh": 0, "scale": [-1, 1, 1]}])");
  EXPECT_EQ(facing_area(read()), (Vec3{0, 0, 3}));
}

TEST_F(Gltf, AScaleOfZeroHidesANodeAndItsChildren) {
  for (const std::string scale : {"0, 0, 0", "0, 0, 5", "5, 0, 0", "0, 1, 1"}) {
    set("nodes", R"([{"mesh": 0, "children": [1]},
                     {"mesh": 0, "children": [2], "rotation": [1, 2, 3, 4], "scale": [)" +
                     scale + R"(]},
                     {"mesh": 0, "rotation": [0, 0, 3, 7]}])");
    EXPECT_EQ(read().triangle_count(), 1U) << scale;
  }
}

TEST_F(Gltf, ANodeThatIsOnlyPressedFlatOrTinyCollides) {
  set("nodes", R"([{"mesh": 0, "scale": [1, 1, 0], "children": [1]}, {"mesh": 0, "scale": [1e-9, 1e-9, 1e-9]}])");
  EXPECT_EQ(read().triangle_count(), 2U);
}

TEST_F(Gltf, AScaleOfZeroHidesAnInstance) {
  add_floats({0, 0, 0, 2, 2, 2});
  set("nodes", R"([{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 1}}}}])");
  EXPECT_THAT(read().triangles(), ElementsAre(Triangle{{{0, 0, 0}, {4, 0, 0}, {0, 6, 0}}}));
}

TEST_F(Gltf, AMorphTargetHidesWhatItShrinksToAPoint) {
  add_floats({0, 0, 0, -2, 0, 0, 0, -3, 0});
  set_primitive(R"("attributes": {"POSITION": 0}, "targets": [{"POSITION": 1}])");
  set("nodes", R"([{"mesh": 0, "children": [1]}, {"mesh": 0, "weights": [1]}])");
  EXPECT_EQ(read().triangle_count(), 1U);
}

TEST_F(Gltf, AnInvisibleWallCollides) {
  set("extensionsRequired", R"(["KHR_node_visibility"])");
  set("nodes", R"([{"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": false}}}])");
  EXPECT_EQ(area(read()), 3);
}

TEST_F(Gltf, TheTrianglesThatJoinTwoStripsAreNoWireBetweenThem) {
  add_floats({0, 0, 0, 2, 0, 0, 0, 3, 0, 10, 0, 0, 12, 0, 0, 10, 3, 0});
  add_array<std::uint8_t>(uint8, "SCALAR", {0, 1, 2, 2, 3, 3, 3, 4, 5});
  set_primitive(R"("attributes": {"POSITION": 1}, "indices": 2, "mode": 5)");
  EXPECT_THAT(read().triangles(),
              ElementsAre(Triangle{{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}}}, Triangle{{{10, 0, 0}, {12, 0, 0}, {10, 3, 0}}}));
}

TEST_F(Gltf, ANodeInMapCoordinatesNeedsAnOrigin) {
  set("nodes", R"([{"mesh": 0, "translation": [500000.25, 0, -5400000.25]}])");
  EXPECT_THAT(fault(), HasSubstr("set the `origin` option to a point near it, such as 500000,0,-5400000"));
  EXPECT_THAT(read({.origin = {500'000, 0, -5'400'000}}).triangles(),
              ElementsAre(Triangle{{{0.25f, 0, -0.25f}, {2.25f, 0, -0.25f}, {0.25f, 3, -0.25f}}}));
}

TEST_F(Gltf, ALaterMinorVersionIsReadUnlessItIsTheLeastThatWillDo) {
  set("asset", R"({"version": "2.1", "minVersion": "2.0"})");
  EXPECT_EQ(area(read()), 3);
  set("asset", R"({"version": "2.1", "minVersion": "2.1"})");
  EXPECT_THAT(fault(), StartsWith("asset.minVersion: the file needs a reader of glTF \"2.1\""));
  set("asset", R"({"version": "20.0"})");
  EXPECT_THAT(fault(), StartsWith("asset.version: this is glTF \"20.0\""));
}

TEST_F(Gltf, OnlyTheDefaultSceneCollidesOrAllNodesIfThereIsNoScene) {
  set("nodes", R"([{"mesh": 0}, {"scale": [2, 2, 2], "children": [2]}, {"mesh": 0}])");
  set("scenes", R"([{"nodes": [0]}, {"nodes": [1]}])");
  set("scene", "1");
  EXPECT_EQ(area(read()), 12);
  set("scenes", "[]");
  EXPECT_EQ(area(read()), 3 + 12);
}

TEST_F(Gltf, TheFilterGetsTheNameOfEachMeshNodeOrOfItsAncestor) {
  set("nodes", R"([{"name": "room", "children": [1, 2]}, {"mesh": 0}, {"name": "navmesh", "mesh": 0, "children": [3]},
                   {"name": "wall", "mesh": 0}])");
  std::vector<std::string> names;
  EXPECT_EQ(area(read({.collides = [&](std::string_view name) { return names.emplace_back(name) != "navmesh"; }})), 6);
  EXPECT_THAT(names, ElementsAre("room", "navmesh", "wall"));
}

TEST_F(Gltf, NodesThatInheritANameShareOneAnswer) {
  set("nodes", R"([{"name": "room", "children": [1, 2, 3]}, {"mesh": 0}, {"name": "rug", "mesh": 0}, {"mesh": 0}])");
  std::vector<std::string> names;
  EXPECT_EQ(area(read({.collides = [&](std::string_view name) { return names.emplace_back(name) == "room"; }})), 6);
  EXPECT_THAT(names, ElementsAre("room", "rug"));
}

TEST_F(Gltf, IndicesOfEveryWidthMakeListsStripsAndFans) {
  add_floats({0, 0, 0, 2, 0, 0, 2, 3, 0, 0, 3, 0});
  add_array<std::uint8_t>(uint8, "SCALAR", {0, 1, 2, 0, 2, 3});
  add_array<std::uint16_t>(uint16, "SCALAR", {0, 1, 3, 2});
  add_array<std::uint32_t>(uint32, "SCALAR", {1, 2, 3, 0});
  for (const std::string way :
       {R"("indices": 2)", R"("indices": 3, "mode": 5)", R"("indices": 4, "mode": 6)", R"("mode": 6)"}) {
    set_primitive(R"("attributes": {"POSITION": 1}, )" + way);
    EXPECT_EQ(facing_area(read()), (Vec3{0, 0, 6})) << way;
  }
}

TEST_F(Gltf, PointsAndLinesAreNotTriangles) {
  set_primitive(R"("attributes": {"POSITION": 0}, "mode": 3)");
  EXPECT_EQ(read().triangle_count(), 0U);
}

TEST_F(Gltf, MaterialsAreTheirIndexPlusOne) {
  set("materials", "[{}, {}]");
  set_primitive(R"("attributes": {"POSITION": 0}, "material": 1}, {"attributes": {"POSITION": 0})");
  EXPECT_THAT(materials(read()), ElementsAre(2, 0));
}

TEST_F(Gltf, QuantizedPositionsMayBeInterleaved) {
  add_view(add_bytes(bytes_of<std::int16_t>({9, -32768, 0, 0, 9, 32767, 0, 0, 9, 0, 32767, 0})) +
           R"(, "byteStride": 8)");
  add_accessor(int16, "VEC3", 3, R"("bufferView": 1, "byteOffset": 2, "normalized": true)");
  add_array<std::int8_t>(int8, "VEC3", {-2, 0, 0, 2, 0, 0, 0, 100, 0});
  set_primitive(R"("attributes": {"POSITION": 1}}, {"attributes": {"POSITION": 2})");
  EXPECT_THAT(read().triangles(), ElementsAre(Triangle{{{-1, 0, 0}, {1, 0, 0}, {0, 1, 0}}},
                                              Triangle{{{-2, 0, 0}, {2, 0, 0}, {0, 100, 0}}}));
}

TEST_F(Gltf, ASparseMorphTargetAppliesByTheWeightOfTheNodeOrElseOfTheMesh) {
  add_view(add_bytes("\2"));
  add_view(add_bytes(bytes_of<float>({0, 4, 0})));
  add_accessor(
      float32, "VEC3", 3,
      R"("sparse": {"count": 1, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}})");
  set("meshes",
      R"([{"weights": [0.5], "primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 1}]}]}])");
  set("nodes", R"([{"mesh": 0, "children": [1]}, {"mesh": 0, "weights": [2]}])");
  EXPECT_EQ(area(read()), (3 + 2) + (3 + 8));
}

TEST_F(Gltf, InstancesLieWithinTheirNode) {
  add_floats({0, 0, 0, 0, 0, 5});
  add_floats({0, 0, 0, 1, 0, 0, 1, 0}, "VEC4");
  set("nodes", R"([{"mesh": 0, "scale": [2, 2, 2],
                    "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1, "ROTATION": 2}}}}])");
  EXPECT_THAT(read().triangles(), ElementsAre(Triangle{{{0, 0, 0}, {4, 0, 0}, {0, 6, 0}}},
                                              Triangle{{{0, 0, 10}, {-4, 0, 10}, {0, -6, 10}}}));
}

TEST_F(Gltf, OnlyARequiredExtensionThatMayChangeGeometryIsRefused) {
  set("extensionsRequired",
      R"(["EXT_texture_webp", "KHR_lights_punctual", "KHR_materials_unlit", "MSFT_lod", "KHR_mesh_quantization"])");
  EXPECT_EQ(area(read()), 3);
  set("extensionsRequired", R"(["ACME_mesh_packing"])");
  EXPECT_EQ(fault(), "extensionsRequired[0]: \"ACME_mesh_packing\" is not supported, and may change the geometry");
}

TEST_F(Gltf, TooManyTrianglesAreRefusedBeforeAnyIsMade) {
  add_accessor(float32, "VEC3", 30'000);
  set_primitive(R"("attributes": {"POSITION": 1})");
  set("nodes", R"([{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 1}}}}])");
  EXPECT_EQ(fault(), "nodes[0]: there are more triangles than the limit of 50000000");
}

TEST_F(Gltf, ABrokenNodeIsNamed) {
  const std::map<std::string, std::string> faults = {
      {R"([{"children": [1]}, {"children": [0]}])",
       "nodes[0]: it is reached twice: it has two parents, or is its own ancestor"},
      {R"([{"mesh": 1}])", "nodes[0].mesh: there is no meshes[1]"},
      {R"([{"mesh": -1}])", "nodes[0].mesh: expected a whole number from 0 to 4294967295, found -1"},
      {R"([{"scale": [1, 1]}])", "nodes[0].scale: expected 3 numbers, found 2"},
      {R"([{"scale": [1, "2", 1]}])", "nodes[0].scale[1]: expected a number, found \"2\""},
      {R"([{"mesh": 0, "scale": [1e300, 1, 1]}])", "nodes[0]: it puts a vertex beyond the range of a float"}};
  for (const auto& [nodes, message] : faults) {
    set("nodes", nodes);
    EXPECT_EQ(fault(), message);
  }
}

TEST_F(Gltf, ACycleIsRefusedInAFileWithoutScenes) {
  set("scenes", "[]");
  set("nodes", R"([{"mesh": 0}, {"mesh": 0, "children": [2]}, {"children": [1]}])");
  EXPECT_EQ(fault(), "nodes[1]: it has no root: its ancestors form a cycle");
}

TEST_F(Gltf, NothingIsReadOutsideItsArray) {
  add_array<std::uint8_t>(uint8, "SCALAR", {0, 1, 3});
  add_accessor(float32, "VEC3", 6, R"("bufferView": 0)");
  add_view(R"("buffer": 0, "byteOffset": 8, "byteLength": 36)");
  add_accessor(float32, "VEC3", 3, R"("bufferView": 2)");
  set_primitive(R"("attributes": {"POSITION": 0}, "indices": 1)");
  EXPECT_EQ(fault(), "meshes[0].primitives[0].indices: there is no vertex 3; the primitive has 3");
  set_primitive(R"("attributes": {"POSITION": 2})");
  EXPECT_EQ(fault(), "accessors[2]: its 6 elements run past the end of its buffer view");
  set_primitive(R"("attributes": {"POSITION": 3})");
  EXPECT_EQ(fault(), "bufferViews[2]: it ends at byte 44 of a buffer that has 40");
}

TEST_F(Gltf, BrokenJsonIsNamedByLineAndColumn) {
  EXPECT_THAT(refusal(write("a.gltf", "{\r\n \"a\": [1,]}")),
              StartsWith("line 2, column 10: not valid JSON: unexpected ']'"));
  EXPECT_EQ(refusal(write("a.gltf", "[1e999]")), "line 1, column 2: the number \"1e999\" is too large");
  EXPECT_EQ(refusal(write("a.gltf", std::string(100'000, '['))),
            "line 1, column 257: the nesting is deeper than the limit of 256");
  set("extras", R"("\")" + std::string(300, '[') + '"');
  EXPECT_EQ(area(read()), 3);
}

TEST_F(Gltf, ANumberThatIsTooLargeIsNotSoughtInStringsOrWithinOtherNumbers) {
  EXPECT_EQ(refusal(write("a.gltf", "[\"1e309\", 0.01e309,\n 1e309]")),
            "line 2, column 2: the number \"1e309\" is too large");
}

TEST_F(Gltf, AGlbThatIsCutShortAnywhereIsRefused) {
  const std::string whole = glb();
  for (std::size_t size = 4; size < whole.size(); ++size) {
    EXPECT_THAT(refusal(write("a.glb", whole.substr(0, size))),
                StartsWith("byte " + std::to_string(size) + ": the file"));
  }
}

}  // namespace
}  // namespace sidle
