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

class XmlReader {
 public:
  XmlReader(std::string_view text, Budgets& budgets) : text_(text), budgets_(budgets) {}

  // Offsets must come in rising order.
  std::string line_at(std::ptrdiff_t offset) {
    const std::string_view passed =
        text_.substr(0, static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset - read_, 0)));
    line_ += std::count(passed.begin(), passed.end(), '\n');
    read_ += std::ssize(passed);
    text_.remove_prefix(passed.size());
    return "line " + std::to_string(line_);
  }

  Element read(pugi::xml_node node, int depth) {
    budgets_.elements.take(1);
    Element element = {.tag = node.name(), .place = line_at(node.offset_debug())};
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
      }
    }
  }

  void read_child(Element& element, pugi::xml_node child, bool holds_cells, int depth) {
    const std::string_view tag = child.name();
    if (tag == "properties") {
      read_properties(element, child, "", depth);
    } else if (tag == "image") {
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

  void read_properties(Element& element, pugi::xml_node list, const std::string& prefix, int depth) {
    check_nesting(depth, element.place);
    for (const pugi::xml_node property : list.children("property")) {
      const std::string name = prefix + property.attribute("name").value();
      budgets_.text.take(name.size());
      if (const pugi::xml_node members = property.child("properties")) {
        read_properties(element, members, name + '.', depth + 1);
      } else {
        element.properties[name] = property.attribute("value").as_string(property.child_value());
      }
    }
  }

  std::string_view text_;
  std::ptrdiff_t read_ = 0;
  std::ptrdiff_t line_ = 1;
  Budgets& budgets_;
};

}  // namespace

Element element_from_xml(std::string_view text, Budgets& budgets) {
  const auto begins_one = [](char letter) { return letter == '<' || letter == '='; };
  if (std::count_if(text.begin(), text.end(), begins_one) > max_tags_and_attributes) {
    throw Refusal("there are more tags and attributes than the limit of " + std::to_string(max_tags_and_attributes));
  }
  XmlReader reader(text, budgets);
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
  if (!result) throw Refusal(reader.line_at(result.offset), std::string("not valid XML: ") + result.description());
  return reader.read(document.document_element(), 0);
}

}  // namespace sidle::levels
