// What it costs to put a second copy of a run's level beside the first and to take it away, while the crowd stands.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include <sidle/levels.hpp>
#include <sidle/scene.hpp>

#include "corners.hpp"
#include "program.hpp"
#include "run.hpp"

namespace {

using namespace sidle;

/// The calls are too short for the processor's clock.
class Timings {
 public:
  template <class Call>
  void time(const Call& call) {
    const auto start = std::chrono::steady_clock::now();
    call();
    microseconds_.push_back(
        std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
  }

  void print_median(const char* name) {
    std::sort(microseconds_.begin(), microseconds_.end());
    std::printf("{\"%s_us\":%.2f}\n", name, microseconds_[microseconds_.size() / 2]);
  }

 private:
  std::vector<double> microseconds_;
};

void stream(const cli::Run3& run) {
  constexpr int rounds = 5;
  constexpr int ticks_to_settle = 60;
  const Mesh level = bench::value_of(load_mesh(run.level));
  const std::vector<Vec3> corners = bench::corners_of(level);
  const Vec3 beside = {level.bounds().max.x - level.bounds().min.x, 0, 0};
  Scene3 scene;
  scene.add({.shape = level});
  for (const Vec3 spawn : run.spawns) scene.set_input(scene.add_character(run.character, spawn), {.move = Vec3{}});
  const auto tick = [&] { scene.tick(static_cast<float>(1 / run.tick_rate)); };
  for (int i = 0; i < ticks_to_settle; ++i) tick();

  std::map<std::string, Timings> timings;
  for (int round = 0; round < rounds; ++round) {
    Mesh mesh;
    ColliderId id;
    timings["build"].time([&] { mesh = bench::value_of(Mesh::create({.vertices = corners})); });
    tick();
    timings["plain_tick"].time(tick);
    timings["add"].time([&] { id = scene.add({.shape = mesh, .position = beside}); });
    timings["next_tick"].time(tick);
    timings["remove"].time([&] { scene.remove(id); });
    timings["free"].time([&] { mesh = {}; });
  }
  for (auto& [name, times] : timings) times.print_median(name.c_str());
}

}  // namespace

int main(int argc, char** argv) {
  return bench::run_program(argc, argv, {"RUN.json"}, [](const bench::Arguments& arguments) {
    stream(std::get<cli::Run3>(cli::read_run(arguments[0])));
  });
}
