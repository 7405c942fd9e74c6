#include "levels/map/conventions.hpp"

#include <algorithm>
#include <array>

#include <sidle/motor.hpp>

#include "levels/map/names.hpp"
#include "levels/refusal.hpp"
#include "levels/text.hpp"

namespace sidle::levels {
namespace {

using namespace std::string_view_literals;

constexpr std::array collision_layer_names = {"collision"sv, "collisions"sv, "solid"sv, "blocking"sv};
// These also say what a layer shows, so a backdrop may have them.
constexpr std::array scenery_layer_names = {"walls"sv, "platforms"sv};
constexpr std::array solid_value_names = {"wall"sv, "walls"sv, "solid"sv};
constexpr std::array platform_words = {"platform"sv, "platforms"sv};
constexpr std::array ground_words = {"terrain"sv, "ground"sv, "floor"sv, "floors"sv, "land"sv};
constexpr std::array backdrop_words = {"bg"sv, "back"sv, "background"sv, "fg"sv, "fore"sv, "foreground"sv};
// A layer "Water" in a group "Background" is only drawn.
constexpr std::array scenery_group_words = {"bg"sv, "background"sv, "backgrounds"sv, "backdrop"sv, "parallax"sv};
constexpr std::array blank_words = {"air"sv, "empty"sv, "bg"sv, "background"sv};
constexpr std::array passable_words = {"ladder"sv, "ladders"sv, "rope"sv,      "ropes"sv,     "vine"sv,
                                       "vines"sv,  "water"sv,   "waterfall"sv, "lava"sv,      "acid"sv,
                                       "air"sv,    "empty"sv,   "bg"sv,        "background"sv};

// The name or class of the layer, or of a group, that is one of `names`, in words; empty if there is none.
std::string named_as(const DraftLayer& draft, std::span<const std::string_view> names, Reading& reading) {
  if (is_one_of(draft.layer.name, names)) return "the layer's name";
  for (const std::string& group : draft.groups) {
    if (is_one_of(group, names)) return "the name of its group " + in_quotes(group);
  }
  for (const std::string& type : draft.classes) {
    if (is_one_of(type, names) && reading.corrects()) return "the class " + in_quotes(type);
  }
  return {};
}

bool has_one_way_class(const DraftLayer& draft, Reading& reading) {
  return std::any_of(draft.classes.begin(), draft.classes.end(), is_one_way_name) && reading.corrects();
}

std::string reason_of_layer(const DraftLayer& draft, Reading& reading) {
  std::string reason = named_as(draft, collision_layer_names, reading);
  if (reason.empty()) reason = named_as(draft, scenery_layer_names, reading);
  if (reason.empty()) reason = draft.marks.reason;
  return reason.empty() && has_one_way_class(draft, reading) ? "a one-way class" : reason;
}

}  // namespace

bool is_among(const DraftLayer& layer, const std::vector<std::string>& names) {
  return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
    const auto matches = [&](const std::string& other) { return same_name(name, other); };
    return matches(layer.layer.name) || std::any_of(layer.groups.begin(), layer.groups.end(), matches);
  });
}

Judge::Judge(const DraftLayer& layer, const MapOptions& options, Reading& reading)
    : draft_(layer),
      options_(options),
      reading_(reading),
      considered_(options.layers.empty() || is_among(layer, options.layers)),
      is_chosen_(is_among(layer, options.solid_layers)),
      is_passable_(!is_chosen_ && layer.marks.solid == false),
      all_one_way_(layer.marks.one_way.value_or(has_one_way_class(layer, reading))) {
  if (considered_) find_meaning();
  if (!considered_ || is_passable_) return;
  layer_reason_ = is_chosen_ ? "it was chosen as a solid layer" : reason_of_layer(layer, reading);
  if (layer.has_parallax && !is_chosen_) judge_parallax();
}

// The groups' names are listed from the outermost, and the classes from the innermost.
void Judge::find_meaning() {
  std::vector<std::string_view> names(draft_.groups.begin(), draft_.groups.end());
  names.emplace_back(draft_.layer.name);
  names.insert(names.end(), draft_.classes.rbegin(), draft_.classes.rend());
  if (draft_.has_parallax || std::any_of(names.begin(), names.end(), names_a_backdrop)) return;
  Meaning named;
  if (std::none_of(names.begin(), names.end(), [](std::string_view it) { return has_word(it, scenery_group_words); })) {
    for (const std::string_view name : names) named = meaning_of_name(name).within(named);
  }
  meaning_ = meaning_of_properties(draft_.layer.properties).within(named);
}

// A painted tile counts by its tags alone.
Meaning Judge::meaning_of(const TileNotes& notes) const {
  if (!meaning_ || has_word(notes.name, blank_words) || has_word(notes.group, blank_words)) return {};
  const bool is_own_thing = notes.is_painted || is_one_of(notes.name, solid_value_names);
  Meaning meaning = is_own_thing ? Meaning{} : *meaning_;
  for (const std::string* name : {&notes.group, &notes.name, &notes.type}) {
    meaning = meaning_of_name(*name).within(meaning);
  }
  return meaning_of_properties(notes.properties).within(meaning);
}

// Where such a layer is drawn depends on the camera, so no collider matches it.
void Judge::judge_parallax() {
  const bool is_meant = draft_.marks.solid == true || !named_as(draft_, collision_layer_names, reading_).empty();
  if (is_meant) {
    warning_ = "it is solid, but has a parallax factor, so it is not drawn where it collides; take the factor away";
    return;
  }
  if (!reading_.corrects()) return;
  is_backdrop_ = true;
  if (layer_reason_.empty()) return;
  layer_reason_.clear();
  warning_ =
      "it has a parallax factor, so it is a backdrop and not solid; say so with a false \"solid\" property, or choose "
      "it with --solid-layer or MapOptions::solid_layers";
}

Role Judge::role() const {
  const std::string& name = draft_.layer.name;
  if (!considered_ || is_passable_ || is_backdrop_) return Role::other;
  const bool has_platforms = has_word(name, platform_words) || all_one_way_ ||
                             std::any_of(draft_.groups.begin(), draft_.groups.end(),
                                         [](const std::string& group) { return has_word(group, platform_words); });
  if (has_platforms) return Role::platforms;
  if (!named_as(draft_, collision_layer_names, reading_).empty()) return Role::collision;
  const bool is_ground = layer_reason_.empty() && has_word(name, ground_words) && !has_word(name, backdrop_words);
  return is_ground && !has_rule() ? Role::ground : Role::other;
}

// An IntGrid value has a name, and may be in a group.
std::string Judge::reason_of_tile(const TileNotes& notes, std::string_view group) const {
  if (is_passable_ || is_backdrop_ || notes.marks.solid == false) return {};
  const bool is_passable = has_word(notes.name, passable_words) || has_word(group, passable_words);
  if (!is_passable && !layer_reason_.empty() && !notes.is_painted) return layer_reason_;
  const auto names_solid = [&](std::string_view name) {
    return has_one_way_name_in_it(name) || (!is_passable && is_one_of(name, solid_value_names));
  };
  if (names_solid(notes.name)) return "the value " + in_quotes(notes.name);
  return names_solid(group) ? "the group of values " + in_quotes(group) : notes.marks.reason;
}

Verdict Judge::tile(std::uint32_t id, const TileNotes& notes) const {
  const bool group_matters =
      !notes.group.empty() && (has_one_way_name_in_it(notes.group) ||
                               reason_of_tile(notes, notes.group).empty() != reason_of_tile(notes, {}).empty());
  const std::string_view group = group_matters && reading_.corrects() ? notes.group : std::string_view();
  const bool is_named_one_way = has_one_way_name_in_it(notes.name) || has_one_way_name_in_it(group);
  const bool is_marked = notes.marks.solid == true || is_named_one_way || is_one_of(notes.name, solid_value_names);
  return decide(
      {.layer = draft_.layer, .properties = notes.properties, .tile = id, .name = notes.name, .type = notes.type},
      {.reason = reason_of_tile(notes, group), .is_marked = is_marked}, is_named_one_way ? true : notes.marks.one_way,
      meaning_of(notes));
}

Verdict Judge::object(const DraftObject& draft) const {
  const bool inherits = !is_passable_ && draft.marks.solid != draft.own_marks.solid && reading_.corrects();
  const Marks& marks = inherits ? draft.marks : draft.own_marks;
  std::string reason;
  if (!is_backdrop_ && marks.solid != false) reason = layer_reason_.empty() ? marks.reason : layer_reason_;
  const MapObject& it = draft.object;
  Meaning meaning;
  if (meaning_) {
    const Meaning named = meaning_of_name(it.type.empty() ? it.name : it.type).within(*meaning_);
    meaning = meaning_of_properties(it.properties).within(named);
  }
  return decide({.layer = draft_.layer, .properties = it.properties, .tile = it.tile, .name = it.name, .type = it.type},
                {.reason = std::move(reason)}, draft.marks.one_way, meaning);
}

Verdict Judge::decide(MapItem item, Verdict usual, std::optional<bool> one_way, const Meaning& meaning) const {
  if (!considered_) return {};
  item.usual.solid = !usual.reason.empty();
  if (one_way.value_or(all_one_way_)) item.usual.one_way = from_above;
  meaning.apply_to(item.usual);
  const bool is_conveyor = item.usual.solid && item.usual.surface_velocity != Vec2{};
  if (is_conveyor && !reading_.corrects()) item.usual.surface_velocity = {};
  usual.solidity = item.usual;
  usual.warning = meaning.warning;
  if (item.usual.solid && !item.usual.one_way && (item.usual.zone_layer & (ladder_layer | pit_layer)) != 0) {
    usual.warning =
        "a ladder or a pit is solid too, so nobody can get into it; move it to a layer that is not solid, "
        "or give it a false \"solid\" property";
  }
  if (!options_.rule) return usual;
  return {options_.rule(item), "the game's rule", usual.is_marked};
}

}  // namespace sidle::levels
