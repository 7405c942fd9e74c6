// How the command line gives up.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <utility>

#include <sidle/result.hpp>

namespace sidle::cli {

/// Its message is one line for the user.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  Failure(const std::filesystem::path& file, const std::string& cause) : runtime_error(file.string() + ": " + cause) {}
};

/// The result's value; its error is thrown.
template <class T>
T value_of(Result<T> result) {
  if (!result) throw Failure(result.error().message);
  return *std::move(result);
}

}  // namespace sidle::cli
