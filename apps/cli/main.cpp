// The command line: its options, its help and its exit codes.
#include <exception>
#include <iostream>
#include <new>
#include <string>

#include <CLI/CLI.hpp>

#include "commands.hpp"
#include "failure.hpp"
#include "progress.hpp"
#include "threads.hpp"

namespace sidle::cli {
namespace {

constexpr int failed = 1;
constexpr int misused = 2;

int complain(const std::string& message, int exit_code) {
  tell(message);
  return exit_code;
}

// CLI11 would read a path from a stream, which ends it at the first space.
CLI::Option* add_path(CLI::App& command, const std::string& name, std::filesystem::path& path,
                      const std::string& help) {
  const auto store = [&path, name](const std::string& text) {
    if (text.empty()) throw CLI::ValidationError(name, "the path is empty");
    path = text;
  };
  return command.add_option_function<std::string>(name, store, help)->type_name("FILE");
}

void add_root(CLI::App& command, std::filesystem::path& root) {
  add_path(command, "--root", root, "Let a glTF file read from this folder, besides its own")->type_name("FOLDER");
}

CLI::App& add_run(CLI::App& app, RunOptions& options) {
  CLI::App& run = *app.add_subcommand("run", "Play a run file: move its characters through its level");
  add_path(run, "RUN", options.run, "The run file, in JSON")->required();
  add_path(run, "--trace", options.trace, "Write each character's position at each tick, as CSV");
  add_path(run, "--svg", options.svg, "Draw the level, with the paths");
  run.add_option("--simd", options.simd, "The instructions to use: " + available_simd_names())->type_name("NAME");
  run.add_option("--threads", options.threads, "How many threads move the characters; by default 1")
      ->check(CLI::Range(1, max_threads).description(""))
      ->type_name("N");
  add_root(run, options.root);
  run.footer(
      "The last line printed is JSON with moves, ns_per_move, slowest_tick_ns, simd and hash.\n\n"
      "Example:\n  sidle run assets/courtyard.json --svg courtyard.svg");
  return run;
}

void add_inspect(CLI::App& app, InspectOptions& options) {
  CLI::App& inspect =
      *app.add_subcommand("inspect", "Say what is solid in a map, list the levels of a world, or measure a mesh");
  add_path(inspect, "LEVEL", options.level, "A TMX, TMJ, LDtk or JSON map, a Tiled world, or an OBJ, glTF or GLB mesh")
      ->required();
  inspect.add_flag("--json", options.json, "Print one line of JSON");
  inspect.add_flag("--world", options.world, "List the levels of an LDtk project or a Tiled world");
  add_path(inspect, "--svg", options.svg, "Draw what is solid in a map");
  inspect.add_option("--level", options.ldtk_level, "The level of an LDtk project; by default the first")
      ->type_name("NAME");
  const auto add_names = [&](const std::string& name, std::vector<std::string>& names, const std::string& help) {
    inspect.add_option(name, names, help + "; may be repeated")->type_name("NAME")->allow_extra_args(false);
  };
  add_names("--layer", options.layers, "Consider only this layer");
  add_names("--solid-layer", options.solid_layers, "Treat this layer as if it were named Collision");
  add_root(inspect, options.root);
  const auto store_origin = [&options](const std::array<double, 3>& origin) { options.origin = origin; };
  inspect
      .add_option_function<std::array<double, 3>>("--origin", store_origin, "The point of a mesh that becomes 0,0,0")
      ->delimiter(',')
      ->option_text("X,Y,Z");
  add_path(inspect, "--project", options.project, "The Tiled project with the map's classes; by default the nearest");
  inspect.footer(
      "Examples:\n  sidle inspect assets/courtyard.obj\n  sidle inspect cave.tmx --solid-layer Rock --svg cave.svg");
}

int dispatch(int argc, char** argv) {
  CLI::App app("Moves game characters through levels.", "sidle");
  app.set_version_flag("--version", "sidle " SIDLE_VERSION);
  app.require_subcommand(0, 1);
  app.footer("Each command has a --help of its own. docs/command-line.md describes the files.");
  RunOptions run_options;
  InspectOptions inspect_options;
  const CLI::App& run = add_run(app, run_options);
  add_inspect(app, inspect_options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return complain(std::string(error.what()) + "; see sidle --help", misused);
  }
  if (app.get_subcommands().empty()) return complain("name a command, run or inspect; see sidle --help", misused);

  std::cout << (run.parsed() ? run_command(run_options) : inspect_command(inspect_options)) << std::flush;
  if (!std::cout) throw Failure("standard output cannot be written");
  return 0;
}

}  // namespace

void warn(const std::string& message) { complain("warning: " + message, 0); }

}  // namespace sidle::cli

int main(int argc, char** argv) {
  try {
    return sidle::cli::dispatch(argc, argv);
  } catch (const std::bad_alloc&) {
    return sidle::cli::complain("out of memory", sidle::cli::failed);
  } catch (const std::exception& error) {
    return sidle::cli::complain(error.what(), sidle::cli::failed);
  }
}
