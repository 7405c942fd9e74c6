// Primitives that are compressed with Draco.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "levels/mesh/gltf/component.hpp"
#include "levels/mesh/gltf/data_budget.hpp"

namespace sidle::levels::gltf {

/// An attribute to take from the Draco data.
struct DracoRequest {
  std::string name;     ///< Such as "POSITION".
  int width;            ///< How many numbers a vertex has of it.
  Component component;  ///< That of its accessor.
};

struct DracoMesh {
  std::map<std::string, std::vector<float>> attributes = {};  ///< By name.
  std::vector<std::uint32_t> indices = {};                    ///< Three for each triangle, and not yet checked.
};

DracoMesh decode_draco(const Json& extension, std::string_view packed, std::span<const DracoRequest> requests,
                       DataBudget& budget);

}  // namespace sidle::levels::gltf
