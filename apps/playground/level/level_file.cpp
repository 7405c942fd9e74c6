#include "level/level_file.hpp"

#include <utility>

#include "level/mesh_walk.hpp"
#include "map/map_walk.hpp"
#include "play/lower_case.hpp"

namespace sidle::playground {
namespace {

constexpr const char* hint = "Save the file, and it is loaded again.";

std::vector<samples::Key> keys_of(const MapWalk& walk) {
  std::vector<samples::Key> keys = {{"WASD", "move"}, {"Shift", "run"}};
  if (walk.is_side_view()) {
    keys = {{"A, D", "move"}, {"W, S", "climb, swim"}, {"Shift", "run"}, {"Space", "jump"}, {"S and Space", "drop"}};
  }
  if (walk.has_depths()) keys.push_back({"PgUp, PgDn", "depth"});
  return keys;
}

}  // namespace

LevelFile::LevelFile(std::filesystem::path path, LevelOptions options)
    : path_(std::move(path)), facts_{.options = std::move(options)} {
  watch_->add(path_);
}

Result<Game> LevelFile::open(const samples::Sample* earlier) {
  watch_->reset();
  const std::string extension = lower_case(path_.extension().string());
  const bool is_mesh = extension == ".obj" || extension == ".gltf" || extension == ".glb";
  return is_mesh ? open_mesh(earlier) : open_map(earlier);
}

Result<Game> LevelFile::open_mesh(const samples::Sample* earlier) {
  Result<MeshLevel> level = read_mesh(path_, facts_.options);
  if (!level) return level.error();
  LevelFacts facts = level->facts;
  std::unique_ptr<samples::Sample> walk = walk_in(*std::move(level), earlier);
  if (!walk)
    return Error{path_.string() + ": has no place where the character fits and can stand; see --scale and --z-up"};
  facts_ = std::move(facts);
  return Game(path_.filename().string(), hint,
              {{"WASD", "move"}, {"mouse, Q, E", "look"}, {"Shift", "run"}, {"Space", "jump"}}, std::move(walk));
}

Result<Game> LevelFile::open_map(const samples::Sample* earlier) {
  Result<std::unique_ptr<MapWalk>> walk =
      MapWalk::open(path_, facts_.options, watch_, dynamic_cast<const MapWalk*>(earlier));
  if (!walk) return walk.error();
  facts_.is_map = true;
  facts_.options.side_view = (*walk)->is_side_view();
  std::vector<samples::Key> keys = keys_of(**walk);
  return Game(path_.filename().string(), hint, std::move(keys), *std::move(walk));
}

}  // namespace sidle::playground
