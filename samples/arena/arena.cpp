#include "arena/arena.hpp"

#include <algorithm>

namespace sidle::samples {
namespace {

constexpr Vec2 start = {120, 300};
constexpr float border = 24;

ColliderDef2 box(Arena::Kind kind, Vec2 size, Vec2 position, std::uint32_t mask) {
  return {.shape = Box2{.size = size},
          .position = position,
          .layer = kind,
          .mask = mask,
          .trigger = kind == Arena::trigger_kind,
          .tag = kind,
          .reports_contacts = kind == Arena::player_kind};
}

}  // namespace

std::vector<ColliderDef2> Arena::level() {
  return {
      box(wall_kind, {size.x, border}, {size.x / 2, border / 2}, player_kind),
      box(wall_kind, {size.x, border}, {size.x / 2, size.y - border / 2}, player_kind),
      box(wall_kind, {border, size.y}, {border / 2, size.y / 2}, player_kind),
      box(wall_kind, {border, size.y}, {size.x - border / 2, size.y / 2}, player_kind),
      box(wall_kind, {40, 240}, {420, 300}, player_kind),
      box(trigger_kind, {120, 120}, {620, 300}, player_kind),
      // The player's mask accepts it, but a contact takes the consent of both.
      box(decoration_kind, {64, 64}, {260, 300}, 0),
  };
}

Arena::Arena() {
  for (const ColliderDef2& collider : level()) scene_.add(collider);
  const ColliderDef2 body = box(player_kind, player_box.size, start, wall_kind | trigger_kind | decoration_kind);
  player_ = {.collider = scene_.add(body), .position = start};
}

void Arena::update(Vec2 stick, float dt) {
  for (seconds_due_ += dt; seconds_due_ >= tick_seconds; seconds_due_ -= tick_seconds) tick(stick);
}

// The player moves first and is pushed back after. That is safe because a tick's 4 pixels are far less than its size.
void Arena::tick(Vec2 stick) {
  player_.velocity = stick * (speed / std::max(length(stick), 1.f));
  player_.position += player_.velocity * tick_seconds;
  scene_.move_to(player_.collider, player_.position);
  scene_.tick(tick_seconds);

  player_.contacts = static_cast<int>(scene_.contacts_of(player_.collider).size());
  respond_to_walls();
  respond_to_trigger();
}

void Arena::respond_to_walls() {
  player_.is_at_wall = false;
  for (const ContactPair2& contact : scene_.contacts_of(player_.collider)) {
    if (contact.other.tag != wall_kind) continue;
    player_.position += separation(contact.normal, contact.depth);
    player_.velocity = slide(player_.velocity, contact.normal);
    player_.is_at_wall = true;
  }
  if (player_.is_at_wall) scene_.teleport(player_.collider, player_.position);
}

void Arena::respond_to_trigger() {
  for (const TriggerEvent& event : scene_.trigger_events()) {
    player_.is_in_trigger = event.entered;
    if (event.entered) ++player_.trigger_entries;
  }
}

}  // namespace sidle::samples
