// A level's file: it opens a game in it, and notices when it is saved.
#pragma once

#include <cstdint>
#include <filesystem>
#include <utility>

#include "level/level.hpp"
#include "play/game.hpp"

namespace sidle::playground {

class LevelFile {
 public:
  LevelFile(std::filesystem::path path, LevelOptions options);

  /// Reads the file as it is now. The player goes on from `earlier`, if that is not null. What was guessed about the
  /// level holds for later calls, so that an edit never changes its scale or its view.
  Result<Game> open(const samples::Sample* earlier);

  /// True once for each save, when the file is the same in two calls in a row: an editor may write it in parts.
  bool was_saved();

  const std::filesystem::path& path() const { return path_; }
  const LevelFacts& facts() const { return facts_; }

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
  Stamp stamp() const;

  std::filesystem::path path_;
  LevelFacts facts_;
  Stamp opened_;
  Stamp seen_;
};

}  // namespace sidle::playground
