#include "panels/panels.hpp"

#include <imgui.h>

#include "draw/colours.hpp"
#include "panels/level_panel.hpp"
#include "panels/notices.hpp"
#include "panels/style.hpp"
#include "play/extent.hpp"

namespace sidle::playground {
namespace {

constexpr float label_width = 132;
constexpr float menu_width = 680;
constexpr float roomy_menu_height = 480;
constexpr std::size_t buttons_per_row = 3;
constexpr ImGuiWindowFlags fixed_window =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoCollapse;
constexpr const char* drop_hint = "Drop an LDtk project, a Tiled map or world, or a mesh on the window to walk in it.";

void show_lines(const std::vector<samples::HudLine>& lines) {
  if (!ImGui::BeginTable("lines", 2)) return;
  ImGui::TableSetupColumn("label", ImGuiTableColumnFlags_WidthFixed, label_width);
  for (const samples::HudLine& line : lines) {
    ImGui::TableNextColumn();
    note(line.label, palette::slate);
    ImGui::TableNextColumn();
    note(line.value, palette::ink);
  }
  ImGui::EndTable();
}

// A chosen one is blue.
bool button(const std::string& label, float width, bool is_chosen) {
  if (is_chosen) {
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered})
      ImGui::PushStyleColor(part, rgba(palette::blue));
    ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32_WHITE);
  }
  const bool is_clicked = ImGui::Button(label.c_str(), {width, 0});
  ImGui::PopStyleColor(is_chosen ? 3 : 0);
  return is_clicked;
}

bool row_button(const std::string& label, std::size_t place, bool is_chosen) {
  const ImGuiStyle& style = ImGui::GetStyle();
  if (place % buttons_per_row > 0) ImGui::SameLine();
  const auto left = static_cast<float>(buttons_per_row - place % buttons_per_row);
  const float width = (ImGui::GetContentRegionAvail().x - (left - 1) * style.ItemSpacing.x) / left;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, style.FramePadding.y});
  const bool is_clicked = button(label, width, is_chosen);
  ImGui::PopStyleVar();
  return is_clicked;
}

}  // namespace

void Panels::show() {
  const Viewing& viewing = console_.viewing;
  if (!table_.game()) {
    show_menu(viewing.window);
  } else if (viewing.shows_panel()) {
    show_side_panel({{viewing.game_screen().max.x, 0}, viewing.window});
  }
  show_notices(console_);
}

void Panels::show_menu(Vec2 window) {
  const bool is_roomy = window.x >= menu_width && window.y >= roomy_menu_height;
  ImGui::SetNextWindowPos((window / 2).as<ImVec2>(), ImGuiCond_Always, {0.5f, 0.5f});
  ImGui::SetNextWindowSize({std::min(menu_width, window.x), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 8);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, is_roomy ? ImVec2{28, 24} : ImVec2{12, 8});
  ImGui::Begin("menu", nullptr, fixed_window);
  heading("sidle playground");
  note("Choose a sample with the arrows and Enter, its number, or the mouse.", palette::slate);
  ImGui::Spacing();
  for (std::size_t place = 0; place < samples::catalogue().size(); ++place) {
    const samples::Entry& entry = samples::catalogue()[place];
    const std::string label = std::to_string(place + 1) + "   " + std::string(entry.name);
    ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5f});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {12, is_roomy ? 9.f : 3.f});
    if (button(label, 130, place == console_.menu_place())) table_.open_sample(place);
    ImGui::PopStyleVar(2);
    ImGui::SameLine(0, 14);
    note(std::string(entry.summary), palette::ink);
  }
  ImGui::Spacing();
  note(drop_hint, palette::slate);
  ImGui::End();
  ImGui::PopStyleVar(2);
}

void Panels::show_side_panel(const Bounds2& place) {
  ImGui::SetNextWindowPos(place.min.as<ImVec2>());
  ImGui::SetNextWindowSize(size_of(place).as<ImVec2>());
  ImGui::Begin("panel", nullptr, fixed_window);
  show_sample_buttons();
  ImGui::Spacing();
  heading(table_.game()->name().c_str());
  note(table_.game()->hint(), palette::slate);
  ImGui::Separator();
  show_lines(table_.game()->hud());
  ImGui::Separator();
  show_time();
  show_level_panel(table_);
  show_view();
  if (std::exchange(dials_game_, table_.game_count()) != table_.game_count()) dials_ = {};
  dials_.show(*table_.game());
  note(drop_hint, palette::slate);
  ImGui::End();
}

void Panels::show_sample_buttons() {
  for (std::size_t place = 0; place < samples::catalogue().size(); ++place) {
    const std::string name(samples::catalogue()[place].name);
    if (row_button(name, place, table_.sample_place() == place)) table_.open_sample(place);
  }
}

void Panels::show_time() {
  if (row_button("Pause (P)", 0, console_.clock.is_paused)) console_.obey(Command::pause);
  if (row_button("Step (N)", 1, false)) console_.obey(Command::single_step);
  if (row_button("Slow (T)", 2, console_.clock.is_slow)) console_.obey(Command::slow_motion);
  const char* crowd = table_.game()->has_crowd() ? "Remove the wanderers (C)" : "Add 1,000 wanderers (C)";
  if (ImGui::Button(crowd, {-1, 0})) console_.obey(Command::switch_crowd);
}

void Panels::show_view() {
  if (!ImGui::CollapsingHeader("View", ImGuiTreeNodeFlags_DefaultOpen)) return;
  Viewing& viewing = console_.viewing;
  if (table_.game()->is_3d()) ImGui::Checkbox("Third person (V)", &viewing.is_third_person);
  for (const OverlaySwitch& overlay : overlay_switches) {
    if (overlay.is_on == &Overlays::ground && !table_.game()->has_ground()) continue;
    ImGui::Checkbox(overlay.label, &(viewing.overlays.*overlay.is_on));
  }
}

}  // namespace sidle::playground
