#include "levels/map/walk/walk_marks.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <utility>

#include "levels/map/names.hpp"
#include "levels/refusal.hpp"
#include "levels/text.hpp"

namespace sidle::levels {
namespace {

struct NamedHeading {
  std::string_view name;
  Heading heading;
};

constexpr std::array<NamedHeading, 8> named_headings = {{{"up", {0, -1}},
                                                         {"down", {0, 1}},
                                                         {"left", {-1, 0}},
                                                         {"right", {1, 0}},
                                                         {"up_left", {-1, -1}},
                                                         {"up_right", {1, -1}},
                                                         {"down_left", {-1, 1}},
                                                         {"down_right", {1, 1}}}};

// LDtk allows no hyphen in a name.
std::string walk_word(std::string_view name) {
  std::string word = lower_case(std::string(name));
  std::replace(word.begin(), word.end(), '-', '_');
  return word;
}

const std::string* walk_property(const Properties& properties, std::string_view name) {
  const auto found = std::find_if(properties.begin(), properties.end(), [&](const auto& property) {
    return same_name(property.first, name) && !property.second.empty();
  });
  return found != properties.end() ? &found->second : nullptr;
}

std::optional<int> floor_number(std::string_view text) {
  int number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool is_floor = error == std::errc{} && stop == text.data() + text.size();
  return is_floor && number >= 0 && number < max_walk_floors ? std::optional(number) : std::nullopt;
}

// LDtk's layers have no properties, so a name may say it too.
std::optional<int> numbered_floor(const MapLayer& layer) {
  constexpr std::string_view prefix = "walk_floor_";
  const std::string name = walk_word(layer.name);
  std::string number;
  if (const std::string* value = walk_property(layer.properties, "walk_floor")) {
    number = *value;
  } else if (name.starts_with(prefix)) {
    number = name.substr(prefix.size(), name.find_first_of("_ ", prefix.size()) - prefix.size());
  } else {
    return {};
  }
  if (const std::optional<int> floor = floor_number(number)) return floor;
  throw Refusal("layer " + in_quotes(layer.name) + ": its walk_floor is " + in_quotes(number) +
                ", and no whole number from 0 to " + std::to_string(max_walk_floors - 1));
}

// Stairs up or down with no floor there lead to another map, which is the game's business.
void read_walk_word(WalkMarks& marks, std::string_view name, int floor, int floors) {
  WalkTile& tile = marks.tile;
  const std::string word = walk_word(name);
  if (word == "stairs_up" || word == "stairs_down") {
    const int target = word == "stairs_up" ? floor + 1 : floor - 1;
    if (target >= 0 && target < floors) {
      tile.stairs = target;
    } else {
      marks.warning = word + " leads to no floor, as it is on floor " + std::to_string(floor) +
                      " and the map has none " + (target < 0 ? "below" : "above") +
                      "; a layer's walk_floor sets its floor";
    }
  }
  constexpr std::string_view closing = "ge_collide_";
  const auto is_its_side = [&](const NamedHeading& side) { return word.substr(closing.size()) == side.name; };
  if (word.starts_with(closing) && std::none_of(named_headings.begin(), named_headings.end(), is_its_side)) {
    marks.warning = in_quotes(name) + " names no side; those are up, down, left, right, and corners such as up-left";
  }
  for (const auto& [side, heading] : named_headings) {
    const std::string_view start = std::string_view(word).substr(0, word.size() - side.size());
    if (!word.ends_with(side)) continue;
    if (start == closing) tile.closed |= side_bit(heading);
    if (start == "ledge_" && (heading.x == 0 || heading.y == 0)) tile.ledge = heading;
  }
}

bool is_true_text(std::string_view value) { return value == "1" || same_name(value, "true"); }

}  // namespace

// As in grid-engine, a character layer has the layers below it, down to the one before.
FloorPlan::FloorPlan(const Map& map) : layers_(map.layers.size()) {
  std::size_t first = 0;
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    const std::string* name = walk_property(map.layers[i].properties, "ge_charLayer");
    if (name == nullptr) continue;
    if (std::find(names_.begin(), names_.end(), *name) == names_.end()) names_.push_back(*name);
    for (; first <= i; ++first) layers_[first] = {.floor = floor_named(*name), .bears = true};
  }
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    if (const std::optional<int> floor = numbered_floor(map.layers[i])) layers_[i] = {.floor = *floor, .bears = true};
    count_ = std::max(count_, layers_[i].floor + 1);
  }
}

int FloorPlan::floor_named(std::string_view name) const {
  const auto found = std::find(names_.begin(), names_.end(), name);
  if (found != names_.end()) return static_cast<int>(found - names_.begin());
  if (const std::optional<int> floor = floor_number(name); floor && *floor < count_) return *floor;
  throw Refusal("stairs_to is " + in_quotes(name) + ", which is no ge_charLayer and no floor from 0 to " +
                std::to_string(count_ - 1));
}

WalkMarks walk_marks_of(const Properties& properties, std::string_view name, std::string_view type,
                        const MapLayer& layer, int floor, const FloorPlan& plan) {
  WalkMarks marks;
  for (const std::string_view word : {name, type}) read_walk_word(marks, word, floor, plan.count());
  for (const Properties* source : {&layer.properties, &properties}) {
    for (const auto& [key, value] : *source) {
      const std::string* own = walk_property(properties, key);
      if (is_true_text(own != nullptr ? *own : value)) read_walk_word(marks, key, floor, plan.count());
    }
    if (const std::string* target = walk_property(*source, "stairs_to")) marks.tile.stairs = plan.floor_named(*target);
  }
  if (marks.tile.stairs == floor) marks.tile.stairs.reset();  // one kind of tile may be drawn on both floors
  for (const std::string_view key : {"ge_collide", "collides", "solid"}) {
    const std::string* value = walk_property(properties, key);
    marks.is_solid = marks.is_solid || (value != nullptr && is_true_text(*value));
  }
  return marks;
}

WalkTile flipped(WalkTile marks, Tile tile) {
  const auto flip = [&](Heading heading) {
    if (tile.flip_diagonal) std::swap(heading.x, heading.y);
    return Heading{tile.flip_x ? -heading.x : heading.x, tile.flip_y ? -heading.y : heading.y};
  };
  const std::uint8_t closed = std::exchange(marks.closed, 0);
  for (const NamedHeading& side : named_headings) {
    if ((closed & side_bit(side.heading)) != 0) marks.closed |= side_bit(flip(side.heading));
  }
  marks.ledge = flip(marks.ledge);
  return marks;
}

}  // namespace sidle::levels
