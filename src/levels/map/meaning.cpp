#include "levels/map/meaning.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <sidle/motor.hpp>

#include "levels/map/budgets.hpp"
#include "levels/map/names.hpp"
#include "levels/map/property_text.hpp"

namespace sidle::levels {
namespace {

using namespace std::string_view_literals;

// A bridge is plain ground, so it has the default layer.
constexpr std::uint32_t bridge_bit = 1;
constexpr std::uint32_t sunken_zones = water_layer | hazard_layer | pit_layer;
constexpr int floor_of_a_zone = 1;
constexpr int floor_of_a_bridge = 2;

struct ZoneWord {
  std::string_view word;
  std::uint32_t bits;
};

// Each also counts with an s.
constexpr std::array<ZoneWord, 26> zone_words = {
    {{"ladder", ladder_layer},   {"rope", ladder_layer},   {"vine", ladder_layer},     {"climbable", ladder_layer},
     {"water", water_layer},     {"river", water_layer},   {"lake", water_layer},      {"pond", water_layer},
     {"swimmable", water_layer}, {"hazard", hazard_layer}, {"lava", hazard_layer},     {"magma", hazard_layer},
     {"acid", hazard_layer},     {"spike", hazard_layer},  {"thorn", hazard_layer},    {"trap", hazard_layer},
     {"deadly", hazard_layer},   {"lethal", hazard_layer}, {"killzone", hazard_layer}, {"deathzone", hazard_layer},
     {"pit", pit_layer},         {"pitfall", pit_layer},   {"hole", pit_layer},        {"chasm", pit_layer},
     {"abyss", pit_layer},       {"bridge", bridge_bit}}};
// "DamageZone" is a hazard, and "damage" is a number.
constexpr std::array harm_words = {"kill"sv, "death"sv, "damage"sv, "hurt"sv, "danger"sv};
constexpr std::array place_words = {"zone"sv,  "area"sv,  "volume"sv, "region"sv, "trigger"sv, "tile"sv,
                                    "layer"sv, "block"sv, "pool"sv,   "floor"sv,  "object"sv};
// These say which part or sort of a thing is meant.
constexpr std::array part_words = {"is"sv,      "top"sv,   "bottom"sv, "middle"sv, "mid"sv,     "left"sv,
                                   "right"sv,   "up"sv,    "down"sv,   "end"sv,    "surface"sv, "deep"sv,
                                   "shallow"sv, "small"sv, "big"sv,    "large"sv};
constexpr std::array scenery_words = {"bg"sv,    "back"sv,       "background"sv, "backdrop"sv,
                                      "fg"sv,    "foreground"sv, "parallax"sv,   "deco"sv,
                                      "decor"sv, "decoration"sv, "decorative"sv, "fake"sv};
// With one of these a name is about a zone, or is a thing to pick up.
constexpr std::array other_thing_words = {"no"sv,     "not"sv,  "non"sv,   "of"sv,     "in"sv,     "on"sv,   "to"sv,
                                          "above"sv,  "over"sv, "under"sv, "below"sv,  "behind"sv, "near"sv, "item"sv,
                                          "pickup"sv, "holy"sv, "key"sv,   "bullet"sv, "spawn"sv,  "exit"sv};
constexpr std::array velocity_names = {"surface_velocity"sv, "surfaceVelocity"sv, "surface-velocity"sv};

bool is_word(std::string_view word, std::string_view singular) {
  if (word.size() == singular.size() + 1 && (word.back() == 's' || word.back() == 'S')) word.remove_suffix(1);
  return same_name(word, singular);
}

bool is_among_words(std::string_view word, std::span<const std::string_view> singulars) {
  return std::any_of(singulars.begin(), singulars.end(), [&](std::string_view it) { return is_word(word, it); });
}

struct ZoneName {
  std::uint32_t bits = 0;     // of all zones that it mentions
  bool ends_in_zone = false;  // as "WoodenLadder" and "water_top" do, and "WaterBottle" does not
  bool has_other_words = false;
  bool is_scenery = false;
  bool is_other_thing = false;
};

// `rest` is what follows the word in its name.
std::uint32_t zone_of_word(std::string_view word, std::string_view rest) {
  for (const ZoneWord& zone : zone_words) {
    if (is_word(word, zone.word)) return zone.bits;
  }
  return !rest.empty() && is_among_words(word, harm_words) && is_among_words(take_word(rest), place_words)
             ? hazard_layer
             : 0;
}

// Few names mention a zone, and only those are read closely.
ZoneName read_zone_name(std::string_view name) {
  ZoneName read;
  for (std::string_view rest = name; !rest.empty();) {
    const std::string_view word = take_word(rest);
    read.bits |= zone_of_word(word, rest);
  }
  while (read.bits != 0 && !name.empty()) {
    const std::string_view word = take_word(name);
    if (zone_of_word(word, name) != 0) {
      read.ends_in_zone = true;
    } else if (word.size() > 1 && !is_among_words(word, place_words) && !is_among_words(word, part_words)) {
      read.ends_in_zone = false;
      read.has_other_words = true;
      read.is_scenery = read.is_scenery || is_among_words(word, scenery_words);
      read.is_other_thing = read.is_other_thing || is_among_words(word, other_thing_words);
    }
  }
  return read;
}

std::optional<int> floor_in(std::string_view text) {
  const std::optional<float> number = number_in(text);
  if (number && *number >= 0 && *number <= max_map_coordinate) return static_cast<int>(*number);
  const std::optional<bool> flag = flag_in(text);
  return flag ? std::optional(*flag ? floor_of_a_zone : 0) : std::nullopt;
}

// "30", "30, -5", "30 -5", or LDtk's "[30,-5]".
std::optional<Vec2> velocity_in(std::string_view text) {
  constexpr std::string_view gaps = " ,[]()";
  Vec2 velocity;
  int axis = 0;
  for (std::size_t at = text.find_first_not_of(gaps); at < text.size(); at = text.find_first_not_of(gaps, at)) {
    const std::size_t end = text.find_first_of(gaps, at);
    const std::optional<float> number = number_in(text.substr(at, end - at));
    if (axis == 2 || !number || std::abs(*number) > max_map_coordinate) return std::nullopt;
    velocity[axis++] = *number;
    at = end;
  }
  return velocity;
}

// A class of Tiled has it in the members x and y.
void read_velocity(std::string_view name, std::string_view text, Meaning& meaning) {
  const bool is_y = name.ends_with(".y");
  if (is_y || name.ends_with(".x")) name.remove_suffix(2);
  if (text.empty() || !is_one_of(name, velocity_names)) return;
  if (const std::optional<Vec2> velocity = velocity_in(text)) {
    meaning.surface_velocity = meaning.surface_velocity.value_or(Vec2{}) + (is_y ? Vec2{0, velocity->x} : *velocity);
  } else {
    meaning.warning = R"(a "surface_velocity" is left out, as it is not one or two numbers such as "30, 0")";
  }
}

}  // namespace

Meaning Meaning::within(const Meaning& outer) const {
  Meaning both = outer;
  if (zones) both.zones = zones;
  both.denied = denied | (outer.denied & ~zones.value_or(0));
  if (trigger) both.trigger = trigger;
  if (floor) both.floor = floor;
  if (surface_velocity) both.surface_velocity = surface_velocity;
  if (!warning.empty()) both.warning = warning;
  return both;
}

// Seen from the side a zone is known by its trigger, and from above by the floor under a character's centre.
void Meaning::apply_to(Solidity& solidity) const {
  const std::uint32_t bits = zones.value_or(0) & ~denied;
  const bool is_bridge = (bits & bridge_bit) != 0;
  solidity.zone_layer = is_bridge ? 0 : bits;
  solidity.trigger = trigger.value_or(solidity.zone_layer != 0);
  solidity.surface_velocity = surface_velocity.value_or(Vec2{});
  if (solidity.solid) return;
  const bool is_floor = (bits & sunken_zones) != 0 || solidity.surface_velocity != Vec2{};
  solidity.floor = floor.value_or(is_bridge ? floor_of_a_bridge : static_cast<int>(is_floor) * floor_of_a_zone);
}

Meaning meaning_of_name(std::string_view name) {
  const ZoneName read = read_zone_name(name);
  if (read.bits == 0) return {};
  return {.zones = read.ends_in_zone && !read.is_scenery && !read.is_other_thing ? read.bits : 0};
}

// "isWater" is water, and "avoidsWater" is not.
Meaning meaning_of_properties(const Properties& properties) {
  Meaning meaning;
  for (const auto& [name, text] : properties) {
    read_velocity(name, text, meaning);
    if (same_name(name, "floor")) meaning.floor = floor_in(text);
    const std::optional<bool> flag = flag_in(text);
    if (!flag) continue;
    if (same_name(name, "trigger")) meaning.trigger = flag;
    const ZoneName read = read_zone_name(name);
    if (read.bits == 0 || read.has_other_words) continue;
    if (*flag) meaning.zones = meaning.zones.value_or(0) | read.bits;
    if (!*flag) meaning.denied |= read.bits;
  }
  meaning.denied &= ~meaning.zones.value_or(0);
  return meaning;
}

bool names_a_backdrop(std::string_view name) {
  const ZoneName read = read_zone_name(name);
  return read.bits != 0 && read.is_scenery;
}

}  // namespace sidle::levels
