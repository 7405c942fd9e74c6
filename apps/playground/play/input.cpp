#include "play/input.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

namespace sidle::playground {
namespace {

constexpr float radians_per_mouse_point = 0.0025f;
constexpr float radians_per_second = 2.6f;
constexpr float dead_zone = 0.15f;  // A worn stick rests up to this far from its middle.

std::optional<Command> key_command(SDL_Keycode key) {
  switch (key) {
    case SDLK_ESCAPE: return Command::escape;
    case SDLK_UP: return Command::menu_up;
    case SDLK_DOWN: return Command::menu_down;
    case SDLK_RETURN:
    case SDLK_KP_ENTER: return Command::menu_choose;
    case SDLK_r: return Command::restart;
    case SDLK_p: return Command::pause;
    case SDLK_n: return Command::single_step;
    case SDLK_t: return Command::slow_motion;
    case SDLK_v: return Command::switch_view;
    case SDLK_h: return Command::switch_panel;
    case SDLK_PAGEUP: return Command::depth_up;
    case SDLK_PAGEDOWN: return Command::depth_down;
    case SDLK_c: return Command::switch_crowd;
    default: return {};
  }
}

std::optional<Command> button_command(int button) {
  switch (button) {
    case SDL_CONTROLLER_BUTTON_B: return Command::quit;
    case SDL_CONTROLLER_BUTTON_Y: return Command::restart;
    case SDL_CONTROLLER_BUTTON_DPAD_UP: return Command::menu_up;
    case SDL_CONTROLLER_BUTTON_DPAD_DOWN: return Command::menu_down;
    case SDL_CONTROLLER_BUTTON_A: return Command::menu_choose;
    case SDL_CONTROLLER_BUTTON_X: return Command::switch_view;
    case SDL_CONTROLLER_BUTTON_START: return Command::pause;
    case SDL_CONTROLLER_BUTTON_RIGHTSHOULDER: return Command::next_sample;
    case SDL_CONTROLLER_BUTTON_LEFTSHOULDER: return Command::previous_sample;
    default: return {};
  }
}

float axis(bool less, bool more) { return static_cast<float>(more) - static_cast<float>(less); }

}  // namespace

std::optional<Command> command_of(const SDL_Event& event) {
  if (event.type == SDL_QUIT) return Command::quit;
  if (event.type == SDL_CONTROLLERBUTTONDOWN) return button_command(event.cbutton.button);
  if (event.type != SDL_KEYDOWN) return {};
  const std::optional<Command> command = key_command(event.key.keysym.sym);
  return !event.key.repeat || command == Command::single_step ? command : std::nullopt;
}

std::optional<std::size_t> menu_choice_of(const SDL_Event& event) {
  if (event.type != SDL_KEYDOWN || event.key.repeat) return {};
  const SDL_Scancode key = event.key.keysym.scancode;
  if (key < SDL_SCANCODE_1 || key > SDL_SCANCODE_9) return {};
  return static_cast<std::size_t>(key - SDL_SCANCODE_1);
}

void PlayerInput::handle(const SDL_Event& event) {
  const Actions before = held();
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: keys_[event.key.keysym.scancode] = event.type == SDL_KEYDOWN; break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      if (event.cbutton.button < buttons_.size()) buttons_[event.cbutton.button] = event.cbutton.state == SDL_PRESSED;
      break;
    case SDL_CONTROLLERAXISMOTION:
      axes_.at(event.caxis.axis) = static_cast<float>(event.caxis.value) / SDL_JOYSTICK_AXIS_MAX;
      break;
    case SDL_CONTROLLERDEVICEADDED: SDL_GameControllerOpen(event.cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED:
      SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event.cdevice.which));
      buttons_ = {};
      axes_ = {};
      break;
    case SDL_MOUSEMOTION:
      if (!SDL_GetRelativeMouseMode()) break;
      look_by(to_vec2(SDL_Point{event.motion.xrel, -event.motion.yrel}) * radians_per_mouse_point);
      break;
    default: break;
  }
  tapped_ |= held() & ~before;
}

void PlayerInput::turn(float seconds) {
  const Actions actions = held();
  const Vec2 tilt = stick(SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
  look_by(Vec2{tilt.x + axis(actions[turn_left], actions[turn_right]), -tilt.y} * radians_per_second * seconds);
}

samples::Hands PlayerInput::take() {
  const Actions actions = held() | std::exchange(tapped_, {});
  const Vec2 keys = {axis(actions[left], actions[right]), axis(actions[forwards], actions[backwards])};
  return {.stick = keys == Vec2{} ? stick(SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY) : keys,
          .look = std::exchange(look_, {}),
          .jump = actions[jump],
          .run = actions[run]};
}

// Scan codes name places, so WASD keeps its shape on every keyboard layout.
PlayerInput::Actions PlayerInput::held() const {
  Actions actions;
  actions[left] = keys_[SDL_SCANCODE_A] || keys_[SDL_SCANCODE_LEFT] || buttons_[SDL_CONTROLLER_BUTTON_DPAD_LEFT];
  actions[right] = keys_[SDL_SCANCODE_D] || keys_[SDL_SCANCODE_RIGHT] || buttons_[SDL_CONTROLLER_BUTTON_DPAD_RIGHT];
  actions[forwards] = keys_[SDL_SCANCODE_W] || keys_[SDL_SCANCODE_UP] || buttons_[SDL_CONTROLLER_BUTTON_DPAD_UP];
  actions[backwards] = keys_[SDL_SCANCODE_S] || keys_[SDL_SCANCODE_DOWN] || buttons_[SDL_CONTROLLER_BUTTON_DPAD_DOWN];
  actions[turn_left] = keys_[SDL_SCANCODE_Q];
  actions[turn_right] = keys_[SDL_SCANCODE_E];
  actions[jump] = keys_[SDL_SCANCODE_SPACE] || buttons_[SDL_CONTROLLER_BUTTON_A];
  actions[run] = keys_[SDL_SCANCODE_LSHIFT] || keys_[SDL_SCANCODE_RSHIFT] || buttons_[SDL_CONTROLLER_BUTTON_LEFTSTICK];
  return actions;
}

// Outside the dead zone the tilt is not rescaled, so that half of it gives half the speed.
Vec2 PlayerInput::stick(SDL_GameControllerAxis x, SDL_GameControllerAxis y) const {
  const Vec2 tilt = {axes_[static_cast<std::size_t>(x)], axes_[static_cast<std::size_t>(y)]};
  return length(tilt) < dead_zone ? Vec2{} : tilt / std::max(1.f, length(tilt));
}

void PlayerInput::look_by(Vec2 turn) {
  look_ += turn;
  look_.y = std::clamp(look_.y, -std::numbers::pi_v<float>, std::numbers::pi_v<float>);
}

}  // namespace sidle::playground
