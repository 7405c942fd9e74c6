// Saves of sidle 0.1 name a level by the colliders that it read, so a map that it misread can also be read in its way.
#pragma once

namespace sidle::levels {

class Reading {
 public:
  explicit Reading(bool is_former = false) : is_former_(is_former) {}

  /// Ask last, where today's rule gives other colliders than that of 0.1. Returns whether today's holds.
  bool corrects() {
    differs_ = true;
    return !is_former_;
  }
  /// Whether the two readings of this map may differ.
  bool differs() const { return differs_; }
  bool is_former() const { return is_former_; }

 private:
  bool is_former_;
  bool differs_ = false;
};

}  // namespace sidle::levels
