// The commands of `sidle`. Each returns what it prints, or throws a `Failure`.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace sidle::cli {

struct RunOptions {
  std::filesystem::path run = {};
  std::filesystem::path trace = {};  ///< Empty for none.
  std::filesystem::path svg = {};    ///< Empty for none.
  std::string simd = "best";
  int threads = 1;
  /// Not a field of the run file, whose author may be a stranger.
  std::filesystem::path root = {};
};

struct InspectOptions {
  std::filesystem::path level = {};
  bool json = false;
  std::filesystem::path root = {};  ///< This and the origin are for meshes alone.
  std::optional<std::array<double, 3>> origin = {};
  std::filesystem::path svg = {};  ///< Empty for none. This and the rest are for maps alone.
  std::string ldtk_level = {};
  std::vector<std::string> layers = {};
  std::vector<std::string> solid_layers = {};
  std::filesystem::path project = {};
  bool world = false;
};

std::string run_command(const RunOptions& options);
std::string inspect_command(const InspectOptions& options);

/// Prints one line on standard error.
void warn(const std::string& message);

/// The names that `--simd` takes on this processor, with commas between them.
std::string available_simd_names();

}  // namespace sidle::cli
