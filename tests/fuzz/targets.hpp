// The fuzz targets. Each takes any bytes, and ends the program if a promise is broken.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

namespace sidle::fuzz {

void read_obj(std::string_view input);
void read_gltf(std::string_view input);
void read_map(std::string_view input);
void read_world(std::string_view input);
void read_run(std::string_view input);

template <int D>
void read_snapshot(std::string_view input);
void read_state(std::string_view input);

/// Seeds as this build writes them.
template <int D>
std::vector<std::string> snapshot_seeds();
std::vector<std::string> state_seeds();

[[noreturn]] inline void fail(std::string_view what) {
  std::fprintf(stderr, "broken promise: %s\n", std::string(what).c_str());
  std::abort();
}

}  // namespace sidle::fuzz
