// Keyboard, mouse and gamepad, as the player's hands and as commands to the playground.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <optional>

#include <SDL_events.h>

#include "sample.hpp"

namespace sidle::playground {

enum class Command {
  quit,
  escape,
  restart,
  pause,
  single_step,
  slow_motion,
  switch_view,
  switch_panel,
  switch_crowd,
  depth_up,
  depth_down,
  next_sample,
  previous_sample,
  menu_up,
  menu_down,
  menu_choose
};

std::optional<Command> command_of(const SDL_Event& event);
/// The place in the menu that a digit key names.
std::optional<std::size_t> menu_choice_of(const SDL_Event& event);

class PlayerInput {
 public:
  void handle(const SDL_Event& event);
  /// Turns the view by the right stick and the turning keys, for a frame of this many seconds.
  void turn(float seconds);

  /// The turn that no tick has taken yet. Drawing adds it, so that looking never waits for a tick.
  Vec2 pending_look() const { return look_; }
  /// The hands for one tick. A key that was tapped since the last one counts as held.
  samples::Hands take();

 private:
  enum Action { left, right, forwards, backwards, turn_left, turn_right, jump, run, action_count };
  using Actions = std::bitset<action_count>;

  Actions held() const;
  Vec2 stick(SDL_GameControllerAxis x, SDL_GameControllerAxis y) const;
  void look_by(Vec2 turn);

  std::bitset<SDL_NUM_SCANCODES> keys_;
  std::bitset<SDL_CONTROLLER_BUTTON_MAX> buttons_;
  std::array<float, SDL_CONTROLLER_AXIS_MAX> axes_ = {};
  Actions tapped_;
  Vec2 look_ = {};
};

}  // namespace sidle::playground
