// The properties and classes by which map makers say that something is solid, passable or one-way.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <sidle/map.hpp>

#include "levels/reading.hpp"

namespace sidle::levels {

/// What is not set is left to the layer.
struct Marks {
  std::optional<bool> solid = {};
  std::optional<bool> one_way = {};
  std::string reason = {};  ///< What makes it solid, in words.
};

/// Whether a property of this name can be a mark.
bool is_mark(std::string_view name);

/// Whether a class, or a word of a name, says that something is one-way.
bool is_one_way_name(std::string_view name);
bool has_one_way_name_in_it(std::string_view name);

/// Those of a tile, a shape or an object. `sources` are its own properties and then those that it inherits: the first
/// that says anything decides, and its class counts last. In one source, true beats false.
Marks marks_of(std::span<const Properties> sources, std::string_view type, Reading& reading);

/// The same for a layer's properties, and then those of its groups.
Marks marks_of_layer(std::span<const Properties> sources, Reading& reading);

}  // namespace sidle::levels
