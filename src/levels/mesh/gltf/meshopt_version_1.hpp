// Version 1 of meshopt's codec for attributes, as KHR_meshopt_compression specifies it. Debian 12 and Ubuntu 24.04
// have a meshoptimizer that knows only version 0.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace sidle::levels::gltf {

/// Whether packed attributes are of that version.
inline bool is_meshopt_version_1(std::string_view packed) { return packed.starts_with('\xA1'); }

/// Fills `elements`, each of `stride` bytes: a multiple of 4 from 4 to 256. False if the data is damaged.
bool decode_meshopt_version_1(std::string_view packed, std::size_t stride, std::span<char> elements);

}  // namespace sidle::levels::gltf
