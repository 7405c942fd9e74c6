#include "levels/map/ldtk/ldtk.hpp"

#include <algorithm>
#include <cmath>

#include "levels/file.hpp"
#include "levels/map/json_values.hpp"
#include "levels/map/ldtk/fields.hpp"
#include "levels/map/ldtk/layers.hpp"
#include "levels/map/names.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels {
namespace {

float side_of_level(const Json& pixels) {
  pixels.whole();
  return coordinate(pixels);
}

int depth_of_level(const Json& depth) { return depth ? static_cast<int>(depth.number({-1e9, 1e9})) : 0; }

// Linear layouts store no positions, or ones with the editor's gaps: their levels lie end to end.
void list_levels(const Json& world, std::vector<LdtkEntry>& entries, Budgets& budgets) {
  const std::string_view layout = world["worldLayout"].text_or("");
  const Affine advance = stretch({layout == "LinearHorizontal" ? 1.f : 0.f, layout == "LinearVertical" ? 1.f : 0.f});
  const std::size_t number = entries.empty() ? 0 : entries.back().level.world + 1;
  const Json array = world["levels"];
  Vec2 next = {};
  for (std::size_t i = 0; i < array.size(); ++i) {
    const Json json = array.item(i);
    WorldLevel level = {.name = std::string(json["identifier"].text()),
                        .id = json["iid"].as_text(),
                        .depth = depth_of_level(json["worldDepth"]),
                        .world = number,
                        .world_name = std::string(world["identifier"].text_or(""))};
    budgets.elements.take(1);
    budgets.earn_text(level.name.size());
    budgets.memory.take(level.world_name.size() + level.name.size());
    const Vec2 stored = {coordinate_or_zero(json["worldX"]), coordinate_or_zero(json["worldY"])};
    const Vec2 size = {side_of_level(json["pxWid"]), side_of_level(json["pxHei"])};
    level.position = layout.starts_with("Linear") ? next : stored;
    level.bounds = {level.position, level.position + size};
    entries.push_back({std::move(level), size, json});
    next += advance.point(size);
  }
}

// A name that several worlds use is given in full.
std::vector<std::string> names_of(const std::vector<LdtkEntry>& levels) {
  std::map<std::string, int> uses;
  for (const LdtkEntry& entry : levels) ++uses[entry.level.name];
  std::vector<std::string> names;
  names.reserve(levels.size());
  for (const LdtkEntry& entry : levels) {
    names.push_back(uses[entry.level.name] > 1 ? full_name_of(entry.level) : entry.level.name);
  }
  return names;
}

// LDtk tells names apart by their letter case, so another case will do only if it leaves no doubt.
std::size_t choose(const std::vector<LdtkEntry>& levels, const std::vector<std::string>& names,
                   const std::string& wanted) {
  std::vector<std::string> alike;
  std::size_t found = 0;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const std::string full_name = full_name_of(levels[i].level);
    if (wanted.empty() || wanted == names[i] || wanted == full_name) return i;
    if (!same_name(wanted, names[i]) && !same_name(wanted, full_name)) continue;
    alike.push_back(names[i]);
    found = i;
  }
  if (alike.empty()) throw Refusal("there is no level " + in_quotes(wanted) + "; the levels are " + listed(names));
  if (alike.size() > 1) throw Refusal("the level " + in_quotes(wanted) + " may be any of " + listed(alike));
  return found;
}

// The file lists the top layer first.
void read_level(const Json& level, const Definitions& definitions, Draft& draft, Budgets& budgets) {
  const Json layers = level["layerInstances"];
  if (!layers) layers.refuse("expected an array, found nothing");
  budgets.layers.take(layers.size());
  draft.map.properties = fields_of(level);
  LayerReader reader(definitions, draft.map.tilesets, budgets);
  for (std::size_t i = layers.size(); i-- > 0;) draft.layers.push_back(reader.read(layers.item(i)));
}

Json level_in(std::string_view bytes) {
  Json level = parse_unknown_json(bytes);
  if (!level.is_object() || !level["layerInstances"].is_array()) throw Refusal("this is no LDtk level");
  return level;
}

// Each layer has a grid of its own, and the map takes the lowest one's. The last cells may reach past the level.
void set_grid(Vec2 size, Draft& draft) {
  const float side = draft.layers.empty() ? 1 : draft.layers.front().layer.tile_size.x;
  const auto cells = [&](double pixels) { return static_cast<std::uint64_t>(as_coordinate(std::ceil(pixels / side))); };
  draft.map.tile_size = {side, side};
  set_size(draft.map, cells(size.x), cells(size.y));
  draft.map.bounds.max = size;
}

}  // namespace

std::string_view LdtkEntry::own_file() const {
  return json["layerInstances"] ? "" : json["externalRelPath"].text_or("");
}

std::vector<LdtkEntry> list_ldtk_levels(const Json& project, Budgets& budgets) {
  std::vector<LdtkEntry> entries;
  list_levels(project, entries, budgets);
  const Json worlds = project["worlds"];
  for (std::size_t i = 0; i < worlds.size(); ++i) list_levels(worlds.item(i), entries, budgets);
  if (entries.empty()) throw Refusal("the project has no levels");
  return entries;
}

std::string full_name_of(const WorldLevel& level) {
  return (level.world_name.empty() ? "World" : level.world_name) + '/' + level.name;
}

Draft read_ldtk_level(const Json& level, Vec2 size, const LdtkProject& project, Budgets& budgets) {
  Draft draft;
  read_level(level, project.definitions, draft, budgets);
  set_grid(size, draft);
  return draft;
}

Draft read_ldtk_level_file(std::string_view reference, Vec2 size, const LdtkProject& project, Budgets& budgets) {
  return within("the level file " + in_quotes(reference), [&] {
    const std::filesystem::path file = referenced_file(project.path, reference);
    Draft draft = read_ldtk_level(level_in(project.files.read(file)), size, project, budgets);
    draft.map.files.push_back(file);
    return draft;
  });
}

Draft read_ldtk(const Json& root, const std::filesystem::path& path, const MapOptions& options, Budgets& budgets) {
  const std::vector<LdtkEntry> entries = list_ldtk_levels(root, budgets);
  std::vector<std::string> names = names_of(entries);
  const std::size_t index = choose(entries, names, options.level);
  const LdtkEntry& entry = entries[index];
  const LdtkProject project = {path, Files(options.read_file), Definitions(root["defs"], path)};
  Draft draft = entry.own_file().empty() ? read_ldtk_level(entry.json, entry.size, project, budgets)
                                         : read_ldtk_level_file(entry.own_file(), entry.size, project, budgets);
  draft.map.level = names[index];
  draft.map.levels = std::move(names);
  draft.map.world_position = entry.level.position;
  return draft;
}

}  // namespace sidle::levels
