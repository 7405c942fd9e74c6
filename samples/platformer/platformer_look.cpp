#include "platformer/platformer_look.hpp"

#include <array>

#include "palette.hpp"
#include "platformer/platformer_map.hpp"

namespace sidle::samples::platformer {
namespace {

constexpr Colour grass = 0x7cc59a;
constexpr Colour pale = 0xaab2be;

// In the order of `Kind`.
constexpr std::array<Colour, 10> colours = {palette::purple,    palette::purple, 0xb5523b, palette::gold,
                                            palette::purple,    palette::coral,  pale,     palette::gold,
                                            palette::pale_wood, palette::water};

Polygon2 triangle(Vec2 a, Vec2 b, Vec2 c) { return *Polygon2::create(std::array{a, b, c}); }

// The trigger is taller than the flag, so that nobody jumps over it.
void add_flag(std::vector<Prop<2>>& props, const ColliderDef2& trigger, Colour colour) {
  static const Polygon2 cloth = triangle({1, 0}, {15, 5}, {1, 10});
  constexpr float height = 2 * tile;
  const Box2* const box = trigger.shape.get_if<Box2>();
  const Vec2 top = trigger.position + Vec2{0, (box != nullptr ? box->size.y / 2 : 0) - height};
  props.push_back({.body = trigger, .colour = colour, .role = Role::hidden});
  props.push_back({.body = {.shape = Box2{{2, height}}, .position = top + Vec2{0, height / 2}},
                   .colour = palette::slate,
                   .role = Role::paint});
  props.push_back({.body = {.shape = cloth, .position = top}, .colour = colour, .role = Role::paint});
}

void add_ladder(std::vector<Prop<2>>& props, const ColliderDef2& trigger, Colour colour) {
  constexpr float rung_spacing = 6;
  const Box2* const box = trigger.shape.get_if<Box2>();
  const Vec2 size = box != nullptr ? box->size : Vec2{};
  const auto add_bar = [&](Vec2 bar, Vec2 offset) {
    props.push_back({.body = {.shape = Box2{bar}, .position = trigger.position + offset},
                     .colour = palette::wood,
                     .role = Role::paint});
  };
  props.push_back({.body = trigger, .colour = colour});
  for (const float side : {-1.f, 1.f}) add_bar({2, size.y}, {side * (size.x / 2 - 1), 0});
  for (int i = 1; i < static_cast<int>(size.y / rung_spacing); ++i)
    add_bar({size.x, 1.5f}, {0, static_cast<float>(i) * rung_spacing - size.y / 2});
}

void add_mountains(std::vector<Prop<2>>& props, Bounds2 level, int count, float height, Colour colour) {
  const float spacing = level.max.x / static_cast<float>(count);
  for (int i = 1; i < count; ++i) {
    const float peak = height * (1 - 0.15f * static_cast<float>(i % 3));
    props.push_back({.body = {.shape = triangle({-spacing, 0}, {0, -peak}, {spacing, 0}),
                              .position = {spacing * static_cast<float>(i), level.max.y}},
                     .colour = colour,
                     .role = Role::paint});
  }
}

}  // namespace

std::vector<Prop<2>> scenery_of(const Map& map) {
  const TileGrid& rock = *map.grid("Rock");
  std::vector<Prop<2>> scenery;
  add_mountains(scenery, map.bounds, 5, 21 * tile, 0xe2e8f0);
  add_mountains(scenery, map.bounds, 9, 14 * tile, 0xd5dee9);
  // The rock covers all but the top of a green copy of itself.
  scenery.push_back({.body = {.shape = rock, .position = {0, -2}}, .colour = grass, .role = Role::paint});
  scenery.push_back({.body = {.shape = rock}, .colour = palette::slate});
  scenery.push_back({.body = {.shape = *map.grid("One-way")}, .colour = palette::wood});
  return scenery;
}

std::vector<Prop<2>> actors_of(const Game& game, float dt) {
  std::vector<Prop<2>> actors;
  for (const Thing& thing : game.things()) {
    std::optional<ColliderDef2> body = game.scene().world().get(thing.collider);
    if (!body) continue;
    const Colour colour = colours[static_cast<std::size_t>(thing.kind)];
    if (thing.kind == Kind::checkpoint) {
      add_flag(actors, *body, body->position == game.checkpoint() ? palette::green : colour);
    } else if (thing.kind == Kind::goal) {
      add_flag(actors, *body, game.score().finished ? palette::green : colour);
    } else if (thing.kind == Kind::ladder) {
      add_ladder(actors, *body, colour);
    } else {
      body->trigger = thing.kind == Kind::water;  // a trigger is drawn see-through
      actors.push_back({.body = *body, .colour = colour});
      if (thing.shuttle) actors.back().previous = thing.shuttle->position_at(game.clock() - dt);
    }
  }
  return actors;
}

}  // namespace sidle::samples::platformer
