// A level's file: it opens a game in it, and notices when it or a file that it uses is saved.
#pragma once

#include <filesystem>
#include <memory>

#include "level/file_watch.hpp"
#include "level/level.hpp"
#include "play/game.hpp"

namespace sidle::playground {

class LevelFile {
 public:
  LevelFile(std::filesystem::path path, LevelOptions options);

  /// Reads the file as it is now. The player goes on from `earlier`, if that is not null. What was guessed about the
  /// level holds for later calls, so that an edit never changes its scale or its view.
  Result<Game> open(const samples::Sample* earlier);

  bool was_saved() { return watch_->was_saved(); }

  const std::filesystem::path& path() const { return path_; }
  const LevelFacts& facts() const { return facts_; }

 private:
  Result<Game> open_mesh(const samples::Sample* earlier);
  Result<Game> open_map(const samples::Sample* earlier);

  std::filesystem::path path_;
  LevelFacts facts_;
  std::shared_ptr<FileWatch> watch_ = std::make_shared<FileWatch>();  ///< A game adds the files of each room to it.
};

}  // namespace sidle::playground
