#include "playground.hpp"

#include <chrono>
#include <iostream>
#include <utility>

#include <SDL_mouse.h>
#include <SDL_quit.h>
#include <SDL_timer.h>

#include "draw/draw_2d.hpp"
#include "draw/draw_3d.hpp"
#include "draw/draw_art.hpp"
#include "draw/overlays.hpp"
#include "panels/panels.hpp"
#include "play/console.hpp"
#include "window/gl.hpp"
#include "window/gui.hpp"

namespace sidle::playground {
namespace {

constexpr float seconds_between_file_checks = 0.2f;
constexpr float shortest_frame = 1.f / 250;  // Where the driver does not wait for the display.
constexpr int route_ticks_per_frame = 240;   // Without a graphics card, a frame costs as much as thousands of ticks.

class Playground {
 public:
  Playground(Table& table, const Options& options)
      : table_(table), window_(options.width, options.height, !options.is_smoke_test) {
    console_.viewing = {.overlays = options.overlays,
                        .is_third_person = options.is_third_person,
                        .is_played_by_hand = !options.is_smoke_test,
                        .window = window_.size()};
    console_.clock.is_paused = options.is_paused;
    if (table.game()) table.game()->set_crowd(options.has_crowd);
  }

  void play_by_hand() {
    auto last = std::chrono::steady_clock::now();
    while (handle_events()) {
      const auto now = std::chrono::steady_clock::now();
      const float seconds = std::chrono::duration<float>(now - std::exchange(last, now)).count();
      if (seconds < shortest_frame) SDL_Delay(2);
      watch_files(seconds);
      console_.input.turn(std::min(seconds, Clock::longest_frame));
      for (int due = console_.clock.advance(seconds); due > 0; --due) console_.tick();
      draw(seconds, console_.clock.blend());
      window_.present();
    }
  }

  /// Returns whether the route was played to its end.
  bool play_route(std::optional<int> most_ticks) {
    Game& game = *table_.game();
    while (game.ticks() != most_ticks && !SDL_QuitRequested()) {
      const std::optional<samples::Hands> hands = game.sample().route();
      if (!hands) return true;
      game.tick(*hands);
      if (game.ticks() % route_ticks_per_frame != 1) continue;
      draw(route_ticks_per_frame * samples::tick_seconds, 1);
      window_.present();
    }
    return false;
  }

  void draw_last_frame(const std::filesystem::path& screenshot) {
    draw(1, 1);
    if (const GLenum error = glGetError()) throw std::runtime_error("OpenGL reports error " + std::to_string(error));
    if (!screenshot.empty()) window_.save(screenshot);
  }

 private:
  // Each event takes effect before the next is read, so a single step sees the keys as they were at that moment.
  bool handle_events() {
    for (SDL_Event event; !console_.has_quit() && SDL_PollEvent(&event);) {
      gui_.handle(event);
      if (event.type == SDL_DROPFILE) open_dropped(event.drop.file);
      console_.handle(event);
      capture_mouse(console_.viewing.captures_mouse);
    }
    return !console_.has_quit();
  }

  static void capture_mouse(bool captures) {
    const SDL_bool wanted = captures ? SDL_TRUE : SDL_FALSE;
    if (SDL_GetRelativeMouseMode() != wanted) SDL_SetRelativeMouseMode(wanted);
  }

  void open_dropped(char* path) {
    table_.open_level(path, {});
    SDL_free(path);
    report_load();
  }

  void watch_files(float seconds) {
    since_file_check_ += seconds;
    if (since_file_check_ < seconds_between_file_checks) return;
    since_file_check_ = 0;
    if (table_.reload_if_saved()) report_load();
  }

  void report_load() {
    if (table_.error().empty()) {
      std::cout << "loaded " << table_.level()->path().string() << std::endl;
    } else {
      std::cerr << "sidle-playground: " << table_.error() << '\n';
    }
  }

  void report_missing_level() {
    const std::string error = table_.map_walk() ? table_.map_walk()->error() : "";
    if (std::exchange(reported_, error) != error && !error.empty()) std::cerr << "sidle-playground: " << error << '\n';
  }

  void draw(float seconds, float share_of_tick) {
    window_.clear();
    gui_.begin_frame(seconds);
    console_.viewing.window = window_.size();
    panels_.show();
    report_missing_level();
    if (const Game* game = table_.game()) {
      if (std::exchange(drawn_game_, table_.game_count()) != table_.game_count()) {
        window_.set_title("sidle: " + game->name());
        drawn_scenery_.reset();
      }
      rig_.aim(console_.input.pending_look(), console_.viewing.is_third_person, seconds);
      const Bounds2 screen = console_.viewing.game_screen();
      std::visit([&](const auto& stage) { draw(stage, screen, share_of_tick); }, game->stage());
    }
    Gui::end_frame();
  }

  void draw(const Stage<2>& stage, const Bounds2& screen, float share_of_tick) {
    const Lens<2> lens = lens_for(stage.view, screen, share_of_tick);
    const MapWalk* walk = table_.map_walk();
    if (walk) art_.draw(*walk, lens);
    draw_2d(stage, walk ? &walk->rooms() : nullptr, lens, console_.viewing.overlays, share_of_tick);
    draw_hero_overlays(stage, lens, console_.viewing.overlays, share_of_tick);
  }

  void draw(const Stage<3>& stage, const Bounds2& screen, float share_of_tick) {
    if (std::exchange(drawn_scenery_, stage.view.scenery_revision) != stage.view.scenery_revision) {
      rig_.set_scenery(stage.view.scenery);
      renderer_.set_scenery(stage.view.scenery);
    }
    const Lens<3> lens = rig_.lens_for(stage.view, screen, share_of_tick);
    renderer_.draw(stage, lens, console_.viewing.overlays, share_of_tick);
    draw_sights(lens);
    draw_hero_overlays(stage, lens, console_.viewing.overlays, share_of_tick);
  }

  Table& table_;
  Window window_;
  Gui gui_{window_};
  Renderer3 renderer_{window_};
  ArtRenderer art_{window_};
  CameraRig rig_;
  Console console_{table_};
  Panels panels_{console_};
  int drawn_game_ = 0;
  std::optional<int> drawn_scenery_;
  float since_file_check_ = 0;
  std::string reported_;
};

}  // namespace

bool play(Table& table, const Options& options) {
  Playground playground(table, options);
  const bool is_route_over = options.is_smoke_test && playground.play_route(options.route_ticks);
  if (!options.is_smoke_test) playground.play_by_hand();
  playground.draw_last_frame(options.screenshot);
  Game* game = table.game();
  if (!is_route_over) {
    if (game) std::cout << game->summary() << '\n';
    return !options.is_smoke_test || game->ticks() == options.route_ticks;
  }
  const samples::Verdict verdict = game->sample().verdict();
  std::cout << game->name() << (verdict.passed ? ": " : ": FAILED: ") << verdict.story << '\n';
  return verdict.passed;
}

}  // namespace sidle::playground
