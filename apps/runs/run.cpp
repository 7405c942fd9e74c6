#include "run.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <limits>
#include <string>
#include <system_error>

#include "failure.hpp"
#include "levels/json.hpp"
#include "levels/refusal.hpp"
#include "levels/text.hpp"
#include "number_text.hpp"

namespace sidle::cli {
namespace {

using levels::Json;
using levels::NumberRange;
using levels::Refusal;

constexpr std::uint32_t newest_version = 1;
constexpr std::size_t max_mebibytes = 128;
constexpr int max_nesting = 32;
constexpr std::size_t max_characters = 1'000'000;
constexpr std::size_t max_platforms = 100'000;
constexpr NumberRange any_tick{0, 10'000'000};
constexpr NumberRange any_tick_rate{0.001, 1e6};
constexpr NumberRange any_slope{0, 89};
constexpr NumberRange any_spin{-1e9, 1e9};

// In world units, or those a second. Their squares are far from the ends of a float.
constexpr NumberRange any_coordinate{-1e9, 1e9};
constexpr NumberRange any_amount{0, 1e9};
constexpr NumberRange any_size{1e-6, 1e9};
constexpr NumberRange any_width{2 * any_size.least, any_size.most};

void check_size(std::uintmax_t bytes) {
  if (bytes > max_mebibytes << 20U) {
    throw Refusal("is larger than the limit of " + std::to_string(max_mebibytes) + " MiB");
  }
}

// Unlike a level, a run file may come through a pipe, which has no size to ask for.
std::string read_bytes(const std::filesystem::path& path) {
  std::error_code unknown;
  if (is_directory(path, unknown)) throw Refusal("is a folder, not a file");
  if (const std::uintmax_t size = file_size(path, unknown); !unknown) check_size(size);
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Refusal("cannot be read: " + std::generic_category().message(errno));
  std::string bytes;
  std::array<char, 1U << 16U> piece;
  while (file.read(piece.data(), piece.size()).gcount() > 0) {
    const auto count = static_cast<std::size_t>(file.gcount());
    check_size(bytes.size() + count);
    bytes.append(piece.data(), count);
  }
  return bytes;
}

float read_float(const Json& field, NumberRange range) { return static_cast<float>(field.number(range)); }

std::optional<float> read_optional(const Json& object, std::string_view name, NumberRange range) {
  const Json field = object[name];
  return field ? std::optional(read_float(field, range)) : std::nullopt;
}

template <int D>
Vec<D> read_vec(const Json& field, NumberRange range = any_coordinate) {
  if (!field.is_array() || field.size() != D) field.expect(false, "an array of " + std::to_string(D) + " numbers");
  Vec<D> vec;
  for (int axis = 0; axis < D; ++axis) {
    vec[axis] = read_float(field.item(static_cast<std::size_t>(axis)), range);
  }
  return vec;
}

template <int D>
Vec<D> read_direction(const Json& field) {
  const Vec<D> direction = read_vec<D>(field);
  if (length(direction) < any_size.least) field.refuse("must not be zero");
  return direction;
}

// A later version may have fields that this one does not know, so the version is judged before them.
void check_version(const Json& file) {
  const Json field = file["version"];
  if (!field) return;
  const std::uint32_t version = field.whole({1, std::numeric_limits<std::uint32_t>::max()});
  if (version > newest_version) {
    field.refuse("this is a run file of version " + std::to_string(version) + ", and this sidle reads version " +
                 std::to_string(newest_version));
  }
}

// Either kind of slash parts folders, so that a run file from Windows plays everywhere.
std::filesystem::path read_path(const Json& field) {
  std::string text(field.text());
  field.expect(!text.empty() && text.find('\0') == std::string::npos, "the path of a file");
  std::ranges::replace(text, '\\', '/');
  if (text.starts_with("//") || text.find("://") != std::string::npos) {
    field.refuse("only local files are read, never a URL or a network path");
  }
  return levels::path_from_utf8(text);
}

void refuse_fields(const Json& character, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    const Json field = character[name];
    if (field) field.refuse("is not for a " + std::string(character["shape"].text()));
  }
}

template <int D>
Shape<D> read_shape(const Json& character);

template <>
Shape2 read_shape(const Json& character) {
  const Json shape = character["shape"];
  if (shape.text() == "box") {
    refuse_fields(character, {"radius", "height"});
    return Box2{read_vec<2>(character["size"], any_width)};
  }
  shape.expect(shape.text() == "circle", R"("box" or "circle" in a 2D run)");
  refuse_fields(character, {"size", "height"});
  return Circle2{read_float(character["radius"], any_size)};
}

template <>
Shape3 read_shape(const Json& character) {
  const Json shape = character["shape"];
  shape.expect(shape.text() == "capsule", R"("capsule" in a 3D run)");
  refuse_fields(character, {"size", "corner_correction"});
  const Capsule3 capsule{.radius = read_float(character["radius"], any_size),
                         .height = read_float(character["height"], any_size)};
  character["height"].expect(capsule.height >= 2 * capsule.radius,
                             "at least twice the radius, " + number_text(2 * capsule.radius));
  return capsule;
}

template <int D>
CharacterSettings<D> read_character(const Json& character) {
  character.allow_only(
      {"shape", "radius", "height", "size", "max_slope_degrees", "step_height", "snap_distance", "corner_correction"});
  CharacterSettings<D> settings{
      .shape = read_shape<D>(character),
      .step_height = read_optional(character, "step_height", any_amount),
      .snap_distance = read_optional(character, "snap_distance", any_amount),
      .corner_correction = read_optional(character, "corner_correction", any_amount).value_or(0)};
  if (const auto slope = read_optional(character, "max_slope_degrees", any_slope)) settings.max_slope_degrees = *slope;
  return settings;
}

template <int D>
std::vector<Vec<D>> read_spawns(const Json& list) {
  std::vector<Vec<D>> spawns(list.size());
  for (std::size_t i = 0; i < spawns.size(); ++i) spawns[i] = read_vec<D>(list.item(i));
  return spawns;
}

template <int D>
InputRow<D> read_row(const Json& row, std::size_t characters) {
  row.allow_only({"tick", "character", "move", "jump", "drop"});
  return {.tick = row["tick"].whole(any_tick),
          .character = row["character"].whole({0, static_cast<double>(characters - 1)}),
          .move = read_vec<D>(row["move"]),
          .jump = read_optional(row, "jump", any_amount).value_or(0),
          .drop = row["drop"].flag_or(false)};
}

template <class Reader>
auto read_sorted_rows(const Json& list, const Reader& read) {
  std::vector<decltype(read(list))> rows(list.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i] = read(list.item(i));
    if (i > 0 && rows[i].tick < rows[i - 1].tick) {
      const std::string earliest = std::to_string(rows[i - 1].tick);
      list.item(i)["tick"].expect(false, "at least " + earliest + ", as rows are sorted by tick");
    }
  }
  return rows;
}

template <int D>
MotionRow<D> read_motion(const Json& row) {
  row.allow_only({"tick", "velocity", "spin_degrees"});
  MotionRow<D> motion{.tick = row["tick"].whole(any_tick)};
  if (const Json velocity = row["velocity"]) motion.velocity = read_vec<D>(velocity);
  if (const Json spin = row["spin_degrees"]) motion.spin_degrees = spin.number(any_spin);
  return motion;
}

template <int D>
Platform<D> read_platform(const Json& field) {
  field.allow_only({"size", "at", "one_way", "motion"});
  Platform<D> platform{.size = read_vec<D>(field["size"], any_width),
                       .at = read_vec<D>(field["at"]),
                       .one_way = field["one_way"].flag_or(false)};
  platform.motion = read_sorted_rows(field["motion"], read_motion<D>);
  return platform;
}

template <int D>
std::vector<Platform<D>> read_platforms(const Json& list) {
  std::vector<Platform<D>> platforms(list.size());
  for (std::size_t i = 0; i < platforms.size(); ++i) platforms[i] = read_platform<D>(list.item(i));
  return platforms;
}

std::array<double, 3> read_origin(const Json& field) {
  field.expect(field.is_array() && field.size() == 3, "an array of 3 numbers");
  return {field.item(0).number(), field.item(1).number(), field.item(2).number()};
}

template <int D>
Run<D> read_fields(const Json& file, const std::filesystem::path& folder) {
  Run<D> run;
  run.level = folder / read_path(file["level"]);
  if (const Json origin = file["origin"]) {
    if (D == 2) origin.refuse("is not for a map");
    run.origin = read_origin(origin);
  }
  run.tick_rate = file["tick_rate"].number(any_tick_rate);
  run.ticks = file["ticks"].whole(any_tick);
  run.character = read_character<D>(file["character"]);
  run.character.gravity = read_float(file["gravity"], any_amount);
  run.spawns = read_spawns<D>(file["spawns"]);
  if (const Json up = file["up"]) run.up = read_direction<D>(up);
  run.inputs = read_sorted_rows(file["inputs"], [&](const Json& row) { return read_row<D>(row, run.spawns.size()); });
  run.platforms = read_platforms<D>(file["platforms"]);
  run.characters_collide = file["characters_collide"].flag_or(false);
  return run;
}

}  // namespace

std::variant<Run2, Run3> read_run(const std::filesystem::path& path) {
  const levels::JsonRules rules = {.max_nesting = max_nesting,
                                   .max_values = std::numeric_limits<std::size_t>::max(),  // the size bounds them
                                   .unique_names = true,
                                   .max_lengths = {{"spawns", max_characters}, {"platforms", max_platforms}}};
  try {
    const Json file = Json::parse(read_bytes(path), rules);
    check_version(file);
    file.allow_only({"version", "level", "tick_rate", "ticks", "gravity", "up", "character", "spawns", "inputs",
                     "platforms", "characters_collide", "origin", "referee"});
    const Json spawns = file["spawns"];
    spawns.expect(spawns.size() > 0, "an array of 1 to " + std::to_string(max_characters) + " positions");
    if (spawns.item(0).size() == 2) return read_fields<2>(file, path.parent_path());
    return read_fields<3>(file, path.parent_path());
  } catch (const Refusal& refusal) {
    throw Failure(path, levels::printable(refusal.what()));
  }
}

}  // namespace sidle::cli
