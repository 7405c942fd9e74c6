// A 64-bit hash of numbers that is the same on every platform. Stored snapshots name geometry by it, so it is fixed.
#pragma once

#include <cstdint>

#include "geometry/bit_cast.hpp"

namespace sidle::detail {

/// The bits, with -0 as 0. No arithmetic is done, so the floating-point mode does not matter.
inline std::uint32_t bits_to_hash(float value) {
  const auto bits = bit_cast<std::uint32_t>(value);
  return bits << 1 == 0 ? 0 : bits;
}

inline std::uint64_t bits_to_hash(double value) {
  const auto bits = bit_cast<std::uint64_t>(value);
  return bits << 1 == 0 ? 0 : bits;
}

/// Each step can be undone, so a change of any one number always changes the result. It is no defence against forgery.
class Digest {
 public:
  void add_whole(std::uint64_t number) { state_ = stirred(state_ + number); }
  void add_real(float number) { add_whole(bits_to_hash(number)); }
  void add_real(double number) { add_whole(bits_to_hash(number)); }
  void add_reals(float low, float high) { add_whole(std::uint64_t{bits_to_hash(high)} << 32 | bits_to_hash(low)); }

  std::uint64_t value() const { return stirred(stirred(state_)); }

 private:
  static constexpr std::uint64_t golden_ratio = 0x9e37'79b9'7f4a'7c15;

  static std::uint64_t stirred(std::uint64_t word) {
    const std::uint64_t product = (word ^ word >> 32) * golden_ratio;
    return (product ^ product >> 29) + 1;
  }

  std::uint64_t state_ = golden_ratio;
};

}  // namespace sidle::detail
