#include "inspect_world.hpp"

#include <nlohmann/json.hpp>

#include <sidle/map_world.hpp>

#include "failure.hpp"
#include "inspect_map.hpp"
#include "number_text.hpp"
#include "progress.hpp"

namespace sidle::cli {
namespace {

using Json = nlohmann::ordered_json;

// Names from a file may hold line breaks and terminal codes.
std::string one_line(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json point_json(Vec2 v) { return Json::parse('[' + number_text(v.x) + ',' + number_text(v.y) + ']'); }

Json level_json(const WorldLevel& level, const Error& error, const std::vector<std::string>& warnings) {
  return {{"name", level.name},
          {"position", point_json(level.position)},
          {"depth", level.depth},
          {"bounds", {{"min", point_json(level.bounds.min)}, {"max", point_json(level.bounds.max)}}},
          {"neighbours", level.neighbours},
          {"world", level.world_name},
          {"error", error.message.empty() ? Json() : Json(error.message)},
          {"warnings", warnings}};
}

std::string level_lines(const MapWorld& world, const WorldLevel& level, const Error& error) {
  const Vec2 size = level.bounds.max - level.bounds.min;
  std::string text = one_line(level.name);
  if (!level.world_name.empty()) text += " in " + one_line(level.world_name);
  text += ": " + number_text(size.x) + " x " + number_text(size.y) + " pixels at (" + number_text(level.position.x) +
          ", " + number_text(level.position.y) + "), depth " + number_text(level.depth);
  text += error.message.empty() ? "\n" : "; it cannot be loaded\n";
  if (level.neighbours.empty()) return text;
  text += "  beside";
  for (const std::size_t other : level.neighbours) text += ' ' + one_line(world.levels()[other].name);
  return text + '\n';
}

}  // namespace

std::string inspect_world(const InspectOptions& options) {
  if (!options.svg.empty() || !options.ldtk_level.empty()) {
    throw Failure(options.level, "--svg and --level are for one map, and not for a world");
  }
  Json levels = Json::array();
  Json world_warnings;
  std::vector<std::string> complaints;
  const std::string file = options.level.string() + ": ";
  std::string text;
  {
    Progress progress;
    progress.announce("loading the levels");
    const MapWorld world = value_of(load_world(
        options.level, {.layers = options.layers, .solid_layers = options.solid_layers, .project = options.project}));
    text = counted(world.levels().size(), "level") + '\n';
    world_warnings = std::vector(world.warnings().begin(), world.warnings().end());
    for (const std::string& warning : world.warnings()) complaints.push_back(file + warning);
    for (const WorldLevel& level : world.levels()) {
      const Result<Map> map = world.load(levels.size());
      const Error& error = map.error();
      if (!map) complaints.push_back(error.message);
      const std::vector<std::string> warnings = map ? warnings_of(*map) : std::vector<std::string>();
      const std::string place = file + "the level " + one_line(level.name) + ": ";
      for (const std::string& warning : warnings) complaints.push_back(place + warning);
      levels.push_back(level_json(level, error, warnings));
      text += level_lines(world, level, error);
    }
  }
  for (const std::string& complaint : complaints) warn(complaint);
  return options.json ? one_line({{"levels", levels}, {"warnings", world_warnings}}) + '\n' : text;
}

}  // namespace sidle::cli
