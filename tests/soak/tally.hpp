// Counts what a soak has covered and found.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string_view>

#include "soak/judge.hpp"
#include "soak/scenes/features.hpp"

namespace sidle::soak {

class Tally {
 public:
  void add(const Features& features, const Judge& judge);

  std::uint64_t scenes() const { return scenes_; }
  std::uint64_t breaches() const { return breaches_; }
  bool has_breach_of(const Clause& clause) const { return breached_.contains(clause); }

  /// Each of these two returns whether all that it lists has happened.
  bool print_laws(std::string_view only_law) const;
  bool print_pairs() const;
  void print_totals() const;

 private:
  std::uint64_t scenes_ = 0;
  std::uint64_t moves_ = 0;
  std::uint64_t breaches_ = 0;
  std::map<Clause, std::uint64_t> applied_;
  std::map<Clause, std::uint64_t> breached_;  // in how many scenes
  std::array<std::array<std::uint64_t, feature_count>, feature_count> met_ = {};
};

}  // namespace sidle::soak
