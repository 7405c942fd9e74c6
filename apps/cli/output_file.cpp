#include "output_file.hpp"

#include <cerrno>
#include <random>
#include <string>
#include <system_error>
#include <utility>

#include "failure.hpp"

namespace sidle::cli {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const fs::path& path) {
  std::error_code error;
  const fs::path result = fs::weakly_canonical(fs::absolute(path), error);
  return error ? path : result;
}

// /dev/stdout is a link that may end at an ordinary file, which must not be replaced either.
bool is_stream(const fs::path& path) {
  std::error_code unknown;
  return fs::is_other(path, unknown) || path.parent_path() == "/dev" || path.parent_path() == "/dev/fd";
}

}  // namespace

OutputFile::OutputFile(fs::path path) : path_(std::move(path)), target_(resolved(path_)) {
  if (is_stream(path_)) {
    stream_.open(path_, std::ios::binary | std::ios::app);
  } else {
    open_draft();
  }
  check_stream();
}

OutputFile::~OutputFile() {
  stream_.close();
  if (std::error_code ignored; !draft_.empty()) fs::remove(draft_, ignored);
}

void OutputFile::demand_room(std::uintmax_t bytes) const {
  std::error_code unknown;
  if (draft_.empty()) return;
  const fs::space_info space = fs::space(draft_, unknown);
  if (unknown || space.capacity == 0 || space.free >= bytes) return;
  throw Failure(path_, "needs at least " + std::to_string(bytes >> 20U) + " MiB, and the disk has " +
                           std::to_string(space.free >> 20U) + " MiB free");
}

void OutputFile::write(std::string_view text) {
  stream_.write(text.data(), static_cast<std::streamsize>(text.size())).flush();
  check_stream();
}

void OutputFile::publish() {
  stream_.close();
  check_stream();
  if (draft_.empty()) return;
  std::error_code error;
  if (const fs::file_status older = fs::status(target_, error); !error) {
    fs::permissions(draft_, older.permissions(), error);
  }
  fs::rename(draft_, target_, error);
  if (error) throw Failure(path_, "cannot be written: " + error.message());
  draft_.clear();
}

void OutputFile::open_draft() {
  std::error_code unknown;
  if (fs::is_directory(target_, unknown)) throw Failure(path_, "is a folder, not a file");
  if (!fs::is_directory(target_.parent_path(), unknown)) {
    throw Failure(path_, "cannot be written: there is no folder " + target_.parent_path().string());
  }
  // A rename would replace even a file that is protected from writing.
  if (fs::exists(target_, unknown) && !std::ofstream(target_, std::ios::app)) {
    throw Failure(path_, "cannot be written: " + std::generic_category().message(errno));
  }
  draft_ = target_.parent_path() / (".sidle-" + std::to_string(std::random_device{}()) + ".part");
  stream_.open(draft_, std::ios::binary);
}

void OutputFile::check_stream() const {
  if (!stream_) throw Failure(path_, "cannot be written: " + std::generic_category().message(errno));
}

bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code unknown;
  return !is_stream(a) && (fs::equivalent(a, b, unknown) || resolved(a) == resolved(b));
}

}  // namespace sidle::cli
