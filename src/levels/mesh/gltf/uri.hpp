// What the `uri` of a buffer stands for: embedded bytes, or a file that the glTF file may read.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "levels/file.hpp"

namespace sidle::levels::gltf {

/// The bytes of a `data:` URI; nothing for any other.
std::optional<std::string> embedded_data(std::string_view uri);

/// A glTF file's surroundings.
struct Source {
  Files files;
  std::filesystem::path path = {};  ///< Of the glTF file.
  std::filesystem::path root = {};  ///< A folder that it may read besides its own; empty for none.
};

/// The file that a URI names, spelled in one way however the URI spells it. One outside the allowed folders is refused
/// without a look at it, so the refusal does not tell whether it exists.
std::filesystem::path allowed_file(std::string_view uri, const Source& source);

}  // namespace sidle::levels::gltf
