// Reading the text of properties as what it is.
#include <set>

#include <sidle/map.hpp>

#include "geometry/float_mode.hpp"
#include "levels/map/json_values.hpp"
#include "levels/map/property_text.hpp"
#include "levels/refusal.hpp"

namespace sidle {
namespace levels {
namespace {

std::string_view text_of_property(const Properties& properties, std::string_view name) {
  const auto found = properties.find(name);
  return found != properties.end() ? std::string_view(found->second) : std::string_view();
}

// An item with members has no text of its own.
std::vector<std::string> items_of_tiled_list(const Properties& properties, std::string_view name) {
  std::vector<std::string> items;
  while (true) {
    const std::string item = std::string(name) + '.' + std::to_string(items.size());
    const auto member = properties.lower_bound(item + '.');
    const bool has_members = member != properties.end() && member->first.starts_with(item + '.');
    if (!has_members && !properties.contains(item)) return items;
    items.emplace_back(text_of_property(properties, item));
  }
}

// LDtk's arrays and points are kept as JSON. Nothing for any other text.
std::optional<std::vector<Json>> items_of_json(std::string_view text) {
  if (!text.starts_with('[') && !text.starts_with('{')) return std::nullopt;
  try {
    const Json value = Json::parse(text);
    if (!value.is_array()) return std::vector<Json>{value};
    std::vector<Json> items;
    for (std::size_t i = 0; i < value.size(); ++i) items.push_back(value.item(i));
    return items;
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

std::optional<Vec2> cell_of_point(const Json& item) {
  if (!item.is_object()) return std::nullopt;
  const std::optional<float> x = number_in(item["cx"].as_text());
  const std::optional<float> y = number_in(item["cy"].as_text());
  return x && y ? std::optional(Vec2{*x, *y}) : std::nullopt;
}

}  // namespace
}  // namespace levels

std::optional<float> find_number(const Properties& properties, std::string_view name) {
  const detail::StandardFloatMode mode;
  return levels::number_in(levels::text_of_property(properties, name));
}

std::optional<bool> find_flag(const Properties& properties, std::string_view name) {
  return levels::flag_in(levels::text_of_property(properties, name));
}

std::vector<std::string> find_list(const Properties& properties, std::string_view name) {
  const detail::StandardFloatMode mode;
  std::vector<std::string> items = levels::items_of_tiled_list(properties, name);
  const std::string_view text = levels::text_of_property(properties, name);
  if (!items.empty() || text.empty()) return items;
  const auto values = text.starts_with('[') ? levels::items_of_json(text) : std::nullopt;
  if (!values) return {std::string(text)};
  for (const levels::Json& value : *values) items.push_back((value.is_object() ? value["entityIid"] : value).as_text());
  return items;
}

// Tiled writes 0 for no object.
std::vector<MapReference> find_references(const Map& map, const MapObject& object, std::string_view name) {
  std::vector<MapReference> references;
  const std::set<std::string_view> referring(object.object_properties.begin(), object.object_properties.end());
  std::size_t item = 0;
  for (const std::string& id : find_list(object.properties, name)) {
    const std::string item_name = std::string(name) + '.' + std::to_string(item++);
    const bool refers =
        referring.contains(name) || referring.contains(item_name) || object.referred_levels.contains(id);
    if (!refers || id.empty() || id == "0") continue;
    references.push_back(
        {map.object_with_id(id), id, std::string(levels::text_of_property(object.referred_levels, id))});
  }
  return references;
}

// LDtk counts a point in the cells of its entity's layer.
std::vector<Vec2> find_points(const Map& map, const MapObject& object, std::string_view name) {
  const detail::StandardFloatMode mode;
  std::vector<Vec2> points;
  const MapLayer* const layer = map.layer(object.layer);
  const auto items = levels::items_of_json(levels::text_of_property(object.properties, name));
  if (layer != nullptr && items) {
    const levels::Affine to_pixels = levels::shift(layer->offset) * levels::stretch(layer->tile_size);
    for (const levels::Json& item : *items) {
      if (const auto cell = levels::cell_of_point(item)) points.push_back(to_pixels.point(*cell + Vec2{0.5f, 0.5f}));
    }
  }
  for (const MapReference& reference : find_references(map, object, name)) {
    if (reference.object == nullptr) continue;
    const std::vector<Vec2> path = reference.object->path();
    points.insert(points.end(), path.begin(), path.end());
  }
  return points;
}

}  // namespace sidle
