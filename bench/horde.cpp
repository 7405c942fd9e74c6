// A packed horde on open ground that walks at its own middle, and short queries among it.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>

#include <sidle/sidle.hpp>

#include "program.hpp"
#include "stopwatch.hpp"
#include "support/dice.hpp"

namespace {

using namespace sidle;

constexpr float radius = 0.35f;
constexpr float spacing = 0.75f;
constexpr float speed = 3;
constexpr float dt = 1.f / 60;
constexpr float height = 0.91f;

/// Seen from above in 2D, and on the floor in 3D.
template <int D>
Vec<D> place_of(Vec2 spot, float up) {
  Vec<D> place = {.x = spot.x, .y = up};
  place[D - 1] = spot.y;
  return place;
}

/// A disc of a rough hexagonal lattice, in no order, as a game's ids have none.
std::vector<Vec2> spots_for(std::size_t count, test::Dice& dice) {
  const int reach = static_cast<int>(std::sqrt(static_cast<double>(count))) + 1;
  std::vector<Vec2> spots;
  for (int row = -reach; row <= reach; ++row) {
    for (int column = -reach; column <= reach; ++column) {
      const Vec2 point = {static_cast<float>(column) + (row % 2 == 0 ? 0 : 0.5f), static_cast<float>(row) * 0.866f};
      const float x = dice.between(-0.01f, 0.01f);
      spots.push_back(point * spacing + Vec2{x, dice.between(-0.01f, 0.01f)});
    }
  }
  std::sort(spots.begin(), spots.end(), [](Vec2 a, Vec2 b) { return dot(a, a) < dot(b, b); });
  spots.resize(count);
  for (std::size_t i = count; i > 1; --i) std::swap(spots[i - 1], spots[dice.below(i)]);
  return spots;
}

template <int D>
class Horde {
 public:
  Horde(std::size_t count, bool has_masses) : inputs_(count) {
    CharacterSettings<D> settings = {.shape = Ball<D>{radius}};
    if (has_masses) settings.mass = 80;
    if constexpr (D == 3) {
      settings.shape = Capsule3{radius, 1.8f};
      scene_.add({.shape = Box3{{400, 1, 400}}, .position = {0, -0.5f, 0}});
    }
    for (const Vec2 spot : spots_for(count, dice_))
      ids_.push_back(scene_.add_character(settings, place_of<D>(spot, height)));
  }

  /// By the wall clock, and of the ticks alone.
  double ns_per_move(int ticks, const TickOptions& options) {
    std::chrono::duration<double, std::nano> time = {};
    for (int tick = 0; tick < ticks; ++tick) {
      for (std::size_t i = 0; i < ids_.size(); ++i) {
        const Vec<D> position = scene_.state(ids_[i]).position;
        inputs_[i].move = normalized(place_of<D>({position.x, position[D - 1]}, 0)) * -speed;
      }
      scene_.set_many_inputs(ids_, inputs_);
      const auto start = std::chrono::steady_clock::now();
      scene_.tick(dt, options);
      time += std::chrono::steady_clock::now() - start;
    }
    return time.count() / ticks / static_cast<double>(ids_.size());
  }

  /// A small ball is swept by a metre, anywhere in the horde.
  double ns_per_query() {
    constexpr std::size_t queries = 100'000;
    std::vector<Vec<D>> starts(queries);
    for (Vec<D>& start : starts)
      start = scene_.state(ids_[dice_.below(ids_.size())]).position + place_of<D>({0.4f, 0.2f}, 0);
    const bench::Stopwatch stopwatch;
    for (const Vec<D> start : starts) static_cast<void>(scene_.sweep(Ball<D>{0.05f}, start, {.x = 1}));
    return stopwatch.seconds() * 1e9 / queries;
  }

 private:
  test::Dice dice_{1};
  Scene<D> scene_;
  std::vector<CharacterId> ids_;
  std::vector<Input<D>> inputs_;
};

template <int D>
void measure(std::size_t count, bool has_masses, std::size_t threads, int ticks) {
  const tbb::global_control control(tbb::global_control::max_allowed_parallelism, threads);
  TickOptions options;
  if (threads > 1) {
    options.parallel_for = [](std::size_t jobs, const std::function<void(std::size_t)>& job) {
      tbb::parallel_for(std::size_t{0}, jobs, job);
    };
  }
  Horde<D> horde(count, has_masses);
  horde.ns_per_move(ticks, options);  // until it is packed
  const double move = horde.ns_per_move(ticks, options);
  std::printf("{\"ns_per_move\": %.1f, \"ns_per_query\": %.1f}\n", move, horde.ns_per_query());
}

}  // namespace

int main(int argc, char** argv) {
  const bench::Arguments names = {"2|3", "CHARACTERS", "masses|none", "THREADS", "TICKS"};
  return bench::run_program(argc, argv, names, [](const bench::Arguments& arguments) {
    (arguments[0] == "2" ? measure<2> : measure<3>)(std::stoul(arguments[1]), arguments[2] == "masses",
                                                    std::stoul(arguments[3]), std::stoi(arguments[4]));
  });
}
