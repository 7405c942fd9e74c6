#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "levels/gltf_file.hpp"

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
