// TMJ, TSJ and TJ files as elements.
#include <algorithm>
#include <array>

#include "levels/map/tiled/element.hpp"

namespace sidle::levels {
namespace {

struct ChildList {
  std::string_view key;
  std::string_view tag;
};

constexpr std::array<ChildList, 5> child_lists = {
    {{"layers", "layer"}, {"tilesets", "tileset"}, {"tiles", "tile"}, {"objects", "object"}, {"chunks", "chunk"}}};
constexpr std::array<std::string_view, 5> single_children = {"tileset", "object", "objectgroup", "tileoffset", "grid"};
constexpr std::array<std::string_view, 3> shape_flags = {"ellipse", "capsule", "point"};
constexpr std::array<std::string_view, 2> point_lists = {"polygon", "polyline"};
// JavaScript writes NaN as null, which must not pass for a number that was left out.
constexpr std::array<std::string_view, 7> placing_numbers = {"x",        "y",       "width",  "height",
                                                             "rotation", "offsetx", "offsety"};

std::string points_as_text(const Json& points) {
  std::string text;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!points.item(i)["x"] || !points.item(i)["y"]) points.item(i).refuse("a point needs an x and a y");
    text += points.item(i)["x"].as_text() + ',' + points.item(i)["y"].as_text() + ' ';
  }
  return text;
}

class JsonReader {
 public:
  explicit JsonReader(Budgets& budgets) : budgets_(budgets) {}

  Element read(const Json& json, std::string_view tag, int depth) {
    check_nesting(depth, json.place());
    Element element = start(json, tag);
    for (const std::string& key : json.keys()) {
      const Json value = json[key];
      if (!value && std::count(placing_numbers.begin(), placing_numbers.end(), key) > 0) {
        value.refuse("expected a number, found null");
      }
      if (!value || value.is_array() || value.is_object() || key == "data") continue;
      element.attributes.emplace(key, value.as_text());
    }
    if (tag == "layer" && element.has("type") && element.text("type") != "tilelayer")
      element.tag = element.text("type");
    element.properties = properties_from_json(json["properties"], budgets_);
    if (const Json data = json["data"]; data.is_array()) {
      element.cells = data.words();
    } else {
      element.encoded_cells = data.text_or("");
    }
    element.has_all_cells = static_cast<bool>(json["data"]);
    read_children(json, element, depth + 1);
    if (tag == "object") read_shape(json, element);
    if (tag == "tileset") read_old_tiles(json, element, depth + 1);
    return element;
  }

 private:
  Element start(const Json& json, std::string_view tag) {
    take_element(tag, budgets_);
    budgets_.memory.take(json.place().size());
    return {.tag = std::string(tag), .place = json.place()};
  }

  void read_children(const Json& json, Element& element, int depth) {
    for (const auto& [key, tag] : child_lists) {
      const Json list = json[key];
      if (tag == "tile" && list.is_object()) continue;
      for (std::size_t i = 0; i < list.size(); ++i) element.children.push_back(read(list.item(i), tag, depth));
    }
    for (const std::string_view tag : single_children) {
      if (json[tag].is_object()) element.children.push_back(read(json[tag], tag, depth));
    }
  }

  void read_shape(const Json& json, Element& object) {
    for (const std::string_view tag : point_lists) {
      if (!json[tag]) continue;
      object.children.emplace_back(start(json[tag], tag)).attributes["points"] = points_as_text(json[tag]);
    }
    for (const std::string_view tag : shape_flags) {
      if (json[tag].flag_or(false)) object.children.push_back(start(json[tag], tag));
    }
    if (json["text"].is_object()) object.children.push_back(start(json["text"], "text"));
  }

  // Before Tiled 1.2, tiles and their properties were two objects with ids for keys.
  void read_old_tiles(const Json& json, Element& tileset, int depth) {
    if (const Json tiles = json["tiles"]; tiles.is_object()) {
      for (const std::string& id : tiles.keys()) {
        tileset.children.emplace_back(read(tiles[id], "tile", depth)).attributes["id"] = id;
      }
    }
    const Json properties = json["tileproperties"];
    for (const std::string& id : properties.keys()) {
      Element& tile = tileset.children.emplace_back(start(properties[id], "tile"));
      tile.attributes["id"] = id;
      tile.properties = properties_from_json(properties[id], budgets_);
    }
  }

  Budgets& budgets_;
};

}  // namespace

Element element_from_json(const Json& root, std::string_view tag, Budgets& budgets) {
  return JsonReader(budgets).read(root, tag, 0);
}

}  // namespace sidle::levels
