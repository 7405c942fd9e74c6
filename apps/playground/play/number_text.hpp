// Numbers for people to read.
#pragma once

#include <array>
#include <cmath>
#include <cstdio>
#include <string>

#include <sidle/vec.hpp>

namespace sidle::playground {

/// With this many decimals, and never as minus zero.
inline std::string fixed(float value, int decimals) {
  const double scale = std::pow(10.0, decimals);
  std::array<char, 64> text = {};
  std::snprintf(text.data(), text.size(), "%.*f", decimals, std::round(value * scale) / scale + 0.0);
  return text.data();
}

template <int D>
std::string fixed(Vec<D> point, int decimals) {
  std::string text = fixed(point.x, decimals);
  for (int axis = 1; axis < D; ++axis) text += ", " + fixed(point[axis], decimals);
  return text;
}

}  // namespace sidle::playground
