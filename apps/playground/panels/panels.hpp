// The menu, and the panel beside the game.
#pragma once

#include "panels/dials.hpp"
#include "play/console.hpp"

namespace sidle::playground {

class Panels {
 public:
  explicit Panels(Console& console) : console_(console), table_(console.table) {}

  /// It may tick the game, or put another on the table.
  void show();

 private:
  void show_menu(Vec2 window);
  void show_side_panel(const Bounds2& place);
  void show_sample_buttons();
  void show_time();
  void show_view();

  Console& console_;
  Table& table_;
  DialPanel dials_;
  int dials_game_ = 0;
};

}  // namespace sidle::playground
