// Takes the verdicts of the laws.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sidle::soak {

/// One thing that a law says: its name, and a sentence.
using Clause = std::pair<std::string_view, std::string_view>;

struct Breach {
  Clause clause;
  std::size_t tick = 0;
  std::size_t character = 0;
  std::string statements;  ///< Of a test that fails.
};

struct Judge {
  /// Counts that a clause of the present law applies. At its first breach, `write_test` gives the statements of a test.
  template <class WriteTest>
  void expect(std::string_view words, bool holds, const WriteTest& write_test) {
    const Clause clause = {law, words};
    ++applied[clause];
    if (!holds && find(clause) == nullptr) breaches.push_back({clause, tick, character, write_test()});
  }

  const Breach* find(const Clause& clause) const {
    for (const Breach& breach : breaches) {
      if (breach.clause == clause) return &breach;
    }
    return nullptr;
  }

  std::string_view law;  ///< Which is being checked, and on what.
  std::size_t tick = 0;
  std::size_t character = 0;

  std::uint64_t moves = 0;
  std::map<Clause, std::uint64_t> applied;
  std::vector<Breach> breaches;
};

}  // namespace sidle::soak
