#include <cstdint>
#include <string>
#include <vector>

#include "scene/stages.hpp"

namespace sidle::staging {
namespace {

/// A "+" for each contact that begins in that many ticks, and a "-" for each that ends.
template <int D>
std::string changes_over(Scene<D>& scene, int ticks) {
  std::string changes;
  for (int i = 0; i < ticks; ++i) {
    scene.tick(dt);
    for (const ContactEvent& event : scene.contact_events()) changes += event.began ? '+' : '-';
  }
  return changes;
}

template <int D>
struct ContactStage : Stage<D> {
  /// Its radius is 10.
  static ColliderDef<D> ball(float x, float up, std::uint64_t tag) {
    return {.shape = Ball<D>{5 * Stage<D>::unit},
            .position = Stage<D>::vec(x, up),
            .scale = 2,
            .tag = tag,
            .reports_contacts = true};
  }
};

template <class S>
struct SceneContacts : OnStage<S> {};
using ContactStages = testing::Types<ContactStage<2>, ContactStage<3>>;
TYPED_TEST_SUITE(SceneContacts, ContactStages, );

TYPED_TEST(SceneContacts, AreReportedOnlyIfEitherSideAsks) {
  const ColliderId floor = this->add_floor();
  const CharacterId hero = this->spawn(0, 0);
  EXPECT_EQ(changes_over(this->scene, 5), "");
  EXPECT_TRUE(this->scene.contacts().empty());
  auto plate = this->slab(0, 0, 100);
  plate.reports_contacts = true;
  this->scene.replace(floor, plate);
  EXPECT_EQ(changes_over(this->scene, 60), "+");
  ASSERT_EQ(this->scene.contacts_of(floor).size(), 1U);
  EXPECT_EQ(this->scene.contacts_of(floor)[0].other.character, hero);
  EXPECT_NEAR(this->scene.contacts_of(floor)[0].normal.y, this->vec(0, -1).y / this->unit, 1e-5f);
  this->scene.replace(floor, this->slab(0, 0, 100));
  EXPECT_EQ(changes_over(this->scene, 5), "-");
}

TYPED_TEST(SceneContacts, APairComesOnceAndReadsFromEitherSide) {
  const ColliderId left = this->scene.add(this->ball(0, 0, 1));
  const ColliderId right = this->scene.add(this->ball(17, 0, 2));
  EXPECT_EQ(changes_over(this->scene, 3), "+");
  EXPECT_EQ(this->scene.contacts().size(), 1U);
  ASSERT_EQ(this->scene.contacts_of(left).size(), 1U);
  ASSERT_EQ(this->scene.contacts_of(right).size(), 1U);
  const auto from_left = this->scene.contacts_of(left)[0];
  const auto from_right = this->scene.contacts_of(right)[0];
  EXPECT_EQ(from_left.other.tag, 2U);
  EXPECT_EQ(from_right.other.tag, 1U);
  EXPECT_EQ(from_left.normal.x, -1);
  EXPECT_EQ(from_right.normal.x, 1);
  EXPECT_NEAR(from_left.depth / this->unit, 3, 1e-4f);
  EXPECT_EQ(from_right.depth, from_left.depth);
}

TYPED_TEST(SceneContacts, ABoxThatAsksGetsTheNormalThatPointsAtIt) {
  auto crate = this->slab(0, 4, 20);
  crate.reports_contacts = true;
  auto rock = this->ball(18, 0, 2);
  rock.reports_contacts = false;
  const ColliderId id = this->scene.add(crate);
  this->scene.add(rock);
  this->run(1);
  ASSERT_EQ(this->scene.contacts_of(id).size(), 1U);
  EXPECT_EQ(this->scene.contacts_of(id)[0].normal.x, -1);
  EXPECT_NEAR(this->scene.contacts_of(id)[0].depth / this->unit, 2, 1e-4f);
}

TYPED_TEST(SceneContacts, CharactersThatMeetAreOnePairUntilOneIsSwitchedOff) {
  this->add_floor();
  const CharacterId walker = this->spawn(0, 0);
  this->settings.reports_contacts = true;
  const CharacterId guard = this->spawn(30, 0);
  EXPECT_EQ(changes_over(this->scene, 5), "+");  // the guard and the floor
  this->steer(walker, 60);
  EXPECT_EQ(changes_over(this->scene, 60), "+");
  ASSERT_EQ(this->scene.contacts_of(walker).size(), 1U);
  EXPECT_EQ(this->scene.contacts_of(walker)[0].other.character, guard);
  EXPECT_NEAR(this->scene.contacts_of(walker)[0].normal.x, -1, 1e-3f);
  EXPECT_EQ(this->scene.contacts_of(guard).size(), 2U);
  this->scene.set_enabled(guard, false);
  EXPECT_EQ(changes_over(this->scene, 1), "--");
}

TYPED_TEST(SceneContacts, ARemovedSideIsStillReadAndThenEndsWithItsTag) {
  const ColliderId first = this->scene.add(this->ball(0, 0, 1));
  this->scene.add(this->ball(17, 0, 2));
  this->run(1);
  this->scene.remove(first);
  const ColliderId heir = this->scene.add(this->ball(0, 0, 3));
  EXPECT_EQ(this->scene.contacts_of(first).size(), 1U);
  EXPECT_TRUE(this->scene.contacts_of(heir).empty());
  ASSERT_EQ(changes_over(this->scene, 1), "-+");
  EXPECT_EQ(this->scene.contact_events()[0].a, (Party{.collider = first, .tag = 1}));
}

TEST(TileContacts, AFloorOfTwentyTilesIsOneContact) {
  const std::vector<std::uint32_t> cells(20, 1);
  Scene2 scene;
  scene.add({.shape = *TileGrid::create({.width = 20, .height = 1, .tile_size = {16, 16}, .cells = cells})});
  const CharacterId hero =
      scene.add_character({.shape = Box2{{12, 14}}, .gravity = 900, .reports_contacts = true}, {8, -7});
  scene.set_input(hero, {.move = Vec2{120, 0}});
  EXPECT_EQ(changes_over(scene, 150), "+");
  EXPECT_EQ(scene.contacts().size(), 1U);
  EXPECT_EQ(changes_over(scene, 60), "-");
}

/// A player that the game moves itself, at 4 units a tick, and whose response the game makes.
struct OwnResponse : testing::Test {
  Scene2 scene;
  Vec2 position;
  ColliderId player = scene.add({.shape = Box2{{32, 32}}, .reports_contacts = true});
  int entries = 0;

  void hold(Vec2 stick, int ticks) {
    for (int i = 0; i < ticks; ++i) {
      position += stick * 4.f;
      scene.teleport(player, position);
      scene.tick(dt);
      for (const ContactPair2& contact : scene.contacts_of(player)) {
        if (!contact.other.is_trigger) position += separation(contact.normal, contact.depth);
      }
      for (const TriggerEvent& event : scene.trigger_events()) entries += event.entered ? 1 : 0;
    }
  }
};

TEST_F(OwnResponse, PassesADecorationStopsAtAWallAndCountsATrigger) {
  scene.add({.shape = Box2{{32, 32}}, .position = {60, 0}, .mask = 0});
  scene.add({.shape = Box2{{32, 128}}, .position = {150, 0}});
  scene.add({.shape = Box2{{64, 64}}, .position = {120, 80}, .trigger = true});
  hold({1, 0}, 15);
  EXPECT_TRUE(scene.contacts().empty());
  hold({1, 0}, 30);
  EXPECT_EQ(position, (Vec2{118, 0}));
  hold({1, 1}, 12);
  EXPECT_EQ(position, (Vec2{118, 48}));
  EXPECT_EQ(scene.contacts_of(player).size(), 2U);
  EXPECT_EQ(entries, 1);
}

}  // namespace
}  // namespace sidle::staging
