// Notices when one of some files is saved.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <utility>

namespace sidle::playground {

class FileWatch {
 public:
  /// From now on, and for good. The file may be missing.
  void add(const std::filesystem::path& path);
  /// Takes all files as they are now.
  void reset();
  /// True once for each save, when the files are the same in two calls in a row: an editor may write them in parts.
  bool was_saved();

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
  static Stamp stamp_of(const std::filesystem::path& path);

  std::map<std::filesystem::path, Stamp> stamps_;
  std::filesystem::path next_;  ///< Where the next call begins; one call looks at only some files of a vast world.
  bool has_changed_ = false;
};

}  // namespace sidle::playground
