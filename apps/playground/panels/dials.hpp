// Sliders for the settings of the character and its motor.
#pragma once

#include "sample.hpp"

namespace sidle::playground {

class DialPanel {
 public:
  /// The ranges of the sliders follow from the hero's size when this is first called.
  void show(samples::Sample& sample);

 private:
  float height_ = 0;
};

}  // namespace sidle::playground
