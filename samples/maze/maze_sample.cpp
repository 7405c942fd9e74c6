#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>

#include "maze/maze.hpp"
#include "palette.hpp"
#include "sample.hpp"

namespace sidle::samples {
namespace {

constexpr float wall_height = 2;
constexpr float body_height = 1.8f;
constexpr float beacon_height = 30;
constexpr float coping_height = 0.12f;
constexpr Colour far_wall_colour = 0x8fbcff;
constexpr Colour near_wall_colour = 0x86f0b0;
constexpr Colour coping_colour = 0xfff4e2;
constexpr float banner_seconds = 3;

// On the route.
constexpr float turn_per_tick = 0.12f;
constexpr float near_enough = 0.9f;
constexpr int most_ticks = 3600;

Vec3 lifted(Vec2 point, float height) { return {point.x, height, point.y}; }

/// A square column that reaches from `bottom` up to `top`.
ColliderDef3 column(Vec2 centre, float width, float bottom, float top) {
  return {.shape = Box3{.size = {width, top - bottom, width}}, .position = lifted(centre, (bottom + top) / 2)};
}

Colour mix(Colour from, Colour to, float share) {
  Colour mixed = 0;
  for (const unsigned shift : {0U, 8U, 16U}) {
    const auto channel = [&](Colour colour) { return static_cast<float>(colour >> shift & 0xffU); };
    mixed |= static_cast<Colour>(std::lerp(channel(from), channel(to), share)) << shift;
  }
  return mixed;
}

std::vector<Prop<3>> scenery_of(const Maze& maze) {
  const MazePlan& plan = maze.plan();
  const float width = static_cast<float>(plan.size) * Maze::tile_size;
  const Vec2 exit = maze.centre_of(plan.way.back());
  std::vector<Prop<3>> props = {
      {.body = column({width / 2, width / 2}, width, -1, 0), .colour = palette::ground},
      {.body = column(exit, Maze::tile_size, 0, 0.02f), .colour = palette::green, .role = Role::decoration},
      {.body = column(exit, 0.4f, wall_height, beacon_height), .colour = palette::green, .role = Role::decoration},
  };
  for (int index = 0; index < plan.size * plan.size; ++index) {
    if (plan.tiles[static_cast<std::size_t>(index)] == MazePlan::open) continue;
    const Cell cell = {index % plan.size, index / plan.size};
    const Vec2 centre = maze.centre_of(cell);
    const Colour colour = mix(near_wall_colour, far_wall_colour, std::min(length(centre - exit) / width, 1.f));
    const bool is_pillar = cell.x % 2 == 0 && cell.y % 2 == 0;
    const float top = wall_height - coping_height;
    props.push_back({.body = column(centre, Maze::tile_size, 0, top),
                     .colour = is_pillar ? mix(colour, coping_colour, 0.3f) : colour});
    props.push_back({.body = column(centre, Maze::tile_size, top, wall_height), .colour = coping_colour});
  }
  return props;
}

Contacts3 contacts_of(const Maze::Player& player) {
  Contacts3 contacts;
  for (const Touch2& flat : player.contacts) {
    Touch3 touch;
    touch.point = lifted(flat.point, body_height / 2);
    touch.normal = lifted(flat.normal, 0);
    contacts.push_back(touch);
  }
  return contacts;
}

class MazeSample final : public Sample {
 public:
  void tick(const Hands& hands, float dt) override {
    const std::uint32_t seed = maze_.seed();
    previous_ = maze_.player().position;
    maze_.update({.walk = hands.stick, .turn = hands.look}, dt);
    banner_left_ -= dt;
    if (maze_.seed() != seed) {
      banner_left_ = banner_seconds;
      ++mazes_solved_;
      scenery_ = scenery_of(maze_);
      previous_ = maze_.player().position;
    }
    walked_ += length(maze_.player().position - previous_);
  }

  /// In the maze that the player has got to.
  void restart() override {
    maze_.respawn();
    previous_ = maze_.player().position;
    mazes_solved_ = 0;
    walked_ = banner_left_ = 0;
  }

  std::variant<View<2>, View<3>> view() const override {
    const Maze::Player& player = maze_.player();
    const Prop<3> body = {.body = column(player.position, Maze::footprint.size.x, 0, body_height),
                          .colour = palette::blue,
                          .previous = lifted(previous_, body_height / 2)};
    return View<3>{.scenery = scenery_,
                   .scenery_revision = static_cast<int>(maze_.seed()),
                   .hero = {.prop = body, .contacts = contacts_of(player)},
                   .camera = {.eye = maze_.eye(),
                              .previous_eye = lifted(previous_, Maze::eye_height),
                              .yaw = player.yaw,
                              .pitch = player.pitch,
                              .near_plane = Maze::near_plane,
                              .exit = lifted(maze_.centre_of(maze_.plan().way.back()), 2 * wall_height)},
                   .banner = banner_left_ > 0 ? "You found the exit. This is the next maze." : ""};
  }

  std::vector<HudLine> hud() const override {
    return {{"seed", std::to_string(maze_.seed())},
            {"mazes solved", std::to_string(mazes_solved_)},
            {"walked", metres_walked()},
            {"walls touched", std::to_string(maze_.player().contacts.size())}};
  }

  std::variant<Dials<2>, Dials<3>> dials() override { return Dials<3>{}; }

  /// Heads for the next room on the way, and lets the view swing round after.
  std::optional<Hands> route() override {
    if (mazes_solved_ > 0 || ++route_ticks_ > most_ticks) return std::nullopt;
    const std::vector<Cell>& way = maze_.plan().way;
    const Vec2 ahead = maze_.centre_of(way[next_room_]) - maze_.player().position;
    if (length(ahead) < near_enough && next_room_ + 1 < way.size()) ++next_room_;
    const Vec2 heading = Rotation2::by(-maze_.player().yaw) * normalized(ahead);
    return Hands{.stick = heading, .look = {heading.x * turn_per_tick, 0}};
  }

  Verdict verdict() const override {
    if (mazes_solved_ == 0) return {false, "walked " + metres_walked() + " and found no exit"};
    return {true, "walked " + metres_walked() + " to the exit, and stands in maze " + std::to_string(maze_.seed())};
  }

 private:
  std::string metres_walked() const { return std::to_string(static_cast<int>(walked_)) + " m"; }

  Maze maze_;
  std::vector<Prop<3>> scenery_ = scenery_of(maze_);
  Vec2 previous_ = maze_.player().position;
  int mazes_solved_ = 0;
  float walked_ = 0;
  float banner_left_ = 0;  ///< In seconds.
  std::size_t next_room_ = 1;
  int route_ticks_ = 0;
};

}  // namespace

std::unique_ptr<Sample> make_maze() { return std::make_unique<MazeSample>(); }

}  // namespace sidle::samples
