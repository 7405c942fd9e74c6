// Turns an input into files.
#pragma once

#include <filesystem>
#include <string_view>

namespace sidle::fuzz {

void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Writes the input as `name` into a temporary folder of this process, and returns its path. Lines of "=====" cut off
/// up to three companions, which it can refer to as "a", "b" and "c". The files last until the next call.
std::filesystem::path unpack(std::string_view input, std::string_view name);

}  // namespace sidle::fuzz
