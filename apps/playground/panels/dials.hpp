// Sliders for the settings of the character and its motor.
#pragma once

#include "play/game.hpp"

namespace sidle::playground {

class DialPanel {
 public:
  /// The ranges of the sliders follow from the hero's size when this is first called.
  void show(Game& game);

 private:
  float height_ = 0;
};

}  // namespace sidle::playground
