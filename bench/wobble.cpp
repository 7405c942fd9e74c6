// Plays a run with a stick that trembles. Every input then changes on every tick, so that nobody sleeps.
#include <cstdint>
#include <utility>
#include <variant>
#include <vector>

#include <sidle/levels.hpp>
#include <sidle/map.hpp>

#include "play.hpp"
#include "program.hpp"
#include "support/dice.hpp"

namespace {

using namespace sidle;

/// On each level axis, as a share of the run's mean speed.
constexpr float wobble = 0.05f;

template <int D>
std::vector<cli::InputRow<D>> wobbling_inputs(const cli::Run<D>& run) {
  float reach = 0;
  for (const cli::InputRow<D>& row : run.inputs)
    reach += wobble * length(row.move) / static_cast<float>(run.inputs.size());
  test::Dice dice(1);
  std::vector<cli::InputRow<D>> held(run.spawns.size());
  std::vector<cli::InputRow<D>> rows;
  auto next = run.inputs.begin();
  for (std::uint32_t tick = 0; tick < run.ticks; ++tick) {
    for (; next != run.inputs.end() && next->tick <= tick; ++next) held[next->character] = *next;
    for (std::uint32_t character = 0; character < held.size(); ++character) {
      Vec<D> move = held[character].move;
      for (const int axis : {0, D - 1}) move[axis] += dice.between(-reach, reach);
      rows.push_back({tick, character, move, std::exchange(held[character].jump, 0)});
    }
  }
  return rows;
}

std::vector<ColliderDef2> level_of(const cli::Run2& run) { return bench::value_of(load_map(run.level)).colliders; }
std::vector<ColliderDef3> level_of(const cli::Run3& run) { return {{.shape = bench::value_of(load_mesh(run.level))}}; }

}  // namespace

int main(int argc, char** argv) {
  return bench::run_program(argc, argv, {"RUN.json"}, [](const bench::Arguments& arguments) {
    const auto play = [](auto run) {
      run.inputs = wobbling_inputs(run);
      bench::play_in(run, level_of(run));
    };
    std::visit(play, cli::read_run(arguments[0]));
  });
}
