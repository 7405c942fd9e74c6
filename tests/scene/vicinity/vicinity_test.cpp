// A scene spares a character the platforms and triggers that are far from it. That must change no result.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include "scene/stages.hpp"
#include "support/allocations.hpp"

namespace sidle::staging {
namespace {

/// A long floor with things here and there, which move, rest, jump and go. The same seed makes the same calls.
template <int D>
struct Fairground : Stage<D> {
  static constexpr float length = 6000;
  static constexpr float cell = 16;

  struct Thing {
    ColliderId id = {};
    Vec<D> velocity = {};
    bool spins = false;
  };

  std::mt19937 random;
  ColliderId floor = {};
  std::vector<Thing> things = {};
  std::vector<CharacterId> characters = {};

  Fairground(unsigned seed, bool has_crowd) : random(seed) {
    this->settings.mask = has_crowd ? 3 : 1;
    this->settings.layer = 2;
    if constexpr (D == 2) {
      const std::vector<std::uint32_t> empty(std::size_t{400} * 8, 0);
      const TileKind water = {.id = 2, .trigger = true};
      floor = this->scene.add({.shape = *TileGrid::create({.width = 400,
                                                           .height = 8,
                                                           .tile_size = {cell, cell},
                                                           .cells = empty,
                                                           .kinds = {water},
                                                           .solid_outside = true}),
                               .position = {-length / 2, -8 * cell}});
    } else {
      floor = this->add_floor();
    }
    for (int i = 0; i < 24; ++i) things.push_back({this->scene.add(any_thing())});
    for (int i = 0; i < 24; ++i) characters.push_back(this->spawn(within(length / 2 - 100), 0));
  }

  bool one_in(unsigned count) { return random() % count == 0; }
  float within(float most) { return most * (static_cast<float>(random() % 2001) / 1000 - 1); }

  ColliderDef<D> any_thing() {
    const float x = within(length / 2);
    ColliderDef<D> def = this->slab(x, 35 + within(35), 30);
    def.trigger = one_in(2);
    return def;
  }

  void change(Thing& thing) {
    if (one_in(60)) {
      const float speed = one_in(8) ? 20'000 : 200;
      const float right = within(speed);
      thing = {thing.id, one_in(3) ? Vec<D>{} : this->vec(right, within(20)), one_in(6)};
    }
    if (one_in(300)) this->scene.teleport(thing.id, any_thing().position);
    if (one_in(300)) this->scene.replace(thing.id, any_thing());
    if (one_in(300) && this->scene.remove(thing.id)) thing = {this->scene.add(any_thing())};
    const ColliderDef<D> def = *this->scene.world().get(thing.id);
    if (std::abs(this->right_of(def.position)) > length / 2 && def.position.x * thing.velocity.x > 0)
      thing.velocity.x *= -1;
    if (thing.velocity == Vec<D>{}) return;
    this->scene.move_to(
        thing.id, {def.position + thing.velocity * dt, thing.spins ? this->tilt(9) * def.rotation : def.rotation});
  }

  void change(CharacterId id) {
    if (one_in(40)) {
      const float speed = one_in(3) ? 0 : within(one_in(6) ? 9000 : 300);
      this->steer(id, speed, one_in(2) ? 330 : 0);
    }
    if (one_in(200)) this->scene.set_enabled(id, !one_in(4));
    if (one_in(500)) this->scene.teleport(id, this->vec(within(length / 2), 100));
  }

  void play() {
    for (Thing& thing : things) change(thing);
    for (const CharacterId id : characters) change(id);
    if constexpr (D == 2) {
      const Cell at = {static_cast<int>(random() % 400), 7};
      if (one_in(4)) this->scene.set_tile(floor, at, {.id = static_cast<std::uint32_t>(random() % 3)});
    }
    this->run(1);
  }
};

/// Puts a moving trigger and several solids over everything. They meet nobody, but are near to all.
template <int D>
ColliderId cover(Stage<D>& stage) {
  ColliderDef<D> def = stage.slab(0, 5e4f, 1e5f, 1e5f);
  def.mask = 0;
  for (int i = 0; i < 5; ++i) stage.scene.add(def);
  def.trigger = true;
  return stage.scene.add(def);
}

template <class S>
struct Vicinity : OnStage<S> {};
TYPED_TEST_SUITE(Vicinity, Stages);

TYPED_TEST(Vicinity, ALevelPlaysTheSameWhenEverythingIsNearToEveryone) {
  constexpr int d = TestFixture::dimension;
  std::size_t events = 0;
  std::size_t rides = 0;
  for (unsigned seed = 0; seed < 8; ++seed) {
    Fairground<d> open(seed, seed % 2 == 1);
    Fairground<d> covered(seed, seed % 2 == 1);
    const ColliderId lid = cover(covered);
    for (int tick = 0; tick < 500; ++tick) {
      covered.drive(lid, tick % 2 == 0 ? 60 : -60, 0);
      open.play();
      covered.play();
      for (const CharacterId id : open.characters) {
        ASSERT_TRUE(open.scene.state(id) == covered.scene.state(id)) << seed << " " << tick << " " << id.index;
        const Step<d>& step = open.scene.last_step(id);
        const Step<d>& other = covered.scene.last_step(id);
        ASSERT_TRUE(step.motion == other.motion && step.landed == other.landed && step.crushed == other.crushed &&
                    step.crushed_by == other.crushed_by && step.contacts.size() == other.contacts.size());
        rides += open.scene.state(id).ground_velocity != Vec<d>{};
      }
      const auto is_same = [](const TriggerEvent& a, const TriggerEvent& b) {
        return a.entered == b.entered && a.trigger == b.trigger && a.occupant == b.occupant;
      };
      ASSERT_TRUE(std::ranges::equal(open.scene.trigger_events(), covered.scene.trigger_events(), is_same))
          << seed << " " << tick;
      events += open.scene.trigger_events().size();
    }
  }
  EXPECT_GT(events, 0U);
  EXPECT_GT(rides, 0U);
}

TYPED_TEST(Vicinity, AFastJumpEndsAtTheSpeedOfAFarCeilingThatSinks) {
  auto& s = *this;
  s.add_floor();
  const ColliderId press = s.scene.add(s.slab(0, 300, 100));
  const CharacterId hero = s.spawn(0, 0);
  s.drive_for(5, press, 0, -60);
  s.steer(hero, 0, 30'000);
  s.drive_for(1, press, 0, -60);
  EXPECT_TRUE(s.scene.last_step(hero).hit_ceiling);
  EXPECT_NEAR(s.up_of(s.scene.state(hero).velocity), -60, 0.1f);
}

TYPED_TEST(Vicinity, AWalkPastTriggersAndPlatformsAllocatesNothingTheSecondTime) {
  auto& s = *this;
  s.add_floor();
  const ColliderId lift = s.scene.add(s.slab(300, 60, 40));
  auto gate = s.slab(600, 40, 20, 40);
  gate.trigger = true;
  s.scene.add(gate);
  const CharacterId hero = s.spawn(0, 0);
  const auto walk = [&] {
    s.scene.teleport(hero, s.vec(0, 8));
    s.steer(hero, 300);
    s.drive_for(90, lift, 0, 60);
    s.drive_for(90, lift, 0, -60);
  };
  walk();
  EXPECT_EQ(test::allocations_in(walk), 0U);
}

}  // namespace
}  // namespace sidle::staging
