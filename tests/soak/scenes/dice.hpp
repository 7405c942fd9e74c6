// Random numbers that favour the ends of a range, where faults live.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include <sidle/rotation.hpp>

namespace sidle::soak {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  /// SplitMix64, which unlike the standard engines costs nothing to seed.
  std::uint64_t bits() {
    std::uint64_t mixed = state_ += 0x9e37'79b9'7f4a'7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58'476d'1ce4'e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d0'49bb'1331'11eb;
    return mixed ^ (mixed >> 31);
  }

  std::size_t below(std::size_t count) { return static_cast<std::size_t>(bits() % count); }
  bool one_in(std::size_t count) { return below(count) == 0; }
  float sign() { return one_in(2) ? -1.f : 1.f; }
  float one_of(std::initializer_list<float> values) { return values.begin()[below(values.size())]; }

  /// Every part of the range is as likely.
  float between(float low, float high) { return low + (high - low) * static_cast<float>(bits() >> 40) * 0x1p-24f; }

  /// Every order of magnitude is as likely, and each end has one draw in eight.
  float magnitude(float low, float high) {
    if (one_in(4)) return one_of({low, high});
    return std::fmin(high, low * std::pow(high / low, between(0, 1)));
  }

  /// More than half of the draws are an end of the range, or next to one.
  float number(float low, float high) {
    const std::size_t kind = below(7);
    if (kind < 2) return one_of({low, high});
    if (kind == 2) return low + (high - low) * magnitude(1e-30f, 0.1f);
    if (kind == 3) return high - (high - low) * magnitude(1e-7f, 0.1f);
    return between(low, high);
  }

  /// Of length 1, and often along an axis.
  template <int D>
  Vec<D> direction() {
    Vec<D> way;
    while (length(way) < 0.1f) {
      for (int axis = 0; axis < D; ++axis) way[axis] = one_in(3) ? 0 : between(-1, 1);
    }
    return normalized(way);
  }

  template <int D>
  Vec<D> within(float reach) {
    const Vec<D> way = direction<D>();
    return way * between(0, reach);
  }

  template <int D>
  Rotation<D> rotation(float most_radians = 3.14f) {
    const float angle = between(-most_radians, most_radians);
    if constexpr (D == 2) return Rotation2::by(angle);
    if constexpr (D == 3) return Rotation3::about(direction<3>(), angle);
  }

 private:
  std::uint64_t state_;
};

}  // namespace sidle::soak
