// Counting what a file asks for against a limit.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "levels/refusal.hpp"

namespace sidle::levels {

/// How much of one thing a level may still have.
class Budget {
 public:
  /// Its refusal is `excess`, "than the limit of", the limit, and `unit`.
  Budget(std::string excess, std::uint64_t limit, std::string_view unit = {})
      : excess_(std::move(excess)), unit_(unit), limit_(limit) {}

  std::uint64_t limit() const { return limit_; }
  void raise(std::uint64_t count) { limit_ += count; }

  /// Call it before making room or doing the work.
  void take(std::uint64_t count) {
    if (count > limit_ - taken_) {
      throw Refusal(excess_ + " than the limit of " + std::to_string(limit_) + std::string(unit_));
    }
    taken_ += count;
  }

 private:
  std::string excess_;
  std::string_view unit_;
  std::uint64_t limit_;
  std::uint64_t taken_ = 0;
};

}  // namespace sidle::levels
