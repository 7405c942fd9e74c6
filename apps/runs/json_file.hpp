// Reads a JSON file within limits.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>

#include <nlohmann/json_fwd.hpp>

namespace sidle::cli {

inline constexpr std::size_t max_json_mebibytes = 128;
inline constexpr std::size_t max_json_nesting = 32;

/// The most elements of some lists at the top of a document, by name. Reading stops at the first one too many.
using ListLimits = std::map<std::string, std::size_t>;

/// Throws a `Failure` for a file that is unreadable, broken or past the limits, or that gives a field twice.
nlohmann::json read_json(const std::filesystem::path& path, const ListLimits& limits);

}  // namespace sidle::cli
