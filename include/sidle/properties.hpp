/// @file
/// The custom properties of maps, layers, tiles and objects.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace sidle {

/// Custom properties by name, as text: "true", "2.5", "north". A member of a class is named "outer.inner", and
/// the items of a Tiled list "list.0", "list.1" and so on.
using Properties = std::map<std::string, std::string, std::less<>>;

/// A property as a number, in any locale. Nothing if it is missing, or is anything but one finite number.
std::optional<float> find_number(const Properties& properties, std::string_view name);

}  // namespace sidle
