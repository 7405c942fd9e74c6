// The bytes of an accessor, element by element.
#pragma once

#include <string>
#include <string_view>

#include "levels/mesh/gltf/buffers.hpp"

namespace sidle::levels::gltf {

/// Elements that are known to lie within their buffer view.
class Elements {
 public:
  /// `source` is an accessor, or its sparse indices or values.
  Elements(const Buffers::View& view, const Json& source, std::uint64_t count, std::size_t element_bytes)
      : element_bytes_(element_bytes),
        stride_(view.stride == 0 ? element_bytes : static_cast<std::size_t>(view.stride)) {
    if (stride_ < element_bytes) source.refuse("its elements are longer than the byteStride of its buffer view");
    if (count == 0) return;
    const std::uint64_t offset = source["byteOffset"].whole_or(0);
    const std::uint64_t length = (count - 1) * stride_ + element_bytes;
    if (offset + length > view.bytes.size()) {
      source.refuse("its " + std::to_string(count) + " elements run past the end of its buffer view");
    }
    bytes_ = view.bytes.substr(static_cast<std::size_t>(offset), static_cast<std::size_t>(length));
  }

  /// From the start of the first to the end of the last.
  std::string_view bytes() const { return bytes_; }
  std::string_view operator[](std::size_t index) const { return bytes_.substr(index * stride_, element_bytes_); }

 private:
  std::size_t element_bytes_;
  std::size_t stride_;
  std::string_view bytes_;
};

}  // namespace sidle::levels::gltf
