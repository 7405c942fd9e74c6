#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "levels/base64.hpp"
#include "levels/gltf_file.hpp"
#include "levels/mesh/gltf/meshopt_version_1.hpp"

namespace sidle {
namespace {

using testing::HasSubstr;

// A rectangle of 2 by 3 that faces +z.
const std::vector<float> positions = {-1, 0, 0, 1, 0, 0, 1, 3, 0, -1, 3, 0};
const std::vector<std::uint32_t> indices = {0, 1, 2, 0, 2, 3};

template <class Metadata>
std::unique_ptr<Metadata> branching_metadata() {
  auto metadata = std::make_unique<Metadata>();
  metadata->AddEntryString("note", std::string(300, 'a'));
  for (const std::string name : {"left", "right"}) metadata->AddSubMetadata(name, std::make_unique<draco::Metadata>());
  return metadata;
}

std::string draco_rectangle(draco::MeshEncoderMethod method, int quantization_bits, bool has_metadata = false) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(2);
  const int attribute = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  for (std::uint32_t face = 0; face < 2; ++face) {
    const auto corner = [&](std::size_t i) { return &positions[3 * indices[3 * face + i]]; };
    builder.SetAttributeValuesForFace(attribute, draco::FaceIndex(face), corner(0), corner(1), corner(2));
  }
  const std::unique_ptr<draco::Mesh> mesh = builder.Finalize();
  if (has_metadata) {
    mesh->AddAttributeMetadata(attribute, branching_metadata<draco::AttributeMetadata>());
    mesh->metadata()->AddSubMetadata("file", branching_metadata<draco::Metadata>());
  }
  draco::Encoder encoder;
  encoder.SetEncodingMethod(method);
  encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, quantization_bits);
  draco::EncoderBuffer packed;
  EXPECT_TRUE(encoder.EncodeMeshToBuffer(*mesh, &packed).ok());
  return {packed.data(), packed.size()};
}

class Draco : public Gltf {
 protected:
  Draco() {
    add_accessor(float32, "VEC3", 4);
    add_accessor(uint16, "SCALAR", 6);
  }

  void use(const std::string& packed) {
    add_view(add_bytes(packed));
    set_primitive(R"("attributes": {"POSITION": 1}, "indices": 2, "extensions": {"KHR_draco_mesh_compression":
                     {"attributes": {"POSITION": 0}, "bufferView": )" +
                  std::to_string(++view_) + "}}");
  }

 private:
  int view_ = 0;
};

TEST_F(Draco, BothMethodsDecodeWithAndWithoutQuantization) {
  for (const auto method : {draco::MESH_EDGEBREAKER_ENCODING, draco::MESH_SEQUENTIAL_ENCODING}) {
    // Two bits make a grid of three steps over the longest side, on which every corner lies.
    for (const int bits : {0, 2}) {
      use(draco_rectangle(method, bits));
      EXPECT_EQ(facing_area(read()), (Vec3{0, 0, 6}));
      EXPECT_EQ(read().bounds().min, (Vec3{-1, 0, 0}));
    }
  }
}

TEST_F(Draco, MetadataIsSkipped) {
  for (const auto method : {draco::MESH_EDGEBREAKER_ENCODING, draco::MESH_SEQUENTIAL_ENCODING}) {
    use(draco_rectangle(method, 2, true));
    EXPECT_EQ(facing_area(read()), (Vec3{0, 0, 6}));
  }
}

// Each of 1,000 levels declares 16,383 children, for which the stream has room once.
TEST_F(Draco, MetadataCannotPromiseTheSameBytesAtEveryLevel) {
  using namespace std::string_literals;
  std::string packed = "DRACO\2\2\1\0\0\x80"s;
  for (int level = 0; level < 1000; ++level) packed += "\0\0\xFF\x7F"s;
  use(packed + std::string(std::size_t{3} * 16'383, '\0'));
  EXPECT_THAT(fault(), HasSubstr("the Draco metadata declares more than it holds"));
}

TEST_F(Draco, DataThatIsCutShortIsRefused) {
  use(draco_rectangle(draco::MESH_EDGEBREAKER_ENCODING, 2).substr(0, 20));
  EXPECT_EQ(fault(), "meshes[0].primitives[0].extensions.KHR_draco_mesh_compression: the Draco data is damaged");
}

TEST_F(Draco, DataThatCannotBeUnpackedGivesWayToThePlainCopy) {
  add_view(add_bytes("DRACO\x09\x09"));
  set_primitive(R"("attributes": {"POSITION": 0},
                   "extensions": {"KHR_draco_mesh_compression": {"attributes": {"POSITION": 0}, "bufferView": 1}})");
  EXPECT_EQ(area(read()), 3);
}

TEST_F(Draco, JointsAndQuantizedWeightsAreUnpackedToo) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const std::array<std::uint8_t, 4> joints = {0, 1, 0, 0};
  const std::array<float, 8> weights = {1, 0, 0, 0, 0, 1, 0, 0};
  const draco::FaceIndex face(0);
  builder.SetAttributeValuesForFace(builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32),
                                    face, positions.data(), &positions[3], &positions[6]);
  builder.SetAttributeValuesForFace(builder.AddAttribute(draco::GeometryAttribute::GENERIC, 4, draco::DT_UINT8), face,
                                    joints.data(), joints.data(), joints.data());
  builder.SetAttributeValuesForFace(builder.AddAttribute(draco::GeometryAttribute::GENERIC, 4, draco::DT_FLOAT32), face,
                                    weights.data(), weights.data(), &weights[4]);
  draco::Encoder encoder;
  encoder.SetAttributeQuantization(draco::GeometryAttribute::GENERIC, 8);
  draco::EncoderBuffer packed;
  ASSERT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());

  add_view(add_bytes({packed.data(), packed.size()}));
  add_accessor(uint8, "VEC4", 3);
  add_accessor(float32, "VEC4", 3);
  set_primitive(R"("attributes": {"POSITION": 1, "JOINTS_0": 3, "WEIGHTS_0": 4}, "extensions":
      {"KHR_draco_mesh_compression": {"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}, "bufferView": 1}})");
  set("skins", R"([{"joints": [1, 2]}])");
  set("nodes",
      R"([{"mesh": 0, "skin": 0, "children": [1, 2]}, {"translation": [0, -1, 0]}, {"translation": [0, 5, 0]}])");
  EXPECT_EQ(read().bounds().min, (Vec3{-1, -1, 0}));
  EXPECT_EQ(read().bounds().max, (Vec3{1, 8, 0}));
}

TEST_F(Draco, ABillionDeclaredFacesAreRefusedBeforeDecoding) {
  constexpr std::size_t face_count_offset = 13;
  use(draco_rectangle(draco::MESH_EDGEBREAKER_ENCODING, 2).replace(face_count_offset, 1, "\x80\x80\x80\x80\x04"));
  EXPECT_THAT(fault(), HasSubstr("unpacks to more than the limit"));
}

// Sequential, with 70,000 faces among 200,000 points, and one attribute of 255 floats for each of them.
TEST_F(Draco, WideAttributesAreRefusedBeforeDecoding) {
  using namespace std::string_literals;
  const std::string header = "DRACO\2\2\1\0\0\0"s;
  const std::string faces = "\xF0\xA2\4\xC0\x9A\x0C\1"s + std::string(std::size_t{3} * 70'000, '\0');
  use(header + faces + "\1\1\0\x09\xFF\0\0\0"s);
  EXPECT_THAT(fault(), HasSubstr("unpacks to more than the limit"));
}

class Meshopt : public Gltf {
 protected:
  Meshopt() {
    set("buffers", R"([{}, {"byteLength": 72, "extensions": {"EXT_meshopt_compression": {"fallback": true}}}])");
  }

  // Adds a view, and makes it the primitive's only source of positions.
  void use_positions(const std::string& vertices, const std::string& members,
                     const std::string& primitive = R"("mode": 6)") {
    const std::string view = add_packed(members, [&](unsigned char* out, std::size_t room) {
      return meshopt_encodeVertexBuffer(out, room, vertices.data(), 4, 12);
    });
    add_accessor(float32, "VEC3", 4, R"("bufferView": )" + view);
    set_primitive(primitive + R"(, "attributes": {"POSITION": )" + view + '}');
  }

  // Returns the view's index.
  template <class Encode>
  std::string add_packed(const std::string& members, const Encode& encode) {
    std::vector<unsigned char> packed(1024);
    packed.resize(encode(packed.data(), packed.size()));
    add_view(R"("buffer": 1, "byteLength": 48, "extensions": {"EXT_meshopt_compression": {)" +
             add_bytes(bytes_of(packed)) + ", " + members + "}}");
    return std::to_string(++view_);
  }

 private:
  int view_ = 0;
};

const std::string four_vertices = R"("mode": "ATTRIBUTES", "byteStride": 12, "count": 4)";

TEST_F(Meshopt, VerticesAndBothKindsOfIndicesDecode) {
  for (const std::string mode : {"TRIANGLES", "INDICES"}) {
    const auto encode =
        mode == "TRIANGLES" ? meshopt_encodeIndexBuffer<unsigned> : meshopt_encodeIndexSequence<unsigned>;
    const std::string view =
        add_packed(R"("byteStride": 2, "count": 6, "mode": ")" + mode + '"',
                   [&](unsigned char* out, std::size_t room) { return encode(out, room, indices.data(), 6); });
    add_accessor(uint16, "SCALAR", 6, R"("bufferView": )" + view);
    use_positions(bytes_of(positions), four_vertices, R"("indices": )" + view);
    EXPECT_EQ(facing_area(read()), (Vec3{0, 0, 6})) << mode;
  }
}

TEST_F(Meshopt, AFilterIsUndone) {
  // Encoded here, as the arguments of meshopt_encodeFilterExp differ between releases. The top byte is an exponent of
  // -2, and the other three hold the number of quarters.
  std::vector<std::uint32_t> filtered(positions.size());
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const auto quarters = static_cast<std::int32_t>(4 * positions[i]);
    filtered[i] = 0xFE00'0000U | (static_cast<std::uint32_t>(quarters) & 0xFF'FFFFU);
  }
  use_positions(bytes_of(filtered), four_vertices + R"(, "filter": "EXPONENTIAL")");
  EXPECT_EQ(facing_area(read()), (Vec3{0, 0, 6}));
}

TEST_F(Meshopt, DataThatCannotBeUnpackedGivesWayToThePlainCopy) {
  write("plain.bin", bytes_of(positions));
  add_view(R"("buffer": 1, "byteLength": 48, "extensions": {"KHR_meshopt_compression": {)" +
           add_bytes("\xAF of a later version") + ", " + four_vertices + "}}");
  add_accessor(float32, "VEC3", 4, R"("bufferView": 1)");
  set_primitive(R"("attributes": {"POSITION": 1}, "mode": 6)");
  EXPECT_THAT(fault(), HasSubstr("the data is damaged"));
  set("buffers", R"([{}, {"uri": "plain.bin"}])");
  EXPECT_EQ(area(read()), 6);
}

// Two blocks, and a channel in each of the three modes.
std::vector<std::uint32_t> words_for_version_1() {
  std::vector<std::uint32_t> words;
  for (std::uint32_t i = 0; i < 300; ++i) {
    const std::uint32_t square = i < 40 || i >= 256 ? i * i % 256 : 0;
    words.push_back(i / 8 | square << 8U | (i % 50 == 0 ? 200U : 1U) << 16U);
    words.push_back(255 + i % 2);
    words.push_back(i < 32 ? i * i * 37 % 256 * 32 : 0);
  }
  return words;
}

// Those words, as meshoptimizer 1.3 packs them at level 3.
const std::string packed_as_version_1 = levels::decode_base64(
    "oYGpogAAAAAAAQIBAQICAQECAgEBAgIBAQICAQECAgEBAgIBAQICAQECAgEBAgIBAQICAQECAgEBAgIBAQICAQECAgEBAgIVAAAA/v8CBgoOEh"
    "YaHiImKi4yNjr//z5CRkpOUlZaXmJmam5ydnr/AX6ChoqOkpaaHkEQBEECAHIMAHFyMABxcsAAcXIAA3FyAAxxclVVVVUmZmZmZmZmZmZmZmZm"
    "ZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmFQAAAP7/JbHZHc2pIVX1wQmtvTnR//+FxRH5/W1JgT"
    "UV4ekN3ZnxAQDlramqAAEBAgIBAQICAQECAgACBgoOEhYaHiImKi4yNjo+QkZKTlJWWl5iZmpucnZ6foKGio6SlpqeoqaqFWZmZmZmZmZmZmZm"
    "AAAAAAAAAAAAAAAAyAD/AAAAAAAAAAABMg==");

TEST_F(Meshopt, Version1DecodesWithEveryReleaseOfMeshoptimizer) {
  int views = 0;
  const auto triangles_of = [&](const std::string& view) {
    add_view(view);
    add_accessor(uint8, "VEC3", 1200, R"("bufferView": )" + std::to_string(++views));
    set_primitive(R"("attributes": {"POSITION": )" + std::to_string(views) + '}');
    return read().triangles();
  };
  const std::vector<Triangle> plain = triangles_of(add_bytes(bytes_of(words_for_version_1())));
  EXPECT_EQ(plain.size(), 400U);
  EXPECT_EQ(triangles_of(R"("extensions": {"KHR_meshopt_compression": {)" + add_bytes(packed_as_version_1) +
                         R"(, "mode": "ATTRIBUTES", "byteStride": 12, "count": 300}})"),
            plain);
}

TEST(MeshoptVersion1, DataThatIsCutShortOrTooLongIsRefused) {
  std::string elements(std::size_t{300} * 12, '\0');
  for (std::size_t size = 1; size < packed_as_version_1.size(); ++size) {
    EXPECT_FALSE(levels::gltf::decode_meshopt_version_1(packed_as_version_1.substr(0, size), 12, elements)) << size;
  }
  elements.resize(std::size_t{256} * 12);
  EXPECT_FALSE(levels::gltf::decode_meshopt_version_1(packed_as_version_1, 12, elements));
}

TEST_F(Meshopt, WhatTheDecoderCannotTakeIsRefused) {
  const std::map<std::string, std::string> faults = {
      {R"("mode": "ATTRIBUTES", "byteStride": 6, "count": 4)", "mode: \"ATTRIBUTES\" cannot have a byteStride of 6"},
      {R"("mode": "TRIANGLES", "byteStride": 2, "count": 4)", "count: \"TRIANGLES\" cannot have a count of 4"},
      {R"("mode": "ATTRIBUTES", "byteStride": 12, "count": 100000000)", "count: the compressed data is too short"},
      {R"("mode": "ATTRIBUTES", "byteStride": 12, "count": 400)", "the data is damaged"},
      {four_vertices + R"(, "filter": "QUATERNION")", "filter: \"QUATERNION\" cannot have a byteStride of 12"}};
  for (const auto& [members, message] : faults) {
    use_positions(bytes_of(positions), members);
    EXPECT_THAT(fault(), HasSubstr(message));
  }
}

}  // namespace
}  // namespace sidle
