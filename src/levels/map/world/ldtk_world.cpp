#include "levels/map/world/ldtk_world.hpp"

#include <optional>

#include "levels/map/assembly.hpp"
#include "levels/map/ldtk/ldtk.hpp"
#include "levels/map/world/excerpt.hpp"
#include "levels/map/world/neighbours.hpp"
#include "levels/map/world/placing.hpp"

namespace sidle::levels {
namespace {

// Of a project it keeps the definitions, and where each level is to be found.
class LdtkLevels final : public LevelReader {
 public:
  LdtkLevels(const std::filesystem::path& path, const MapOptions& options, const Json& definitions)
      : project_{path, Files(options.read_file), Definitions(definitions, path)}, options_(options) {}

  void add(const LdtkEntry& entry, std::string_view bytes, const JsonOutline& outline) {
    Source& source = sources_.emplace_back(Source{.size = entry.size, .own_file = std::string(entry.own_file())});
    const SkippedJson* layers = outline.skipped(entry.json["layerInstances"]);
    if (layers == nullptr) return;
    source.origin = {entry.json.place(), layers->owner.line};
    source.text.emplace(bytes, layers->owner, project_.files.is_disk());
  }

  Map read(std::size_t index, const WorldLevel& level) const override {
    Budgets budgets;
    return placed(assemble(draft_of(sources_[index], budgets), options_, budgets).map, level);
  }

 private:
  struct Source {
    Vec2 size = {};
    std::string own_file = {};
    std::optional<Excerpt> text = {};
    JsonOrigin origin = {};
  };

  Draft draft_of(const Source& source, Budgets& budgets) const {
    if (source.text) {
      return read_ldtk_level(Json::parse(source.text->read(project_.path), {}, source.origin), source.size, project_,
                             budgets);
    }
    if (source.own_file.empty()) throw Refusal("it has neither \"layerInstances\" nor a file of its own");
    return read_ldtk_level_file(source.own_file, source.size, project_, budgets);
  }

  LdtkProject project_;
  MapOptions options_;
  std::vector<Source> sources_;
};

}  // namespace

WorldIndex index_ldtk_world(std::string_view bytes, const JsonOutline& outline, const std::filesystem::path& path,
                            const MapOptions& options) {
  Budgets budgets;
  std::vector<LdtkEntry> entries = list_ldtk_levels(outline.root(), budgets);
  check_level_count(entries.size());
  const TextSpan definitions = outline.skipped(outline.root()["defs"])->value;
  const auto levels =
      std::make_shared<LdtkLevels>(path, options, Json::parse(definitions.in(bytes), {}, {"defs", definitions.line}));
  WorldIndex index = {.files = {path}};
  index.levels.reserve(entries.size());
  for (LdtkEntry& entry : entries) {
    levels->add(entry, bytes, outline);
    if (!entry.own_file().empty()) index.add_file(entry.own_file());
    index.levels.push_back(std::move(entry.level));
  }
  find_neighbours(index.levels);
  index.reader = levels;
  return index;
}

}  // namespace sidle::levels
