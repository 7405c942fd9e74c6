#include "panels/notices.hpp"

#include <cmath>
#include <string>
#include <vector>

#include <imgui.h>

#include "draw/colours.hpp"
#include "play/extent.hpp"

namespace sidle::playground {
namespace {

constexpr float notice_margin = 8;
constexpr Vec2 notice_padding = {8, 4};
constexpr float key_gap = 4;

Vec2 text_size(const std::string& text, float room = -1) {
  return to_vec2(ImGui::CalcTextSize(text.c_str(), nullptr, false, room));
}

void draw_plate(Vec2 corner, Vec2 size, samples::Colour colour) {
  const Vec2 end = corner + size + 2 * notice_padding;
  ImGui::GetForegroundDrawList()->AddRectFilled(corner.as<ImVec2>(), end.as<ImVec2>(), rgba(colour, 0.8f), 5);
}

void draw_text(Vec2 corner, const std::string& text, samples::Colour colour, float room = 0) {
  ImGui::GetForegroundDrawList()->AddText(nullptr, 0, (corner + notice_padding).as<ImVec2>(), rgba(colour),
                                          text.c_str(), nullptr, room);
}

// `anchor` goes from 0 to 1 across the screen and down it.
void show_notice(const std::string& text, const Bounds2& screen, Vec2 anchor, samples::Colour colour) {
  if (text.empty()) return;
  const Vec2 margin = {notice_margin, notice_margin};
  const Vec2 room = size_of(screen) - 2 * (margin + notice_padding);
  const Vec2 size = text_size(text, room.x);
  const Vec2 corner = margin + Vec2{std::floor((room.x - size.x) * anchor.x), std::floor((room.y - size.y) * anchor.y)};
  draw_plate(corner, size, colour);
  draw_text(corner, text, palette::paper, room.x);
}

// In as many rows as they need, at the bottom of the screen.
void show_keys(const std::vector<samples::Key>& keys, const Bounds2& screen) {
  const auto words = [](const samples::Key& key) { return std::string(key.name) + "  " + std::string(key.action); };
  const float row_height = ImGui::GetTextLineHeight() + 2 * notice_padding.y + key_gap;
  std::vector<Vec2> corners;
  Vec2 next = {notice_margin, 0};
  for (const samples::Key& key : keys) {
    const float width = text_size(words(key)).x + 2 * notice_padding.x;
    if (next.x + width > screen.max.x - notice_margin) next = {notice_margin, next.y + row_height};
    corners.push_back(next);
    next.x += width + key_gap;
  }
  const Vec2 to_bottom = {0, screen.max.y - notice_margin + key_gap - row_height - next.y};
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const Vec2 corner = corners[i] + to_bottom;
    const std::string name = std::string(keys[i].name) + "  ";
    draw_plate(corner, text_size(words(keys[i])), palette::ink);
    draw_text(corner, name, palette::gold);
    draw_text(corner + Vec2{text_size(name).x, 0}, std::string(keys[i].action), palette::paper);
  }
}

std::vector<samples::Key> keys_to_show(const Game& game, const Viewing& viewing) {
  static const std::string digits = "1 to " + std::to_string(samples::catalogue().size());
  if (viewing.wants_panel == false) return {{"H", "panel"}};
  std::vector<samples::Key> keys = game.keys();
  keys.insert(keys.end(), {{"R", "restart"}, {"H", "panel"}});
  if (!viewing.shows_panel()) return keys;
  keys.insert(keys.end(), {{digits, "samples"}, {"Esc", viewing.captures_mouse ? "free mouse" : "quit"}});
  return keys;
}

std::string hud_text(const Game& game) {
  std::string text;
  for (const samples::HudLine& line : game.hud()) text += (text.empty() ? "" : "\n") + line.label + "  " + line.value;
  return text;
}

std::string status_of(const Console& console, const Game& game) {
  if (console.clock.is_paused) return "Paused: N steps, P goes on";
  if (!game.is_3d() || !console.viewing.is_played_by_hand) return "";
  return console.viewing.captures_mouse ? "Esc frees the mouse" : "Click to look with the mouse";
}

}  // namespace

void show_notices(const Console& console) {
  const Viewing& viewing = console.viewing;
  const Game* game = console.table.game();
  const Bounds2 screen = game ? viewing.game_screen() : Bounds2{{}, viewing.window};
  if (game) {
    const std::string banner = std::visit([](const auto& stage) { return stage.view.banner; }, game->stage());
    if (!viewing.shows_panel()) show_notice(hud_text(*game), screen, {0, 0}, palette::ink);
    show_notice(status_of(console, *game), screen, {1, 0}, palette::ink);
    show_notice(banner, screen, {0.5f, 0.3f}, palette::news);
    show_keys(keys_to_show(*game, viewing), screen);
  }
  const MapWalk* walk = console.table.map_walk();
  const std::string error = walk && console.table.error().empty() ? walk->error() : console.table.error();
  show_notice(error, screen, {0.5f, game ? 0.1f : 0}, palette::error);
}

}  // namespace sidle::playground
