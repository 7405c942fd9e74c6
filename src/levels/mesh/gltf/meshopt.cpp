#include "levels/mesh/gltf/meshopt.hpp"

#include <meshoptimizer.h>

#include <array>

#include "levels/mesh/gltf/meshopt_version_1.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels::gltf {
namespace {

// No codec packs better than this, so a larger claim needs no memory to be found false.
constexpr std::uint64_t best_ratio = 1024;

// meshoptimizer asserts on a stride or a count that it cannot take, so these tables say what it can.
struct Decoder {
  std::string_view name;
  std::size_t stride_step;
  std::size_t max_stride;
  std::size_t count_step;
  int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
};

struct Filter {
  std::string_view name;
  std::size_t stride_step;
  std::size_t max_stride;
  void (*decode)(void*, std::size_t, std::size_t);
};

// Like meshoptimizer's decoders, it returns 0 if all is well.
int decode_attributes(void* elements, std::size_t count, std::size_t stride, const unsigned char* data,
                      std::size_t size) {
  const std::string_view packed(reinterpret_cast<const char*>(data), size);
  if (!is_meshopt_version_1(packed)) return meshopt_decodeVertexBuffer(elements, count, stride, data, size);
  return decode_meshopt_version_1(packed, stride, {static_cast<char*>(elements), count * stride}) ? 0 : -1;
}

const std::array<Decoder, 3> modes = {{{"ATTRIBUTES", 4, 256, 1, decode_attributes},
                                       {"TRIANGLES", 2, 4, 3, meshopt_decodeIndexBuffer},
                                       {"INDICES", 2, 4, 1, meshopt_decodeIndexSequence}}};

const std::array<Filter, 4> filters = {{{"NONE", 1, 256, nullptr},
                                        {"OCTAHEDRAL", 4, 8, meshopt_decodeFilterOct},
                                        {"QUATERNION", 8, 8, meshopt_decodeFilterQuat},
                                        {"EXPONENTIAL", 4, 256, meshopt_decodeFilterExp}}};

template <class Codec, std::size_t size>
Codec choose(const std::array<Codec, size>& codecs, const Json& choice, std::size_t stride) {
  const std::string_view name = choice.text_or("NONE");
  for (const Codec& codec : codecs) {
    if (codec.name != name) continue;
    if (stride > 0 && stride % codec.stride_step == 0 && stride <= codec.max_stride) return codec;
    choice.refuse(in_quotes(name) + " cannot have a byteStride of " + std::to_string(stride));
  }
  choice.refuse(in_quotes(name) + " is not supported");
}

}  // namespace

std::string decode_meshopt(const Json& extension, std::string_view packed, DataBudget& budget) {
  const auto stride = static_cast<std::size_t>(extension["byteStride"].whole());
  const auto count = static_cast<std::size_t>(extension["count"].whole());
  const Decoder mode = choose(modes, extension["mode"], stride);
  const Filter filter = choose(filters, extension["filter"], stride);
  if (count == 0 || count % mode.count_step != 0) {
    extension["count"].refuse(in_quotes(mode.name) + " cannot have a count of " + std::to_string(count));
  }
  const std::uint64_t size = std::uint64_t{count} * stride;
  if (size > best_ratio * packed.size()) extension["count"].refuse("the compressed data is too short to hold so many");
  budget.take(size, extension);

  std::string bytes(static_cast<std::size_t>(size), '\0');
  if (mode.decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()), packed.size())) {
    extension.refuse("the data is damaged");
  }
  if (filter.decode) filter.decode(bytes.data(), count, stride);
  return bytes;
}

}  // namespace sidle::levels::gltf
