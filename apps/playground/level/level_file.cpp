#include "level/level_file.hpp"

#include "level/walk.hpp"

namespace sidle::playground {
namespace {

std::vector<samples::Key> keys_of(const LevelFacts& facts) {
  if (!facts.is_map) return {{"WASD", "move"}, {"mouse, Q, E", "look"}, {"Shift", "run"}, {"Space", "jump"}};
  if (!*facts.options.side_view) return {{"WASD", "move"}, {"Shift", "run"}};
  return {{"A, D", "move"}, {"Shift", "run"}, {"Space", "jump"}, {"S and Space", "drop through a platform"}};
}

}  // namespace

LevelFile::LevelFile(std::filesystem::path path, LevelOptions options)
    : path_(std::move(path)), facts_{.options = std::move(options)} {}

Result<Game> LevelFile::open(const samples::Sample* earlier) {
  opened_ = stamp();
  Result<AnyLevel> level = read_level(path_, facts_.options);
  if (!level) return level.error();
  LevelFacts facts = std::visit([](const auto& own) { return own.facts; }, *level);
  std::unique_ptr<samples::Sample> walk = walk_in(*std::move(level), earlier);
  if (!walk)
    return Error{path_.string() +
                 ": has no place where the character fits and can stand; see --scale, --z-up and --view"};
  facts_ = std::move(facts);
  return Game(path_.filename().string(), "Save the file, and it is loaded again.", keys_of(facts_), std::move(walk));
}

bool LevelFile::was_saved() {
  const Stamp now = stamp();
  const bool is_settled = std::exchange(seen_, now) == now;
  return is_settled && now != opened_;
}

// A file that is missing has a stamp too, which differs from every other.
LevelFile::Stamp LevelFile::stamp() const {
  std::error_code ignored;
  return {std::filesystem::last_write_time(path_, ignored), std::filesystem::file_size(path_, ignored)};
}

}  // namespace sidle::playground
