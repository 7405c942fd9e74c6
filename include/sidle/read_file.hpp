/// @file
/// How the loaders get files that are not on the disk: from an archive, a browser or a download.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace sidle {

/// Gives the bytes of the file with this name, or nothing if there is none. A loader that has one never touches the
/// disk. A name is UTF-8 with forward slashes. It is the path that the loader got, or what that file refers to, joined
/// to its folder and with `.` and `..` resolved: "maps/cave.tmx" may ask for "tilesets/rock.tsx".
using FileReader = std::function<std::optional<std::string>(const std::string& name)>;

}  // namespace sidle
