#include "levels/map/marks.hpp"

#include <algorithm>
#include <array>

#include "levels/map/names.hpp"
#include "levels/map/property_text.hpp"
#include "levels/refusal.hpp"
#include "levels/text.hpp"

namespace sidle::levels {
namespace {

using namespace std::string_view_literals;

constexpr std::array solid_layer_properties = {"solid"sv, "collidable"sv};
constexpr std::array solid_properties = {"collides"sv, "solid"sv, "ge_collide"sv};
constexpr std::array passable_properties = {"collides"sv, "solid"sv, "ge_collide"sv, "collidable"sv};
constexpr std::array solid_classes = {"collision"sv, "collisions"sv, "solid"sv};
constexpr std::array one_way_names = {"one_way"sv, "oneway"sv, "one-way"sv};

// The name of a property that is one of `names` and has this value; empty if there is none.
std::string property_that_is(bool wanted, const Properties& properties, std::span<const std::string_view> names) {
  for (const auto& [name, value] : properties) {
    if (is_one_of(name, names) && flag_in(value) == wanted) return name;
  }
  return {};
}

bool denies(const Properties& properties, std::span<const std::string_view> names, Reading& reading) {
  return !property_that_is(false, properties, names).empty() && reading.corrects();
}

Marks marks_of_properties(std::span<const Properties> sources, std::span<const std::string_view> solid_names,
                          Reading& reading) {
  Marks marks;
  Properties known;
  for (const Properties& source : sources) {
    std::copy_if(source.begin(), source.end(), std::inserter(known, known.end()),
                 [](const auto& property) { return is_mark(property.first); });
    const std::string one_way = property_that_is(true, known, one_way_names);
    if (!marks.one_way && (!one_way.empty() || denies(known, one_way_names, reading))) marks.one_way = !one_way.empty();
    if (marks.solid) continue;
    std::string solid = property_that_is(true, known, solid_names);
    if (solid.empty()) solid = one_way;
    if (!solid.empty()) marks.reason = "property " + in_quotes(solid);
    if (!solid.empty() || denies(known, passable_properties, reading)) marks.solid = !solid.empty();
  }
  return marks;
}

}  // namespace

bool is_mark(std::string_view name) { return is_one_of(name, passable_properties) || is_one_way_name(name); }

bool is_one_way_name(std::string_view name) { return is_one_of(name, one_way_names); }

bool has_one_way_name_in_it(std::string_view name) {
  const std::string lower = lower_case(std::string(name));
  return std::any_of(one_way_names.begin(), one_way_names.end(),
                     [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

Marks marks_of(std::span<const Properties> sources, std::string_view type, Reading& reading) {
  Marks marks = marks_of_properties(sources, solid_properties, reading);
  if (!marks.one_way && is_one_way_name(type)) marks.one_way = true;
  if (!marks.solid && (is_one_way_name(type) || (is_one_of(type, solid_classes) && reading.corrects()))) {
    marks.solid = true;
    marks.reason = "class " + in_quotes(type);
  }
  if (!marks.reason.empty()) marks.reason.insert(0, "the ");
  return marks;
}

Marks marks_of_layer(std::span<const Properties> sources, Reading& reading) {
  Marks marks = marks_of_properties(sources, solid_layer_properties, reading);
  if (!marks.reason.empty()) marks.reason.insert(0, "the layer's ");
  return marks;
}

}  // namespace sidle::levels
