// Arithmetic on single numbers. The standard library's inline versions are avoided, because a linker may replace them
// with a copy that was compiled under the game's flags.
#pragma once

#include <cmath>

namespace sidle::detail {

/// Stands for "no such distance". Unlike infinity it can be multiplied by zero.
constexpr float far_away = 1e30f;

template <class T>
constexpr T min(T a, T b) {
  return b < a ? b : a;
}

template <class T>
constexpr T max(T a, T b) {
  return a < b ? b : a;
}

template <class T>
constexpr T clamp(T value, T low, T high) {
  return min(max(value, low), high);
}

template <class T>
constexpr T square(T value) {
  return value * value;
}

inline float abs(float value) { return ::fabsf(value); }
inline double abs(double value) { return ::fabs(value); }
inline float sqrt(float value) { return ::sqrtf(value); }
inline double sqrt(double value) { return ::sqrt(value); }

/// Two to four ulps of a float, as a share of its value.
constexpr double float_rounding = 0x1p-22;

/// The tolerance of a move in 2D, as a share of the largest coordinate that the body reaches.
constexpr float tolerance_share = static_cast<float>(2 * float_rounding);

/// The largest length or coordinate that a call may give. Its cube still fits a float.
constexpr float max_magnitude = 1e12f;

/// False for NaN, infinity, and numbers beyond `max_magnitude`.
inline bool is_sane(float value) { return abs(value) <= max_magnitude; }

/// Sane and not negative, as a length, a time or a speed must be.
inline bool is_length(float value) { return value >= 0 && is_sane(value); }

}  // namespace sidle::detail
