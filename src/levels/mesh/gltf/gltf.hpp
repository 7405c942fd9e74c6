// glTF 2 and GLB.
#pragma once

#include <filesystem>
#include <string_view>

#include "levels/mesh/soup.hpp"

namespace sidle::levels {

/// `bytes` are those of the file at `path`, beside which its buffers are found.
Soup read_gltf(std::string_view bytes, const std::filesystem::path& path, const NameFilter& collides);

}  // namespace sidle::levels
