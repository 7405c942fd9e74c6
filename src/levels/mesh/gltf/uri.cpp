#include "levels/mesh/gltf/uri.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

#include "levels/base64.hpp"
#include "levels/refusal.hpp"
#include "levels/text.hpp"

namespace sidle::levels::gltf {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_path = 4096;
constexpr int most_links = 40;

std::string_view trimmed(std::string_view uri) {
  while (!uri.empty() && is_white_space(uri.front())) uri.remove_prefix(1);
  while (!uri.empty() && is_white_space(uri.back())) uri.remove_suffix(1);
  return uri;
}

bool has_scheme(std::string_view uri, std::string_view scheme) {
  return lower_case(std::string(uri.substr(0, scheme.size()))) == scheme;
}

// Exporters that do not escape leave a bare "%" in names, so one that starts no escape stands for itself.
std::string percent_decoded(std::string_view uri) {
  std::string text;
  while (!uri.empty()) {
    unsigned char byte = 0;
    const bool is_escape =
        uri[0] == '%' && uri.size() >= 3 && std::from_chars(&uri[1], &uri[1] + 2, byte, 16).ptr == &uri[1] + 2;
    text += is_escape ? static_cast<char>(byte) : uri[0];
    uri.remove_prefix(is_escape ? 3 : 1);
  }
  return text;
}

[[noreturn]] void refuse_outside() {
  throw Refusal("this lies outside the file's folder; to allow it, set the `root` option to a folder that holds it");
}

// From the glTF file's folder, or absolute.
fs::path path_in(std::string_view uri) {
  const std::string text = percent_decoded(trimmed(uri));
  if (text.size() > longest_path) throw Refusal("the path is longer than the limit of " + std::to_string(longest_path));
  fs::path path = referenced_file({}, text).lexically_normal();
  const std::string normal = to_utf8(path);
  if (has_scheme(normal, "file:")) throw Refusal("only local files are read, never a URL or a network path");
  // A drive letter is outside on every system, as a game's reader may take it for one.
  if (normal.size() > 1 && normal[1] == ':' && !path.is_absolute()) refuse_outside();
  return path;
}

// By their names alone. A folder is within itself.
bool is_within(const fs::path& path, const fs::path& folder) {
  const fs::path way = path.lexically_relative(folder);
  return !way.empty() && *way.begin() != "..";
}

bool is_within_any(const fs::path& path, const std::vector<fs::path>& folders) {
  return std::any_of(folders.begin(), folders.end(), [&](const fs::path& folder) { return is_within(path, folder); });
}

// Follows links one name at a time, and stops before the first that is neither in an allowed folder nor on the way to
// one. The system would follow them all, and its errors would show what is out there.
class DiskWalk {
 public:
  /// It starts in the first folder.
  explicit DiskWalk(const std::vector<fs::path>& folders) {
    for (const fs::path& folder : folders) {
      allowed_.push_back(fs::weakly_canonical(fs::absolute(folder)));
      goals_.insert(goals_.end(), {allowed_.back(), fs::absolute(folder).lexically_normal()});
    }
    place_ = allowed_.front();
  }

  fs::path find(const fs::path& path) && {
    follow(path);
    // Windows has junctions too, which only the system follows.
    std::error_code error;
    const fs::path real = is_within_any(place_, allowed_) ? fs::weakly_canonical(place_, error) : fs::path();
    if (!error && !is_within_any(real, allowed_)) refuse_outside();
    return place_;
  }

 private:
  void follow(const fs::path& path) {
    if (path.has_root_path()) place_ /= path.root_path();
    for (const fs::path& name : path.relative_path()) {
      if (name == "..") {
        place_ = place_.parent_path();
      } else if (!name.empty() && name != ".") {
        enter(place_ / name);
      }
    }
  }

  void enter(const fs::path& next) {
    const auto is_ahead = [&](const fs::path& goal) { return is_within(goal, next); };
    if (!is_within_any(next, allowed_) && std::none_of(goals_.begin(), goals_.end(), is_ahead)) refuse_outside();
    std::error_code ignored;
    if (!fs::is_symlink(next, ignored)) {
      place_ = next;
      return;
    }
    if (++links_ > most_links)
      throw Refusal("there are more links on the way than the limit of " + std::to_string(most_links));
    follow(fs::read_symlink(next));
  }

  std::vector<fs::path> allowed_;
  std::vector<fs::path> goals_;  // the same, also as the game spelled them, which may be by way of a link
  fs::path place_;
  int links_ = 0;
};

}  // namespace

std::optional<std::string> embedded_data(std::string_view uri) {
  uri = trimmed(uri);
  if (!has_scheme(uri, "data:")) return std::nullopt;
  const std::size_t comma = uri.find(',');
  if (comma == std::string_view::npos) throw Refusal("embedded data must follow a comma");
  const std::string_view data = uri.substr(comma + 1);
  if (!lower_case(std::string(uri.substr(0, comma))).ends_with(";base64")) return percent_decoded(data);
  return data.find('%') == std::string_view::npos ? decode_base64(data) : decode_base64(percent_decoded(data));
}

fs::path allowed_file(std::string_view uri, const Source& source) {
  const fs::path path = path_in(uri);
  std::vector<fs::path> folders = {source.path.has_parent_path() ? source.path.parent_path() : "."};
  if (!source.root.empty()) folders.push_back(source.root);
  if (source.files.is_disk()) return DiskWalk(folders).find(path);

  for (fs::path& folder : folders) folder = folder.lexically_normal();
  fs::path name = (folders.front() / path).lexically_normal();
  if (!is_within_any(name, folders)) refuse_outside();
  return name;
}

}  // namespace sidle::levels::gltf
