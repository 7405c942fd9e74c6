#include "play/console.hpp"

#include <utility>

namespace sidle::playground {

void Console::handle(const SDL_Event& event) {
  input.handle(event);
  if (const auto place = menu_choice_of(event)) table.open_sample(*place);
  if (const auto command = command_of(event)) obey(*command);
  if (event.type == SDL_MOUSEBUTTONDOWN) {
    viewing.captures_mouse = !viewing.captures_mouse && to_vec2(event.button).x < viewing.game_screen().max.x;
  }
  if (!table.game() || !table.game()->is_3d()) viewing.captures_mouse = false;
}

void Console::obey(Command command) {
  switch (command) {
    case Command::quit: has_quit_ = true; break;
    case Command::escape:
      if (!std::exchange(viewing.captures_mouse, false)) has_quit_ = true;
      break;
    case Command::next_sample: table.turn_catalogue(1); break;
    case Command::previous_sample: table.turn_catalogue(-1); break;
    default: table.game() ? obey_in_game(*table.game(), command) : obey_in_menu(command);
  }
}

void Console::tick() {
  const samples::Hands hands = input.take();
  if (table.game()) table.game()->tick(hands);
}

void Console::obey_in_menu(Command command) {
  const std::size_t count = samples::catalogue().size();
  if (command == Command::menu_down) menu_place_ = (menu_place_ + 1) % count;
  if (command == Command::menu_up) menu_place_ = (menu_place_ + count - 1) % count;
  if (command == Command::menu_choose) table.open_sample(menu_place_);
}

void Console::obey_in_game(Game& game, Command command) {
  switch (command) {
    case Command::restart:
      input.take();  // A turn that is still pending would swing the new view.
      game.restart();
      break;
    case Command::pause: set_paused(!clock.is_paused); break;
    case Command::single_step:
      if (!clock.is_paused) set_paused(true);
      tick();
      break;
    case Command::slow_motion: clock.is_slow = !clock.is_slow; break;
    case Command::switch_view: switch_view(game); break;
    case Command::switch_panel: viewing.wants_panel = !viewing.shows_panel(); break;
    case Command::switch_crowd: game.set_crowd(!game.has_crowd()); break;
    case Command::depth_up: table.change_depth(1); break;
    case Command::depth_down: table.change_depth(-1); break;
    default: break;
  }
}

void Console::set_paused(bool is_paused) {
  clock.is_paused = is_paused;
  if (is_paused) viewing.captures_mouse = false;
}

void Console::switch_view(const Game& game) {
  if (game.is_3d()) {
    viewing.is_third_person = !viewing.is_third_person;
  } else if (const LevelFile* level = table.level()) {
    LevelOptions options = level->facts().options;
    options.side_view = !*options.side_view;
    table.open_level(level->path(), options);
  }
}

}  // namespace sidle::playground
