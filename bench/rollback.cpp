// Plays a run as a game with rollback would, and prints the microseconds of a save, a restore and a tick.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <exception>
#include <stdexcept>
#include <variant>
#include <vector>

#include <sidle/levels.hpp>
#include <sidle/map.hpp>

#include "failure.hpp"
#include "player.hpp"
#include "run.hpp"

namespace sidle::bench {
namespace {

constexpr std::size_t ticks_kept = 8;

/// It gives the median, which other programs do not disturb.
class Timer {
 public:
  template <class Work>
  void time(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    times_.push_back(std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
  }

  double microseconds() {
    std::sort(times_.begin(), times_.end());
    return times_.empty() ? 0 : times_[times_.size() / 2];
  }

 private:
  std::vector<double> times_;
};

std::vector<ColliderDef2> level_of(const cli::Run2& run) { return cli::value_of(load_map(run.level)).colliders; }
std::vector<ColliderDef3> level_of(const cli::Run3& run) { return {{.shape = cli::value_of(load_mesh(run.level))}}; }

/// After each tick it saves into a ring and goes back to the oldest snapshot there. Coming forward again is not timed.
template <int D>
void measure(const cli::Run<D>& run) {
  cli::Player<D> player(run, level_of(run));
  Scene<D>& scene = player.scene();
  std::array<Snapshot<D>, ticks_kept> ring;
  for (Snapshot<D>& snapshot : ring) scene.save(snapshot);
  Timer save;
  Timer restore;
  Timer tick;
  while (!player.finished()) {
    tick.time([&] { player.advance(); });
    Snapshot<D>& newest = ring[player.tick() % ticks_kept];
    save.time([&] { scene.save(newest); });
    restore.time([&] { scene.restore(ring[(player.tick() + 1) % ticks_kept]); });
    scene.restore(newest);
  }
  std::printf("{\"save_us\":%.2f,\"restore_us\":%.2f,\"tick_us\":%.2f}\n", save.microseconds(), restore.microseconds(),
              tick.microseconds());
}

}  // namespace
}  // namespace sidle::bench

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("give one run file");
  std::visit([](const auto& run) { sidle::bench::measure(run); }, sidle::cli::read_run(argv[1]));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
  return 1;
}
