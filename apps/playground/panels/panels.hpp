// The menu, the panel beside the game, and the notices over it.
#pragma once

#include "draw/overlay_choice.hpp"
#include "panels/dials.hpp"
#include "play/clock.hpp"
#include "play/table.hpp"

namespace sidle::playground {

/// How the user wants to see the game.
struct Viewing {
  Overlays overlays = {};
  bool is_third_person = false;
  bool shows_panel = true;
  bool is_played_by_hand = true;
};

class Panels {
 public:
  Panels(Table& table, Clock& clock, Viewing& viewing) : table_(table), clock_(clock), viewing_(viewing) {}

  /// What the panel leaves of a window of this size.
  Bounds2 game_screen(Vec2 window) const;
  /// It may put another game on the table.
  void show(Vec2 window);
  /// Whether "Step" was clicked in the last call of `show`.
  bool asks_for_step() const { return asks_for_step_; }

 private:
  void show_menu(Vec2 window);
  void show_side_panel(const Bounds2& place);
  void show_sample_buttons();
  void show_time();
  void show_view();
  void show_level();
  void show_notices(const Bounds2& screen);

  Table& table_;
  Clock& clock_;
  Viewing& viewing_;
  DialPanel dials_;
  int dials_game_ = 0;
  bool asks_for_step_ = false;
};

}  // namespace sidle::playground
