#include "platformer/platformer_look.hpp"

#include <array>

#include "palette.hpp"
#include "platformer/platformer_map.hpp"

namespace sidle::samples::platformer {
namespace {

constexpr Colour wood = 0xb9926a;
constexpr Colour pale = 0xaab2be;

// In the order of `Kind`.
constexpr std::array<Colour, 8> colours = {palette::purple, palette::purple, 0xb5523b, palette::gold,
                                           palette::green,  palette::coral,  pale,     palette::gold};

Polygon2 triangle(Vec2 a, Vec2 b, Vec2 c) { return *Polygon2::create(std::array{a, b, c}); }

// The trigger is taller than the flag, so that nobody jumps over it.
void add_flag(std::vector<Prop<2>>& props, const ColliderDef2& trigger, Colour colour) {
  static const Polygon2 cloth = triangle({1, 0}, {15, 5}, {1, 10});
  constexpr float height = 2 * tile;
  const Vec2 top = trigger.position + Vec2{0, trigger.shape.get_if<Box2>()->size.y / 2 - height};
  props.push_back({.body = trigger, .colour = colour, .is_hidden = true});
  props.push_back({.body = {.shape = Box2{{2, height}}, .position = top + Vec2{0, height / 2}},
                   .colour = palette::slate,
                   .is_ghost = true});
  props.push_back({.body = {.shape = cloth, .position = top}, .colour = colour, .is_ghost = true});
}

}  // namespace

std::vector<Prop<2>> scenery_of(const Map& map) {
  std::vector<Prop<2>> scenery;
  for (const MapLayer& layer : map.layers) {
    if (layer.grid)
      scenery.push_back({.body = map.colliders[*layer.grid], .colour = layer.name == "Rock" ? palette::slate : wood});
  }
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
    } else {
      actors.push_back({.body = *body, .colour = colour});
      if (thing.shuttle) actors.back().previous = thing.shuttle->position_at(game.clock() - dt);
    }
  }
  return actors;
}

}  // namespace sidle::samples::platformer
