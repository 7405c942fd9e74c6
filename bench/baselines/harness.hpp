// Plays a run file with another library's mover, and reports as `sidle run` does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <variant>
#include <vector>

#include "program.hpp"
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

/// A `Mover` has `step(character, input_row)`.
template <int D, class Mover>
void play(const cli::Run<D>& run, Mover& mover) {
  const auto moves = static_cast<double>(run.moves());
  const double seconds = seconds_to_play(run, mover);
  std::printf("{\"moves\":%.0f,\"ns_per_move\":%.1f}\n", moves, moves > 0 ? seconds * 1e9 / moves : 0);
}

/// The `main` of a baseline whose `Mover` is made from a run.
template <class Mover, int D>
int play(int argc, char** argv) {
  return run_program(argc, argv, {"RUN.json"}, [](const Arguments& arguments) {
    const auto run = std::get<cli::Run<D>>(cli::read_run(arguments[0]));
    Mover mover(run);
    play(run, mover);
  });
}

}  // namespace sidle::bench
