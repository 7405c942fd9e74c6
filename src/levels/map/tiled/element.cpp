#include "levels/map/tiled/element.hpp"

#include <algorithm>
#include <cmath>

#include "levels/map/art/art.hpp"
#include "levels/map/draft.hpp"
#include "levels/map/tiled/number_list.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels {
namespace {

// Reads an attribute that holds one number.
template <class Take>
auto read_single(const Element& element, std::string_view name, const Take& take) {
  if (!element.has(name)) element.refuse("the " + element.tag + " has no " + in_quotes(name));
  try {
    NumberList list(element.text(name));
    const auto number = take(list);
    if (!list.empty()) throw Refusal("expected one number, found " + in_quotes(element.text(name)));
    return number;
  } catch (const Refusal& refusal) {
    element.refuse(std::string(name) + ": " + refusal.what());
  }
}

}  // namespace

void Element::refuse(const std::string& cause) const { throw Refusal(place, cause); }

const Element* Element::child(std::string_view child_tag) const {
  const auto found =
      std::find_if(children.begin(), children.end(), [&](const auto& it) { return it.tag == child_tag; });
  return found == children.end() ? nullptr : &*found;
}

std::string_view Element::text(std::string_view name) const {
  const auto found = attributes.find(name);
  return found == attributes.end() ? std::string_view() : found->second;
}

float Element::number_or(std::string_view name, float fallback) const {
  return has(name) ? read_single(*this, name, [](NumberList& list) { return as_coordinate(list.take()); }) : fallback;
}

Vec2 Element::pair_or(std::string_view x, std::string_view y, Vec2 fallback) const {
  return {number_or(x, fallback.x), number_or(y, fallback.y)};
}

float Element::opacity_or(float fallback) const { return std::clamp(art_number(text("opacity"), fallback), 0.f, 1.f); }

bool Element::flag_or(std::string_view name, bool fallback) const {
  return has(name) ? text(name) == "1" || text(name) == "true" : fallback;
}

std::uint32_t Element::word(std::string_view name) const {
  return read_single(*this, name, [](NumberList& list) { return list.take_word(); });
}

std::int64_t Element::integer(std::string_view name) const {
  return read_single(*this, name, [&](NumberList& list) {
    const double number = list.take();
    as_coordinate(number);
    if (number != std::floor(number)) throw Refusal("expected a whole number, found " + in_quotes(text(name)));
    return static_cast<std::int64_t>(number);
  });
}

bool is_xml(std::string_view bytes) {
  // In every encoding, only white space, zeros and the bytes of a byte order mark come before the first `<`.
  using namespace std::string_view_literals;
  const std::size_t first = bytes.find_first_not_of(" \t\r\n\0\xEF\xBB\xBF\xFE\xFF"sv);
  return first != std::string_view::npos && bytes[first] == '<';
}

void refuse_other_file(std::string_view expected, std::string_view found) {
  const std::string name(expected == "objecttypes" ? "list of object types" : expected);
  if (found != "map" && found != "tileset" && found != "template") throw Refusal("this is no Tiled " + name);
  throw Refusal("expected a " + std::string(expected == "map" ? "Tiled " : "") + name + ", found " + in_quotes(found));
}

void take_element(std::string_view tag, Budgets& budgets) {
  budgets.elements.take(1);
  if (tag == "object" || tag == "tile" || tag == "chunk") budgets.earn_items(1);
}

void check_nesting(int depth, const std::string& place) {
  if (depth > max_element_nesting) {
    throw Refusal(place, "the nesting is deeper than the limit of " + std::to_string(max_element_nesting));
  }
}

}  // namespace sidle::levels
