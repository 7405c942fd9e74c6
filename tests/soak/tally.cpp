#include "soak/tally.hpp"

#include <iomanip>
#include <iostream>

#include "soak/laws/laws.hpp"

namespace sidle::soak {

void Tally::add(const Features& features, const Judge& judge) {
  ++scenes_;
  moves_ += judge.moves;
  breaches_ += judge.breaches.size();
  for (const auto& [clause, count] : judge.applied) applied_[clause] += count;
  for (const Breach& breach : judge.breaches) ++breached_[breach.clause];
  for (std::size_t a = 0; a < feature_count; ++a) {
    for (std::size_t b = 0; b < a; ++b) met_[a][b] += features[a] && features[b] ? 1U : 0U;
  }
}

bool Tally::print_laws(std::string_view only_law) const {
  bool all_applied = true;
  std::cout << "\n   applied  breaches  law\n";
  for (const Law<2>& law : laws<2>) {
    if (!only_law.empty() && only_law != law.name) continue;
    bool has_applied = false;
    for (const auto& [clause, count] : applied_) {
      if (clause.first != law.name) continue;
      has_applied = true;
      std::cout << std::setw(10) << count << std::setw(10) << (has_breach_of(clause) ? breached_.at(clause) : 0) << "  "
                << law.name << ": " << clause.second << '\n';
    }
    if (!has_applied) std::cout << "     never            " << law.name << '\n';
    all_applied = all_applied && has_applied;
  }
  return all_applied;
}

bool Tally::print_pairs() const {
  bool all_met = true;
  std::cout << "\nScenes in which each feature met each of those above it:\n";
  for (std::size_t a = 0; a < feature_count; ++a) {
    std::cout << std::setw(14) << feature_names[a];
    for (std::size_t b = 0; b < a; ++b) {
      const bool is_a_pair = can_meet(static_cast<Feature>(a), static_cast<Feature>(b));
      std::cout << ' ' << std::setw(5) << (!is_a_pair ? "-" : (met_[a][b] > 0 ? std::to_string(met_[a][b]) : "never"));
      all_met = all_met && (!is_a_pair || met_[a][b] > 0);
    }
    std::cout << '\n';
  }
  return all_met;
}

void Tally::print_totals() const {
  std::cout << scenes_ << " scenes, " << moves_ << " moves, " << breaches_ << " breaches\n";
}

}  // namespace sidle::soak
