#include "levels/map/conventions.hpp"

#include <algorithm>
#include <array>

#include "levels/map/names.hpp"
#include "levels/refusal.hpp"
#include "levels/text.hpp"

namespace sidle::levels {
namespace {

using namespace std::string_view_literals;

constexpr std::array solid_layer_names = {"collision"sv, "collisions"sv, "solid"sv,
                                          "walls"sv,     "platforms"sv,  "blocking"sv};
constexpr std::array solid_layer_properties = {"solid"sv, "collidable"sv};
constexpr std::array solid_properties = {"collides"sv, "solid"sv, "ge_collide"sv};
constexpr std::array one_way_names = {"one_way"sv, "oneway"sv, "one-way"sv};
constexpr std::array solid_value_names = {"wall"sv, "walls"sv, "solid"sv};
constexpr std::array passable_words = {"ladder"sv, "ladders"sv, "rope"sv,      "ropes"sv,     "vine"sv,
                                       "vines"sv,  "water"sv,   "waterfall"sv, "lava"sv,      "acid"sv,
                                       "air"sv,    "empty"sv,   "bg"sv,        "background"sv};

bool is_one_of(std::string_view name, std::span<const std::string_view> names) {
  return std::any_of(names.begin(), names.end(), [&](std::string_view other) { return same_name(name, other); });
}

// The name of a true property that is one of `names`; empty if there is none.
std::string true_property(const Properties& properties, std::span<const std::string_view> names) {
  for (const auto& [name, value] : properties) {
    if (is_one_of(name, names) && (same_name(value, "true") || value == "1")) return name;
  }
  return {};
}

// "DeepWater2" and "deep_water" both have the words "deep" and "water".
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words(1);
  bool after_small = false;
  for (const char letter : name) {
    const bool small = letter >= 'a' && letter <= 'z';
    const bool capital = letter >= 'A' && letter <= 'Z';
    const bool ends_word = capital ? after_small : !small;
    if (ends_word && !words.back().empty()) words.emplace_back();
    if (small || capital) words.back() += letter;
    after_small = small;
  }
  return words;
}

bool names_passable(std::string_view name) {
  const std::vector<std::string> words = words_of(name);
  return std::any_of(words.begin(), words.end(), [](const auto& word) { return is_one_of(word, passable_words); });
}

bool names_one_way(std::string_view name) {
  const std::string lower = lower_case(std::string(name));
  return std::any_of(one_way_names.begin(), one_way_names.end(),
                     [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

std::string reason_of_layer(const DraftLayer& draft, const MapOptions& options) {
  if (is_among(draft, options.solid_layers)) return "it was chosen as a solid layer";
  if (is_one_of(draft.layer.name, solid_layer_names)) return "the layer's name";
  for (const std::string& group : draft.groups) {
    if (is_one_of(group, solid_layer_names)) return "the name of its group " + in_quotes(group);
  }
  std::string property = true_property(draft.layer.properties, solid_layer_properties);
  if (property.empty()) property = true_property(draft.layer.properties, one_way_names);
  return property.empty() ? "" : "the layer's property " + in_quotes(property);
}

}  // namespace

bool marks_one_way(std::string_view type, const Properties& properties) {
  return is_one_of(type, one_way_names) || !true_property(properties, one_way_names).empty();
}

std::string solid_mark(std::string_view type, const Properties& properties) {
  const std::string property = true_property(properties, solid_properties);
  if (!property.empty()) return "the property " + in_quotes(property);
  return marks_one_way(type, properties) ? "a one-way mark" : "";
}

bool is_among(const DraftLayer& layer, const std::vector<std::string>& names) {
  return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
    const auto matches = [&](const std::string& other) { return same_name(name, other); };
    return matches(layer.layer.name) || std::any_of(layer.groups.begin(), layer.groups.end(), matches);
  });
}

Judge::Judge(const DraftLayer& layer, const MapOptions& options)
    : layer_(layer.layer),
      options_(options),
      considered_(options.layers.empty() || is_among(layer, options.layers)),
      all_one_way_(marks_one_way({}, layer_.properties)),
      layer_reason_(considered_ ? reason_of_layer(layer, options) : "") {}

Verdict Judge::tile(std::uint32_t id, const TileNotes& notes) const {
  MapItem item = {.layer = layer_, .properties = notes.properties, .tile = id, .name = notes.name, .type = notes.type};
  if (names_one_way(notes.name)) item.usual.one_way = from_above;
  if (!layer_reason_.empty() && !names_passable(notes.name)) return decide(item, layer_reason_);
  if (item.usual.one_way || is_one_of(notes.name, solid_value_names)) {
    return decide(item, "the value " + in_quotes(notes.name));
  }
  const std::string mark = solid_mark(notes.type, notes.properties);
  return decide(item, mark.empty() && !notes.figures.empty() ? "collision shapes" : mark);
}

Verdict Judge::object(const DraftObject& draft) const {
  const MapObject& it = draft.object;
  const MapItem item = {
      .layer = layer_, .properties = it.properties, .tile = it.tile, .name = it.name, .type = it.type};
  return decide(item, layer_reason_.empty() ? draft.solid_mark : layer_reason_);
}

Verdict Judge::decide(MapItem item, const std::string& reason) const {
  if (!considered_) return {};
  item.usual.solid = !reason.empty();
  if (all_one_way_ || marks_one_way(item.type, item.properties)) item.usual.one_way = from_above;
  if (!options_.rule) return {item.usual, reason};
  return {options_.rule(item), "the game's rule"};
}

}  // namespace sidle::levels
