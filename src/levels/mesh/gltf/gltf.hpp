// glTF 2 and GLB.
// No glTF library is used: tinygltf 2.7 refuses the buffers without a `uri` that meshopt files have, and assimp 5.2
// misreads quantized positions. Reading the JSON also lets every declared size be checked before memory is taken.
#pragma once

#include <filesystem>
#include <string_view>

#include <sidle/levels.hpp>

#include "levels/mesh/soup.hpp"
#include "levels/reading.hpp"

namespace sidle::levels {

/// `bytes` are those of the file at `path`, beside which its buffers are found.
Soup read_gltf(std::string_view bytes, const std::filesystem::path& path, const MeshOptions& options, Reading& reading);

}  // namespace sidle::levels
