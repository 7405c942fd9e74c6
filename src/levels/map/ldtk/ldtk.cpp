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

struct Level {
  Json json;
  std::string name;
  std::string full_name;  // "World/Level"
  Vec2 world_position;
};

Vec2 size_of_level(const Json& level) { return {coordinate(level["pxWid"]), coordinate(level["pxHei"])}; }

// Linear layouts store no positions, or ones with the editor's gaps: their levels lie end to end.
void list_levels(const Json& world, std::vector<Level>& levels, Budgets& budgets) {
  const std::string_view layout = world["worldLayout"].text_or("");
  const Affine advance = stretch({layout == "LinearHorizontal" ? 1.f : 0.f, layout == "LinearVertical" ? 1.f : 0.f});
  const std::string prefix = std::string(world["identifier"].text_or("World")) + '/';
  const Json array = world["levels"];
  Vec2 next = {};
  for (std::size_t i = 0; i < array.size(); ++i) {
    const Json level = array.item(i);
    const std::string name(level["identifier"].text());
    budgets.elements.take(1);
    budgets.earn_text(name.size());
    budgets.memory.take(prefix.size() + name.size());
    const Vec2 stored = {coordinate_or_zero(level["worldX"]), coordinate_or_zero(level["worldY"])};
    levels.push_back({level, name, prefix + name, layout.starts_with("Linear") ? next : stored});
    next += advance.point(size_of_level(level));
  }
}

// A name that several worlds use is given in full.
std::vector<std::string> names_of(const std::vector<Level>& levels) {
  std::map<std::string, int> uses;
  for (const Level& level : levels) ++uses[level.name];
  std::vector<std::string> names;
  names.reserve(levels.size());
  for (const Level& level : levels) names.push_back(uses[level.name] > 1 ? level.full_name : level.name);
  return names;
}

// LDtk tells names apart by their letter case, so another case will do only if it leaves no doubt.
std::size_t choose(const std::vector<Level>& levels, const std::vector<std::string>& names, const std::string& wanted) {
  if (levels.empty()) throw Refusal("the project has no levels");
  std::vector<std::string> alike;
  std::size_t found = 0;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (wanted.empty() || wanted == names[i] || wanted == levels[i].full_name) return i;
    if (!same_name(wanted, names[i]) && !same_name(wanted, levels[i].full_name)) continue;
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
void set_grid(const Json& level, Draft& draft) {
  const float side = draft.layers.empty() ? 1 : draft.layers.front().layer.tile_size.x;
  const auto cells = [&](const Json& pixels) {
    return static_cast<std::uint64_t>(as_coordinate(std::ceil(static_cast<double>(pixels.whole()) / side)));
  };
  draft.map.tile_size = {side, side};
  set_size(draft.map, cells(level["pxWid"]), cells(level["pxHei"]));
  draft.map.bounds.max = size_of_level(level);
}

}  // namespace

Draft read_ldtk(const Json& project, const std::filesystem::path& path, const MapOptions& options, Budgets& budgets) {
  std::vector<Level> levels;
  list_levels(project, levels, budgets);
  const Json worlds = project["worlds"];
  for (std::size_t i = 0; i < worlds.size(); ++i) list_levels(worlds.item(i), levels, budgets);

  Draft draft;
  draft.map.levels = names_of(levels);
  const std::size_t index = choose(levels, draft.map.levels, options.level);
  const Json& json = levels[index].json;
  draft.map.level = draft.map.levels[index];
  draft.map.world_position = levels[index].world_position;

  const Definitions definitions(project["defs"], path);
  if (json["layerInstances"] || !json["externalRelPath"]) {
    read_level(json, definitions, draft, budgets);
  } else {
    const std::string_view reference = json["externalRelPath"].text();
    within("the level file " + in_quotes(reference), [&] {
      const std::string bytes = Files(options.read_file).read(referenced_file(path, reference));
      read_level(level_in(bytes), definitions, draft, budgets);
    });
  }
  set_grid(json, draft);
  return draft;
}

}  // namespace sidle::levels
