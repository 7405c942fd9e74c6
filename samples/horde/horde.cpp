#include "horde/horde.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace sidle::samples {
namespace {

constexpr float wall_thickness = 16;
constexpr int chaser_columns = 25;
constexpr int chaser_rows = 40;
constexpr float chaser_spacing = 13;

const CharacterSettings2 hero_body = {.shape = Circle2{16}, .reports_contacts = true, .mass = 2000};
const CharacterSettings2 crate_body = {.shape = Box2{{32, 32}}, .mass = 400};
const CharacterSettings2 chaser_body = {.shape = Circle2{5}, .mass = 10};

ColliderDef2 wall_between(Vec2 from, Vec2 to) { return {.shape = Box2{to - from}, .position = (from + to) / 2}; }

}  // namespace

std::vector<ColliderDef2> Horde::level() {
  const Vec2 jamb = {wall_thickness / 2, door_width / 2};
  return {wall_between({0, 0}, {yard.x, wall_thickness}),
          wall_between({0, yard.y - wall_thickness}, yard),
          wall_between({0, 0}, {wall_thickness, yard.y}),
          wall_between({yard.x - wall_thickness, 0}, yard),
          wall_between({door.x - jamb.x, 0}, {door.x + jamb.x, door.y - jamb.y}),
          wall_between({door.x - jamb.x, door.y + jamb.y}, {door.x + jamb.x, yard.y})};
}

Horde::Horde() : hero_(scene_.add_character(hero_body, {120, 300})) {
  for (const ColliderDef2& body : level()) scene_.add(body);
  for (const Vec2 place : {Vec2{200, 300}, {250, 300}, {300, 300}, {240, 160}, {400, 120}, {240, 440}, {400, 480}})
    crates_.push_back(scene_.add_character(crate_body, place));
  for (int row = 0; row < chaser_rows; ++row) {
    for (int column = 0; column < chaser_columns; ++column) {
      const Vec2 cell = {static_cast<float>(column) + (row % 2 == 0 ? 0 : 0.5f), static_cast<float>(row)};
      chasers_.push_back(scene_.add_character(chaser_body, Vec2{600, 44} + cell * chaser_spacing));
    }
  }
  inputs_.resize(chasers_.size());
}

void Horde::update(Vec2 stick, float dt) {
  scene_.set_input(hero_, {.move = stick * (hero_speed / std::max(length(stick), 1.f))});
  for (std::size_t i = 0; i < chasers_.size(); ++i)
    inputs_[i].move = heading_from(scene_.state(chasers_[i]).position) * chaser_speed;
  scene_.set_many_inputs(chasers_, inputs_);
  scene_.tick(dt);
}

bool Horde::bites(CharacterId chaser) const { return !scene_.contacts_of(chaser).empty(); }

/// All the pathfinding that two rooms need: at the hero, or from the other room through the door.
Vec2 Horde::heading_from(Vec2 position) const {
  const Vec2 hero = scene_.state(hero_).position;
  const float to_heros_room = hero.x < door.x ? -1 : 1;
  if ((position.x - door.x) * to_heros_room > wall_thickness) return normalized(hero - position);
  const float gap = door_width / 2 - wall_thickness / 2;
  const Vec2 exit = {door.x + 2 * wall_thickness * to_heros_room, std::clamp(position.y, door.y - gap, door.y + gap)};
  return normalized(exit - position);
}

}  // namespace sidle::samples
