// A scene keeps the triangles around its characters, and `step` keeps none. Both must come to the same bits.
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <gtest/gtest.h>

#include <sidle/sidle.hpp>

#include "support/dice.hpp"

namespace sidle::test {
namespace {

constexpr float dt = 1.f / 60;
constexpr float yard_reach = 7;
constexpr std::uint32_t walker_layer = 4;

bool is_same(const Touch3& a, const Touch3& b) {
  return a.collider == b.collider && a.triangle == b.triangle && a.point == b.point && a.normal == b.normal &&
         a.side == b.side;
}

bool is_same(const CharacterState3& a, const CharacterState3& b) {
  return a.position == b.position && a.velocity == b.velocity && a.ground == b.ground && a.footing == b.footing &&
         a.ground_normal == b.ground_normal && a.ground_collider == b.ground_collider;
}

/// Things of every kind on a floor, which come and go. With `is_z_up` the floor is turned to face along z.
class ChangingYard {
 public:
  ChangingYard(std::uint32_t seed, bool is_z_up) : dice_(seed), is_z_up_(is_z_up) {
    scene_.add({.shape = mesh(tiled_floor(24), 1)});
    for (ColliderId& id : things_) id = scene_.add(thing());
    for (Walker& walker : walkers_) {
      walker.id = scene_.add_character(settings(), {});
      respawn(walker);
    }
    scene_.save(saved_);
  }

  void change_something() {
    ColliderId& id = things_[dice_.below(things_.size())];
    Walker& walker = walkers_[dice_.below(walkers_.size())];
    const std::size_t choice = dice_.below(100);
    if (choice < 6) scene_.replace(id, thing());
    if (choice >= 6 && choice < 12) scene_.teleport(id, place(0));
    if (choice == 12) scene_.set_settings(walker.id, settings());
    if (choice == 13) scene_.save(saved_);
    if (choice == 14) scene_.restore(saved_);
    if (choice == 15) scene_.shift_origin(turned({dice_.between(-0.3f, 0.3f), 0, 0}));
    if (choice == 16 || dot(scene_.state(walker.id).position, up()) < -1) respawn(walker);
    if (choice > 60) walker.move = dice_.below(5) == 0 ? Vec3{} : dice_.within(7);
  }

  testing::AssertionResult tick_agrees_with_steps() {
    for (Walker& walker : walkers_) {
      const Input3 input = {.move = walker.move, .jump = dice_.below(200) == 0 ? 5.f : 0.f};
      scene_.set_input(walker.id, input);
      walker.state = scene_.state(walker.id);
      walker.step = step(scene_.world(), scene_.settings(walker.id), walker.state, input, dt);
    }
    scene_.tick(dt);
    for (const Walker& walker : walkers_) {
      const Contacts3& contacts = scene_.last_step(walker.id).contacts;
      bool agrees = is_same(scene_.state(walker.id), walker.state) && contacts.size() == walker.step.contacts.size();
      for (std::size_t i = 0; agrees && i < contacts.size(); ++i)
        agrees = is_same(contacts[i], walker.step.contacts[i]);
      if (!agrees) return testing::AssertionFailure() << "character " << walker.id.index << " differs";
    }
    return testing::AssertionSuccess();
  }

 private:
  struct Walker {
    CharacterId id = {};
    Vec3 move = {};
    CharacterState3 state = {};
    Step3 step = {};
  };

  Vec3 turned(Vec3 v) const { return is_z_up_ ? Vec3{v.x, -v.z, v.y} : v; }
  Vec3 up() const { return turned({0, 1, 0}); }

  Vec3 place(float height) {
    const Vec3 spot = dice_.within(yard_reach);
    return turned({spot.x, height, spot.z});
  }

  Mesh mesh(std::vector<Vec3> corners, float scale) const {
    for (Vec3& corner : corners) corner = turned(corner * scale);
    return mesh_of(corners);
  }

  CharacterSettings3 settings() {
    return {.shape = Capsule3{.radius = dice_.below(2) == 0 ? 0.35f : 0.3f, .height = 1.8f},
            .layer = walker_layer,
            .mask = dice_.below(2) == 0 ? 1U : 3U};
  }

  void respawn(const Walker& walker) { scene_.set_state(walker.id, {.position = place(1), .up = up()}); }

  Shape3 shape() {
    switch (dice_.below(5)) {
      case 0: return Sphere3{dice_.between(0.1f, 0.8f)};
      case 1: return mesh(dice_.soup(12, 1), 0.5f);
      case 2: return mesh(tiled_floor(dice_.below(4) == 0 ? 12 : 5), 0.1f);  // more than are kept, or than a batch
      default: return Box3{.size = Vec3{1.1f, 1.1f, 1.1f} + dice_.within(1)};
    }
  }

  ColliderDef3 thing() {
    ColliderDef3 def = {.shape = shape(), .position = place(dice_.between(-0.3f, 0.3f))};
    if (dice_.below(3) == 0) def.rotation = dice_.rotation();
    if (dice_.below(4) == 0) def.layer = 2;
    if (dice_.below(8) == 0) def.one_way = up();
    return def;
  }

  Dice dice_;
  bool is_z_up_;
  Scene3 scene_;
  Snapshot3 saved_;
  std::array<ColliderId, 24> things_ = {};
  std::array<Walker, 16> walkers_ = {};
};

TEST(TriangleCaches, ChangeNoResultAmidEditsRestoresAndShifts) {
  for (std::uint32_t seed = 0; seed < 8; ++seed) {
    ChangingYard yard(seed, seed % 2 == 1);
    for (int tick = 0; tick < 500; ++tick) {
      yard.change_something();
      ASSERT_TRUE(yard.tick_agrees_with_steps()) << "seed " << seed << ", tick " << tick;
    }
  }
}

Mesh splinters(int count, float z) {
  std::vector<Vec3> corners;
  for (int i = 0; i < count; ++i) {
    const Vec3 start = {3.7f + 0.0003f * static_cast<float>(i % 7), 0.3f + 0.005f * static_cast<float>(i), z};
    corners.insert(corners.end(), {start, start + Vec3{0.01f, 0.02f, 0.1f}, start + Vec3{0, 0, 0.2f}});
  }
  return mesh_of(corners);
}

TEST(TriangleCaches, ThatJustFillABatchDoNotDependOnTheOrderOfTheColliders) {
  for (int count = 180; count <= 194; ++count) {
    Scene3 scene;
    scene.add({.shape = Box3{{40, 1, 40}}, .position = {0, -0.5f, 0}});
    const ColliderId few = scene.add({.shape = splinters(2, 2)});
    scene.add({.shape = splinters(count - 2, 1.95f)});
    const CharacterId id = scene.add_character({.shape = Capsule3{0.35f, 1.8f}, .gravity = 20}, {3.3f, 0.92f, 2.03f});
    scene.set_input(id, {.move = Vec3{1, 0, 0.1f}});
    Snapshot3 saved;
    scene.save(saved);
    Scene3 reordered = scene;
    reordered.remove(few);
    reordered.restore(saved);
    for (int tick = 0; tick < 30; ++tick) {
      scene.tick(dt);
      reordered.tick(dt);
      ASSERT_EQ(scene.hash(), reordered.hash()) << count << " triangles, tick " << tick;
    }
  }
}

}  // namespace
}  // namespace sidle::test
