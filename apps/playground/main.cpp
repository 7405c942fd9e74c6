// The command line: its options, its help and its exit codes.
#include <algorithm>
#include <charconv>
#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include "play/lower_case.hpp"
#include "playground.hpp"
#include "window/window.hpp"

namespace sidle::playground {
namespace {

constexpr int failed = 1;
constexpr int misused = 2;
constexpr int longest_side = 8192;  // Of the window.

constexpr const char* keys_and_examples = R"(
Keys:
  WASD or arrows move; Space jumps; Shift runs; R restarts. Click, and the mouse looks; Q and E turn.
  Esc frees the mouse, or else quits. 1 to 7 choose a sample; V changes the view; C adds a crowd; H hides the panel.
  P pauses; N steps one tick; T is slow motion. Page Up and Page Down go to another depth of a world.
Gamepad:
  The sticks move and look; A jumps; Y restarts; B quits; X changes the view; the shoulders choose a sample.

Examples:
  sidle-playground course
  sidle-playground cave.tmx --solid-layer Rock --view side
  sidle-playground maze --smoke-test --screenshot maze.png)";

struct Request {
  std::string game = {};
  bool lists = false;
  std::string view = {};
  std::string screenshot = {};
  std::vector<std::string> overlays = {};
  Options options = {};
  LevelOptions level = {};
};

int complain(const std::string& message, int exit_code) {
  std::cerr << "sidle-playground: " << message << '\n';
  return exit_code;
}

std::string sample_names(const std::string& separator) {
  std::string names;
  for (const samples::Entry& entry : samples::catalogue())
    names.append(names.empty() ? "" : separator).append(entry.name);
  return names;
}

std::string footer() {
  constexpr std::size_t name_width = 12;
  std::string text = "Samples:\n";
  for (const samples::Entry& entry : samples::catalogue()) {
    text.append("  ").append(entry.name).append(name_width - entry.name.size(), ' ').append(entry.summary) += '\n';
  }
  return text + keys_and_examples;
}

void read_size(const std::string& text, Options& options) {
  const auto read_side = [](const std::string& digits, int least, int& side) {
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), side);
    return error == std::errc() && end == digits.data() + digits.size() && side >= least && side <= longest_side;
  };
  const std::size_t times = text.find('x');
  if (times != std::string::npos && read_side(text.substr(0, times), Window::least_width, options.width) &&
      read_side(text.substr(times + 1), Window::least_height, options.height))
    return;
  const auto words = [](int width, int height) { return std::to_string(width) + 'x' + std::to_string(height); };
  throw CLI::ValidationError("--size needs a width and a height, from " +
                             words(Window::least_width, Window::least_height) + " to " +
                             words(longest_side, longest_side) + ", not '" + text + "'");
}

std::string check_picture_name(const std::string& name) {
  return lower_case(name).ends_with(".png") ? "" : "it writes a PNG, so '" + name + "' must end in .png";
}

void add_options(CLI::App& app, Request& request) {
  Options& options = request.options;
  std::vector<std::string> overlays;
  for (const OverlaySwitch& overlay : overlay_switches) overlays.emplace_back(overlay.name);
  CLI::Option* game =
      app.add_option("GAME", request.game, "A sample, or a level: OBJ, glTF, GLB, TMX, TMJ, Tiled world, LDtk or JSON");
  app.add_flag("--list", request.lists, "Print the names of the samples");
  CLI::Option* smoke_test =
      app.add_flag("--smoke-test", options.is_smoke_test, "Play the scripted route, and fail if it goes wrong");
  smoke_test->needs(game);
  app.add_option("--ticks", options.route_ticks, "Stop the route after N ticks, unchecked")
      ->check(CLI::Range(0, 1'000'000))
      ->option_text("N")
      ->needs(smoke_test);
  app.add_option("--screenshot", request.screenshot, "Save the last frame as PNG")
      ->check(check_picture_name)
      ->option_text("FILE.png");
  app.add_option_function<std::string>(
         "--size", [&options](const std::string& text) { read_size(text, options); },
         "Of the window; by default 1280x720")
      ->option_text("WxH");
  app.add_option("--view", request.view, "In 3D, first or third (person); for a map, side or top")
      ->check(CLI::IsMember({"first", "third", "side", "top"}))
      ->option_text("NAME");
  app.add_option("--show", request.overlays, "Overlays: shapes, hidden, contacts, ground, path")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember(overlays))
      ->option_text("NAME,...");
  app.add_flag("--crowd", options.has_crowd, "Add 1,000 wandering characters");
  app.add_flag("--paused", options.is_paused, "Start paused")->excludes(smoke_test);
}

void add_level_options(CLI::App& app, LevelOptions& level) {
  app.option_defaults()->group("Levels");
  app.add_option("--scale", level.scale, "Metres in a unit of a mesh; by default guessed")
      ->check(CLI::Range(1e-6f, 1e6f))
      ->option_text("FACTOR");
  app.add_flag_function(
      "--z-up,!--y-up", [&level](std::int64_t count) { level.z_up = count > 0; },
      "Which axis of a mesh is up; by default guessed");
  app.add_option("--origin", level.origin, "The point of a mesh that becomes 0,0,0")
      ->delimiter(',')
      ->option_text("X,Y,Z");
  app.add_option_function<std::string>(
         "--root", [&level](const std::string& folder) { level.root = folder; },
         "Let a glTF file read from this folder, besides its own")
      ->option_text("FOLDER");
  app.add_option("--level", level.first_level, "The level of a world to start in; by default the player's")
      ->option_text("NAME");
  app.add_option("--solid-layer", level.solid_layers, "Treat this layer as if it were named Collision; may be repeated")
      ->allow_extra_args(false)
      ->option_text("NAME");
}

// A word without a dot or a folder, which is no file either, was meant as a sample.
bool put_on_table(Table& table, Request& request) {
  if (request.game.empty()) return true;
  for (std::size_t place = 0; place < samples::catalogue().size(); ++place) {
    if (samples::catalogue()[place].name == request.game) table.open_sample(place);
  }
  if (table.game()) return true;
  std::error_code ignored;
  if (request.game.find_first_of("./") == std::string::npos && !std::filesystem::exists(request.game, ignored))
    return false;
  if (request.view == "side" || request.view == "top") request.level.side_view = request.view == "side";
  table.open_level(request.game, request.level);
  return true;
}

Options options_of(const Request& request, bool is_level) {
  Options options = request.options;
  options.screenshot = request.screenshot;
  options.is_third_person = request.view == "third" || (is_level && request.view != "first");
  for (const OverlaySwitch& overlay : overlay_switches) {
    options.overlays.*overlay.is_on = std::count(request.overlays.begin(), request.overlays.end(), overlay.name) > 0;
  }
  return options;
}

void warn_of_idle_options(const CLI::App& app, const Request& request, Table& table) {
  const Game* game = table.game();
  const auto warn_unless = [&](bool applies, const std::string& option, const std::string& value = "") {
    if (applies || app.count(option) == 0) return;
    const std::string name = option == "--z-up" && request.level.z_up == false ? "--y-up" : option;
    complain(name + value + " does not apply to " + (game ? game->name() : "the menu") + ", and is ignored", 0);
  };
  const bool is_map = table.level() != nullptr && table.level()->facts().is_map;
  const bool is_mesh = table.level() != nullptr && !is_map;
  for (const char* option : {"--scale", "--z-up", "--origin", "--root"}) warn_unless(is_mesh, option);
  for (const char* option : {"--level", "--solid-layer"}) warn_unless(is_map, option);
  warn_unless(game != nullptr, "--crowd");
  const bool is_view_of_map = request.view == "side" || request.view == "top";
  warn_unless(is_view_of_map ? is_map : game == nullptr || game->is_3d(), "--view", " " + request.view);
  const bool shows_ground = std::count(request.overlays.begin(), request.overlays.end(), "ground") > 0;
  warn_unless(!shows_ground || game == nullptr || game->has_ground(), "--show", " ground");
}

int serve(const CLI::App& app, Request& request) {
  if (request.lists) {
    std::cout << sample_names("\n") << '\n';
    return 0;
  }
  Table table;
  if (!put_on_table(table, request)) {
    return complain("there is no sample or file '" + request.game + "'; the samples are " + sample_names(", "),
                    misused);
  }
  if (!table.error().empty()) {
    // A file that is there may yet be mended and saved, so the window opens and shows the error.
    std::error_code ignored;
    complain(table.error(), failed);
    if (request.options.is_smoke_test || !std::filesystem::is_regular_file(request.game, ignored)) return failed;
  } else {
    warn_of_idle_options(app, request, table);
  }
  return play(table, options_of(request, !request.game.empty() && !table.sample_place())) ? 0 : failed;
}

int dispatch(int argc, char** argv) {
  CLI::App app("Plays sidle's sample games, or puts you in a level of your own. With no GAME it shows a menu.",
               "sidle-playground");
  app.set_version_flag("--version", "sidle-playground " SIDLE_VERSION);
  app.footer(footer());
  Request request;
  add_options(app, request);
  add_level_options(app, request.level);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& success) {
    return app.exit(success);
  } catch (const CLI::ParseError& error) {
    return complain(std::string(error.what()) + "; see sidle-playground --help", misused);
  }
  return serve(app, request);
}

}  // namespace
}  // namespace sidle::playground

int main(int argc, char** argv) {
  try {
    return sidle::playground::dispatch(argc, argv);
  } catch (const std::exception& error) {
    return sidle::playground::complain(error.what(), sidle::playground::failed);
  }
}
