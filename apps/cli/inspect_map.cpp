#include "inspect_map.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include <sidle/map.hpp>

#include <sidle/walk_map.hpp>

#include "failure.hpp"
#include "number_text.hpp"
#include "output_file.hpp"
#include "picture/plan.hpp"
#include "progress.hpp"
#include "solid_cells.hpp"
#include "zone_counts.hpp"

namespace sidle::cli {
namespace {

using Json = nlohmann::ordered_json;

std::size_t tile_count(const MapLayer& layer) {
  std::size_t count = 0;
  layer.tiles.for_each([&](Cell /*cell*/, Tile /*tile*/) { ++count; });
  return count;
}

// With the digits of the float, and not those of the double that it widens to.
Json pair_of(Vec2 v) { return Json::parse('[' + number_text(v.x) + ',' + number_text(v.y) + ']'); }

Json describe(const MapLayer& layer) {
  return {{"name", layer.name},
          {"kind", layer.tiles.empty() ? "objects" : "tiles"},
          {"width", layer.width},
          {"height", layer.height},
          {"tile_size", pair_of(layer.tile_size)},
          {"offset", pair_of(layer.offset)},
          {"tiles", tile_count(layer)},
          {"solid", layer.solid_count},
          {"why", layer.why_solid}};
}

Json describe(const MapObject& object) {
  return {{"name", object.name},
          {"type", object.type},
          {"layer", object.layer},
          {"position", pair_of(object.position)},
          {"centre", pair_of(object.centre)},
          {"size", pair_of(object.size)},
          {"solid", object.solid}};
}

Json describe(const Tileset& tileset) {
  return {{"name", tileset.name}, {"image", tileset.image ? Json(tileset.image->path) : Json()}};
}

Json describe(const std::optional<Isometric>& isometric) {
  if (!isometric) return nullptr;
  return {{"tile_size", pair_of(isometric->tile_size)}, {"origin", pair_of(isometric->origin)}};
}

template <class Item>
Json describe(const std::vector<Item>& items) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(describe(item));
  return list;
}

// Null for a map so large that they would be far more than its file.
Json rows_of(const Map& map, const SolidCells& cells) {
  constexpr std::uint64_t most_cells_shown = std::uint64_t{1} << 24U;
  const auto width = static_cast<std::size_t>(map.width);
  if (std::uint64_t{width} * static_cast<std::uint64_t>(map.height) > most_cells_shown) return nullptr;
  std::vector<std::string> rows(static_cast<std::size_t>(map.height), std::string(width, '.'));
  for (const auto& [y, row] : cells.rows) {
    std::transform(row.begin(), row.end(), rows[y].begin(), [](bool is_solid) { return is_solid ? '#' : '.'; });
  }
  return rows;
}

std::string as_json(const Map& map, const SolidCells& cells) {
  Json json = {{"width", map.width},
               {"height", map.height},
               {"tile_size", pair_of(map.tile_size)},
               {"solid_cells", cells.count},
               {"first_cell", {map.first_cell.x, map.first_cell.y}},
               {"bounds", {{"min", pair_of(map.bounds.min)}, {"max", pair_of(map.bounds.max)}}},
               {"colliders", map.colliders.size()},
               {"level", map.level},
               {"levels", map.levels},
               {"layers", describe(map.layers)},
               {"objects", describe(map.objects)},
               {"tilesets", describe(map.tilesets)},
               {"isometric", describe(map.isometric)},
               {"warnings", map.warnings},
               {"rows", rows_of(map, cells)}};
  const std::vector<ZoneCounts> zones = count_zones(map);
  for (std::size_t i = 0; i < zones.size(); ++i) json["layers"][i]["zones"] = zones[i];
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

// Names from a file may hold line breaks and terminal codes.
std::string quoted_name(const std::string& name) {
  return Json(name).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string size_text(const Map& map) {
  const Vec2 cell = map.isometric ? map.isometric->tile_size : map.tile_size;
  return number_text(map.width) + " x " + number_text(map.height) + (map.isometric ? " isometric" : "") + " cells of " +
         number_text(cell.x) + " x " + number_text(cell.y) + " pixels";
}

std::string layer_line(const MapLayer& layer, const Map& map) {
  const auto objects = static_cast<std::size_t>(std::ranges::count(map.objects, layer.name, &MapObject::layer));
  const std::string content = layer.tiles.empty() ? counted(objects, "object") : counted(tile_count(layer), "tile");
  const std::string solid = number_text(layer.solid_count) + " solid because of " + layer.why_solid;
  return quoted_name(layer.name) + ": " + content + ", " + (layer.solid_count == 0 ? "none solid" : solid);
}

std::string zones_text(const ZoneCounts& zones) {
  std::string text;
  for (const auto& [kind, count] : zones) text += (text.empty() ? "; zones: " : ", ") + number_text(count) + ' ' + kind;
  return text;
}

std::string as_table(const Map& map, const SolidCells& cells) {
  std::string text;
  if (!map.levels.empty()) text += "level        " + quoted_name(map.level) + "\nlevels      ";
  for (const std::string& level : map.levels) text += ' ' + quoted_name(level);
  if (!map.levels.empty()) text += '\n';
  text += "size         " + size_text(map);
  if (map.first_cell != Cell{}) {
    text += ", from cell (" + number_text(map.first_cell.x) + ", " + number_text(map.first_cell.y) + ')';
  }
  text += "\nsolid cells  " + number_text(cells.count) + '\n';
  const std::vector<ZoneCounts> zones = count_zones(map);
  for (std::size_t i = 0; i < zones.size(); ++i) {
    text += "layer        " + layer_line(map.layers[i], map) + zones_text(zones[i]) + '\n';
  }
  return text;
}

void write_picture(const InspectOptions& options, const Map& map, const SolidCells& cells) {
  if (same_file(options.svg, options.level)) throw Failure(options.svg, "is the map, and is not overwritten");
  std::vector<Landmark> landmarks;
  for (const MapObject& object : map.objects) {
    if (!object.solid && !object.name.empty()) landmarks.push_back({object.centre, object.name});
  }
  // Zones lie under the solids, and all but the caps of ladders look like triggers.
  std::vector<ColliderDef2> colliders = map.zones;
  for (ColliderDef2& zone : colliders) zone.trigger = !zone.one_way;
  colliders.insert(colliders.end(), map.colliders.begin(), map.colliders.end());
  OutputFile file(options.svg);
  file.write(draw_plan({.title = options.level.filename().string() + (map.level.empty() ? "" : ": " + map.level),
                        .facts = size_text(map) + ", " + number_text(cells.count) + " solid",
                        .colliders = colliders,
                        .bounds = map.bounds,
                        .landmarks = landmarks,
                        .isometric = map.isometric}));
  file.publish();
}

Map load(const InspectOptions& options) {
  Progress progress;
  progress.announce("loading the map");
  return value_of(load_map(options.level, {.level = options.ldtk_level,
                                           .layers = options.layers,
                                           .solid_layers = options.solid_layers,
                                           .project = options.project}));
}

SolidCells count_cells(const InspectOptions& options, const Map& map) {
  try {
    return find_solid_cells(map);
  } catch (const Failure& failure) {
    throw Failure(options.level, failure.what());
  }
}

}  // namespace

std::vector<std::string> warnings_of(const Map& map) {
  std::vector<std::string> warnings = map.warnings;
  for (std::string& warning : walk_warnings_of(map)) warnings.push_back(std::move(warning));
  return warnings;
}

std::string inspect_map(const InspectOptions& options) {
  Map map = load(options);
  map.warnings = warnings_of(map);
  const SolidCells cells = count_cells(options, map);
  if (!options.svg.empty()) write_picture(options, map, cells);
  for (const std::string& warning : map.warnings) warn(options.level.string() + ": " + warning);
  return options.json ? as_json(map, cells) : as_table(map, cells);
}

}  // namespace sidle::cli
