#include "inspect_world.hpp"

#include <nlohmann/json.hpp>

#include <sidle/map_world.hpp>

#include "failure.hpp"
#include "number_text.hpp"
#include "progress.hpp"

namespace sidle::cli {
namespace {

using Json = nlohmann::ordered_json;

// Names from a file may hold line breaks and terminal codes.
std::string one_line(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json point_json(Vec2 v) { return Json::parse('[' + number_text(v.x) + ',' + number_text(v.y) + ']'); }

Json level_json(const WorldLevel& level, const Error& error) {
  return {{"name", level.name},
          {"position", point_json(level.position)},
          {"depth", level.depth},
          {"bounds", {{"min", point_json(level.bounds.min)}, {"max", point_json(level.bounds.max)}}},
          {"neighbours", level.neighbours},
          {"world", level.world_name},
          {"error", error.message.empty() ? Json() : Json(error.message)}};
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
  std::vector<std::string> errors;
  std::string text;
  {
    Progress progress;
    progress.announce("loading the levels");
    const MapWorld world = value_of(load_world(
        options.level, {.layers = options.layers, .solid_layers = options.solid_layers, .project = options.project}));
    text = counted(world.levels().size(), "level") + '\n';
    for (const WorldLevel& level : world.levels()) {
      const Error error = world.load(levels.size()).error();
      if (!error.message.empty()) errors.push_back(error.message);
      levels.push_back(level_json(level, error));
      text += level_lines(world, level, error);
    }
  }
  for (const std::string& error : errors) warn(error);
  return options.json ? one_line({{"levels", levels}}) + '\n' : text;
}

}  // namespace sidle::cli
