// Plays every run on each set of vector instructions and on several threads, and compares with hashes.txt.
// Start it in the folder of that file. With --record it writes the file instead, if all ways of playing agree.
#include <cstdint>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "runs.hpp"
#include "threads.hpp"

namespace sidle::bits {
namespace {

constexpr const char* hashes_file = "hashes.txt";

using Hashes = std::map<std::string, std::uint64_t>;

std::vector<Run> all_runs() {
  std::vector<Run> runs = core_runs();
  for (const Run& run : moves_runs()) runs.push_back(run);
#ifdef SIDLE_BITS_LOADERS
  for (const Run& run : loader_runs()) runs.push_back(run);
#endif
  return runs;
}

std::vector<Setup> all_setups() {
  std::vector<Setup> setups;
  for (const Simd simd : {Simd::scalar, Simd::sse4, Simd::avx2, Simd::neon, Simd::wasm}) {
    if (is_available(simd)) setups.push_back({.simd = simd});
  }
  if (has_threads) setups.push_back({.simd = setups.back().simd, .threads = 3});
  return setups;
}

std::string name_of(const Setup& setup) {
  return std::string(to_string(setup.simd)) + (setup.threads > 1 ? " on threads" : "");
}

Hashes read_hashes() {
  Hashes hashes;
  std::ifstream file(hashes_file);
  std::uint64_t hash = 0;
  for (std::string name; file >> std::hex >> hash >> name;) hashes[name] = hash;
  return hashes;
}

bool write_hashes(const Hashes& hashes) {
  std::ofstream file(hashes_file, std::ios::binary);
  for (const auto& [name, hash] : hashes)
    file << std::hex << std::setfill('0') << std::setw(16) << hash << ' ' << name << '\n';
  return file.flush().good();
}

/// What is wrong with an outcome, or nothing.
std::string fault_of(const Run& run, const Outcome& outcome, const Hashes& hashes) {
  if (!outcome.fault.empty()) return outcome.fault;
  for (const std::string& word : run.covers) {
    if (!outcome.seen.contains(word)) return "the run never came to any " + word;
  }
  if (!hashes.contains(run.name)) return std::string("the run is not in ") + hashes_file;
  return hashes.at(run.name) == outcome.digest.hash() ? "" : "the hash differs";
}

bool play_all(bool record) {
  Hashes hashes = record ? Hashes{} : read_hashes();
  const std::vector<Run> runs = all_runs();
  bool all_agree = true;
  for (const Setup& setup : all_setups()) {
    std::size_t agreeing = 0;
    for (const Run& run : runs) {
      const Outcome outcome = run.play(setup);
      if (record) hashes.try_emplace(run.name, outcome.digest.hash());
      const std::string fault = fault_of(run, outcome, hashes);
      if (fault.empty()) {
        ++agreeing;
      } else {
        std::cout << run.name << ", " << name_of(setup) << ": " << fault << '\n';
      }
    }
    std::cout << name_of(setup) << ": " << agreeing << " of " << runs.size() << " runs agree\n";
    all_agree = all_agree && agreeing == runs.size();
  }
  if (!all_agree && !record) std::cout << "If a change was meant to alter results, see docs/contributing.md.\n";
  return all_agree && (!record || write_hashes(hashes));
}

}  // namespace
}  // namespace sidle::bits

int main(int argc, char** argv) {
  const bool record = argc == 2 && std::string_view(argv[1]) == "--record";
  if (argc > 1 && !record) {
    std::cerr << "usage: sidle_bits [--record]\n";
    return 2;
  }
  return sidle::bits::play_all(record) ? 0 : 1;
}
