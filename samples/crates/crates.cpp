#include "crates/crates.hpp"

#include <algorithm>

namespace sidle::samples {
namespace {

constexpr int loose_crates = 36;
constexpr float wall = 16;
constexpr float least_side = 20;
constexpr float most_side = 40;
constexpr float seconds_between_turns = 3;
constexpr float flings_per_second = 1.5f;  ///< For each crate that is at rest.
constexpr float fast_share = 0.25f;

Crate block(Vec2 size, Vec2 position, Vec2 velocity = {}) {
  return {.size = size, .position = position, .velocity = velocity, .is_movable = false};
}

std::vector<Crate> player_and_blocks() {
  constexpr Vec2 yard = Crates::yard;
  return {
      {.size = {32, 32}, .position = {480, 300}},
      block({yard.x, wall}, {yard.x / 2, wall / 2}),
      block({yard.x, wall}, {yard.x / 2, yard.y - wall / 2}),
      block({wall, yard.y}, {wall / 2, yard.y / 2}),
      block({wall, yard.y}, {yard.x - wall / 2, yard.y / 2}),
      block({64, 64}, {300, 300}),
      block({64, 64}, {660, 300}),
      block({32, 96}, {300, 130}, {120, 0}),
      block({32, 96}, {660, 470}, {-120, 0}),
      block({96, 32}, {130, 320}, {0, 80}),  // This one gets near enough to the wall to crush.
      block({96, 32}, {830, 420}, {0, -80}),
  };
}

}  // namespace

Crates::Crates() : crates_(player_and_blocks()), seconds_to_turn_(seconds_between_turns) {
  for (int i = 0; i < loose_crates; ++i) {
    const float side = least_side + (most_side - least_side) * random_share();
    crates_.push_back({.size = {side, side}});
    drop(crates_.back());
    fling(crates_.back());
  }
}

void Crates::update(Vec2 stick, float dt) {
  for (Crate& crate : crates_) {
    if (crate.is_crushed) drop(crate);
    if (crate.is_movable && crate.velocity == Vec2{} && random_share() < flings_per_second * dt) fling(crate);
  }
  crates_.front().velocity = stick * (player_speed / std::max(length(stick), 1.f));

  // The blocks turn back on time, however long the frame.
  while (dt >= seconds_to_turn_) {
    move_crates(crates_, seconds_to_turn_);
    dt -= seconds_to_turn_;
    seconds_to_turn_ = seconds_between_turns;
    for (Crate& crate : crates_) {
      if (!crate.is_movable) crate.velocity = -crate.velocity;
    }
  }
  move_crates(crates_, dt);
  seconds_to_turn_ -= dt;
}

/// From 0 to 1. The standard's distributions differ between platforms.
float Crates::random_share() { return static_cast<float>(random_() % 1024) / 1024; }

void Crates::drop(Crate& crate) {
  const auto is_in_the_way = [&](const Crate& other) {
    return &other != &crate && overlaps(crate.placed(), other.placed());
  };
  do {
    crate.position = {yard.x * random_share(), yard.y * random_share()};
  } while (std::any_of(crates_.begin(), crates_.end(), is_in_the_way));
  crushed_ += crate.is_crushed ? 1 : 0;
  crate.is_crushed = false;
  crate.velocity = {};
}

void Crates::fling(Crate& crate) {
  const float speed = random_share() < fast_share ? fast_speed : slow_speed;
  crate.velocity = Rotation2::by(radians(360 * random_share())) * Vec2{speed, 0};
}

}  // namespace sidle::samples
