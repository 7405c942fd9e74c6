// TMX, TSX and TX files as elements.
#include <algorithm>

#include <pugixml.hpp>

#include "levels/map/tiled/element.hpp"
#include "levels/map/tiled/number_list.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels {
namespace {

// A parsed tag or attribute takes up to sixteen times the memory of its text, so they are counted first.
constexpr std::ptrdiff_t max_tags_and_attributes = 16'000'000;

// Finds the lines of pugixml's offsets, which count the bytes of the text as UTF-8.
class LineFinder {
 public:
  LineFinder(std::string_view bytes, pugi::xml_encoding encoding) : rest_(bytes), encoding_(encoding) {}

  // Offsets must come in rising order. It is empty for UTF-16 and UTF-32, whose lines only decoding would tell.
  std::string place_of(std::ptrdiff_t offset) {
    const bool is_latin1 = encoding_ == pugi::encoding_latin1;
    if (!is_latin1 && encoding_ != pugi::encoding_utf8) return {};
    for (; offset_ < offset && !rest_.empty(); rest_.remove_prefix(1)) {
      offset_ += is_latin1 && static_cast<unsigned char>(rest_.front()) >= 0x80 ? 2 : 1;
      if (rest_.front() == '\n') ++line_;
    }
    return "line " + std::to_string(line_);
  }

 private:
  std::string_view rest_;
  pugi::xml_encoding encoding_;
  std::ptrdiff_t offset_ = 0;
  std::ptrdiff_t line_ = 1;
};

class XmlReader {
 public:
  XmlReader(LineFinder lines, Budgets& budgets) : lines_(lines), budgets_(budgets) {}

  Element read(pugi::xml_node node, int depth) {
    take_element(node.name(), budgets_);
    Element element = {.tag = node.name(), .place = lines_.place_of(node.offset_debug())};
    read_into(element, node, depth);
    return element;
  }

 private:
  void read_into(Element& element, pugi::xml_node node, int depth) {
    check_nesting(depth, element.place);
    for (const pugi::xml_attribute attribute : node.attributes()) {
      element.attributes.emplace(attribute.name(), attribute.value());
    }
    const bool holds_cells = element.tag == "layer" || element.tag == "chunk";
    for (const pugi::xml_node child : node.children()) {
      if (child.type() == pugi::node_element) {
        read_child(element, child, holds_cells, depth + 1);
      } else if (holds_cells) {
        element.encoded_cells += child.value();
        element.has_all_cells = true;
      }
    }
  }

  void read_child(Element& element, pugi::xml_node child, bool holds_cells, int depth) {
    const std::string_view tag = child.name();
    if (tag == "properties") {
      read_properties(child, "property", element.properties, depth, element.place);
    } else if (tag == "image") {
      element.attributes.emplace("image", child.attribute("source").value());
      if (const auto colour = child.attribute("trans")) element.attributes.emplace("transparentcolor", colour.value());
      for (const std::string side : {"width", "height"}) {
        if (const auto size = child.attribute(side.c_str())) element.attributes.emplace("image" + side, size.value());
      }
    } else if (holds_cells && tag == "data") {
      read_into(element, child, depth);
    } else if (holds_cells && tag == "tile") {
      const auto gid = [&] { return NumberList(child.attribute("gid").as_string("0")).take_word(); };
      element.cells.push_back(within(element.place, gid));
    } else if (tag != "wangsets" && tag != "animation") {
      element.children.push_back(read(child, depth));
    }
  }

  void read_properties(pugi::xml_node parent, const char* tag, PropertyList& list, int depth,
                       const std::string& place) {
    check_nesting(depth, place);
    for (const pugi::xml_node node : parent.children(tag)) {
      const pugi::xml_node members = node.child("properties");
      const std::string_view value = node.attribute("value").value();
      const std::string_view type = members.empty() ? node.attribute("type").value() : "class";
      Property property = typed_property(node.attribute("name").value(), type,
                                         value.empty() ? node.child_value() : std::string(value), budgets_);
      property.class_name = node.attribute("propertytype").value();
      if (type == "class") read_properties(members, "property", property.parts, depth + 1, place);
      if (type == "list") read_properties(node, "item", property.parts, depth + 1, place);
      list.push_back(std::move(property));
    }
  }

  LineFinder lines_;
  Budgets& budgets_;
};

}  // namespace

Element element_from_xml(std::string_view bytes, std::string_view tag, Budgets& budgets) {
  const auto begins_one = [](char letter) { return letter == '<' || letter == '='; };
  if (std::count_if(bytes.begin(), bytes.end(), begins_one) > max_tags_and_attributes) {
    throw Refusal("there are more tags and attributes than the limit of " + std::to_string(max_tags_and_attributes));
  }
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(bytes.data(), bytes.size());
  LineFinder lines(bytes, result.encoding);
  if (!result) throw Refusal(lines.place_of(result.offset), std::string("not valid XML: ") + result.description());
  const pugi::xml_node root = document.document_element();
  if (root.name() != tag) refuse_other_file(tag, root.name());
  if (tag == "template" && root.child("object").empty()) throw Refusal("the template has no object");
  return XmlReader(lines, budgets).read(root, 0);
}

}  // namespace sidle::levels
