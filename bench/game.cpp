// Plays a run as a game would have it: `plain`, by `motor`, or in a `busy` level with triggers and moving platforms.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <random>
#include <span>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include <sidle/levels.hpp>
#include <sidle/map.hpp>
#include <sidle/scene.hpp>

#include "player.hpp"
#include "program.hpp"
#include "stopwatch.hpp"

namespace sidle::bench {
namespace {

constexpr std::size_t trigger_count = 100;
constexpr std::size_t platform_count = 20;

// In heights of a character. A platform goes to and fro, and takes two seconds each way.
constexpr float trigger_size = 1.5f;
constexpr float platform_length = 3;
constexpr float platform_way = 4;
constexpr float least_distance = 1.5f;  // from the centre of any character, at any time
constexpr float beyond_the_spawns = 8;
constexpr std::uint32_t ticks_each_way = 120;

std::vector<ColliderDef2> level_of(const cli::Run2& run) { return value_of(load_map(run.level)).colliders; }
std::vector<ColliderDef3> level_of(const cli::Run3& run) { return {{.shape = value_of(load_mesh(run.level))}}; }

float height_of(const Shape2& shape) {
  const auto* box = shape.get_if<Box2>();
  return box != nullptr ? box->size.y : 2 * shape.get_if<Circle2>()->radius;
}

float height_of(const Shape3& shape) {
  const auto* capsule = shape.get_if<Capsule3>();
  return capsule != nullptr ? capsule->height : 2 * shape.get_if<Sphere3>()->radius;
}

template <int D>
class Game {
 public:
  Game(const cli::Run<D>& run, const std::vector<ColliderDef<D>>& level)
      : run_(run), player_(run, level), height_(height_of(run.character.shape)) {
    std::vector<CharacterEntry<D>> entries(run.spawns.size());
    scene_.read_characters(entries);
    for (const CharacterEntry<D>& entry : entries) ids_.push_back(entry.id);
  }

  double play_by_input() {
    return play([&](const cli::InputRow<D>& row) {
      scene_.set_input(ids_[row.character], {.move = row.move, .jump = row.jump});
    });
  }

  /// The motor has the run's greatest speed and jump, and each row's `move` tilts the stick.
  double play_by_motor() {
    MotorSettings handling = {.speed = 0, .jump_height = 0};
    for (const cli::InputRow<D>& row : run_.inputs) {
      handling.speed = std::max(handling.speed, length(row.move));
      if (row.jump > 0) handling.jump_height = row.jump * row.jump / (2 * run_.character.gravity);
    }
    handling.min_jump_height = handling.jump_height;
    for (const CharacterId id : ids_) scene_.set_motor(id, handling);
    return play([&, tilt = 1 / handling.speed](const cli::InputRow<D>& row) {
      scene_.set_controls(ids_[row.character], {.stick = row.move * tilt, .jump = row.jump > 0});
    });
  }

  /// Scatters them where no character comes, so that the moves stay the same.
  void add_triggers_and_platforms(const std::vector<Vec<D>>& visited) {
    Box<D> trigger;
    Box<D> platform;
    for (int axis = 0; axis < D; ++axis) {
      trigger.size[axis] = trigger_size * height_;
      platform.size[axis] = axis == 1 ? height_ / 2 : platform_length * height_;
    }
    for (std::size_t i = 0; i < trigger_count; ++i)
      scene_.add({.shape = trigger, .position = place_for(trigger.size, visited), .trigger = true});
    for (std::size_t i = 0; i < platform_count; ++i) {
      Vec<D> way;
      way[static_cast<int>(i % D)] = platform_way * height_;
      const Vec<D> start = place_for(platform.size + way, visited) - way / 2;
      platforms_.push_back({scene_.add({.shape = platform, .position = start}), start, way});
    }
  }

  std::vector<Vec<D>> positions() const {
    std::vector<Vec<D>> all;
    for (const CharacterId id : ids_) all.push_back(scene_.state(id).position);
    return all;
  }

 private:
  struct Shuttle {
    ColliderId id;
    Vec<D> start;
    Vec<D> way;
  };

  /// Returns the nanoseconds a move.
  template <class Steer>
  double play(const Steer& steer) {
    auto row = run_.inputs.begin();
    const Stopwatch stopwatch;
    for (std::uint32_t tick = 0; tick < run_.ticks; ++tick) {
      for (; row != run_.inputs.end() && row->tick <= tick; ++row) steer(*row);
      const float phase = static_cast<float>((tick + 1) % (2 * ticks_each_way)) / ticks_each_way;
      for (const auto& [id, start, way] : platforms_) scene_.move_to(id, start + way * std::min(phase, 2 - phase));
      scene_.tick(static_cast<float>(1 / run_.tick_rate));
    }
    return stopwatch.seconds() * 1e9 / static_cast<double>(run_.moves());
  }

  Vec<D> place_for(Vec<D> size, const std::vector<Vec<D>>& visited) {
    constexpr int most_tries = 10'000;
    for (int tries = 0; tries < most_tries; ++tries) {
      const Vec<D> place = any_place();
      const auto is_near = [&](Vec<D> position) {
        for (int axis = 0; axis < D; ++axis) {
          if (std::abs(position[axis] - place[axis]) > size[axis] / 2 + least_distance * height_) return false;
        }
        return true;
      };
      if (std::ranges::none_of(visited, is_near)) return place;
    }
    throw std::runtime_error("the characters leave no room for triggers and platforms");
  }

  Vec<D> any_place() {
    Vec<D> place;
    for (int axis = 0; axis < D; ++axis) {
      const auto [low, high] = std::ranges::minmax(run_.spawns, {}, [axis](Vec<D> spawn) { return spawn[axis]; });
      const float margin = beyond_the_spawns * height_;
      place[axis] = std::uniform_real_distribution(low[axis] - margin, high[axis] + margin)(random_);
    }
    return place;
  }

  const cli::Run<D>& run_;
  cli::Player<D> player_;  // only sets up the scene
  Scene<D>& scene_ = player_.scene();
  float height_;
  std::vector<CharacterId> ids_;
  std::vector<Shuttle> platforms_;
  std::mt19937 random_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): each run has the same level
};

template <int D>
double play_in_a_busy_level(const cli::Run<D>& run, const std::vector<ColliderDef<D>>& level) {
  std::vector<Vec<D>> visited = run.spawns;
  for (cli::Player<D> rehearsal(run, level); !rehearsal.finished();) {
    rehearsal.advance();
    for (const CharacterState<D>& state : rehearsal.characters()) visited.push_back(state.position);
  }
  Game<D> game(run, level);
  game.add_triggers_and_platforms(visited);
  const double nanoseconds = game.play_by_input();
  if (!std::ranges::equal(game.positions(), std::span(visited).last(run.spawns.size())))
    throw std::runtime_error("triggers and platforms that nobody meets have changed a move");
  return nanoseconds;
}

template <int D>
double ns_per_move(const cli::Run<D>& run, const std::string& mode) {
  const std::vector<ColliderDef<D>> level = level_of(run);
  if (mode == "plain") return Game<D>(run, level).play_by_input();
  if (mode == "motor") return Game<D>(run, level).play_by_motor();
  if (mode == "busy") return play_in_a_busy_level(run, level);
  throw std::runtime_error("the mode is none of plain, motor and busy");
}

}  // namespace
}  // namespace sidle::bench

int main(int argc, char** argv) {
  using namespace sidle;
  return bench::run_program(argc, argv, {"RUN.json", "MODE"}, [](const bench::Arguments& arguments) {
    const auto measure = [&](const auto& run) { return bench::ns_per_move(run, arguments[1]); };
    std::printf("{\"ns_per_move\":%.1f}\n", std::visit(measure, cli::read_run(arguments[0])));
  });
}
