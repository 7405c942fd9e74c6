#include "level/file_watch.hpp"

namespace sidle::playground {

void FileWatch::add(const std::filesystem::path& path) {
  if (!stamps_.contains(path)) stamps_[path] = stamp_of(path);
}

void FileWatch::reset() {
  for (auto& [path, stamp] : stamps_) stamp = stamp_of(path);
  has_changed_ = false;
}

bool FileWatch::was_saved() {
  constexpr int files_per_call = 500;
  bool is_settled = true;
  auto file = stamps_.lower_bound(next_);
  for (int count = 0; count < files_per_call && file != stamps_.end(); ++count, ++file) {
    const Stamp now = stamp_of(file->first);
    if (std::exchange(file->second, now) != now) is_settled = false;
  }
  if (is_settled) next_ = file == stamps_.end() ? std::filesystem::path() : file->first;
  return std::exchange(has_changed_, !is_settled) && is_settled;
}

// A file that is missing has a stamp too, which differs from every other.
FileWatch::Stamp FileWatch::stamp_of(const std::filesystem::path& path) {
  std::error_code ignored;
  return {std::filesystem::last_write_time(path, ignored), std::filesystem::file_size(path, ignored)};
}

}  // namespace sidle::playground
