// How a loader gives up on a file, and how that is worded: "file: place: cause", on one line.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

#include <sidle/result.hpp>

namespace sidle::levels {

/// Thrown at a fault in a file. It never leaves the library: `catch_refusal` makes an `Error` of it.
class Refusal : public std::runtime_error {
 public:
  explicit Refusal(const std::string& cause) : std::runtime_error(cause) {}
  Refusal(const std::string& place, const std::string& cause)
      : std::runtime_error(place.empty() ? cause : place + ": " + cause) {}
};

/// Text from a file in quotes, cut short if it is long.
std::string in_quotes(std::string_view text);

/// The error for the exception that is being handled, which arose while `path` was read.
Error current_error(const std::filesystem::path& path);

/// Calls `read`, and puts `place` in front of its refusal.
template <class Read>
auto within(const std::string& place, const Read& read) {
  try {
    return read();
  } catch (const Refusal& refusal) {
    throw Refusal(place, refusal.what());
  }
}

/// Calls `load`, and turns whatever it throws into an error that names `path`.
template <class Load>
auto catch_refusal(const std::filesystem::path& path, const Load& load) -> Result<decltype(load())> {
  try {
    return load();
  } catch (...) {
    return current_error(path);
  }
}

}  // namespace sidle::levels
