// Reading files. A refusal from here gives the cause alone; the caller names the file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <sidle/read_file.hpp>

#include "levels/budget.hpp"

namespace sidle::levels {

/// Where a loader gets its files: from the game's reader if there is one, and otherwise from the disk.
class Files {
 public:
  explicit Files(FileReader reader) : reader_(std::move(reader)) {}

  bool is_disk() const { return !reader_; }

  /// All bytes of a file of up to `max_level_bytes`. A device or a pipe is never opened, since it may block.
  std::string read(const std::filesystem::path& path) const;
  /// The same, and takes them from `budget`: on the disk, before they are read.
  std::string read(const std::filesystem::path& path, Budget& budget) const;

  /// The same for every way to spell a file's path. On the disk, links are followed.
  std::filesystem::path identity(const std::filesystem::path& path) const;

 private:
  FileReader reader_;
};

/// Up to `size` bytes of a file on the disk, from `offset` on.
std::string read_part(const std::filesystem::path& path, std::size_t offset, std::size_t size);

/// The names of the ordinary files in a folder on the disk, in no order.
std::vector<std::string> files_in(const std::filesystem::path& folder);

/// Refuses more than `max_level_bytes`.
void check_file_size(std::uintmax_t size);

/// The file that `reference`, a UTF-8 path written in the file `referrer`, stands for. Either slash parts folders.
/// URLs and network paths are refused.
std::filesystem::path referenced_file(const std::filesystem::path& referrer, std::string_view reference);

/// `Files::identity` on the disk.
std::filesystem::path identity_of(const std::filesystem::path& path);

/// The extension with its dot, in lower case.
std::string extension_of(const std::filesystem::path& path);

}  // namespace sidle::levels
