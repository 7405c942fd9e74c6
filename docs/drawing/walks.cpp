// The pictures of a 3D character on a mesh, seen from the side.
#include <array>
#include <vector>

#include <sidle/character.hpp>

#include "pictures.hpp"

namespace sidle::drawing {
namespace {

constexpr float pixels_per_metre = 44;
constexpr float dt = 1.f / 60;
constexpr int ticks_per_frame = 3;
constexpr int ticks_per_ghost = 24;
constexpr Capsule3 body = {.radius = 0.35f, .height = 1.8f};

struct Walk {
  Vec2 corner = {};               ///< Where the level's origin is in the picture.
  std::vector<Vec2> ground = {};  ///< The level's profile from left to right, in metres.
  CharacterSettings3 settings = {.shape = body};
  Vec2 feet = {};   ///< Where they start.
  float speed = 0;  ///< To the right, in metres a second.
  int ticks = 0;

  Vec2 in_picture(float x, float y) const { return corner + Vec2{x, -y} * pixels_per_metre; }
};

/// The profile, drawn out along z.
Mesh mesh_of(std::span<const Vec2> profile) {
  std::vector<Vec3> corners;
  for (std::size_t i = 1; i < profile.size(); ++i) {
    const auto [a, b] = std::array{profile[i - 1], profile[i]};
    corners.insert(corners.end(), {{a.x, a.y, -2}, {a.x, a.y, 2}, {b.x, b.y, 2}});
    corners.insert(corners.end(), {{a.x, a.y, -2}, {b.x, b.y, 2}, {b.x, b.y, -2}});
  }
  return *Mesh::create({.vertices = corners});
}

std::vector<CharacterState3> play(const Walk& walk) {
  World3 world;
  world.add({.shape = mesh_of(walk.ground)});
  CharacterState3 state = {.position = {walk.feet.x, walk.feet.y + body.height / 2, 0}};
  std::vector<CharacterState3> states;
  for (int tick = 0; tick <= walk.ticks; ++tick) {
    step(world, walk.settings, state, {.move = Vec3{walk.speed, 0, 0}}, dt);
    states.push_back(state);
  }
  return states;
}

void draw_ground(Drawing& drawing, const Walk& walk) {
  constexpr float bottom = -0.25f;
  std::vector<Vec2> outline = {walk.in_picture(walk.ground.front().x, bottom)};
  for (const Vec2 point : walk.ground) outline.push_back(walk.in_picture(point.x, point.y));
  outline.push_back(walk.in_picture(walk.ground.back().x, bottom));
  drawing.shape({.shape = *Polygon2::create(outline)}, Style::solid);
}

Style style_of(Ground ground) {
  if (ground == Ground::air) return Style::air;
  return ground == Ground::steep ? Style::steep : Style::ground;
}

/// The path of the centre, in the colours of the ground state.
void draw_trail(Drawing& drawing, const Walk& walk, std::span<const CharacterState3> states) {
  std::vector<Vec2> stretch;
  for (std::size_t i = 0; i < states.size(); ++i) {
    const Vec2 point = walk.in_picture(states[i].position.x, states[i].position.y);
    if (stretch.empty() || length(point - stretch.back()) > 1) stretch.push_back(point);
    if (i + 1 < states.size() && states[i + 1].ground == states[i].ground) continue;
    drawing.line(stretch, style_of(states[i].ground));
    stretch = {point};
  }
}

void draw_walk(Drawing& drawing, const Walk& walk) {
  const Capsule2 figure = {.radius = body.radius * pixels_per_metre, .height = body.height * pixels_per_metre};
  const std::vector<CharacterState3> states = play(walk);
  draw_ground(drawing, walk);
  std::vector<Vec2> frames;
  for (std::size_t tick = 0; tick < states.size(); tick += ticks_per_frame) {
    frames.push_back(walk.in_picture(states[tick].position.x, states[tick].position.y));
    if (tick % ticks_per_ghost == 0) drawing.shape({.shape = figure, .position = frames.back()}, Style::ghost);
  }
  draw_trail(drawing, walk, states);
  drawing.moving_shape(figure, frames, static_cast<float>(walk.ticks) * dt);
}

/// Adds a face to the profile, and writes its angle under it.
void add_slope(Drawing& drawing, Walk& walk, float degrees, float metres) {
  const Vec2 start = walk.ground.back();
  walk.ground.push_back(start + Rotation2::by(radians(degrees)) * Vec2{metres, 0});
  drawing.label(walk.in_picture((start.x + walk.ground.back().x) / 2, -0.65f), number(std::abs(degrees)) + "°");
}

/// Adds a riser and a tread to the profile, and writes the riser's height under it.
void add_step(Drawing& drawing, Walk& walk, float riser, float tread) {
  const Vec2 start = walk.ground.back();
  walk.ground.insert(walk.ground.end(), {start + Vec2{0, riser}, start + Vec2{tread, riser}});
  drawing.label(walk.in_picture(start.x, -0.65f), number(riser, 2) + " m");
}

}  // namespace

Drawing draw_slopes() {
  Drawing drawing("A character walks up to a slope that is too steep; another falls on one and slides down", 270);
  Walk up = {.corner = {20, 228}, .ground = {{0, 0}, {2, 0}}, .feet = {0.5f, 0}, .speed = 2.5f, .ticks = 192};
  add_slope(drawing, up, 20, 3.5f);
  add_slope(drawing, up, 40, 2.2f);
  add_slope(drawing, up, 60, 2);
  up.ground.push_back(up.ground.back() + Vec2{0.6f, 0});
  draw_walk(drawing, up);

  Walk down = {.corner = {470, 228}, .ground = {{0, 0}, {3, 0}}, .feet = {3.6f, 2.9f}, .ticks = 96};
  add_slope(drawing, down, 60, 3);
  down.ground.push_back(down.ground.back() + Vec2{0.6f, 0});
  draw_walk(drawing, down);
  return drawing;
}

Drawing draw_steps() {
  Drawing drawing("A character walks up steps, and stops at the first that is above its step height", 190);
  Walk walk = {.corner = {20, 148},
               .ground = {{0, 0}, {2.6f, 0}},
               .settings = {.shape = body, .step_height = 0.3f},
               .feet = {0.5f, 0},
               .speed = 3,
               .ticks = 264};
  for (const float riser : {0.1f, 0.2f, 0.3f, 0.3f, 0.33f}) add_step(drawing, walk, riser, 2.56f);
  draw_walk(drawing, walk);
  return drawing;
}

Drawing draw_snapping() {
  Drawing drawing("Without snapping a character flies off a crest; with it, it stays on the ground", 230);
  Walk walk = {.corner = {20, 188},
               .ground = {{0, 2}, {1.6f, 2}, {4.8f, 0}, {7.4f, 0}},
               .settings = {.shape = body, .snap_distance = 0.f},
               .feet = {0.5f, 2},
               .speed = 5,
               .ticks = 75};
  draw_walk(drawing, walk);
  drawing.label(walk.in_picture(3.7f, -0.65f), "snap_distance 0");

  walk.corner.x = 374;
  walk.settings.snap_distance = {};
  draw_walk(drawing, walk);
  drawing.label(walk.in_picture(3.7f, -0.65f), "the default");
  return drawing;
}

}  // namespace sidle::drawing
