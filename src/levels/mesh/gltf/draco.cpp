#include "levels/mesh/gltf/draco.hpp"

#include <draco/attributes/attribute_quantization_transform.h>
#include <draco/compression/decode.h>
#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>

#include "levels/mesh/gltf/draco_metadata.hpp"

namespace sidle::levels::gltf {
namespace {

// About what Draco's tables take while it decodes, for each vertex and each face; for each again in every attribute
// that has seams of its own; and for each number of an attribute.
constexpr std::uint64_t bytes_per_element = 64;
constexpr std::uint64_t bytes_per_seam_element = 16;
constexpr std::uint64_t bytes_per_number = 12;
constexpr int max_quantization_bits = 30;

[[noreturn]] void refuse_damaged(const Json& extension) { extension.refuse("the Draco data is damaged"); }

draco::DracoHeader read_header(const Json& extension, draco::DecoderBuffer& stream) {
  draco::DracoHeader header{};
  if (!draco::PointCloudDecoder::DecodeHeader(&stream, &header).ok()) refuse_damaged(extension);
  if (header.version_major != 2 || header.version_minor != 2 || header.encoder_type != draco::TRIANGULAR_MESH) {
    extension.refuse("the Draco data is not a mesh of version 2.2");
  }
  return header;
}

draco::DecoderBuffer stream_of(std::string_view bytes) {
  draco::DecoderBuffer stream;
  stream.Init(bytes.data(), bytes.size());
  return stream;
}

// Draco allocates for all the metadata that a stream declares, so it is shown none.
std::string without_metadata(const Json& extension, std::string_view packed) {
  draco::DecoderBuffer stream = stream_of(packed);
  const bool has_metadata = (read_header(extension, stream).flags & METADATA_FLAG_MASK) != 0;
  std::string bytes(packed.substr(0, static_cast<std::size_t>(stream.decoded_size())));
  bytes.back() = '\0';  // the high byte of the flags, whose only flag is that for metadata
  if (has_metadata && !skip_draco_metadata(stream)) extension.refuse("the Draco metadata declares more than it holds");
  bytes += packed.substr(static_cast<std::size_t>(stream.decoded_size()));
  return bytes;
}

struct Declared {
  bool is_edgebreaker = false;
  std::uint64_t bytes = 0;
};

// Draco allocates for the vertices and faces that a stream declares before it looks for them, so they are read first.
Declared read_declared(const Json& extension, draco::DecoderBuffer stream) {
  const draco::DracoHeader header = read_header(extension, stream);
  const bool is_edgebreaker = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING;
  if (!is_edgebreaker && header.encoder_method != draco::MESH_SEQUENTIAL_ENCODING) refuse_damaged(extension);
  std::uint8_t traversal = 0;
  if (is_edgebreaker && !stream.Decode(&traversal)) refuse_damaged(extension);
  std::uint64_t elements = 0;
  for (int i = 0; i < 2; ++i) {
    std::uint32_t count = 0;
    if (!draco::DecodeVarint(&count, &stream)) refuse_damaged(extension);
    elements += count;
  }
  std::uint8_t seam_tables = 0;
  if (is_edgebreaker && !stream.Decode(&seam_tables)) refuse_damaged(extension);
  return {is_edgebreaker, elements * (bytes_per_element + bytes_per_seam_element * seam_tables)};
}

// The attributes are declared in the middle of the stream, so they can be counted only while Draco reads it.
template <class Decoder>
class CountingDecoder final : public Decoder {
 public:
  CountingDecoder(const Json& extension, DataBudget& budget) : extension_(extension), budget_(budget) {}

  void decode(draco::DecoderBuffer stream, draco::Mesh& mesh) {
    draco::Decoder settings;
    settings.SetSkipAttributeTransform(draco::GeometryAttribute::POSITION);
    settings.SetSkipAttributeTransform(draco::GeometryAttribute::GENERIC);
    if (!Decoder::Decode(*settings.options(), &stream, &mesh).ok()) refuse_damaged(extension_);
    // An attribute whose quantization was left to us may have lost its id.
    for (std::size_t i = 0; i < ids_.size(); ++i) mesh.attribute(static_cast<std::int32_t>(i))->set_unique_id(ids_[i]);
  }

 private:
  bool DecodeAllAttributes() override {  // NOLINT(readability-identifier-naming): Draco's name
    const draco::PointCloud& cloud = *this->point_cloud();
    for (std::int32_t i = 0; i < cloud.num_attributes(); ++i) {
      budget_.take(bytes_per_number * cloud.num_points() * cloud.attribute(i)->num_components(), extension_);
      ids_.push_back(cloud.attribute(i)->unique_id());
    }
    return Decoder::DecodeAllAttributes();
  }

  const Json& extension_;
  DataBudget& budget_;
  std::vector<std::uint32_t> ids_;
};

const draco::PointAttribute& find_attribute(const Json& extension, const draco::Mesh& mesh,
                                            const DracoRequest& request) {
  const Json id = extension["attributes"][request.name];
  const draco::PointAttribute* attribute =
      request.name == "POSITION" ? mesh.GetNamedAttribute(draco::GeometryAttribute::POSITION) : nullptr;
  if (!attribute) attribute = mesh.GetAttributeByUniqueId(static_cast<std::uint32_t>(id.whole()));
  if (!attribute || attribute->num_components() != request.width) id.refuse("the Draco data has no such attribute");
  return *attribute;
}

std::vector<float> stored_numbers(const Json& extension, const draco::PointAttribute& attribute, std::uint32_t count) {
  if (!attribute.is_mapping_identity() && attribute.indices_map_size() < count) refuse_damaged(extension);
  const auto width = static_cast<std::size_t>(attribute.num_components());
  std::vector<float> numbers(width * count);
  for (std::uint32_t point = 0; point < count; ++point) {
    const draco::AttributeValueIndex value = attribute.mapped_index(draco::PointIndex(point));
    if (value.value() >= attribute.size()) refuse_damaged(extension);
    if (!attribute.ConvertValue(value, &numbers[width * point])) refuse_damaged(extension);
  }
  return numbers;
}

// Draco would do this too, but under the flags of its own build, which may fuse the multiplication and the addition.
void dequantize(const Json& extension, const draco::AttributeQuantizationTransform& grid, std::size_t width,
                std::vector<float>& numbers) {
  const int bits = grid.quantization_bits();
  if (bits < 1 || bits > max_quantization_bits) refuse_damaged(extension);
  const float step = grid.range() / static_cast<float>((1 << bits) - 1);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    numbers[i] = numbers[i] * step + grid.min_value(static_cast<int>(i % width));
  }
}

std::vector<float> requested_numbers(const Json& extension, const draco::Mesh& mesh, const DracoRequest& request) {
  const draco::PointAttribute& attribute = find_attribute(extension, mesh, request);
  std::vector<float> numbers = stored_numbers(extension, attribute, mesh.num_points());
  draco::AttributeQuantizationTransform grid;
  if (grid.InitFromAttribute(attribute)) {
    dequantize(extension, grid, static_cast<std::size_t>(request.width), numbers);
  } else if (!attribute.normalized()) {
    for (float& number : numbers) number = request.component.value_of(number);
  }
  return numbers;
}

}  // namespace

DracoMesh decode_draco(const Json& extension, std::string_view packed, std::span<const DracoRequest> requests,
                       DataBudget& budget) {
  budget.take(packed.size(), extension);
  const std::string geometry = without_metadata(extension, packed);
  const draco::DecoderBuffer stream = stream_of(geometry);
  const Declared declared = read_declared(extension, stream);
  budget.take(declared.bytes, extension);

  draco::Mesh mesh;
  if (declared.is_edgebreaker) {
    CountingDecoder<draco::MeshEdgebreakerDecoder>(extension, budget).decode(stream, mesh);
  } else {
    CountingDecoder<draco::MeshSequentialDecoder>(extension, budget).decode(stream, mesh);
  }

  DracoMesh result;
  for (const DracoRequest& request : requests) {
    budget.take(std::uint64_t{mesh.num_points()} * 4 * sizeof(float), extension);
    result.attributes[request.name] = requested_numbers(extension, mesh, request);
  }
  result.indices.reserve(std::size_t{3} * mesh.num_faces());
  for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh.face(face)) result.indices.push_back(corner.value());
  }
  return result;
}

}  // namespace sidle::levels::gltf
