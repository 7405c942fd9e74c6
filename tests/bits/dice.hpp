// Random numbers that no compiler flag can change: each is a whole number of 1,024ths, so all arithmetic here is exact.
#pragma once

#include <cstdint>

#include <sidle/rotation.hpp>
#include <sidle/vec.hpp>

namespace sidle::bits {

/// Roll at most once in the arguments of a call, whose order is up to the compiler. That within braces is not.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed * 0x9e37'79b9'7f4a'7c15) {}

  std::uint32_t below(std::uint32_t count) {
    state_ = state_ * 6364136223846793005 + 1442695040888963407;
    return static_cast<std::uint32_t>(state_ >> 32U) % count;
  }

  bool one_in(std::uint32_t count) { return below(count) == 0; }

  float between(float low, float high) {
    const auto first = static_cast<std::int32_t>(low * parts);
    const auto last = static_cast<std::int32_t>(high * parts);
    return static_cast<float>(first + static_cast<std::int32_t>(below(static_cast<std::uint32_t>(last - first + 1)))) /
           parts;
  }

  template <int D>
  Vec<D> in(const Bounds<D>& box) {
    Vec<D> point;
    for (int axis = 0; axis < D; ++axis) point[axis] = between(box.min[axis], box.max[axis]);
    return point;
  }

  /// Each part lies between the two.
  template <int D>
  Vec<D> vec(float low, float high) {
    Vec<D> v;
    for (int axis = 0; axis < D; ++axis) v[axis] = between(low, high);
    return v;
  }

  template <int D>
  Rotation<D> rotation() {
    const float angle = between(-3, 3);
    if constexpr (D == 2) {
      return Rotation2::by(angle);
    } else {
      return Rotation3::about({between(-1, 1), between(0.25f, 1), between(-1, 1)}, angle);
    }
  }

 private:
  static constexpr float parts = 1024;
  std::uint64_t state_;
};

}  // namespace sidle::bits
