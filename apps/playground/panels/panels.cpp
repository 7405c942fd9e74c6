#include "panels/panels.hpp"

#include <SDL_mouse.h>
#include <imgui.h>

#include "draw/colours.hpp"
#include "panels/level_panel.hpp"
#include "panels/style.hpp"
#include "play/extent.hpp"

namespace sidle::playground {
namespace {

constexpr float panel_width = 300;
constexpr float label_width = 132;
constexpr float menu_width = 680;
constexpr float notice_margin = 12;
constexpr std::size_t buttons_per_row = 3;
constexpr ImGuiWindowFlags fixed_window =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoCollapse;
constexpr const char* drop_hint = "Drop an OBJ, glTF, Tiled or LDtk file on the window to walk in it.";

const std::vector<samples::HudLine> keys = {{"move", "WASD, arrows"}, {"look", "mouse; Q, E"}, {"jump", "Space"},
                                            {"reset", "R"},           {"samples", "1 to 6"},   {"view", "V"},
                                            {"crowd", "C"},           {"pause, step", "P, N"}, {"slow motion", "T"},
                                            {"hide panel", "H"},      {"quit", "Esc"}};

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

// Buttons that share a row, of which the chosen ones are blue.
bool row_button(const std::string& label, std::size_t place, bool is_chosen) {
  const ImGuiStyle& style = ImGui::GetStyle();
  if (place % buttons_per_row > 0) ImGui::SameLine();
  const auto left = static_cast<float>(buttons_per_row - place % buttons_per_row);
  const float width = (ImGui::GetContentRegionAvail().x - (left - 1) * style.ItemSpacing.x) / left;
  if (is_chosen) {
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered})
      ImGui::PushStyleColor(part, rgba(palette::blue));
    ImGui::PushStyleColor(ImGuiCol_Text, IM_COL32_WHITE);
  }
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, style.FramePadding.y});
  const bool is_clicked = ImGui::Button(label.c_str(), {width, 0});
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(is_chosen ? 3 : 0);
  return is_clicked;
}

// A label over the game, at `anchor`, which goes from 0 to 1 across the screen and down it.
void show_notice(const std::string& text, const Bounds2& screen, Vec2 anchor, samples::Colour colour) {
  const Vec2 padding = {10, 6};
  const Vec2 inset = padding + Vec2{notice_margin, notice_margin};
  const Vec2 room = size_of(screen) - 2 * inset;
  const Vec2 size = to_vec2(ImGui::CalcTextSize(text.c_str(), nullptr, false, room.x));
  const Vec2 corner = inset + Vec2{std::floor((room.x - size.x) * anchor.x), std::floor((room.y - size.y) * anchor.y)};
  ImDrawList& list = *ImGui::GetForegroundDrawList();
  list.AddRectFilled((corner - padding).as<ImVec2>(), (corner + size + padding).as<ImVec2>(), rgba(colour, 0.8f), 5);
  list.AddText(nullptr, 0, corner.as<ImVec2>(), IM_COL32_WHITE, text.c_str(), nullptr, room.x);
}

}  // namespace

Bounds2 Panels::game_screen(Vec2 window) const {
  return {{}, {window.x - (viewing_.shows_panel ? std::floor(std::min(panel_width, window.x / 2)) : 0), window.y}};
}

void Panels::show(Vec2 window) {
  asks_for_step_ = false;
  const Bounds2 screen = table_.game() ? game_screen(window) : Bounds2{{}, window};
  if (!table_.error().empty()) show_notice(table_.error(), screen, {0.5f, 0}, palette::error);
  if (!table_.game()) return show_menu(window);
  show_notices(screen);
  if (viewing_.shows_panel) show_side_panel({{screen.max.x, 0}, window});
}

void Panels::show_menu(Vec2 window) {
  ImGui::SetNextWindowPos((window / 2).as<ImVec2>(), ImGuiCond_Always, {0.5f, 0.5f});
  ImGui::SetNextWindowSize({std::min(menu_width, window.x), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 8);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {28, 24});
  ImGui::Begin("menu", nullptr, fixed_window);
  heading("sidle playground");
  note("Choose a sample with the mouse, its number, or a gamepad's shoulder buttons.", palette::slate);
  ImGui::Spacing();
  for (std::size_t place = 0; place < samples::catalogue().size(); ++place) {
    const samples::Entry& entry = samples::catalogue()[place];
    const std::string label = std::to_string(place + 1) + "   " + std::string(entry.name);
    ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5f});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {12, 9});
    if (ImGui::Button(label.c_str(), {130, 0})) table_.open_sample(place);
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
  note(table_.game()->controls(), palette::slate);
  ImGui::Separator();
  show_lines(table_.game()->hud());
  ImGui::Separator();
  show_time();
  show_level();
  show_view();
  if (std::exchange(dials_game_, table_.game_count()) != table_.game_count()) dials_ = {};
  dials_.show(table_.game()->sample());
  if (ImGui::CollapsingHeader("Keys")) {
    show_lines(keys);
    note(drop_hint, palette::slate);
  }
  ImGui::End();
}

void Panels::show_sample_buttons() {
  for (std::size_t place = 0; place < samples::catalogue().size(); ++place) {
    const std::string name(samples::catalogue()[place].name);
    if (row_button(name, place, table_.sample_place() == place)) table_.open_sample(place);
  }
}

void Panels::show_time() {
  if (row_button("Pause", 0, clock_.is_paused)) clock_.is_paused = !clock_.is_paused;
  asks_for_step_ = row_button("Step", 1, false);
  if (row_button("Slow", 2, clock_.is_slow)) clock_.is_slow = !clock_.is_slow;
  Game& game = *table_.game();
  if (ImGui::Button(game.has_crowd() ? "Remove the wanderers" : "Add 1,000 wanderers", {-1, 0})) {
    game.set_crowd(!game.has_crowd());
  }
}

void Panels::show_view() {
  if (!ImGui::CollapsingHeader("View", ImGuiTreeNodeFlags_DefaultOpen)) return;
  if (table_.game()->is_3d()) ImGui::Checkbox("Third person", &viewing_.is_third_person);
  for (const OverlaySwitch& overlay : overlay_switches)
    ImGui::Checkbox(overlay.label, &(viewing_.overlays.*overlay.is_on));
}

void Panels::show_level() {
  const LevelFile* level = table_.level();
  if (!level) return;
  if (const auto options = show_level_panel(level->facts())) table_.open_level(level->path(), *options);
}

void Panels::show_notices(const Bounds2& screen) {
  if (!viewing_.shows_panel) {
    std::string hud;
    for (const samples::HudLine& line : table_.game()->hud()) hud += line.label + "  " + line.value + "\n";
    show_notice(hud + "H shows the panel", screen, {0, 1}, palette::ink);
  }
  if (clock_.is_paused) show_notice("Paused: N steps, P goes on", screen, {1, 1}, palette::ink);
  if (!table_.game()->is_3d() || !viewing_.is_played_by_hand || clock_.is_paused) return;
  show_notice(SDL_GetRelativeMouseMode() ? "Click to free the mouse" : "Click to look with the mouse", screen, {1, 1},
              palette::ink);
}

}  // namespace sidle::playground
