#include "platformer/platformer.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace sidle::samples::platformer {
namespace {

constexpr float spring_speed = 440;

// In the order of `Kind`.
constexpr std::array<std::string_view, 10> classes = {"ferry", "lift",       "crusher", "coin",   "spring",
                                                      "lava",  "checkpoint", "goal",    "ladder", "water"};

}  // namespace

Game::Game(const Map& map)
    : checkpoint_(map.object("spawn")->centre), player_(scene_.add_character(character, checkpoint_)) {
  for (const ColliderDef2& collider : map.colliders) scene_.add(collider);
  for (const MapObject& object : map.objects) add_thing(object);
}

void Game::add_thing(const MapObject& object) {
  const auto index = std::find(classes.begin(), classes.end(), object.type) - classes.begin();
  if (index == std::ssize(classes) || object.shapes.empty()) return;
  const auto kind = static_cast<Kind>(index);
  const bool moves = kind <= Kind::crusher;
  ColliderDef2 body = object.shapes.front();
  body.trigger = !moves;
  if (kind == Kind::lift) body.one_way = Vec2{0, -1};  // it must not crush whoever waits in its pit
  if (kind == Kind::ladder) body.layer = ladder_layer;
  if (kind == Kind::water) body.layer = water_layer;
  body.tag = things_.size();
  things_.push_back({kind, scene_.add(body), moves ? std::optional(Shuttle(object)) : std::nullopt});
}

void Game::tick(const Command& command, float dt) {
  clock_ += dt;
  if (!score_.finished) score_.seconds = clock_;
  for (const Thing& thing : things_) {
    if (thing.shuttle) scene_.move_to(thing.collider, thing.shuttle->position_at(clock_));
  }

  scene_.set_settings(player_, character);  // these two are set in each tick only as a slider may have changed them
  scene_.set_motor(player_, motor_settings);
  scene_.set_controls(player_, {.stick = {command.run, command.dive}, .jump = command.jump});
  if (command.drop) scene_.set_input(player_, {.drop = true});  // unlike the control, this gives way to a jump
  scene_.tick(dt);

  is_dead_ = scene_.last_step(player_).crushed;
  for (const TriggerEvent& event : scene_.trigger_events()) {
    if (event.entered) touch(things_[event.trigger.tag]);
  }
  if (is_dead_) respawn();
}

void Game::touch(const Thing& thing) {
  if (thing.kind == Kind::coin && scene_.remove(thing.collider)) ++score_.coins;
  if (thing.kind == Kind::spring) scene_.set_input(player_, {.launch = Vec2{state().velocity.x, -spring_speed}});
  if (thing.kind == Kind::lava) is_dead_ = true;
  if (thing.kind == Kind::checkpoint) checkpoint_ = scene_.world().get(thing.collider)->position;
  if (thing.kind == Kind::goal) score_.finished = true;
}

void Game::respawn() {
  ++score_.deaths;
  scene_.teleport(player_, checkpoint_);
}

}  // namespace sidle::samples::platformer
