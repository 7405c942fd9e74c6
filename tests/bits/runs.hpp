// The runs whose hashes are recorded.
#pragma once

#include <set>
#include <string>
#include <vector>

#include <sidle/simd.hpp>

#include "digest.hpp"

namespace sidle::bits {

/// What must make no difference.
struct Setup {
  Simd simd = Simd::scalar;
  unsigned threads = 1;
};

struct Outcome {
  Digest digest = {};
  std::set<std::string> seen = {};  ///< Words for what happened, such as "carried".
  std::string fault = {};           ///< A bad call or a refused file.

  void note(const char* word, bool happened) {
    if (happened) seen.insert(word);
  }
};

struct Run {
  std::string name;
  Outcome (*play)(const Setup& setup);
  std::vector<std::string> covers;  ///< It fails unless all of these were seen, so that no hash is of an idle run.
};

Outcome play_twin_2d(const Setup& setup);
Outcome play_twin_3d(const Setup& setup);

std::vector<Run> core_runs();
std::vector<Run> moves_runs();
std::vector<Run> loader_runs();

}  // namespace sidle::bits
