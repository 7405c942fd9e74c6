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
constexpr float raft_period = 6;  // seconds, there and back

const CharacterSettings2 hero_body = {.shape = Circle2{16}, .reports_contacts = true, .mass = 2000};
const CharacterSettings2 crate_body = {.shape = Box2{{32, 32}}, .mass = 400};
const CharacterSettings2 chaser_body = {.shape = Circle2{5}, .mass = 10};

ColliderDef2 wall_between(Vec2 from, Vec2 to) { return {.shape = Box2{to - from}, .position = (from + to) / 2}; }

// The bridge and the raft reach over the banks, and have the greater `floor`.
ColliderDef2 floor_of(Horde::Floor kind, Bounds2 area) {
  return {.shape = Box2{area.max - area.min},
          .position = (area.min + area.max) / 2,
          .tag = kind,
          .floor = kind == Horde::yard_floor ? 1 : 2};
}

// A swing with its ends cut off, so that it rests at each dock.
Vec2 raft_position(float seconds) {
  const float share = std::clamp(0.5f - 0.75f * sin_cos(radians(360 * seconds / raft_period)).cos, 0.f, 1.f);
  return Horde::far_dock + (Horde::near_dock - Horde::far_dock) * share;
}

}  // namespace

std::vector<ColliderDef2> Horde::level() {
  const Vec2 jamb = {wall_thickness / 2, door_width / 2};
  return {floor_of(yard_floor, {{0, 0}, {pit.min.x, yard.y}}),
          floor_of(yard_floor, {{pit.max.x, 0}, yard}),
          floor_of(bridge_floor, bridge),
          wall_between({0, 0}, {yard.x, wall_thickness}),
          wall_between({0, yard.y - wall_thickness}, yard),
          wall_between({0, 0}, {wall_thickness, yard.y}),
          wall_between({yard.x - wall_thickness, 0}, yard),
          wall_between({door.x - jamb.x, 0}, {door.x + jamb.x, door.y - jamb.y}),
          wall_between({door.x - jamb.x, door.y + jamb.y}, {door.x + jamb.x, yard.y})};
}

Horde::Horde()
    : raft_(scene_.add(floor_of(raft_floor, {far_dock - raft_size / 2, far_dock + raft_size / 2}))),
      hero_(add(hero_body, {280, 300})) {
  for (const ColliderDef2& body : level()) scene_.add(body);
  for (const Vec2 place : {Vec2{330, 300}, {370, 300}, {410, 300}, {400, 170}, {480, 100}, {360, 500}, {470, 460}})
    crates_.push_back(add(crate_body, place));
  for (int row = 0; row < chaser_rows; ++row) {
    for (int column = 0; column < chaser_columns; ++column) {
      const Vec2 cell = {static_cast<float>(column) + (row % 2 == 0 ? 0 : 0.5f), static_cast<float>(row)};
      chasers_.push_back(add(chaser_body, Vec2{600, 44} + cell * chaser_spacing));
    }
  }
  inputs_.resize(chasers_.size());
}

CharacterId Horde::add(const CharacterSettings2& body, Vec2 position) {
  starts_.push_back({scene_.add_character(body, position), position});
  return starts_.back().id;
}

void Horde::update(Vec2 stick, float dt) {
  scene_.set_input(hero_, {.move = stick * (hero_speed / std::max(length(stick), 1.f))});
  for (std::size_t i = 0; i < chasers_.size(); ++i)
    inputs_[i].move = heading_from(scene_.state(chasers_[i]).position) * chaser_speed;
  scene_.set_many_inputs(chasers_, inputs_);
  clock_ = std::fmod(clock_ + dt, raft_period);
  scene_.move_to(raft_, raft_position(clock_));
  scene_.tick(dt);

  for (const Start& start : starts_) {
    if (scene_.state(start.id).is_on_ground()) continue;
    scene_.teleport(start.id, start.position);
    ++falls_;
  }
}

bool Horde::bites(CharacterId chaser) const { return !scene_.contacts_of(chaser).empty(); }

/// All the pathfinding that two rooms need: at the hero, or from the other room through the door. It
/// knows nothing of the pit.
Vec2 Horde::heading_from(Vec2 position) const {
  const Vec2 hero = scene_.state(hero_).position;
  const float to_heros_room = hero.x < door.x ? -1 : 1;
  if ((position.x - door.x) * to_heros_room > wall_thickness) return normalized(hero - position);
  const float gap = door_width / 2 - wall_thickness / 2;
  const Vec2 exit = {door.x + 2 * wall_thickness * to_heros_room, std::clamp(position.y, door.y - gap, door.y + gap)};
  return normalized(exit - position);
}

}  // namespace sidle::samples
