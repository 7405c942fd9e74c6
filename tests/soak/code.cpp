#include "soak/code.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <sstream>

namespace sidle::soak {
namespace {

/// An aggregate's designated initialisers, without those that have their default.
class Fields {
 public:
  Fields& add(std::string_view name, const std::string& value, bool is_needed = true) {
    if (is_needed) list_ += text(list_.empty() ? "." : ", .", name, " = ", value);
    return *this;
  }
  template <class T>
  Fields& unless(std::string_view name, const T& value, const T& usual = {}) {
    return add(name, code(value), code(value) != code(usual));
  }
  template <class T>
  Fields& maybe(std::string_view name, const std::optional<T>& value) {
    return value ? add(name, code(*value)) : *this;
  }
  Fields& flag(std::string_view name, bool value, bool usual = false) {
    return add(name, value ? "true" : "false", value != usual);
  }
  Fields& whole(std::string_view name, std::uint64_t value, std::uint64_t usual = 0) {
    return add(name, std::to_string(value), value != usual);
  }
  std::string done() const { return "{" + list_ + "}"; }

 private:
  std::string list_;
};

template <class Range, class Write>
std::string list_of(const Range& items, const Write& write) {
  std::string list;
  for (const auto& item : items) list += text(list.empty() ? "" : ", ", write(item));
  return "{" + list + "}";
}

template <class Range>
std::string vector_of(std::string_view type, const Range& items) {
  return text("std::vector<", type, ">", list_of(items, [](const auto& item) { return code(item); }));
}

template <int D>
std::string shape_code(Box<D> box) {
  return text("Box", D, "{", box.size, "}");
}

template <int D>
std::string shape_code(Ball<D> ball) {
  return text("Ball<", D, ">{", ball.radius, "}");
}

template <int D>
std::string shape_code(Capsule<D> capsule) {
  return text("Capsule", D, "{", capsule.radius, ", ", capsule.height, "}");
}

std::string shape_code(const Polygon2& polygon) {
  return text("*Polygon2::create(", vector_of("Vec2", polygon.points()), ")");
}

std::string shape_code(const Polyline2& line) {
  return text("*Polyline2::create(", vector_of("Vec2", line.points()), ")");
}

std::string shape_code(const Mesh& mesh) {
  std::vector<Vec3> corners;
  for (const Triangle& triangle : mesh.triangles()) corners.insert(corners.end(), triangle.begin(), triangle.end());
  return text("*Mesh::create({.vertices = ", vector_of("Vec3", corners), "})");
}

std::string shape_code(const HeightField& field) {
  const HeightFieldDef def = field.def();
  return text("*HeightField::create({", def.columns, ", ", def.rows, ", ", def.spacing_x, ", ", def.spacing_z, ", ",
              vector_of("float", def.heights), "})");
}

std::string tile_code(Tile tile) {
  return Fields().whole("id", tile.id).flag("flip_x", tile.flip_x).flag("flip_y", tile.flip_y).done();
}

std::string kind_code(const TileKind& kind) {
  const std::string shapes = list_of(kind.shapes, [](const TileShape& part) {
    return text("{", std::visit([](const auto& shape) { return shape_code(shape); }, part.shape), ", ", part.position,
                "}");
  });
  return Fields()
      .whole("id", kind.id)
      .add("shapes", shapes, !kind.shapes.empty())
      .maybe("one_way", kind.one_way)
      .unless("surface_velocity", kind.surface_velocity)
      .flag("trigger", kind.trigger)
      .whole("floor", static_cast<std::uint64_t>(kind.floor))
      .done();
}

std::string shape_code(const TileGrid& grid) {
  std::vector<TileKind> kinds;
  for (std::uint32_t id = slope; id <= drawn_rock; ++id) {
    if (const TileKind* kind = grid.kind(id)) kinds.push_back(*kind);
  }
  std::vector<int> cells;
  std::string flips;
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      const Tile tile = grid.tile({x, y});
      cells.push_back(static_cast<int>(tile.id));
      if (tile.id != no_tile && tile != Tile{tile.id})
        flips += text(" grid.set_tile({", x, ", ", y, "}, ", tile_code(tile), ");");
    }
  }
  const std::string created = text("*TileGrid::create({", grid.width(), ", ", grid.height(), ", ", grid.tile_size(),
                                   ", ", vector_of("std::uint32_t", cells), ", ", list_of(kinds, kind_code),
                                   grid.solid_outside() ? ", true" : "", "})");
  return flips.empty() ? created : text("[] { TileGrid grid = ", created, ";", flips, " return grid; }()");
}

template <int D>
std::string settings_code(const CharacterSettings<D>& settings) {
  return Fields()
      .add("shape", code(settings.shape))
      .unless("max_slope_degrees", settings.max_slope_degrees, CharacterSettings<D>{}.max_slope_degrees)
      .maybe("step_height", settings.step_height)
      .maybe("snap_distance", settings.snap_distance)
      .add("gravity", code(settings.gravity))
      .whole("layer", settings.layer, 1)
      .whole("mask", settings.mask, all_layers)
      .unless("corner_correction", settings.corner_correction)
      .flag("keeps_ground_velocity", settings.keeps_ground_velocity, true)
      .flag("reports_contacts", settings.reports_contacts)
      .maybe("mass", settings.mass)
      .done();
}

template <int D>
std::string state_code(const CharacterState<D>& state) {
  const std::string crushers = list_of(state.ride.crushers, [](ColliderId id) { return code(id); });
  const std::string ride = Fields()
                               .unless("remainder", state.ride.remainder)
                               .unless("conveyor_velocity", state.ride.conveyor_velocity)
                               .add("crushers", crushers, static_cast<bool>(state.ride.crushers[0]))
                               .done();
  return Fields()
      .add("position", code(state.position))
      .unless("velocity", state.velocity)
      .unless("up", state.up, CharacterState<D>{}.up)
      .add("ground", state.is_on_ground() ? "Ground::ground" : "Ground::steep", state.ground != Ground::air)
      .unless("ground_collider", state.ground_collider)
      .unless("ground_normal", state.ground_normal)
      .unless("footing", state.footing)
      .add("ground_character", text("CharacterId{", static_cast<int>(state.ground_character.index), ", 1}"),
           static_cast<bool>(state.ground_character))
      .unless("ground_velocity", state.ground_velocity)
      .unless("slide_normal", state.slide_normal)
      .add("ride", ride, state.ride != Ride<D>{})
      .done();
}

template <int D>
std::string action_code(const ColliderAction<D>& action) {
  using Kind = typename ColliderAction<D>::Kind;
  const std::string id = text("ids[", action.collider, "]");
  const std::string now = text("s.world().get(", id, ")->");
  switch (action.kind) {
    case Kind::move_by:
      return text("s.move_to(", id, ", {", now, "position + ", action.pose.position, ", ", action.pose.rotation, " * ",
                  now, "rotation});");
    case Kind::move_to: return text("s.move_to(", id, ", ", action.pose, ");");
    case Kind::teleport: return text("s.teleport(", id, ", ", action.pose, ");");
    case Kind::replace: return text("s.replace(", id, ", ", action.def, ");");
    case Kind::remove_and_add: return text("s.remove(", id, "), ", id, " = s.add(", action.def, ");");
    case Kind::set_tile:
      return text("s.set_tile(", id, ", {", action.cell.x, ", ", action.cell.y, "}, ", tile_code(action.tile), ");");
  }
  return {};
}

std::string handling_code(const MotorSettings& handling) {
  return Fields()
      .add("speed", code(handling.speed))
      .add("jump_height", code(handling.jump_height))
      .maybe("run_speed", handling.run_speed)
      .maybe("climb_speed", handling.climb_speed)
      .maybe("swim_speed", handling.swim_speed)
      .maybe("swim_acceleration", handling.swim_acceleration)
      .maybe("float_speed", handling.float_speed)
      .maybe("wall_slide_speed", handling.wall_slide_speed)
      .maybe("wall_jump_speed", handling.wall_jump_speed)
      .flag("grabs_ledges", handling.grabs_ledges)
      .done();
}

template <int D>
std::string action_code(const CharacterAction<D>& action, const Script<D>& script) {
  using Kind = typename CharacterAction<D>::Kind;
  const std::string id = text("who[", action.character, "]");
  const std::string handling = handling_code(script.characters[action.character].handling);
  const std::string controls = Fields()
                                   .add("stick", code(action.controls.stick))
                                   .flag("jump", action.controls.jump)
                                   .flag("air_jump", action.controls.air_jump)
                                   .flag("drop", action.controls.drop)
                                   .flag("run", action.controls.run)
                                   .done();
  switch (action.kind) {
    case Kind::set_input: return text("s.set_input(", id, ", ", code(action.input), ");");
    case Kind::drive:
      return text("{ auto input = drive(s.world(), ", handling, ", motors[", action.character, "], s.settings(", id,
                  "), s.state(", id, "), ", controls, ", ", script.dt,
                  "); input.displacement += ", action.input.displacement, "; s.set_input(", id, ", input); }");
    case Kind::set_controls:
      return text("if (!s.motor(", id, ")) s.set_motor(", id, ", ", handling, "); s.set_controls(", id, ", ", controls,
                  "); s.set_input(", id, ", {.displacement = ", action.input.displacement, "});");
    case Kind::turn_up:
      return text("{ auto state = s.state(", id, "); state.up = ", action.vector, "; s.set_state(", id, ", state); }");
    case Kind::teleport: return text("s.teleport(", id, ", ", action.vector, ", ", action.velocity, ");");
    case Kind::try_resize: return text("s.try_resize(", id, ", ", action.shape, ");");
    case Kind::force_resize:
      return text("{ auto settings = s.settings(", id, "); settings.shape = ", action.shape, "; s.set_settings(", id,
                  ", settings); }");
    case Kind::set_enabled: return text("s.set_enabled(", id, action.enabled ? ", true);" : ", false);");
    case Kind::remove_and_add:
      return text("{ auto settings = s.settings(", id, "); auto up = s.state(", id, ").up; s.remove(", id, "); ", id,
                  " = s.add_character(settings, ", action.vector, "); s.set_state(", id,
                  ", {.position = ", action.vector, ", .up = up}); }");
  }
  return {};
}

template <int D>
std::string actions_code(const Actions<D>& actions, const Script<D>& script) {
  std::string lines = actions.shift ? text("s.shift_origin(", *actions.shift, ");\n") : "";
  for (const ColliderAction<D>& action : actions.on_colliders) lines += action_code(action) + "\n";
  for (const CharacterAction<D>& action : actions.on_characters) lines += action_code(action, script) + "\n";
  if (!actions.rolls_back) return lines;
  return text(lines, "{ Snapshot", D, " saved; s.save(saved); s.tick(", script.dt, "); s.tick(", script.dt,
              "); s.restore(saved); }\n");
}

std::string indented(std::string_view lines) {
  std::istringstream stream{std::string(lines)};
  std::string all;
  for (std::string line; std::getline(stream, line);) all += "  " + line + "\n";
  return all;
}

/// Ticks in a row that are alike become a loop.
template <int D>
std::string ticks_code(const Script<D>& script) {
  const std::size_t last = script.ticks.size() - 1;
  std::string lines;
  for (std::size_t first = 0, end = 0; first < last; first = end) {
    const std::string actions = actions_code(script.ticks[first], script);
    while (end < last && actions_code(script.ticks[end], script) == actions) ++end;
    const std::string tick = text(actions, "s.tick(", script.dt, ");\n");
    lines += end - first == 1 ? tick : text("for (int i = 0; i < ", end - first, "; ++i) {\n", indented(tick), "}\n");
  }
  return lines + actions_code(script.ticks[last], script);
}

}  // namespace

std::string code(float number) {
  if (!std::isfinite(number)) return std::isnan(number) ? "NAN" : (number > 0 ? "INFINITY" : "-INFINITY");
  std::array<char, 32> digits{};
  const std::string shortest(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
  return shortest + (shortest.find_first_of(".e") == std::string::npos ? ".f" : "f");
}

std::string code(int number) { return std::to_string(number); }
std::string code(std::size_t number) { return std::to_string(number); }
std::string code(ColliderId id) { return "ColliderId{" + std::to_string(id.index) + (id ? ", 1}" : ", 0}"); }
std::string code(Rotation2 rotation) { return text("Rotation2{", rotation.cos, ", ", rotation.sin, "}"); }

std::string code(Rotation3 rotation) {
  return text("Rotation3{", rotation.x, ", ", rotation.y, ", ", rotation.z, ", ", rotation.w, "}");
}

template <int D>
std::string code(Vec<D> vector) {
  return text("Vec", D, "{", vector.x, ", ", vector.y, D == 3 ? ", " + code(vector[2]) : "", "}");
}

template <int D>
std::string code(Pose<D> pose) {
  return text("Pose", D, "{", pose.position, ", ", pose.rotation, "}");
}

template <int D>
std::string code(const Shape<D>& shape) {
  return shape.visit([](const auto& kind) { return shape_code(kind); });
}

template <int D>
std::string code(const ColliderDef<D>& def) {
  return Fields()
      .add("shape", code(def.shape))
      .unless("position", def.position)
      .unless("rotation", def.rotation)
      .unless("scale", def.scale, 1.f)
      .whole("layer", def.layer, 1)
      .flag("trigger", def.trigger)
      .whole("tag", def.tag)
      .maybe("one_way", def.one_way)
      .unless("surface_velocity", def.surface_velocity)
      .whole("floor", static_cast<std::uint64_t>(def.floor))
      .flag("light", def.light)
      .done();
}

template <int D>
std::string code(const Input<D>& input) {
  return Fields()
      .maybe("move", input.move)
      .unless("jump", input.jump)
      .flag("drop", input.drop)
      .maybe("launch", input.launch)
      .unless("displacement", input.displacement)
      .unless("gravity_scale", input.gravity_scale, 1.f)
      .flag("launch_is_jump", input.launch_is_jump)
      .maybe("fly", input.fly)
      .done();
}

template <int D>
std::string code_before_last_tick(const Script<D>& script, std::string_view name) {
  const std::string ticks = ticks_code(script);
  std::string lines = text("Scene", D, " s;\nstd::vector<ColliderId> ids;\nstd::vector<CharacterId> who;\n");
  if (ticks.find("motors[") != std::string::npos)
    lines += text("std::vector<Motor> motors(", script.characters.size(), ");\n");
  for (const ColliderDef<D>& def : script.colliders) lines += text("ids.push_back(s.add(", def, "));\n");
  for (const Actor<D>& actor : script.characters) {
    lines += text("who.push_back(s.add_character(", settings_code(actor.settings), ", ", actor.state.position,
                  "));\ns.set_state(who.back(), ", state_code(actor.state), ");\n");
  }
  return text("Scene", D, " ", name, " = [] {\n", indented(lines + ticks + "return s;"), "}();\n");
}

std::string test_file(std::string_view statements) {
  return text("#include <gtest/gtest.h>\n\n#include <sidle/sidle.hpp>\n\nusing namespace sidle;\n\n",
              "constexpr CharacterId hero = {0, 1};\n\nTEST(Soak, TheLawHolds) {\n", indented(statements), "}\n");
}

template std::string code(Vec2);
template std::string code(Vec3);
template std::string code(Pose2);
template std::string code(Pose3);
template std::string code(const Shape2&);
template std::string code(const Shape3&);
template std::string code(const ColliderDef2&);
template std::string code(const ColliderDef3&);
template std::string code(const Input2&);
template std::string code(const Input3&);
template std::string code_before_last_tick(const Script<2>&, std::string_view);
template std::string code_before_last_tick(const Script<3>&, std::string_view);

}  // namespace sidle::soak
