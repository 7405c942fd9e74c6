#include "levels/map/ldtk.hpp"

#include <algorithm>
#include <cmath>

#include "levels/file.hpp"
#include "levels/map/conventions.hpp"
#include "levels/map/json_values.hpp"
#include "levels/map/names.hpp"
#include "levels/refusal.hpp"
#include "levels/text.hpp"

namespace sidle::levels {
namespace {

using NotesById = std::map<std::uint32_t, TileNotes>;

struct Level {
  Json json;
  std::string name;
  std::string full_name;  // "World/Level"
  Vec2 world_position;
};

float coordinate_or_zero(const Json& number) { return number ? coordinate(number) : 0; }
Vec2 pair_of(const Json& array) { return {coordinate(array.item(0)), coordinate(array.item(1))}; }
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
    budgets.text.take(prefix.size() + name.size());
    const Vec2 stored = {coordinate_or_zero(level["worldX"]), coordinate_or_zero(level["worldY"])};
    levels.push_back({level, name, prefix + name, layout.starts_with("Linear") ? next : stored});
    next += advance.point(size_of_level(level));
  }
}

// A name that several worlds use is given in full.
std::vector<std::string> names_of(const std::vector<Level>& levels) {
  std::map<std::string, int> uses;
  for (const Level& level : levels) ++uses[lower_case(level.name)];
  std::vector<std::string> names;
  names.reserve(levels.size());
  for (const Level& level : levels) names.push_back(uses[lower_case(level.name)] > 1 ? level.full_name : level.name);
  return names;
}

std::size_t choose(const std::vector<Level>& levels, const std::vector<std::string>& names, const std::string& wanted) {
  if (levels.empty()) throw Refusal("the project has no levels");
  for (std::size_t i = 0; i < levels.size(); ++i) {
    if (wanted.empty() || same_name(wanted, names[i]) || same_name(wanted, levels[i].full_name)) return i;
  }
  throw Refusal("there is no level " + in_quotes(wanted) + "; the levels are " + listed(names));
}

// Fields, and tags as properties that are true.
Properties properties_of(const Json& owner) {
  Properties properties;
  const Json fields = owner["fieldInstances"];
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const Json value = fields.item(i)["__value"];
    const bool is_reference = value.is_object() && value["entityIid"];
    properties.emplace(fields.item(i)["__identifier"].text(), (is_reference ? value["entityIid"] : value).as_text());
  }
  const Json tags = owner["__tags"];
  for (std::size_t i = 0; i < tags.size(); ++i) properties.emplace(tags.item(i).text(), "true");
  return properties;
}

DraftObject read_entity(const Json& entity, const MapLayer& layer) {
  const std::string name(entity["__identifier"].text());
  const Vec2 size = {coordinate_or_zero(entity["width"]), coordinate_or_zero(entity["height"])};
  const Vec2 position = layer.offset + pair_of(entity["px"]);
  const Vec2 corner = position - stretch(size).point(entity["__pivot"] ? pair_of(entity["__pivot"]) : Vec2{});
  const Properties properties = properties_of(entity);
  return {.object = {.name = name,
                     .type = name,
                     .id = entity["iid"].as_text(),
                     .layer = layer.name,
                     .properties = properties,
                     .position = position,
                     .centre = corner + size / 2},
          .figures = {{.size = size}},
          .frame = shift(corner),
          .solid_mark = solid_mark(name, properties)};
}

// Reads the layers of one project.
class LayerReader {
 public:
  LayerReader(const Json& definitions, Budgets& budgets)
      : layers_(by_uid(definitions["layers"])), tilesets_(by_uid(definitions["tilesets"])), budgets_(budgets) {}

  void declare(const Json& instance) {
    budgets_.layers.take(1);
    if (instance["__type"].text() == "Entities") return budgets_.objects.take(instance["entityInstances"].size());
    const std::uint64_t width = instance["__cWid"].whole();
    const std::uint64_t height = instance["__cHei"].whole();
    within(instance.place(), [&] { declare_cells(width, height, budgets_); });
  }

  DraftLayer read(const Json& instance) {
    const float side = coordinate(instance["__gridSize"]);
    DraftLayer draft = {.layer = {.name = std::string(instance["__identifier"].text()),
                                  .offset = {coordinate_or_zero(instance["__pxTotalOffsetX"]),
                                             coordinate_or_zero(instance["__pxTotalOffsetY"])},
                                  .tile_size = within(instance.place(), [&] {
                                    return as_tile_size({side, side});
                                  })}};
    const std::string_view type = instance["__type"].text();
    if (type == "Entities") {
      read_entities(instance["entityInstances"], draft);
      return draft;
    }
    NotesById notes = type == "IntGrid" ? read_values(instance, draft.layer) : read_tiles(instance, draft.layer);
    draft.notes = [notes = std::move(notes)](std::uint32_t id) -> const TileNotes& {
      const auto found = notes.find(id);
      return found == notes.end() ? DraftLayer::no_notes(id) : found->second;
    };
    return draft;
  }

 private:
  using Definitions = std::map<std::uint64_t, Json>;

  static Definitions by_uid(const Json& array) {
    Definitions definitions;
    for (std::size_t i = 0; i < array.size(); ++i) definitions.emplace(array.item(i)["uid"].whole(), array.item(i));
    return definitions;
  }

  static const Json& definition(const Definitions& definitions, const Json& uid) {
    const auto found = definitions.find(uid.whole());
    if (found == definitions.end()) uid.refuse("the project defines nothing with the uid " + uid.as_text());
    return found->second;
  }

  void read_entities(const Json& entities, DraftLayer& draft) {
    budgets_.text.take(entities.size() * draft.layer.name.size());
    for (std::size_t i = 0; i < entities.size(); ++i)
      draft.objects.push_back(read_entity(entities.item(i), draft.layer));
  }

  NotesById read_values(const Json& instance, MapLayer& layer) {
    read_cells(instance["intGridCsv"], instance["__cWid"].whole(), instance["__cHei"].whole(), layer);
    const Json values = definition(layers_, instance["layerDefUid"])["intGridValues"];
    budgets_.elements.take(values.size());
    NotesById notes;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const std::string_view name = values.item(i)["identifier"].text_or("");
      budgets_.text.take(name.size());
      notes[static_cast<std::uint32_t>(values.item(i)["value"].whole_or(i + 1))].name = name;
    }
    return notes;
  }

  NotesById read_tags(const Json& tileset_uid) {
    if (!tileset_uid) return {};
    const Json tags = definition(tilesets_, tileset_uid)["enumTags"];
    budgets_.elements.take(tags.size());
    NotesById notes;
    for (std::size_t i = 0; i < tags.size(); ++i) {
      const std::string_view tag = tags.item(i)["enumValueId"].text();
      for (const std::uint32_t id : tags.item(i)["tileIds"].words()) {
        budgets_.elements.take(1);
        budgets_.text.take(tag.size());
        notes[id + 1].properties.emplace(tag, "true");
      }
    }
    return notes;
  }

  // Of the tiles that are stacked in a cell the top one is kept, unless only a lower one has tags.
  NotesById read_tiles(const Json& instance, MapLayer& layer) {
    make_room(layer, instance["__cWid"].whole(), instance["__cHei"].whole());
    NotesById notes = read_tags(instance["__tilesetDefUid"]);
    for (const Json& tiles : {instance["autoLayerTiles"], instance["gridTiles"]}) {
      for (std::size_t i = 0; i < tiles.size(); ++i) {
        const Json tile = tiles.item(i);
        Tile* const cell = cell_at(pair_of(tile["px"]), layer);
        const auto id = static_cast<std::uint32_t>(tile["t"].whole() + 1);
        const std::uint64_t flips = tile["f"].whole_or(0);
        if (cell == nullptr || (notes.contains(cell->id) && !notes.contains(id))) continue;
        *cell = {.id = id, .flip_x = (flips & 1U) != 0, .flip_y = (flips & 2U) != 0};
      }
    }
    return notes;
  }

  // Rules may nudge a tile off its cell, or out of the layer.
  static Tile* cell_at(Vec2 corner, MapLayer& layer) {
    const double x = std::round(corner.x / layer.tile_size.x);
    const double y = std::round(corner.y / layer.tile_size.y);
    if (x < 0 || y < 0 || x >= layer.width || y >= layer.height) return nullptr;
    return &layer.tiles[static_cast<std::size_t>(y * layer.width + x)];
  }

  Definitions layers_;
  Definitions tilesets_;
  Budgets& budgets_;
};

// The file lists the top layer first.
void read_level(const Json& level, LayerReader& reader, Draft& draft) {
  const Json layers = level["layerInstances"];
  if (!layers) layers.refuse("expected an array, found nothing");
  draft.map.properties = properties_of(level);
  for (std::size_t i = 0; i < layers.size(); ++i) reader.declare(layers.item(i));
  for (std::size_t i = layers.size(); i-- > 0;) draft.layers.push_back(reader.read(layers.item(i)));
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

Draft read_ldtk(const Json& project, const std::filesystem::path& path, const std::string& level, Budgets& budgets) {
  std::vector<Level> levels;
  list_levels(project, levels, budgets);
  const Json worlds = project["worlds"];
  for (std::size_t i = 0; i < worlds.size(); ++i) list_levels(worlds.item(i), levels, budgets);

  Draft draft;
  draft.map.levels = names_of(levels);
  const std::size_t index = choose(levels, draft.map.levels, level);
  const Json& json = levels[index].json;
  draft.map.level = draft.map.levels[index];
  draft.map.world_position = levels[index].world_position;

  LayerReader reader(project["defs"], budgets);
  if (json["layerInstances"] || !json["externalRelPath"]) {
    read_level(json, reader, draft);
  } else {
    const std::string_view reference = json["externalRelPath"].text();
    within("the level file " + in_quotes(reference),
           [&] { read_level(Json::parse(read_file(referenced_file(path, reference))), reader, draft); });
  }
  set_grid(json, draft);
  return draft;
}

}  // namespace sidle::levels
