#include <sidle/grid_walker.hpp>

#include "movement/cast/jumble.hpp"
#include "movement/cast/walk.hpp"
#include "support/allocations.hpp"

namespace sidle::tiled {
namespace {

using Crowds2 = EitherShape;
INSTANTIATE_TEST_SUITE_P(Each, Crowds2, testing::Bool(), shape_name);

constexpr std::uint32_t maps = 40;
constexpr int characters = 12;
constexpr int run_ticks = 300;
constexpr float look_ahead = 2;  // pixels that must be free before standing still is a fault

/// A character that runs, jumps and drops at random.
class Wanderer {
 public:
  Wanderer(const Jumble& jumble, test::Dice& dice, const Shape2& shape)
      : jumble_(jumble),
        dice_(dice),
        settings_{.shape = shape, .step_height = 4, .snap_distance = 8, .gravity = gravity} {
    do {
      state_.position = {dice.between(0, Jumble::rooms * Jumble::room_size.x), dice.between(0, Jumble::room_size.y)};
    } while (jumble.depth(figure_at(state_.position)) > 0);
  }

  /// Returns the rule that the step broke, or null.
  const char* advance(float top_speed) {
    Input2 input{.move = move_};
    if (dice_.below(20) == 0) {
      move_ = {dice_.below(8) == 0 ? 0 : dice_.between(-top_speed, top_speed), 0};
      input = {.move = move_, .jump = dice_.below(2) == 0 ? dice_.between(100, 400) : 0, .drop = dice_.below(4) == 0};
    }
    ticks_since_drop_ = input.drop ? 0 : ticks_since_drop_ + 1;
    before_ = state_.position;
    const Step2 report = step(jumble_.world(), settings_, state_, input, dt);
    distance_ += std::abs(report.motion.x);
    return report.ok && !report.crushed ? judge() : "crushed";
  }

  float distance() const { return distance_; }

  std::string last_step() const {
    return testing::PrintToString(std::vector{before_.x, before_.y, state_.position.x, state_.position.y, move_.x});
  }

 private:
  Figure figure_at(Vec2 centre) const {
    return {centre, half_size(settings_.shape), settings_.shape.get_if<Circle2>() != nullptr};
  }

  const char* judge() {
    const Vec2 now = state_.position;
    if (jumble_.depth(figure_at(now)) > 0.01f * half_size(settings_.shape).x) return "inside";
    if (room_of(now) != room_of(before_)) return "through a wall";
    if (ticks_since_drop_ > 2 && jumble_.sank_through_shelf(figure_at(before_), now)) return "through a shelf";
    const float due = std::min(std::abs(move_.x) * dt, look_ahead);
    ticks_stuck_ = due > 0 && dot(now - before_, normalized(move_)) < due / 10 && has_free_way() ? ticks_stuck_ + 1 : 0;
    ticks_wedged_ = state_.ground != Ground::ground && length(now - before_) < 1e-3f ? ticks_wedged_ + 1 : 0;
    return ticks_stuck_ >= 6 ? "stuck" : (ticks_wedged_ >= 30 ? "wedged" : nullptr);
  }

  static Cell room_of(Vec2 point) {
    return {static_cast<int>(std::floor(point.x / Jumble::room_size.x)),
            static_cast<int>(std::floor(point.y / Jumble::room_size.y))};
  }

  bool has_free_way() const {
    return std::ranges::all_of(std::array{0.25f, 0.5f, 1.f, look_ahead}, [&](float ahead) {
      return jumble_.depth_with_shelves(figure_at(before_ + normalized(move_) * ahead)) < 1e-3f;
    });
  }

  const Jumble& jumble_;
  test::Dice& dice_;
  CharacterSettings2 settings_;
  CharacterState2 state_;
  Vec2 move_;
  Vec2 before_;
  float distance_ = 0;
  int ticks_since_drop_ = 0;
  int ticks_stuck_ = 0;
  int ticks_wedged_ = 0;
};

/// Returns the distance that a character covers sideways, on average.
float expect_no_fault(const Shape2& shape, float top_speed) {
  float distance = 0;
  for (std::uint32_t seed = 1; seed <= maps; ++seed) {
    test::Dice dice(seed);
    const Jumble jumble(dice);
    for (int character = 0; character < characters; ++character) {
      Wanderer wanderer(jumble, dice, shape);
      const char* fault = nullptr;
      for (int tick = 0; tick < run_ticks && fault == nullptr; ++tick) fault = wanderer.advance(top_speed);
      EXPECT_EQ(fault, nullptr) << "seed " << seed << ", character " << character << ": " << fault
                                << "; from, to and move are " << wanderer.last_step();
      distance += wanderer.distance();
    }
  }
  return distance / (maps * characters);
}

TEST_P(Crowds2, TheJudgeMeasuresHowDeepAFigureIsInTheBorder) {
  test::Dice dice(1);
  const Jumble jumble(dice);
  const Figure in_the_corner{.centre = {-2, -2}, .half_size = {6, 6}, .round = !is_box()};
  EXPECT_NEAR(jumble.depth(in_the_corner), is_box() ? 4 : 6 - 2 * std::sqrt(2.f), 1e-4f);
}

TEST_P(Crowds2, RunnersInRandomMapsAreNeverInsideThroughOrStuck) { EXPECT_GT(expect_no_fault(body(), 240), 100); }

TEST_P(Crowds2, DashersInRandomMapsAreNeverInsideThroughOrStuck) { EXPECT_GT(expect_no_fault(body(), 6000), 200); }

TEST_P(Crowds2, StepsAndSlidesAllocateNothing) {
  test::Dice dice(1);
  const Jumble jumble(dice);
  Wanderer wanderer(jumble, dice, body());
  const auto play = [&] {
    for (int tick = 0; tick < run_ticks; ++tick) {
      wanderer.advance(1000);
      move_and_slide(jumble.world(), body(), {dice.between(0, 400), 90}, {dice.between(-300, 300), 40});
    }
  };
  EXPECT_EQ(test::allocations_in(play), 0U);
}

TEST(GridWalker, AllocatesNothing) {
  const TileGrid grid = drawn_grid({"....", "...#"});
  Reservations taken(grid);
  GridWalker walker;
  const auto play = [&] {
    taken.place(walker, {0, 0});
    for (int tick = 0; tick < run_ticks; ++tick) step(grid, taken, {}, walker, {1, 1}, dt);
  };
  EXPECT_EQ(test::allocations_in(play), 0U);
  EXPECT_EQ(walker.cell, (Cell{2, 1}));
}

}  // namespace
}  // namespace sidle::tiled
