#include "levels/map/world/tiled_world.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "geometry/bounds.hpp"
#include "levels/file.hpp"
#include "levels/map/assembly.hpp"
#include "levels/map/json_values.hpp"
#include "levels/map/map_file.hpp"
#include "levels/map/world/map_header.hpp"
#include "levels/map/world/neighbours.hpp"
#include "levels/map/world/placing.hpp"
#include "levels/map/world/regex.hpp"
#include "levels/text.hpp"

namespace sidle::levels {
namespace {

// Until the map is measured, its bounds have the size that the world states.
WorldLevel stated_level(std::string_view name, Vec2 position, Vec2 size) {
  return {.name = std::string(name), .position = position, .bounds = {position, position + detail::upper(size, {})}};
}

Vec2 stated_pair(const Json& owner, std::string_view x, std::string_view y, Vec2 fallback = {}) {
  return {owner[x] ? coordinate(owner[x]) : fallback.x, owner[y] ? coordinate(owner[y]) : fallback.y};
}

// Places the files whose names hold two numbers.
class MapPattern {
 public:
  explicit MapPattern(const Json& json)
      : regex_(regex_of(json["regexp"])),
        multiplier_(stated_pair(json, "multiplierX", "multiplierY", {1, 1})),
        offset_(stated_pair(json, "offsetX", "offsetY")),
        size_(stated_pair(json, "mapWidth", "mapHeight", {std::abs(multiplier_.x), std::abs(multiplier_.y)})) {
    if (multiplier_.x == 0 || multiplier_.y == 0) json.refuse("a multiplier is 0");
  }

  bool has_matched() const { return has_matched_; }

  // A name that has its place already is searched only to learn whether the pattern matches anything.
  std::optional<WorldLevel> match(const std::string& name, bool is_placed, Budget& steps) {
    if (is_placed && has_matched_) return std::nullopt;
    const std::optional<std::vector<std::u32string>> captures = regex_.search(name, steps);
    has_matched_ = has_matched_ || captures;
    if (is_placed || !captures) return std::nullopt;
    const auto along = [&](int axis) {
      const double number = number_in((*captures)[static_cast<std::size_t>(axis)]);
      return as_coordinate(number * multiplier_[axis] + offset_[axis]);
    };
    return stated_level(name, {along(0), along(1)}, size_);
  }

 private:
  static Regex regex_of(const Json& json) {
    const std::string_view text = json.text();
    Regex regex = within(json.place(), [&] { return Regex(text); });
    if (regex.captures() == 2) return regex;
    json.refuse("it must capture two numbers, x and y, but captures " + std::to_string(regex.captures()));
  }

  // As in Tiled, what is no whole number of 32 bits counts as 0.
  static double number_in(std::u32string_view text) {
    const double sign = text.starts_with(U'-') ? -1 : 1;
    if (text.starts_with(U'-') || text.starts_with(U'+')) text.remove_prefix(1);
    double number = 0;
    for (const char32_t digit : text) {
      number = number * 10 + (digit - U'0');
      if (digit < U'0' || digit > U'9' || number >= 0x1p31) return 0;
    }
    return sign * number;
  }

  Regex regex_;
  Vec2 multiplier_;
  Vec2 offset_;
  Vec2 size_;
  bool has_matched_ = false;
};

// Like Tiled, it passes over hidden files.
std::set<std::string> names_beside(const std::filesystem::path& world, const MapOptions& options,
                                   std::span<const std::string> folder) {
  if (options.read_file && folder.empty()) {
    throw Refusal("it has patterns, and read_file lists no folders; give load_world the names of the files beside it");
  }
  const std::vector<std::string> names =
      options.read_file ? std::vector(folder.begin(), folder.end()) : files_in(world.parent_path() / ".");
  std::set<std::string> visible;
  for (const std::string& name : names) {
    if (!name.starts_with('.') && name != to_utf8(world.filename())) visible.insert(name);
  }
  return visible;
}

// A file lies where it is listed, or else where the first pattern that matches puts it.
void add_matches(const Json& list, const std::set<std::string>& names, WorldIndex& index) {
  constexpr std::size_t most_patterns = 64;
  if (list.size() > most_patterns) list.refuse("there are more than the limit of " + std::to_string(most_patterns));
  std::vector<MapPattern> patterns;
  for (std::size_t i = 0; i < list.size(); ++i) patterns.emplace_back(list.item(i));
  std::set<std::string> placed_names;
  for (const WorldLevel& level : index.levels)
    placed_names.insert(to_utf8(path_from_utf8(level.name).lexically_normal()));
  Budget steps("matching the patterns takes more steps", 100'000'000);
  for (const std::string& name : names) {
    bool is_placed = placed_names.contains(name);
    within("the file " + in_quotes(name), [&] {
      for (MapPattern& pattern : patterns) {
        std::optional<WorldLevel> level = pattern.match(name, is_placed, steps);
        if (!level) continue;
        index.levels.push_back(*std::move(level));
        is_placed = true;
      }
    });
    check_level_count(index.levels.size());
  }
  for (std::size_t i = 0; i < patterns.size(); ++i) {
    if (patterns[i].has_matched()) continue;
    index.warnings.push_back(
        printable("the pattern " + in_quotes(list.item(i)["regexp"].text()) + " matches no file beside the world"));
  }
}

// Maps may well overlap at their borders, but not by most of the smaller one.
bool are_stacked(const Bounds2& a, const Bounds2& b) {
  const auto area = [](Vec2 size) { return double{size.x} * size.y; };
  const Vec2 shared = detail::lower(a.max, b.max) - detail::upper(a.min, b.min);
  return 2 * area(shared) > std::min(area(a.max - a.min), area(b.max - b.min));
}

void warn_of_stacked_maps(WorldIndex& index) {
  for (std::size_t i = 0; i < index.levels.size(); ++i) {
    const WorldLevel& level = index.levels[i];
    const auto under = std::find_if(level.neighbours.begin(), level.neighbours.end(), [&](std::size_t other) {
      return other < i && are_stacked(level.bounds, index.levels[other].bounds);
    });
    if (under == level.neighbours.end()) continue;
    const std::string& other = index.levels[*under].name;
    const bool is_same = path_from_utf8(other).lexically_normal() == path_from_utf8(level.name).lexically_normal();
    const std::string cause =
        is_same ? "it is listed twice" : "check their x and y, or the pattern's multiplierX and multiplierY";
    index.warnings.push_back(
        printable("the map " + in_quotes(level.name) + " lies on top of " + in_quotes(other) + "; " + cause));
  }
}

class TiledLevels final : public LevelReader {
 public:
  TiledLevels(std::filesystem::path path, MapOptions options) : path_(std::move(path)), options_(std::move(options)) {
    // Its outside would fill the other levels.
    options_.solid_outside = options_.solid_outside.value_or(false);
  }

  // The size that a world states is often missing or out of date, and leaves out where an infinite map begins.
  Bounds2 measure(const WorldLevel& level) const {
    try {
      const std::filesystem::path file = referenced_file(path_, level.name);
      const std::string bytes = Files(options_.read_file).read(file);
      const std::optional<Vec2> size = size_in_header(bytes);
      return size ? Bounds2{level.position, level.position + *size} : placed(map_in(bytes, file), level).bounds;
    } catch (const Refusal&) {
      return level.bounds;  // whoever loads the level is told why
    }
  }

  Map read(std::size_t /*index*/, const WorldLevel& level) const override {
    const std::filesystem::path file = referenced_file(path_, level.name);
    return placed(map_in(Files(options_.read_file).read(file), file), level);
  }

 private:
  Map map_in(std::string_view bytes, const std::filesystem::path& file) const {
    Budgets budgets;
    Draft draft = read_draft(bytes, file, options_, budgets, &shared_);
    draft.map.files.insert(draft.map.files.begin(), file);
    return assemble(std::move(draft), options_, budgets, AbsentLayer::warning).map;
  }

  std::filesystem::path path_;
  MapOptions options_;
  mutable SharedFiles shared_;
};

}  // namespace

WorldIndex index_tiled_world(const Json& root, const std::filesystem::path& path, const MapOptions& options,
                             std::span<const std::string> folder) {
  WorldIndex index = {.files = {path}};
  const Json maps = root["maps"];
  check_level_count(maps.size());
  for (std::size_t i = 0; i < maps.size(); ++i) {
    const Json map = maps.item(i);
    const std::string_view name = map["fileName"].text();
    const Vec2 position = stated_pair(map, "x", "y");
    index.levels.push_back(stated_level(name, position, stated_pair(map, "width", "height")));
  }
  const Json patterns = root["patterns"];
  if (patterns.size() > 0) add_matches(patterns, names_beside(path, options, folder), index);
  if (index.levels.empty()) throw Refusal("the world lists no maps, and no file beside it matches a pattern");
  const auto levels = std::make_shared<const TiledLevels>(path, options);
  for (WorldLevel& level : index.levels) {
    level.bounds = levels->measure(level);
    index.add_file(level.name);
  }
  find_neighbours(index.levels);
  warn_of_stacked_maps(index);
  index.reader = levels;
  return index;
}

}  // namespace sidle::levels
