#include "maze/maze.hpp"

#include <algorithm>

namespace sidle::samples {
namespace {

constexpr float max_pitch_degrees = 89;

}  // namespace

Maze::Maze(std::uint32_t seed, int rooms) : rooms_(rooms) { enter(seed); }

void Maze::update(const Input& input, float dt) {
  player_.yaw += input.turn.x;
  player_.pitch = std::clamp(player_.pitch + input.turn.y, -radians(max_pitch_degrees), radians(max_pitch_degrees));

  const Vec2 walk = input.walk / std::max(length(input.walk), 1.f);
  const Vec2 motion = Rotation2::by(player_.yaw) * walk * (speed * dt);
  const Slide2 slide = move_and_slide(world_, footprint, player_.position, motion);
  player_.position = slide.position;
  player_.contacts = slide.contacts;

  if (world_.cell_at(walls_, player_.position) == plan_.way.back()) enter(seed_ + 1);
}

void Maze::respawn() {
  // The start is in a corner, so its corridor runs along +x or +y.
  const bool runs_along_x = plan_.way[1].x > plan_.way[0].x;
  player_ = {.position = centre_of(plan_.way[0]), .yaw = radians(runs_along_x ? 90 : 180)};
}

void Maze::enter(std::uint32_t seed) {
  seed_ = seed;
  plan_ = plan_maze(seed, rooms_);
  const Result<TileGrid> grid = TileGrid::create(
      {.width = plan_.size, .height = plan_.size, .tile_size = {tile_size, tile_size}, .cells = plan_.tiles});
  world_ = {};
  walls_ = world_.add({.shape = *grid});
  respawn();
}

}  // namespace sidle::samples
