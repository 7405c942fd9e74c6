#include "levels/map/tiled/property.hpp"

#include <algorithm>

#include "levels/map/marks.hpp"
#include "levels/text.hpp"

namespace sidle::levels {
namespace {

Property value_from_json(std::string_view name, std::string_view type, const Json& value, Budgets& budgets);

// Maps and projects spell "propertytype" differently.
Property entry_from_json(std::string_view name, const Json& entry, Budgets& budgets) {
  Property property = value_from_json(name, entry["type"].as_text(), entry["value"], budgets);
  property.class_name = entry["propertytype"] ? entry["propertytype"].as_text() : entry["propertyType"].as_text();
  return property;
}

// The members of a class are bare values, and the items of a list are entries with a type.
Property value_from_json(std::string_view name, std::string_view type, const Json& value, Budgets& budgets) {
  if (!value.is_object() && !value.is_array()) return typed_property(name, type, value.as_text(), budgets);
  Property property = typed_property(name, value.is_object() ? "class" : "list", {}, budgets);
  if (value.is_object()) {
    for (const std::string& key : value.keys()) {
      Property& member = property.parts.emplace_back(
          value_from_json(key, value[key].is_object() ? type : std::string_view(), value[key], budgets));
      // Only the project has a member's type, and without that any whole number may be an id.
      member.refers =
          type == "class" && !member.text.empty() && member.text.find_first_not_of("0123456789") == std::string::npos;
    }
    return property;
  }
  for (std::size_t i = 0; i < value.size(); ++i) {
    const Json item = value.item(i);
    const bool is_entry = item.is_object() && item["value"];
    property.parts.push_back(is_entry ? entry_from_json({}, item, budgets) : value_from_json({}, {}, item, budgets));
  }
  return property;
}

}  // namespace

Property typed_property(std::string_view name, std::string_view type, std::string text, Budgets& budgets) {
  budgets.earn_text(name.size() + text.size());
  Property property = {.name = std::string(name), .text = std::move(text)};
  property.refers = type == "object";
  if (type == "file") property.kind = Property::Kind::file;
  if (type == "class") property.kind = Property::Kind::members;
  if (type == "list") property.kind = Property::Kind::items;
  if (property.text.empty() && type == "bool") property.text = "false";
  if (property.text.empty() && (type == "int" || type == "float" || type == "object")) property.text = "0";
  return property;
}

// Before Tiled 1.2, properties were the members of an object.
PropertyList properties_from_json(const Json& list, Budgets& budgets) {
  if (list.is_object()) return value_from_json({}, {}, list, budgets).parts;
  PropertyList properties;
  for (std::size_t i = 0; i < list.size(); ++i) {
    properties.push_back(entry_from_json(list.item(i)["name"].text(), list.item(i), budgets));
  }
  return properties;
}

// In one list, the last of a name counts.
std::map<std::string_view, const Property*> by_name(const PropertySources& sources) {
  std::map<std::string_view, const Property*> found;
  for (const PropertyList* list : sources) {
    std::for_each(list->rbegin(), list->rend(), [&](const Property& it) { found.emplace(it.name, &it); });
  }
  return found;
}

std::vector<Properties> marks_among(const PropertySources& sources) {
  std::vector<Properties> marks;
  for (const PropertyList* list : sources) {
    Properties& found = marks.emplace_back();
    for (const Property& property : *list) {
      if (is_mark(property.name)) found[property.name] = property.text;
    }
  }
  return marks;
}

void rebase_paths(PropertyList& properties, const std::filesystem::path& folder, Budgets& budgets) {
  for (Property& property : properties) {
    rebase_paths(property.parts, folder, budgets);
    const bool is_url = property.text.find(':') != std::string::npos;
    if (property.kind != Property::Kind::file || property.text.empty() || is_url) continue;
    budgets.memory.take(folder.native().size());
    const std::u8string path = (folder / path_from_utf8(property.text)).lexically_normal().generic_u8string();
    property.text.assign(path.begin(), path.end());
  }
}

}  // namespace sidle::levels
