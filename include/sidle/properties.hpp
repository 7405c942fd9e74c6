/// @file
/// The custom properties of maps, layers, tiles and objects.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sidle {

/// Custom properties by name, as text: "true", "2.5", "north". A member of a class is named "outer.inner", and
/// the items of a Tiled list "list.0", "list.1" and so on.
using Properties = std::map<std::string, std::string, std::less<>>;

/// A property as a number, in any locale. Nothing if it is missing, or is anything but one finite number.
std::optional<float> find_number(const Properties& properties, std::string_view name);

/// A property as a boolean. Nothing if it is missing, or is anything but true, false, 1 or 0.
std::optional<bool> find_flag(const Properties& properties, std::string_view name);

/// The items of a Tiled list or an LDtk array, as text. A single value is one item, and a missing or empty one is none.
/// An item that is null, or has members, is empty. One that refers to an object is that object's id.
std::vector<std::string> find_list(const Properties& properties, std::string_view name);

}  // namespace sidle
