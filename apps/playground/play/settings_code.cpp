#include "play/settings_code.hpp"

#include <fmt/format.h>

#include "play/extent.hpp"

namespace sidle::playground {
namespace {

// The shortest text that reads back as the same float.
std::string code(float value) {
  const std::string text = fmt::format("{}", value);
  return text + (text.find_first_of(".e") == std::string::npos ? ".f" : "f");
}

std::string code(const std::optional<float>& value) { return value ? code(*value) : "{}"; }
std::string code(std::uint32_t bits) { return std::to_string(bits) + "U"; }
std::string code(bool value) { return value ? "true" : "false"; }

template <int D>
std::string code(const Shape<D>& shape) {
  const Vec<D> size = size_of(shape);
  if (shape.template get_if<Box<D>>()) return "sidle::Box2{.size = {" + code(size.x) + ", " + code(size.y) + "}}";
  const std::string radius = "{.radius = " + code(size.x / 2);
  if (shape.template get_if<Ball<D>>()) return (D == 2 ? "sidle::Circle2" : "sidle::Sphere3") + radius + "}";
  return "sidle::Capsule" + std::to_string(D) + radius + ", .height = " + code(size.y) + "}";
}

template <class Settings, class Value>
std::string field(const Settings& settings, const std::string& name, Value Settings::*member) {
  const std::string value = code(settings.*member);
  return value == code(Settings{}.*member) ? "" : "    ." + name + " = " + value + ",\n";
}

template <int D>
std::string declaration(const CharacterSettings<D>& settings) {
  using Settings = CharacterSettings<D>;
  std::string text = "const sidle::CharacterSettings" + std::to_string(D) + " character{\n";
  text += field(settings, "shape", &Settings::shape);
  text += field(settings, "max_slope_degrees", &Settings::max_slope_degrees);
  text += field(settings, "step_height", &Settings::step_height);
  text += field(settings, "snap_distance", &Settings::snap_distance);
  text += field(settings, "gravity", &Settings::gravity);
  text += field(settings, "layer", &Settings::layer);
  text += field(settings, "mask", &Settings::mask);
  text += field(settings, "corner_correction", &Settings::corner_correction);
  text += field(settings, "keeps_ground_velocity", &Settings::keeps_ground_velocity);
  text += field(settings, "reports_contacts", &Settings::reports_contacts);
  return text + "};\n";
}

std::string declaration(const MotorSettings& settings) {
  std::string text = "const sidle::MotorSettings motor{\n";
  text += field(settings, "speed", &MotorSettings::speed);
  text += field(settings, "jump_height", &MotorSettings::jump_height);
  text += field(settings, "acceleration", &MotorSettings::acceleration);
  text += field(settings, "friction", &MotorSettings::friction);
  text += field(settings, "air_acceleration", &MotorSettings::air_acceleration);
  text += field(settings, "air_friction", &MotorSettings::air_friction);
  text += field(settings, "min_jump_height", &MotorSettings::min_jump_height);
  text += field(settings, "terminal_speed", &MotorSettings::terminal_speed);
  text += field(settings, "coyote_time", &MotorSettings::coyote_time);
  text += field(settings, "jump_buffer", &MotorSettings::jump_buffer);
  text += field(settings, "run_speed", &MotorSettings::run_speed);
  text += field(settings, "climb_speed", &MotorSettings::climb_speed);
  text += field(settings, "swim_speed", &MotorSettings::swim_speed);
  text += field(settings, "wall_slide_speed", &MotorSettings::wall_slide_speed);
  text += field(settings, "wall_jump_speed", &MotorSettings::wall_jump_speed);
  text += field(settings, "grabs_ledges", &MotorSettings::grabs_ledges);
  return text + "};\n";
}

}  // namespace

template <int D>
std::string settings_code(const samples::Dials<D>& dials) {
  return (dials.character ? declaration(*dials.character) : "") + (dials.motor ? declaration(*dials.motor) : "");
}

template std::string settings_code(const samples::Dials<2>&);
template std::string settings_code(const samples::Dials<3>&);

}  // namespace sidle::playground
