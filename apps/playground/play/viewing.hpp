// How the user wants to see the game, and how the window is shared between it and the panel.
#pragma once

#include <optional>

#include <sidle/sidle.hpp>

#include "draw/overlay_choice.hpp"

namespace sidle::playground {

/// In points. With less, the panel's labels would be cut.
constexpr float panel_width = 300;

struct Viewing {
  Overlays overlays = {};
  bool is_third_person = false;
  bool is_played_by_hand = true;
  bool captures_mouse = false;
  std::optional<bool> wants_panel = {};  ///< Until the user says, it is shown where it leaves most of the window.
  Vec2 window = {};                      ///< Its size, in points.

  bool shows_panel() const { return wants_panel.value_or(window.x >= 2.5f * panel_width); }
  /// What the panel leaves of the window.
  Bounds2 game_screen() const { return {{}, {window.x - (shows_panel() ? panel_width : 0), window.y}}; }
};

}  // namespace sidle::playground
