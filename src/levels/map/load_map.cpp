#include <map>
#include <memory>

#include <sidle/map.hpp>

#include "geometry/float_mode.hpp"
#include "levels/file.hpp"
#include "levels/json.hpp"
#include "levels/map/assembly.hpp"
#include "levels/map/former_map.hpp"
#include "levels/map/ldtk/ldtk.hpp"
#include "levels/map/map_file.hpp"
#include "levels/map/plain.hpp"
#include "levels/map/tiled/tiled.hpp"
#include "levels/refusal.hpp"

namespace sidle {
namespace levels {
namespace {

AssembledMap read_once(std::string_view bytes, const std::filesystem::path& path, const MapOptions& options,
                       Reading& reading) {
  Budgets budgets;
  budgets.reading = reading;
  Draft draft = read_draft(bytes, path, options, budgets);
  if (!options.level.empty() && draft.map.levels.empty()) {
    throw Refusal("there is no level " + in_quotes(options.level) + "; only LDtk projects have levels");
  }
  AssembledMap assembled = assemble(std::move(draft), options, budgets);
  reading = budgets.reading;
  return assembled;
}

// Nothing if 0.1 would have refused the map, and so has no saves of it.
std::optional<AssembledMap> read_as_formerly(std::string_view bytes, const std::filesystem::path& path,
                                             const MapOptions& options) {
  try {
    Reading reading(/*is_former=*/true);
    return read_once(bytes, path, options, reading);
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

// The game's reader may download or unpack, so a second reading does not ask it again.
MapOptions asking_for_each_file_once(MapOptions options) {
  if (!options.read_file) return options;
  const auto known = std::make_shared<std::map<std::string, std::optional<std::string>>>();
  options.read_file = [known, read = std::move(options.read_file)](const std::string& name) {
    const auto found = known->find(name);
    return (found != known->end() ? found : known->emplace(name, read(name)).first)->second;
  };
  return options;
}

}  // namespace

bool is_tiled_world(const Json& root) {
  if (!root.is_object() || root["layers"]) return false;
  return root["type"].as_text() == "world" || root["maps"].is_array() || root["patterns"].is_array();
}

Draft read_draft(std::string_view bytes, const std::filesystem::path& path, const MapOptions& options, Budgets& budgets,
                 SharedFiles* shared) {
  if (is_xml(bytes)) return read_tiled(element_from_xml(bytes, "map", budgets), path, options, budgets, shared);
  const std::string unknown = "this is neither a Tiled map, an LDtk project nor a plain map: ";
  const Json root = Json::parse(bytes);
  if (!root.is_object()) throw Refusal(unknown + "it is no JSON object");
  if (root["defs"].is_object()) return read_ldtk(root, path, options, budgets);
  if (root["pxWid"]) throw Refusal("this is one level of an LDtk project; load the project, and name the level");
  if (is_tiled_world(root)) {
    throw Refusal("this is a Tiled world of several maps; read it with load_world, or with sidle inspect --world");
  }
  if (root["tileWidth"] || root["layers"].is_object()) return read_plain_map(root, budgets);
  const std::string type = root["type"].as_text();
  if (type == "tileset" || type == "template") refuse_other_file("map", type);
  if (!root["layers"].is_array() && type != "map") throw Refusal(unknown + "it has no layers");
  if (!root["tilewidth"])
    throw Refusal("this is no Tiled map, as it has no \"tilewidth\"; export it in Tiled's format");
  return read_tiled(element_from_json(root, "map", budgets), path, options, budgets, shared);
}

Map read_map(std::string_view bytes, const std::filesystem::path& path, const MapOptions& given) {
  const MapOptions options = asking_for_each_file_once(given);
  RuleAnswers answers;
  Reading reading;
  AssembledMap now = read_once(bytes, path, answers.recording(options), reading);
  const std::optional<AssembledMap> former =
      reading.differs() ? read_as_formerly(bytes, path, answers.replaying(options)) : std::nullopt;
  note_former_reading(now, former ? &*former : nullptr);
  return std::move(now.map);
}

}  // namespace levels

Result<Map> load_map(const std::filesystem::path& path, const MapOptions& options) {
  const detail::StandardFloatMode mode;
  return levels::catch_refusal(
      path, [&] { return levels::read_map(levels::Files(options.read_file).read(path), path, options); });
}

Result<Map> parse_map(std::string_view content, const std::filesystem::path& path, const MapOptions& options) {
  const detail::StandardFloatMode mode;
  return levels::catch_refusal(path, [&] {
    levels::check_file_size(content.size());
    return levels::read_map(content, path, options);
  });
}

}  // namespace sidle
