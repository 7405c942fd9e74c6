#pragma once

#include <ctime>

namespace sidle::bench {

/// Counts processor time, so that other load on the machine matters less.
class Stopwatch {
 public:
  double seconds() const { return static_cast<double>(std::clock() - start_) / CLOCKS_PER_SEC; }

 private:
  std::clock_t start_ = std::clock();
};

}  // namespace sidle::bench
