// Plays a run file with another library's mover, and reports as `sidle run` does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <stdexcept>
#include <variant>
#include <vector>

#include "run.hpp"
#include "stopwatch.hpp"

namespace sidle::bench {

/// The time of the ticks alone.
template <int D, class Mover>
double seconds_to_play(const cli::Run<D>& run, Mover& mover) {
  std::vector<cli::InputRow<D>> inputs(run.spawns.size());
  auto row = run.inputs.begin();
  const Stopwatch stopwatch;
  for (std::uint32_t tick = 0; tick < run.ticks; ++tick) {
    for (; row != run.inputs.end() && row->tick <= tick; ++row) inputs[row->character] = *row;
    for (std::size_t character = 0; character < inputs.size(); ++character) {
      mover.step(character, inputs[character]);
      inputs[character].jump = 0;
    }
  }
  return stopwatch.seconds();
}

/// The `main` of a baseline. A `Mover` is made from a run, and has `step(character, input_row)`.
template <class Mover, int D = 3>
int play(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("give one run file");
  const auto run = std::get<cli::Run<D>>(cli::read_run(argv[1]));
  Mover mover(run);
  const auto moves = static_cast<double>(run.moves());
  const double seconds = seconds_to_play(run, mover);
  std::printf("{\"moves\":%.0f,\"ns_per_move\":%.1f}\n", moves, moves > 0 ? seconds * 1e9 / moves : 0);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
  return 1;
}

}  // namespace sidle::bench
