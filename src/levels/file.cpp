#include "levels/file.hpp"

#include <algorithm>
#include <fstream>

#include <sidle/levels.hpp>

#include "levels/refusal.hpp"
#include "levels/text.hpp"

namespace sidle::levels {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view git_lfs_pointer = "version https://git-lfs";

std::string unless_lfs_pointer(std::string bytes) {
  if (bytes.starts_with(git_lfs_pointer)) throw Refusal("this is only a Git LFS pointer; run \"git lfs pull\"");
  return bytes;
}

std::size_t size_of_ordinary_file(const fs::path& path) {
  std::error_code error;
  const fs::file_type type = fs::status(path, error).type();
  if (type == fs::file_type::not_found) throw Refusal("there is no such file");
  if (type == fs::file_type::directory) throw Refusal("this is a folder, not a file");
  if (!error && type != fs::file_type::regular) throw Refusal("this is a device, a pipe or a socket, not a file");
  const std::uintmax_t size = error ? 0 : fs::file_size(path, error);
  if (error) throw Refusal("the file cannot be read: " + error.message());
  check_file_size(size);
  return static_cast<std::size_t>(size);
}

}  // namespace

std::string read_part(const fs::path& path, std::size_t offset, std::size_t size) {
  const std::size_t end = size_of_ordinary_file(path);
  std::string bytes(std::min(size, end - std::min(offset, end)), '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Refusal("the file cannot be opened; check its permissions");
  if (!file.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
    throw Refusal("the file cannot be read to its end");
  }
  return bytes;
}

std::vector<std::string> files_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    std::error_code ignored;
    if (entry->is_regular_file(ignored)) names.push_back(to_utf8(entry->path().filename()));
  }
  if (error) throw Refusal("its folder cannot be listed: " + error.message());
  return names;
}

std::string Files::read(const fs::path& path) const {
  if (is_disk()) return unless_lfs_pointer(read_part(path, 0, max_level_bytes));
  const std::u8string name = identity(path).generic_u8string();
  std::optional<std::string> bytes = reader_({name.begin(), name.end()});
  if (!bytes) throw Refusal("there is no such file");
  check_file_size(bytes->size());
  return unless_lfs_pointer(*std::move(bytes));
}

std::string Files::read(const fs::path& path, Budget& budget) const {
  if (is_disk()) budget.take(size_of_ordinary_file(path));
  std::string bytes = read(path);
  if (!is_disk()) budget.take(bytes.size());
  return bytes;
}

fs::path Files::identity(const fs::path& path) const { return is_disk() ? identity_of(path) : path.lexically_normal(); }

void check_file_size(std::uintmax_t size) {
  if (size > max_level_bytes) {
    throw Refusal("the file has " + std::to_string(size) + " bytes; the limit is " + std::to_string(max_level_bytes));
  }
}

fs::path referenced_file(const fs::path& referrer, std::string_view reference) {
  std::string path(reference);
  std::replace(path.begin(), path.end(), '\\', '/');
  if (path.starts_with("//") || path.find("://") != std::string::npos) {
    throw Refusal("only local files are read, never a URL or a network path");
  }
  if (path.find('\0') != std::string::npos) throw Refusal("the path holds a zero byte");
  return referrer.parent_path() / path_from_utf8(path);
}

fs::path identity_of(const fs::path& path) {
  std::error_code error;
  const fs::path canonical = fs::canonical(path, error);
  return error ? path : canonical;
}

std::string extension_of(const fs::path& path) { return lower_case(to_utf8(path.extension())); }

}  // namespace sidle::levels
