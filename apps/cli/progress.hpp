// What goes to standard error: messages, and a line that shows how far long work is.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>

namespace sidle::cli {

/// Writes a message as one line. Names from a file may hold line breaks and terminal codes, which become spaces.
void tell(std::string message);

/// Silent unless standard error is a terminal. It wipes its line when it goes.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// Names work that has no steps to count.
  void announce(const std::string& work);
  /// Cheap enough for every tick: the line changes ten times a second.
  void count_ticks(std::uint32_t done, std::uint32_t total);

 private:
  bool on_terminal_;
  std::size_t width_ = 0;
  std::chrono::steady_clock::time_point next_update_ = {};
};

}  // namespace sidle::cli
