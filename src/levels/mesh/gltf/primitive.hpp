// What a primitive says of itself, without a look at its data.
#pragma once

#include <cstdint>
#include <string>

#include "levels/json.hpp"

namespace sidle::levels::gltf {

/// The modes below these are points and lines.
enum Mode : std::uint64_t { list = 4, strip = 5, fan = 6 };

inline std::uint64_t mode_of(const Json& primitive) {
  const std::uint64_t mode = primitive["mode"].whole_or(list);
  if (mode > fan) primitive["mode"].refuse(std::to_string(mode) + " is not a primitive mode");
  return mode;
}

inline bool has_surface(const Json& primitive) {
  return mode_of(primitive) >= list && primitive["attributes"]["POSITION"];
}

inline Json draco_extension(const Json& primitive) { return primitive["extensions"]["KHR_draco_mesh_compression"]; }

}  // namespace sidle::levels::gltf
