#include "panels/dials.hpp"

#include <SDL_clipboard.h>
#include <imgui.h>

#include "play/extent.hpp"
#include "play/settings_code.hpp"

namespace sidle::playground {
namespace {

bool slider(const char* label, float& value, float least, float most, const char* format = nullptr) {
  if (!format) format = most < 100 ? "%.2f" : "%.0f";
  return ImGui::SliderFloat(label, &value, least, most, format, ImGuiSliderFlags_NoInput);
}

void slider(const char* label, std::optional<float>& setting, float least, float most) {
  float value = setting.value_or(least);
  if (slider(label, value, least, most, setting ? nullptr : "default")) setting = value;
}

template <int D>
void shape_sliders(Shape<D>& shape, float height) {
  const float least = height / 8;
  const float most = 2 * height;
  if (const auto* old = shape.template get_if<Box<D>>()) {
    Box<D> box = *old;
    slider("width", box.size.x, least, most);
    slider("height", box.size.y, least, most);
    shape = box;
  } else if (const auto* pill = shape.template get_if<Capsule<D>>()) {
    Capsule<D> capsule = *pill;
    slider("radius", capsule.radius, least / 2, capsule.height / 2);
    slider("height", capsule.height, 2 * capsule.radius, most);
    shape = Capsule<D>{std::min(capsule.radius, capsule.height / 2), capsule.height};
  } else {
    float radius = size_of(shape).x / 2;
    if (slider("radius", radius, least / 2, most / 2)) shape = Ball<D>{radius};
  }
}

template <int D>
void character_sliders(CharacterSettings<D>& character, float height) {
  shape_sliders(character.shape, height);
  if (D == 2) slider("corner correction", character.corner_correction, 0, height / 2);
  if (character.gravity == 0) return;
  slider("max slope", character.max_slope_degrees, 0, 89, "%.0f°");
  slider("step height", character.step_height, 0, height / 2);
  slider("snap distance", character.snap_distance, 0, height);
  slider("gravity", character.gravity, height / 2, (D == 3 ? 30 : 150) * height);
}

void motor_sliders(MotorSettings& motor, float height, bool has_gravity) {
  slider("speed", motor.speed, height / 4, 20 * height);
  slider("acceleration", motor.acceleration, height, 200 * height);
  slider("friction", motor.friction, 0, 200 * height);
  if (!has_gravity) return;
  slider("air acceleration", motor.air_acceleration, 0, 200 * height);
  slider("air friction", motor.air_friction, 0, 200 * height);
  slider("jump height", motor.jump_height, 0, 8 * height);
  slider("min jump height", motor.min_jump_height, 0, motor.jump_height);
  if (motor.min_jump_height > motor.jump_height) motor.min_jump_height = motor.jump_height;
  slider("terminal speed", motor.terminal_speed, height, 100 * height);
  slider("coyote time", motor.coyote_time, 0, 0.5f, "%.2f s");
  slider("jump buffer", motor.jump_buffer, 0, 0.5f, "%.2f s");
  ImGui::Checkbox("grabs ledges", &motor.grabs_ledges);
}

// Only of the moves that the game has, which are those whose speed it sets.
void move_sliders(MotorSettings& motor, float height) {
  const auto speed = [&](const char* label, std::optional<float>& setting) {
    if (setting) slider(label, setting, height / 4, 20 * height);
  };
  speed("run speed", motor.run_speed);
  speed("climb speed", motor.climb_speed);
  speed("swim speed", motor.swim_speed);
  speed("wall slide speed", motor.wall_slide_speed);
  speed("wall jump speed", motor.wall_jump_speed);
}

template <int D>
void sliders(Game& game, const samples::Dials<D>& dials, float height) {
  if (!dials.character && !dials.motor) return;
  if (!ImGui::CollapsingHeader("Settings")) return;
  ImGui::PushItemWidth(ImGui::GetContentRegionAvail().x / 2);
  if (dials.character) character_sliders(*dials.character, height);
  if (dials.motor) motor_sliders(*dials.motor, height, dials.character && dials.character->gravity > 0);
  if (dials.motor) move_sliders(*dials.motor, height);
  ImGui::PopItemWidth();
  if (ImGui::Button("Restore", {-1, 0})) game.restore_settings();
  if (ImGui::Button("Copy as C++", {-1, 0})) SDL_SetClipboardText(settings_code(dials).c_str());
  if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", settings_code(dials).c_str());
}

}  // namespace

void DialPanel::show(Game& game) {
  samples::Sample& sample = game.sample();
  if (height_ == 0) {
    height_ = std::visit([](const auto& view) { return size_of(view.hero.prop.body.shape).y; }, sample.view());
  }
  std::visit([&](const auto& dials) { sliders(game, dials, height_); }, sample.dials());
}

}  // namespace sidle::playground
