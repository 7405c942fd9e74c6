// The two wrappings of a glTF document: plain JSON and GLB.
#pragma once

#include <optional>
#include <string_view>

#include "levels/json.hpp"

namespace sidle::levels::gltf {

struct Container {
  Json root;
  /// A GLB's binary chunk, within the bytes that were given.
  std::optional<std::string_view> binary = {};
};

/// Goes by the content, not the file's name. Refuses other versions, and extensions that may change the geometry.
Container open_container(std::string_view bytes);

}  // namespace sidle::levels::gltf
