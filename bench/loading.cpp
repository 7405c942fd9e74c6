// What a level or a run file costs to read.
#include <cstdio>
#include <fstream>
#include <stdexcept>
#include <string>

#include <sidle/levels.hpp>

#include "program.hpp"
#include "run.hpp"
#include "stopwatch.hpp"

namespace {

// Unlike that of `getrusage`, this peak leaves out the process that started us.
double peak_megabytes() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;) {
    if (double kibibytes = 0; word == "VmHWM:" && status >> kibibytes) return kibibytes * 1024 / 1e6;
  }
  throw std::runtime_error("measuring memory needs Linux");
}

}  // namespace

int main(int argc, char** argv) {
  using namespace sidle;
  return bench::run_program(argc, argv, {"mesh|map|run", "FILE"}, [](const bench::Arguments& arguments) {
    const double before = peak_megabytes();
    const bench::Stopwatch stopwatch;
    if (arguments[0] == "mesh") bench::value_of(load_mesh(arguments[1]));
    if (arguments[0] == "map") bench::value_of(load_map(arguments[1]));
    if (arguments[0] == "run") cli::read_run(arguments[1]);
    const double milliseconds = 1e3 * stopwatch.seconds();
    std::printf("{\"ms\":%.3f,\"megabytes\":%.3f}\n", milliseconds, peak_megabytes() - before);
  });
}
