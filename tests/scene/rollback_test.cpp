// Saving, restoring, hashing and shifting a scene.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <limits>
#include <memory>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "scene/stages.hpp"
#include "soak/scenes/play.hpp"
#include "soak/scenes/scenes.hpp"
#include "support/dice.hpp"

namespace sidle::test::replays {
namespace {

using staging::dt;
using testing::AssertionFailure;
using testing::AssertionResult;
using testing::AssertionSuccess;

template <int D>
std::vector<CharacterEntry<D>> entries_of(const Scene<D>& scene) {
  std::vector<CharacterEntry<D>> entries(scene.read_characters({}));
  scene.read_characters(entries);
  return entries;
}

/// A crowd's scene in which, besides, some report contacts, and sparks and tiles of new ids come and go.
template <int D>
struct Match {
  explicit Match(soak::CrowdPlan plan)
      : script(std::make_shared<soak::Script<D>>(soak::crowd_scene<D>(plan))),
        crowd(*script),
        dice(static_cast<std::uint32_t>(plan.seed)) {
    if constexpr (D == 2) {
      const std::vector<TileKind> kinds = {{.id = 1, .trigger = true}, {.id = 2, .shapes = {{Circle2{0.3f}}}}};
      grid = crowd.scene.add({.shape = *TileGrid::create({.width = 20, .height = 3, .kinds = kinds}),
                              .position = {-10, 1},
                              .reports_contacts = true});
    }
  }

  void prepare() {
    Scene<D>& scene = crowd.scene;
    crowd.prepare();
    const Vec<D> place = {.x = dice.between(-4, 4), .y = dice.between(0, 2)};
    const std::size_t kind = dice.below(12);
    if (kind <= 1) sparks.push_back(scene.add({.shape = Ball<D>{0.2f}, .position = place, .reports_contacts = true}));
    if (kind == 2) scene.add_character({.shape = Ball<D>{0.3f}, .reports_contacts = true}, place, dice.below(100));
    if (kind >= 10 && !sparks.empty()) {
      const auto spark = sparks.begin() + static_cast<std::ptrdiff_t>(dice.below(sparks.size()));
      scene.remove(*spark);
      sparks.erase(spark);
    }
    if constexpr (D == 2) meddle_with_grid(kind, place);
  }

  void meddle_with_grid(std::size_t kind, Vec2 place) {
    Scene<D>& scene = crowd.scene;
    const Tile tile = {.id = static_cast<std::uint32_t>(dice.below(2) == 0 ? dice.below(3) : dice.below(50)),
                       .flip_x = dice.below(2) == 0};
    if (kind >= 3 && kind <= 6) scene.set_tile(grid, scene.world().cell_at(grid, {place.x, place.y + 1}), tile);
    if (kind == 7 && dice.below(4) == 0) {
      const ColliderDef2 edited = *scene.world().get(grid);
      scene.remove(grid);
      grid = scene.add(edited);
    }
  }

  void play(std::size_t ticks) {
    for (; ticks > 0; --ticks) {
      crowd.scene.tick(dt);
      prepare();
    }
  }

  std::shared_ptr<const soak::Script<D>> script;
  soak::Play<D> crowd;
  Dice dice;
  std::vector<ColliderId> sparks;
  ColliderId grid;
};

template <int D>
bool is_same(const ContactPair<D>& a, const ContactPair<D>& b) {
  return a.self == b.self && a.other == b.other && a.point == b.point && a.normal == b.normal && a.depth == b.depth;
}

template <int D>
bool has_same_tiles(const Match<D>& a, const Match<D>& b) {
  if constexpr (D == 2) {
    const TileGrid first = *a.crowd.scene.world().get(a.grid)->shape.template get_if<TileGrid>();
    const TileGrid second = *b.crowd.scene.world().get(b.grid)->shape.template get_if<TileGrid>();
    for (int i = 0; i < 60; ++i) {
      const auto id = static_cast<std::uint32_t>(i);
      if (first.tile({i % 20, i / 20}) != second.tile({i % 20, i / 20})) return false;
      if ((first.kind(id) == nullptr) != (second.kind(id) == nullptr)) return false;
    }
  }
  return true;
}

/// It looks for itself, so as not to trust the hash alone.
template <int D>
AssertionResult are_alike(const Match<D>& a, const Match<D>& b) {
  const Scene<D>& first = a.crowd.scene;
  const Scene<D>& second = b.crowd.scene;
  const auto is_same_character = [&](const CharacterEntry<D>& p, const CharacterEntry<D>& q) {
    return p.id == q.id && p.tag == q.tag && p.previous_position == q.previous_position && p.state == q.state &&
           first.last_step(p.id).contacts.size() == second.last_step(q.id).contacts.size() &&
           std::ranges::equal(first.contacts_of(p.id), second.contacts_of(q.id), is_same<D>);
  };
  if (a.sparks != b.sparks || a.grid != b.grid) return AssertionFailure() << "the ids of colliders differ";
  if (first.world().size() != second.world().size() || !has_same_tiles(a, b)) return AssertionFailure() << "the worlds";
  if (!std::ranges::equal(entries_of(first), entries_of(second), is_same_character)) {
    return AssertionFailure() << "the characters differ";
  }
  if (!std::ranges::equal(first.contacts(), second.contacts(), is_same<D>) ||
      !std::ranges::equal(first.contacts_of(a.grid), second.contacts_of(b.grid), is_same<D>)) {
    return AssertionFailure() << "the contacts differ";
  }
  return first.hash() == second.hash() ? AssertionSuccess() : AssertionFailure() << "the hashes differ";
}

template <int D>
AssertionResult replay_alike(Match<D>& live, Match<D> copy, std::size_t ticks) {
  for (std::size_t tick = 0; tick < ticks; ++tick) {
    if (AssertionResult verdict = are_alike(live, copy); !verdict) return verdict << ", after " << tick << " ticks";
    live.play(1);
    copy.play(1);
    if (!std::ranges::equal(live.crowd.scene.trigger_events(), copy.crowd.scene.trigger_events()) ||
        !std::ranges::equal(live.crowd.scene.contact_events(), copy.crowd.scene.contact_events())) {
      return AssertionFailure() << "the events differ, after " << tick << " ticks";
    }
  }
  return AssertionSuccess();
}

/// Jumps back and forth among moments, also those of abandoned futures. Whole copies of the match say what is right.
template <int D>
void jump_about(soak::CrowdPlan plan, bool through_bytes) {
  constexpr std::size_t kept = 6;
  Match<D> live(plan);
  Snapshot<D> level;
  live.crowd.scene.save(level);
  std::vector<Match<D>> copies(kept, live);
  std::vector<Snapshot<D>> snapshots(kept, level);
  Dice dice(static_cast<std::uint32_t>(plan.seed) + 100);
  for (int jump = 0; jump < 25; ++jump) {
    live.dice = Dice(static_cast<std::uint32_t>(dice.below(1000)));
    for (int saves = 0; saves < 2; ++saves) {
      live.play(1 + dice.below(8));
      const std::size_t slot = dice.below(kept);
      live.crowd.scene.save(snapshots[slot]);
      copies[slot] = live;
    }
    live.play(dice.below(4));

    const std::size_t slot = dice.below(kept);
    Scene<D> scene = std::move(live.crowd.scene);
    live = copies[slot];
    if (through_bytes) {
      const Result<Snapshot<D>> read =
          Snapshot<D>::from_bytes(snapshots[slot].to_bytes(jump % 2 == 0 ? level : Snapshot<D>()), level);
      ASSERT_TRUE(read) << read.error().message;
      scene.restore(*read);
    } else {
      scene.restore(snapshots[slot]);
    }
    live.crowd.scene = std::move(scene);
    ASSERT_TRUE(live.crowd.scene.trigger_events().empty() && live.crowd.scene.contact_events().empty());
    ASSERT_TRUE(replay_alike(live, copies[slot], 8))
        << "seed " << plan.seed << ", jump " << jump << (through_bytes ? ", through bytes" : "");
  }
}

template <class S>
struct Rollback : staging::OnStage<S> {
  static constexpr int dimension = std::is_same_v<S, staging::Stage<2>> ? 2 : 3;
};
TYPED_TEST_SUITE(Rollback, staging::Stages, );

TYPED_TEST(Rollback, AReplayFromAnyMomentGivesTheSameBitsIdsAndEvents) {
  for (const bool through_bytes : {false, true}) {
    jump_about<TestFixture::dimension>({.seed = 1}, through_bytes);
    jump_about<TestFixture::dimension>({.seed = 2, .walkers_collide = false}, through_bytes);
    jump_about<TestFixture::dimension>({.seed = 3, .has_machines = false}, through_bytes);
  }
}

TYPED_TEST(Rollback, ASnapshotOutlivesItsSceneAndRestoresIntoAnother) {
  constexpr int d = TestFixture::dimension;
  Match<d> copy({});
  copy.play(30);
  Snapshot<d> snapshot;
  Scene<d>(copy.crowd.scene).save(snapshot);
  Match<d> live = copy;
  live.crowd.scene = Match<d>({.seed = 5, .walkers = 40}).crowd.scene;
  live.crowd.scene.restore(snapshot);
  EXPECT_TRUE(replay_alike(live, copy, 30));

  live.crowd.scene.restore({});
  EXPECT_EQ(live.crowd.scene.world().size(), 0U);
  EXPECT_EQ(live.crowd.scene.hash(), Scene<d>().hash());
}

TYPED_TEST(Rollback, AnotherThreadReadsASnapshotWhileTheSceneGoesOn) {
  Match<TestFixture::dimension> live({});
  for (int round = 0; round < 10; ++round) {
    Snapshot<TestFixture::dimension> snapshot;
    live.crowd.scene.save(snapshot);
    const std::vector<std::byte> at_once = snapshot.to_bytes();
    std::thread reader([&, own = std::move(snapshot)] { EXPECT_EQ(own.to_bytes(), at_once); });
    live.play(4);
    reader.join();
  }
}

TYPED_TEST(Rollback, ARiderIsLetGoWhenTheFirstPlatformIsTakenBack) {
  const ColliderId floor = this->add_floor();
  this->spawn(0, 0);
  this->run(2);
  Snapshot<TestFixture::dimension> snapshot;
  this->scene.save(snapshot);
  const std::uint64_t hash = this->scene.hash();
  this->drive_for(3, floor, 60, 0);
  this->scene.restore(snapshot);
  EXPECT_EQ(this->scene.hash(), hash);
}

TYPED_TEST(Rollback, EachKindOfChangeChangesTheHash) {
  auto& s = this->scene;
  std::set<std::uint64_t> seen;
  const auto is_new = [&](bool ok = true) { return ok && seen.insert(s.hash()).second; };
  EXPECT_TRUE(is_new());
  const ColliderId floor = this->add_floor();
  EXPECT_TRUE(is_new());
  const CharacterId hero = this->spawn(0, 0);
  EXPECT_TRUE(is_new());
  EXPECT_TRUE(is_new(s.set_input(hero, {.jump = 1})));
  EXPECT_TRUE(is_new(s.tick(dt)));
  this->settings.gravity *= 2;
  EXPECT_TRUE(is_new(s.set_settings(hero, this->settings)));
  EXPECT_TRUE(is_new(s.set_enabled(hero, false)));
  EXPECT_TRUE(is_new(s.teleport(floor, this->vec(1, -50))));
  EXPECT_TRUE(is_new(s.move_to(floor, this->vec(2, -50))));
  EXPECT_TRUE(is_new(s.replace(floor, this->slab(0, 0, 10))));
  EXPECT_TRUE(is_new(s.replace(floor, this->slab(0, 0, 11))));
  EXPECT_TRUE(is_new(s.remove(floor)));
  EXPECT_TRUE(is_new(s.remove(hero)));
}

TYPED_TEST(Rollback, TheHashSeesEventsButNeitherSleepNorTheSignOfZero) {
  this->add_floor();
  const CharacterId hero = this->spawn(0, 0);
  auto gate = this->slab(50, 40, 2, 40);
  gate.trigger = true;
  this->scene.add(gate);
  this->run(5);
  auto other = this->scene;
  auto state = other.state(hero);
  state.velocity.x = -0.f;
  other.set_state(hero, state);
  EXPECT_EQ(other.hash(), this->scene.hash());

  // Both end at the same place in the same way, but only one has passed the gate.
  other.teleport(ColliderId{1, 1}, this->vec(50, 500));
  for (auto* each : {&this->scene, &other}) {
    each->set_input(hero, {.displacement = this->vec(100, 0)});
    each->tick(dt);
    each->teleport(ColliderId{1, 1}, gate.position);
  }
  EXPECT_NE(other.hash(), this->scene.hash());
  this->run(1);
  other.tick(dt);
  EXPECT_EQ(other.hash(), this->scene.hash());
}

TYPED_TEST(Rollback, AShiftedSceneGoesOnAsBeforeFromItsNewOrigin) {
  this->settings.reports_contacts = true;
  const ColliderId deck = this->scene.add(this->slab(1000, 0, 200));
  const CharacterId rider = this->spawn(1000, 0);
  auto zone = this->slab(1000, 40, 400, 80);
  zone.trigger = true;
  this->scene.add(zone);
  this->drive_for(5, deck, 60, 0);
  this->drive(deck, 60, 0);
  const auto before = this->scene;
  const auto origin = this->vec(1000, 20);

  ASSERT_TRUE(this->scene.shift_origin(origin));
  const auto& s = this->scene;
  EXPECT_EQ(s.state(rider).position, before.state(rider).position - origin);
  EXPECT_EQ(s.previous_position(rider), before.previous_position(rider) - origin);
  EXPECT_EQ(s.last_step(rider).contacts[0].point, before.last_step(rider).contacts[0].point - origin);
  ASSERT_EQ(s.contacts().size(), 2U);
  EXPECT_EQ(s.contacts()[1].point, before.contacts()[1].point - origin);
  EXPECT_EQ(s.contacts_of(deck)[0].point, before.contacts_of(deck)[0].point - origin);
  EXPECT_EQ(s.world().raycast(this->vec(0, 0), this->vec(0, -50))->collider, deck);

  const float x_before = this->x(rider);
  this->run(1);
  EXPECT_NEAR(this->x(rider), x_before + 1, this->exact);
  EXPECT_NEAR(this->feet(rider), -20, this->exact);
  EXPECT_TRUE(s.trigger_events().empty() && s.contact_events().empty());

  Snapshot<TestFixture::dimension> snapshot;
  before.save(snapshot);
  this->scene.restore(snapshot);
  EXPECT_EQ(s.hash(), before.hash());
  EXPECT_EQ(s.world().get(deck)->position, before.world().get(deck)->position);
}

TYPED_TEST(Rollback, AShiftOutOfRangeChangesNothing) {
  int errors = 0;
  Scene<TestFixture::dimension> s({.on_error = [&](std::string_view /*message*/) { ++errors; }});
  s.add({.shape = this->body(), .position = {.x = 9e11f}});
  EXPECT_FALSE(s.shift_origin({.x = -9e11f}));
  s.add_character(this->settings, {});
  const std::uint64_t hash = s.hash();
  EXPECT_FALSE(s.shift_origin({.y = -9e11f}));
  EXPECT_FALSE(s.shift_origin({.x = std::numeric_limits<float>::quiet_NaN()}));
  EXPECT_EQ(errors, 3);
  EXPECT_EQ(s.hash(), hash);
}

TYPED_TEST(Rollback, CharactersAreReadInBulkInTheOrderOfTheirIds) {
  const std::array ids = {this->spawn(0, 0), this->spawn(20, 0), this->spawn(40, 0), this->spawn(60, 0)};
  this->scene.remove(ids[1]);
  this->scene.set_enabled(ids[2], false);
  this->run(1);
  std::array<CharacterEntry<TestFixture::dimension>, 2> entries;
  EXPECT_EQ(this->scene.read_characters(entries), 3U);
  EXPECT_TRUE(entries[0].id == ids[0] && entries[0].is_enabled);
  EXPECT_EQ(entries[0].state.position, this->scene.state(ids[0]).position);
  EXPECT_EQ(entries[0].previous_position, this->scene.previous_position(ids[0]));
  EXPECT_TRUE(entries[1].id == ids[2] && !entries[1].is_enabled);
}

TEST(RollbackOfTiles, AGridThatTheGameHoldsIsLeftAlone) {
  Scene2 scene;
  const TileGrid given = *TileGrid::create({.width = 100, .height = 100});
  const ColliderId id = scene.add({.shape = given});
  Snapshot2 snapshot;
  scene.save(snapshot);
  const std::uint64_t hash = scene.hash();
  scene.set_tile(id, {99, 99}, {.id = 7});
  EXPECT_NE(scene.hash(), hash);
  const ColliderDef2 held = *scene.world().get(id);
  scene.restore(snapshot);
  EXPECT_EQ(scene.world().tile(id, {99, 99}).id, 0U);
  EXPECT_EQ(held.shape.get_if<TileGrid>()->tile({99, 99}).id, 7U);
  EXPECT_EQ(given.tile({99, 99}).id, 0U);
}

TEST(RollbackOfACrush, LeavesNoTraceInASleeper) {
  const CharacterSettings3 loner = {.shape = Capsule3{0.35f, 1.8f}, .layer = 2, .mask = 1};
  Scene3 scene;
  scene.add({.shape = Box3{{40, 1, 40}}, .position = {0, -0.5f, 0}});
  const CharacterId id = scene.add_character(loner, {0, 0.91f, 0});
  const auto begin_crowd = [&](Scene3& in) { in.add_character({.shape = loner.shape, .layer = 2}, {9, 0.91f, 0}); };
  Scene3 uncrushed = scene;
  begin_crowd(uncrushed);
  Snapshot3 saved;
  uncrushed.save(saved);

  scene.add({.shape = Box3{{8, 1, 8}}, .position = {0, 1.7f, 0}});
  for (int tick = 0; tick < 60; ++tick) scene.tick(dt);
  ASSERT_TRUE(scene.last_step(id).crushed);
  begin_crowd(scene);
  scene.tick(dt);
  scene.restore(saved);
  scene.tick(dt);
  uncrushed.tick(dt);
  EXPECT_FALSE(scene.last_step(id).crushed);
  EXPECT_EQ(scene.hash(), uncrushed.hash());
}

TEST(Prediction, AStepAmongTilesComesOutAsInASceneWithTriggers) {
  std::array<std::uint32_t, 100> cells = {};
  cells[55] = 1;
  Scene2 scene;
  scene.add({.shape = *TileGrid::create({.width = 10, .height = 10, .cells = cells, .solid_outside = true})});
  scene.add({.shape = Circle2{1}, .position = {500, 500}, .trigger = true});
  const CharacterSettings2 settings = {.shape = Circle2{0.4f}};
  const CharacterId id = scene.add_character(settings, {3.3f, 3.1f});
  CharacterState2 predicted = scene.state(id);
  const Input2 input = {.move = Vec2{3.1f, 2.7f}};
  scene.set_input(id, input);
  for (int tick = 0; tick < 300; ++tick) {
    step(scene.world(), settings, predicted, input, dt);
    scene.tick(dt);
    ASSERT_EQ(scene.state(id).position, predicted.position) << "tick " << tick;
  }
}

TEST(ContactsOfAGrid, SolidAndTriggerTilesDoNotUpsetEachOthersEvents) {
  const std::array<std::uint32_t, 4> cells = {1, 0, 0, 2};
  Scene2 scene;
  scene.add(
      {.shape = *TileGrid::create({.width = 4, .height = 1, .cells = cells, .kinds = {{.id = 1, .trigger = true}}})});
  const ColliderId swimmer = scene.add({.shape = Circle2{0.3f}, .position = {0.5f, 0.5f}, .reports_contacts = true});
  scene.add({.shape = Circle2{0.3f}, .position = {3.5f, 0.5f}, .reports_contacts = true});
  scene.tick(dt);
  ASSERT_EQ(scene.contacts().size(), 2U);
  scene.remove(swimmer);
  scene.tick(dt);
  EXPECT_TRUE(scene.contact_events().empty());
}

}  // namespace
}  // namespace sidle::test::replays
