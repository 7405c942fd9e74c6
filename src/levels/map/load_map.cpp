#include <algorithm>

#include <sidle/map.hpp>

#include "geometry/float_mode.hpp"
#include "levels/file.hpp"
#include "levels/json.hpp"
#include "levels/map/assembly.hpp"
#include "levels/map/ldtk.hpp"
#include "levels/map/names.hpp"
#include "levels/map/plain.hpp"
#include "levels/map/tiled/tiled.hpp"
#include "levels/refusal.hpp"
#include "levels/text.hpp"

namespace sidle {
namespace levels {
namespace {

Draft read_draft(const std::filesystem::path& path, const std::string& level, Allowances& allowances) {
  const std::string text = decode_text(read_file(path));
  if (text.empty()) throw Refusal("the file is empty");
  if (is_xml(text)) return read_tiled(element_from_xml(text, allowances), path, allowances);
  const Json root = Json::parse(text);
  if (root["defs"]) return read_ldtk(root, path, level, allowances);
  if (root["pxWid"]) throw Refusal("this is one level of an LDtk project; load the project, and name the level");
  if (root["tileWidth"] || root["layers"].is_object()) return read_plain_map(root, allowances);
  if (root["layers"] || root["type"].as_text() == "tileset")
    return read_tiled(element_from_json(root, "map", allowances), path, allowances);
  throw Refusal("this is neither a Tiled map, an LDtk project nor a plain map: it has no layers");
}

template <class Named>
const Named* find_named(const std::vector<Named>& all, std::string_view name) {
  const auto found = std::find_if(all.begin(), all.end(), [&](const Named& one) { return same_name(one.name, name); });
  return found == all.end() ? nullptr : &*found;
}

}  // namespace
}  // namespace levels

Tile MapLayer::tile(Cell cell) const {
  const std::int64_t x = std::int64_t{cell.x} - first_cell.x;
  const std::int64_t y = std::int64_t{cell.y} - first_cell.y;
  if (x < 0 || y < 0 || x >= width || y >= height) return {};
  return tiles[static_cast<std::size_t>(y * width + x)];
}

const MapLayer* Map::layer(std::string_view name) const { return levels::find_named(layers, name); }

const MapObject* Map::object(std::string_view name) const { return levels::find_named(objects, name); }

Result<Map> load_map(const std::filesystem::path& path, const MapOptions& options) {
  const detail::StandardFloatMode mode;
  return levels::catch_refusal(path, [&] {
    levels::Allowances allowances;
    levels::Draft draft = levels::read_draft(path, options.level, allowances);
    if (!options.level.empty() && draft.map.levels.empty()) {
      throw levels::Refusal("there is no level " + levels::in_quotes(options.level) +
                            "; only LDtk projects have levels");
    }
    return levels::assemble(std::move(draft), options, allowances);
  });
}

}  // namespace sidle
