// Reads a JSON file within limits.
#pragma once

#include <cstddef>
#include <filesystem>

#include <nlohmann/json_fwd.hpp>

namespace sidle::cli {

inline constexpr std::size_t max_json_mebibytes = 128;
inline constexpr std::size_t max_json_nesting = 32;

/// Throws a `Failure` for a file that is unreadable, broken or past the limits, or that gives a field twice.
nlohmann::json read_json(const std::filesystem::path& path);

}  // namespace sidle::cli
