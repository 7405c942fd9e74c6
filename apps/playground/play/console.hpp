// What the user's keys and buttons do to the menu, the game, its clock and the view.
#pragma once

#include <cstddef>

#include "play/clock.hpp"
#include "play/input.hpp"
#include "play/table.hpp"
#include "play/viewing.hpp"

namespace sidle::playground {

class Console {
 public:
  explicit Console(Table& played) : table(played) {}

  Table& table;
  PlayerInput input;
  Clock clock;
  Viewing viewing;

  void handle(const SDL_Event& event);
  void obey(Command command);
  /// One tick of the game, with the hands as they are.
  void tick();

  bool has_quit() const { return has_quit_; }
  /// The sample that Enter would choose.
  std::size_t menu_place() const { return menu_place_; }

 private:
  void obey_in_menu(Command command);
  void obey_in_game(Game& game, Command command);
  void set_paused(bool is_paused);
  void switch_view(const Game& game);

  std::size_t menu_place_ = 0;
  bool has_quit_ = false;
};

}  // namespace sidle::playground
