#include <csignal>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include <fmt/format.h>

#include <sidle/levels.hpp>
#include <sidle/map.hpp>

#include "commands.hpp"
#include "failure.hpp"
#include "number_text.hpp"
#include "output_file.hpp"
#include "picture/picture.hpp"
#include "player.hpp"
#include "progress.hpp"
#include "run.hpp"
#include "threads.hpp"
#include "trace.hpp"

namespace sidle::cli {
namespace {

volatile std::sig_atomic_t interrupted = 0;

// The first Ctrl-C ends the run after its tick, so that no draft is left behind. A second one ends the program.
void catch_interrupts() {
  for (const int kind : {SIGINT, SIGTERM}) {
    std::signal(kind, [](int caught) {
      interrupted = 1;
      std::signal(caught, SIG_DFL);
    });
  }
}

Simd simd_from(const std::string& name) {
  const std::optional<Simd> simd = simd_named(name);
  if (simd && is_available(*simd)) return *simd;
  throw Failure("--simd: \"" + name + "\" is " + (simd ? "not available here" : "unknown") + "; choose from " +
                available_simd_names());
}

void protect_inputs(const RunOptions& options, const std::filesystem::path& level) {
  for (const std::filesystem::path& output : {options.trace, options.svg}) {
    if (output.empty()) continue;
    if (same_file(output, options.run)) throw Failure(output, "is the run file, and is not overwritten");
    if (same_file(output, level)) throw Failure(output, "is the run's level, and is not overwritten");
  }
  if (!options.trace.empty() && !options.svg.empty() && same_file(options.trace, options.svg)) {
    throw Failure(options.svg, "cannot hold both the trace and the picture");
  }
}

// The files that the user asked for. Neither replaces an older one until both are written.
template <int D>
class Outputs {
 public:
  Outputs(const RunOptions& options, const Run<D>& run) {
    if (!options.svg.empty()) {
      svg_file_.emplace(options.svg);
      recorder_.emplace(run);
    }
    if (!options.trace.empty()) trace_.emplace(trace_file_.emplace(options.trace), run);
  }

  void record(const Player<D>& player) {
    if (!trace_ && !recorder_) return;
    const std::vector<CharacterState<D>> characters = player.characters();
    if (trace_) trace_->record(player.tick(), characters);
    if (recorder_) recorder_->record(player.tick(), characters);
  }

  template <class Level>
  void finish(const Run<D>& run, const Level& level) {
    if (trace_) trace_->flush();
    if (svg_file_) svg_file_->write(draw_picture(run, level, recorder_->paths()));
    if (trace_file_) trace_file_->publish();
    if (svg_file_) svg_file_->publish();
  }

 private:
  std::optional<OutputFile> trace_file_;
  std::optional<Trace<D>> trace_;
  std::optional<OutputFile> svg_file_;
  std::optional<PathRecorder<D>> recorder_;
};

template <int D>
std::string summary(const Run<D>& run, const Player<D>& player) {
  return R"({"moves":)" + number_text(run.moves()) + R"(,"ns_per_move":)" +
         number_text(player.ns_per_move(), std::chars_format::fixed, 1) + R"(,"slowest_tick_ns":)" +
         number_text(player.slowest_tick_ns(), std::chars_format::fixed, 0) + R"(,"simd":")" +
         std::string(to_string(player.simd())) + R"(","hash":")" + fmt::format("{:016x}", player.scene().hash()) +
         "\"}\n";
}

Map load_level(const Run2& run, const RunOptions& /*options*/) { return value_of(load_map(run.level)); }
Mesh load_level(const Run3& run, const RunOptions& options) {
  return value_of(load_mesh(run.level, {.origin = run.origin, .root = options.root}));
}

const std::vector<ColliderDef2>& colliders_of(const Map& level) { return level.colliders; }
std::vector<ColliderDef3> colliders_of(const Mesh& level) { return {{.shape = level}}; }

template <int D>
std::string play(const RunOptions& options, const Run<D>& run, Simd simd, Progress& progress) {
  protect_inputs(options, run.level);
  progress.announce("loading the level");
  const auto level = load_level(run, options);
  if constexpr (D == 2) {
    progress.announce("");
    for (const std::string& warning : level.warnings) tell("warning: " + warning);
  }
  Player<D> player(run, colliders_of(level), simd, parallel_for_on(options.threads));

  catch_interrupts();
  Outputs<D> outputs(options, run);
  outputs.record(player);
  while (!player.finished()) {
    if (interrupted != 0) throw Failure("interrupted at tick " + number_text(player.tick()));
    progress.count_ticks(player.tick(), run.ticks);
    player.advance();
    outputs.record(player);
  }
  progress.announce("writing");
  outputs.finish(run, level);
  return summary(run, player);
}

}  // namespace

std::string available_simd_names() {
  std::string names;
  for (const Simd simd : {Simd::best, Simd::scalar, Simd::sse4, Simd::avx2, Simd::neon, Simd::wasm}) {
    if (is_available(simd)) names.append(names.empty() ? "" : ", ").append(to_string(simd));
  }
  return names;
}

std::string run_command(const RunOptions& options) {
  const Simd simd = simd_from(options.simd);
  Progress progress;
  progress.announce("reading the run file");
  return std::visit([&](const auto& run) { return play(options, run, simd, progress); }, read_run(options.run));
}

}  // namespace sidle::cli
