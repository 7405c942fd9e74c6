#include "levels/mesh/gltf/draco_metadata.hpp"

#include <cstdint>

#include <draco/core/varint_decoding.h>

namespace sidle::levels::gltf {
namespace {

bool skip_bytes(draco::DecoderBuffer& stream, std::uint32_t count) {
  if (count > stream.remaining_size()) return false;
  stream.Advance(count);
  return true;
}

bool skip_name(draco::DecoderBuffer& stream) {
  std::uint8_t length = 0;
  return stream.Decode(&length) && skip_bytes(stream, length);
}

bool skip_entries(draco::DecoderBuffer& stream) {
  std::uint32_t count = 0;
  if (!draco::DecodeVarint(&count, &stream)) return false;
  for (std::uint32_t i = 0; i < count; ++i) {
    std::uint32_t length = 0;
    if (!skip_name(stream) || !draco::DecodeVarint(&length, &stream) || !skip_bytes(stream, length)) return false;
  }
  return true;
}

// A node is its entries, a count of children, and then each child after its name.
bool skip_tree(draco::DecoderBuffer& stream) {
  for (std::int64_t pending = 0;; --pending) {
    std::uint32_t children = 0;
    if (!skip_entries(stream) || !draco::DecodeVarint(&children, &stream)) return false;
    pending += children;
    if (pending == 0) return true;
    if (pending > stream.remaining_size() || !skip_name(stream)) return false;
  }
}

}  // namespace

bool skip_draco_metadata(draco::DecoderBuffer& stream) {
  std::uint32_t attributes = 0;
  if (!draco::DecodeVarint(&attributes, &stream)) return false;
  for (std::uint32_t i = 0; i < attributes; ++i) {
    std::uint32_t id = 0;
    if (!draco::DecodeVarint(&id, &stream) || !skip_tree(stream)) return false;
  }
  return skip_tree(stream);
}

}  // namespace sidle::levels::gltf
