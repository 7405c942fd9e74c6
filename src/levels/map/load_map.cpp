#include <sidle/map.hpp>

#include "geometry/float_mode.hpp"
#include "levels/file.hpp"
#include "levels/json.hpp"
#include "levels/map/assembly.hpp"
#include "levels/map/ldtk.hpp"
#include "levels/map/plain.hpp"
#include "levels/map/tiled/tiled.hpp"
#include "levels/refusal.hpp"

namespace sidle {
namespace levels {
namespace {

Draft read_draft(std::string_view bytes, const std::filesystem::path& path, const std::string& level,
                 Budgets& budgets) {
  if (is_xml(bytes)) return read_tiled(element_from_xml(bytes, budgets), path, budgets);
  const Json root = Json::parse(bytes);
  if (root["defs"]) return read_ldtk(root, path, level, budgets);
  if (root["pxWid"]) throw Refusal("this is one level of an LDtk project; load the project, and name the level");
  if (root["tileWidth"] || root["layers"].is_object()) return read_plain_map(root, budgets);
  if (root["layers"] || root["type"].as_text() == "tileset")
    return read_tiled(element_from_json(root, "map", budgets), path, budgets);
  throw Refusal("this is neither a Tiled map, an LDtk project nor a plain map: it has no layers");
}

Map read_map(std::string_view bytes, const std::filesystem::path& path, const MapOptions& options) {
  Budgets budgets;
  Draft draft = read_draft(bytes, path, options.level, budgets);
  if (!options.level.empty() && draft.map.levels.empty()) {
    throw Refusal("there is no level " + in_quotes(options.level) + "; only LDtk projects have levels");
  }
  return assemble(std::move(draft), options, budgets);
}

}  // namespace
}  // namespace levels

Result<Map> load_map(const std::filesystem::path& path, const MapOptions& options) {
  const detail::StandardFloatMode mode;
  return levels::catch_refusal(path, [&] { return levels::read_map(levels::read_file(path), path, options); });
}

Result<Map> parse_map(std::string_view content, const std::filesystem::path& path, const MapOptions& options) {
  const detail::StandardFloatMode mode;
  return levels::catch_refusal(path, [&] {
    levels::check_file_size(content.size());
    return levels::read_map(content, path, options);
  });
}

}  // namespace sidle
