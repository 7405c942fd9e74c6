// Dear ImGui's way into the window: the mouse goes in, and triangles come out. The keyboard is the game's alone.
#pragma once

#include <SDL_events.h>

#include "window/window.hpp"

namespace sidle::playground {

class Gui {
 public:
  explicit Gui(const Window& window);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  void handle(const SDL_Event& event);
  void begin_frame(float seconds);
  static void end_frame();

 private:
  const Window& window_;
  bool is_down_ = false;      ///< The left button.
  bool was_pressed_ = false;  ///< Since the last frame, so that a click within one frame counts.
};

}  // namespace sidle::playground
