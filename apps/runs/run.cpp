#include "run.hpp"

#include <algorithm>
#include <limits>
#include <string>

#include <nlohmann/json.hpp>

#include "json_field.hpp"
#include "json_file.hpp"
#include "number_text.hpp"

namespace sidle::cli {
namespace {

constexpr std::uint32_t newest_version = 1;
constexpr std::size_t max_characters = 1'000'000;
constexpr std::size_t max_platforms = 100'000;
constexpr Range any_tick{0, 10'000'000};
constexpr Range any_tick_rate{0.001, 1e6};
constexpr Range any_slope{0, 89};
constexpr Range any_spin{-1e9, 1e9};

// In world units, or those a second. Their squares are far from the ends of a float.
constexpr Range any_coordinate{-1e9, 1e9};
constexpr Range any_amount{0, 1e9};
constexpr Range any_size{1e-6, 1e9};
constexpr Range any_width{2 * any_size.least, any_size.most};

float read_float(const Field& field, Range range) { return static_cast<float>(field.number(range)); }

std::optional<float> read_optional(const Field& object, std::string_view name, Range range) {
  const std::optional<Field> field = object.optional_member(name);
  return field ? std::optional(read_float(*field, range)) : std::nullopt;
}

bool read_flag(const Field& object, std::string_view name) {
  const std::optional<Field> field = object.optional_member(name);
  return field && field->boolean();
}

template <int D>
Vec<D> read_vec(const Field& field, Range range = any_coordinate) {
  if (field.size() != D) field.demand("a list of " + std::to_string(D) + " numbers");
  Vec<D> vec;
  for (int axis = 0; axis < D; ++axis) {
    vec[axis] = read_float(field.element(static_cast<std::size_t>(axis)), range);
  }
  return vec;
}

template <int D>
Vec<D> read_direction(const Field& field) {
  const Vec<D> direction = read_vec<D>(field);
  if (length(direction) < any_size.least) field.refuse("must not be zero");
  return direction;
}

// A later version may have fields that this one does not know, so the version is judged before them.
void check_version(const Field& file) {
  const std::optional<Field> field = file.optional_member("version");
  if (!field) return;
  const std::uint32_t version = field->whole_number({1, std::numeric_limits<std::uint32_t>::max()});
  if (version > newest_version) {
    field->refuse("this is a run file of version " + std::to_string(version) + ", and this sidle reads version " +
                  std::to_string(newest_version));
  }
}

// Either kind of slash parts folders, so that a run file from Windows plays everywhere.
std::filesystem::path read_path(const Field& field) {
  std::string text = field.text();
  if (text.empty() || text.find('\0') != std::string::npos) field.demand("the path of a file");
  std::ranges::replace(text, '\\', '/');
  if (text.starts_with("//") || text.find("://") != std::string::npos) {
    field.refuse("only local files are read, never a URL or a network path");
  }
  return std::u8string(text.begin(), text.end());
}

void refuse_fields(const Field& character, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    const std::optional<Field> field = character.optional_member(name);
    if (field) field->refuse("is not for a " + character.member("shape").text());
  }
}

template <int D>
Shape<D> read_shape(const Field& character);

template <>
Shape2 read_shape(const Field& character) {
  const Field shape = character.member("shape");
  if (shape.text() == "box") {
    refuse_fields(character, {"radius", "height"});
    return Box2{read_vec<2>(character.member("size"), any_width)};
  }
  if (shape.text() != "circle") shape.demand(R"("box" or "circle" in a 2D run)");
  refuse_fields(character, {"size", "height"});
  return Circle2{read_float(character.member("radius"), any_size)};
}

template <>
Shape3 read_shape(const Field& character) {
  const Field shape = character.member("shape");
  if (shape.text() != "capsule") shape.demand(R"("capsule" in a 3D run)");
  refuse_fields(character, {"size", "corner_correction"});
  const Capsule3 capsule{.radius = read_float(character.member("radius"), any_size),
                         .height = read_float(character.member("height"), any_size)};
  if (capsule.height < 2 * capsule.radius) {
    character.member("height").demand("at least twice the radius, " + plain_text(2 * capsule.radius));
  }
  return capsule;
}

template <int D>
CharacterSettings<D> read_character(const Field& character) {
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
std::vector<Vec<D>> read_spawns(const Field& list) {
  if (list.size() == 0) list.demand("a list of 1 to " + std::to_string(max_characters) + " positions");
  std::vector<Vec<D>> spawns(list.size());
  for (std::size_t i = 0; i < spawns.size(); ++i) spawns[i] = read_vec<D>(list.element(i));
  return spawns;
}

template <int D>
InputRow<D> read_row(const Field& row, std::size_t characters) {
  row.allow_only({"tick", "character", "move", "jump", "drop"});
  return {.tick = row.member("tick").whole_number(any_tick),
          .character = row.member("character").whole_number({0, static_cast<double>(characters - 1)}),
          .move = read_vec<D>(row.member("move")),
          .jump = read_optional(row, "jump", any_amount).value_or(0),
          .drop = read_flag(row, "drop")};
}

template <class Reader>
auto read_sorted_rows(const Field& list, const Reader& read) {
  std::vector<decltype(read(list))> rows(list.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i] = read(list.element(i));
    if (i > 0 && rows[i].tick < rows[i - 1].tick) {
      const std::string earliest = std::to_string(rows[i - 1].tick);
      list.element(i).member("tick").demand("at least " + earliest + ", as rows are sorted by tick");
    }
  }
  return rows;
}

template <int D>
MotionRow<D> read_motion(const Field& row) {
  row.allow_only({"tick", "velocity", "spin_degrees"});
  MotionRow<D> motion{.tick = row.member("tick").whole_number(any_tick)};
  if (const auto velocity = row.optional_member("velocity")) motion.velocity = read_vec<D>(*velocity);
  if (const auto spin = row.optional_member("spin_degrees")) motion.spin_degrees = spin->number(any_spin);
  return motion;
}

template <int D>
Platform<D> read_platform(const Field& field) {
  field.allow_only({"size", "at", "one_way", "motion"});
  Platform<D> platform{.size = read_vec<D>(field.member("size"), any_width),
                       .at = read_vec<D>(field.member("at")),
                       .one_way = read_flag(field, "one_way")};
  if (const auto motion = field.optional_member("motion")) platform.motion = read_sorted_rows(*motion, read_motion<D>);
  return platform;
}

template <int D>
std::vector<Platform<D>> read_platforms(const Field& list) {
  std::vector<Platform<D>> platforms(list.size());
  for (std::size_t i = 0; i < platforms.size(); ++i) platforms[i] = read_platform<D>(list.element(i));
  return platforms;
}

template <int D>
Run<D> read_fields(const Field& file, const std::filesystem::path& folder) {
  Run<D> run;
  run.level = folder / read_path(file.member("level"));
  run.tick_rate = file.member("tick_rate").number(any_tick_rate);
  run.ticks = file.member("ticks").whole_number(any_tick);
  run.character = read_character<D>(file.member("character"));
  run.character.gravity = read_float(file.member("gravity"), any_amount);
  run.spawns = read_spawns<D>(file.member("spawns"));
  if (const auto up = file.optional_member("up")) run.up = read_direction<D>(*up);
  if (const auto inputs = file.optional_member("inputs")) {
    run.inputs = read_sorted_rows(*inputs, [&](const Field& row) { return read_row<D>(row, run.spawns.size()); });
  }
  if (const auto platforms = file.optional_member("platforms")) run.platforms = read_platforms<D>(*platforms);
  run.characters_collide = read_flag(file, "characters_collide");
  return run;
}

}  // namespace

std::variant<Run2, Run3> read_run(const std::filesystem::path& path) {
  const nlohmann::json document = read_json(path, {{"spawns", max_characters}, {"platforms", max_platforms}});
  const Field file(path, document);
  check_version(file);
  file.allow_only({"version", "level", "tick_rate", "ticks", "gravity", "up", "character", "spawns", "inputs",
                   "platforms", "characters_collide", "referee"});
  const Field spawns = file.member("spawns");
  if (spawns.size() > 0 && spawns.element(0).size() == 2) return read_fields<2>(file, path.parent_path());
  return read_fields<3>(file, path.parent_path());
}

}  // namespace sidle::cli
