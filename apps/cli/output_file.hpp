// A file that takes the place of an older one only when it is complete.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string_view>

namespace sidle::cli {

/// Writes to a draft beside the file; devices and pipes are written directly. Each call may throw a `Failure`.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  /// Removes a draft that was not published.
  ~OutputFile();

  /// Fails at once if the disk has no room for so many bytes.
  void demand_room(std::uintmax_t bytes) const;
  void write(std::string_view text);
  /// Replaces the older file.
  void publish();

 private:
  void open_draft();
  void check_stream() const;

  std::filesystem::path path_;
  std::filesystem::path target_;  // the path with its links followed
  std::filesystem::path draft_;
  std::ofstream stream_;
};

/// Whether two paths name one file, which need not exist yet.
bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);

}  // namespace sidle::cli
