// Custom properties as Tiled has them. One that is inherited is replaced as a whole, so they become text only then.
#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "levels/json.hpp"
#include "levels/map/budgets.hpp"

namespace sidle::levels {

struct Property {
  enum class Kind { text, file, members, items };

  std::string name = {};
  Kind kind = Kind::text;
  std::string text = {};
  std::string class_name = {};       ///< Of one with members, if the file says.
  std::vector<Property> parts = {};  ///< Its members or items.
  bool refers = false;               ///< Whether its text is the id of an object, as far as the file tells.
};

using PropertyList = std::vector<Property>;
/// An item's own properties, and then those that it inherits.
using PropertySources = std::vector<const PropertyList*>;

/// A property of this type, such as "bool" or "list". Without a text, it has the default of its type.
Property typed_property(std::string_view name, std::string_view type, std::string text, Budgets& budgets);

/// The "properties" of anything in a JSON file, or the "members" of a class.
PropertyList properties_from_json(const Json& list, Budgets& budgets);

/// The property that counts for each name.
std::map<std::string_view, const Property*> by_name(const PropertySources& sources);

/// Those of each source that may say whether something is solid.
std::vector<Properties> marks_among(const PropertySources& sources);

/// Makes the paths among them, which start from `folder`, start from where that does.
void rebase_paths(PropertyList& properties, const std::filesystem::path& folder, Budgets& budgets);

}  // namespace sidle::levels
