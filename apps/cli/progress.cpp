#include "progress.hpp"

#include <algorithm>
#include <iostream>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace sidle::cli {
namespace {

constexpr int standard_error = 2;
constexpr std::chrono::milliseconds update_interval{100};

}  // namespace

void tell(std::string message) {
  std::ranges::replace_if(
      message, [](unsigned char letter) { return letter < ' '; }, ' ');
  std::cerr << "sidle: " << message << '\n';
}

Progress::Progress() : on_terminal_(isatty(standard_error) != 0) {}

Progress::~Progress() { announce(""); }

void Progress::announce(const std::string& work) {
  if (!on_terminal_) return;
  std::cerr << '\r' + std::string(width_, ' ') + '\r' + work;
  width_ = work.size();
}

void Progress::count_ticks(std::uint32_t done, std::uint32_t total) {
  if (!on_terminal_ || std::chrono::steady_clock::now() < next_update_) return;
  next_update_ = std::chrono::steady_clock::now() + update_interval;
  const std::string percent = std::to_string(std::uint64_t{100} * done / total);
  announce("tick " + std::to_string(done) + " of " + std::to_string(total) + " (" + percent + "%)");
}

}  // namespace sidle::cli
