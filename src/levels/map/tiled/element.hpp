// The one tree that Tiled's XML and JSON files are both read into. Its names are those of the XML.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <sidle/map.hpp>

#include "levels/json.hpp"
#include "levels/map/budgets.hpp"
#include "levels/map/tiled/property.hpp"

namespace sidle::levels {

inline constexpr int max_element_nesting = 64;

/// As in the JSON, a layer holds its own encoding, cells and chunks, and a tile the size of its image.
struct Element {
  std::string tag = {};
  std::string place = {};
  Properties attributes = {};
  PropertyList properties = {};
  std::vector<Element> children = {};
  std::string encoded_cells = {};         ///< CSV or base64.
  std::vector<std::uint32_t> cells = {};  ///< Those that were not encoded.
  bool has_all_cells = false;  ///< Whether it must. Without data, or after its last XML tile, a layer is empty.

  [[noreturn]] void refuse(const std::string& cause) const;
  /// The first child with this tag, or null.
  const Element* child(std::string_view child_tag) const;

  bool has(std::string_view name) const { return attributes.contains(name); }
  /// Empty if the attribute is absent.
  std::string_view text(std::string_view name) const;
  /// Within `max_map_coordinate`.
  float number_or(std::string_view name, float fallback) const;
  Vec2 pair_or(std::string_view x, std::string_view y, Vec2 fallback = {}) const;
  /// From 0 to 1. Like the next, it refuses nothing.
  float opacity_or(float fallback) const;
  bool flag_or(std::string_view name, bool fallback) const;
  /// The bits of a whole number, which must be there.
  std::uint32_t word(std::string_view name) const;
  /// A whole number within `max_map_coordinate`, which must be there.
  std::int64_t integer(std::string_view name) const;
  /// The class of an object or a tile, which Tiled 1.9 alone calls so.
  std::string_view type() const { return text("class").empty() ? text("type") : text("class"); }
};

bool is_xml(std::string_view bytes);
/// The bytes may be in any encoding that pugixml knows. A file whose root is not `tag` is refused.
Element element_from_xml(std::string_view bytes, std::string_view tag, Budgets& budgets);
/// The file has proved to be what `tag` says.
Element element_from_json(const Json& root, std::string_view tag, Budgets& budgets);

/// Refuses a file that is not what it should be. It may be anybody's, so `found` is quoted only if it is Tiled's word.
[[noreturn]] void refuse_other_file(std::string_view expected, std::string_view found);

/// Counts an element against the limits.
void take_element(std::string_view tag, Budgets& budgets);

/// Refuses what lies more than `max_element_nesting` deep.
void check_nesting(int depth, const std::string& place);

}  // namespace sidle::levels
