// The one tree that Tiled's XML and JSON files are both read into. Its names are those of the XML.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <sidle/map.hpp>

#include "levels/json.hpp"
#include "levels/map/budgets.hpp"

namespace sidle::levels {

inline constexpr int max_element_nesting = 64;

/// As in the JSON, a layer holds its own encoding, cells and chunks, and a tile the size of its image.
struct Element {
  std::string tag = {};
  std::string place = {};
  Properties attributes = {};
  Properties properties = {};
  std::vector<Element> children = {};
  std::string encoded_cells = {};         ///< CSV or base64.
  std::vector<std::uint32_t> cells = {};  ///< Those that were not encoded.

  [[noreturn]] void refuse(const std::string& cause) const;
  /// The first child with this tag, or null.
  const Element* child(std::string_view child_tag) const;

  bool has(std::string_view name) const { return attributes.contains(name); }
  /// Empty if the attribute is absent.
  std::string_view text(std::string_view name) const;
  /// Within `max_map_coordinate`.
  float number_or(std::string_view name, float fallback) const;
  Vec2 pair_or(std::string_view x, std::string_view y, Vec2 fallback = {}) const;
  /// The bits of a whole number, which must be there.
  std::uint32_t word(std::string_view name) const;
  /// A whole number within `max_map_coordinate`, which must be there.
  std::int64_t integer(std::string_view name) const;
  /// The class, which Tiled 1.9 alone calls so.
  std::string_view type() const { return has("class") ? text("class") : text("type"); }
};

bool is_xml(std::string_view bytes);
/// The bytes may be in any encoding that pugixml knows.
Element element_from_xml(std::string_view bytes, Budgets& budgets);
/// `tag` is for a file that does not say what it is.
Element element_from_json(const Json& root, std::string_view tag, Budgets& budgets);

/// Refuses what lies more than `max_element_nesting` deep.
void check_nesting(int depth, const std::string& place);

}  // namespace sidle::levels
