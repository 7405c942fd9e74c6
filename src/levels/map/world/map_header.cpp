#include "levels/map/world/map_header.hpp"

#include <string>

#include <pugixml.hpp>

#include "levels/json_outline.hpp"
#include "levels/map/draft.hpp"
#include "levels/map/tiled/element.hpp"
#include "levels/number.hpp"

namespace sidle::levels {
namespace {

// `text(name)` gives an attribute of the map, which is empty if it is absent.
template <class Text>
std::optional<Vec2> size_by(const Text& text) {
  const bool is_infinite = text("infinite") == "1" || text("infinite") == "true";
  if (is_infinite || text("orientation") != "orthogonal") return std::nullopt;
  const auto number = [&](const char* name) { return as_coordinate(parse_number<double>(text(name)).value_or(0)); };
  const auto side = [&](const char* cells, const char* tile) { return as_coordinate(number(cells) * number(tile)); };
  const Vec2 size = {side("width", "tilewidth"), side("height", "tileheight")};
  return size.x > 0 && size.y > 0 ? std::optional(size) : std::nullopt;
}

}  // namespace

std::optional<Vec2> size_in_header(std::string_view bytes) {
  if (!is_xml(bytes)) {
    const JsonOutline outline(bytes, [](std::string_view /*name*/, std::size_t /*depth*/) { return true; });
    return size_by([&](const char* name) { return outline.root()[name].as_text(); });
  }
  // Of a document that is cut short, pugixml keeps what it has read. The map's tag is whole if it has a child.
  const std::string_view start = bytes.substr(0, 1024);
  pugi::xml_document document;
  document.load_buffer(start.data(), start.size());
  const pugi::xml_node map = document.child("map");
  if (map.first_child().empty()) return std::nullopt;
  return size_by([&](const char* name) { return std::string_view(map.attribute(name).value()); });
}

}  // namespace sidle::levels
