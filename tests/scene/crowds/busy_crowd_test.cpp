// The promises of a scene, held against crowds among machines.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <limits>
#include <set>
#include <thread>
#include <tuple>
#include <type_traits>

#include "soak/scenes/play.hpp"
#include "soak/scenes/scenes.hpp"
#include "support/allocations.hpp"

namespace sidle::test::busy {
namespace {

using soak::CrowdPlan;
using soak::Play;
using soak::Script;
using testing::AssertionFailure;
using testing::AssertionResult;
using testing::AssertionSuccess;

constexpr float dt = 1.f / 60;
constexpr float slack = 0.0025f;  // a hundredth of the least radius

/// Any of the walkers' shapes is a box that is grown by a radius.
template <int D>
struct RoundedBox {
  Vec<D> half_core = {};
  float radius = 0;
};

RoundedBox<2> rounded_box_of(const Shape2& shape) {
  const auto* box = shape.get_if<Box2>();
  return box != nullptr ? RoundedBox<2>{box->size / 2} : RoundedBox<2>{{}, shape.get_if<Circle2>()->radius};
}

RoundedBox<3> rounded_box_of(const Shape3& shape) {
  const Capsule3 capsule = *shape.get_if<Capsule3>();
  return {{0, capsule.height / 2 - capsule.radius, 0}, capsule.radius};
}

template <int D>
float gap_between(const Scene<D>& scene, CharacterId a, CharacterId b) {
  const RoundedBox<D> first = rounded_box_of(scene.settings(a).shape);
  const RoundedBox<D> second = rounded_box_of(scene.settings(b).shape);
  const Vec<D> apart = scene.state(a).position - scene.state(b).position;
  Vec<D> outside;
  float widest = std::numeric_limits<float>::lowest();
  for (int axis = 0; axis < D; ++axis) {
    const float gap = std::abs(apart[axis]) - first.half_core[axis] - second.half_core[axis];
    outside[axis] = std::max(gap, 0.f);
    widest = std::max(widest, gap);
  }
  return length(outside) + std::min(widest, 0.f) - first.radius - second.radius;
}

template <int D>
std::vector<Contact<D>> overlaps_of(const Scene<D>& scene, CharacterId id, const Filter& filter = {}) {
  std::vector<Contact<D>> contacts(scene.world().size());
  contacts.resize(scene.world().overlap(scene.settings(id).shape, scene.state(id).position, contacts, filter));
  return contacts;
}

template <int D>
AssertionResult is_sound(const Play<D>& play, CharacterId id, bool may_enter_the_fixed) {
  const Scene<D>& scene = play.scene;
  const auto fault = [&] { return AssertionFailure() << "walker " << id.index << " is "; };
  if (!scene.is_enabled(id)) return AssertionSuccess();
  const Vec<D> at = scene.state(id).position;
  const Vec<D> hub = scene.world().get(play.colliders[0])->position;
  const Filter hull = {.predicate = [](ColliderId, std::uint64_t tag) { return tag == soak::hull_tag; }};
  if ((at.x > 0) != (scene.previous_position(id).x > 0) || scene.world().raycast(hub, at - hub, hull)) {
    return fault() << "through a wall";
  }
  const bool is_crushed = scene.last_step(id).crushed;
  for (const Contact<D>& contact : overlaps_of(scene, id)) {
    if (contact.depth <= slack) continue;
    if (contact.tag != 0 && !may_enter_the_fixed) return fault() << contact.depth << " inside fixed geometry";
    if (!is_crushed) return fault() << contact.depth << " inside collider " << contact.collider.index << ", uncrushed";
  }
  for (const CharacterId other : play.characters) {
    if (is_crushed || other == id || !scene.is_enabled(other) || scene.last_step(other).crushed) continue;
    const float gap = gap_between(scene, id, other);
    if (gap < -slack) return fault() << -gap << " inside walker " << other.index << ", uncrushed";
  }
  return AssertionSuccess();
}

/// Who is in which trigger, going by the events alone.
class Ledger {
 public:
  AssertionResult record(std::span<const TriggerEvent> events) {
    for (const TriggerEvent& event : events) {
      const Stay stay = stay_of(event.trigger.collider, event.occupant.character);
      if (event.entered && !stays_.insert(stay).second) return AssertionFailure() << "a second enter";
      if (!event.entered && stays_.erase(stay) == 0) return AssertionFailure() << "an exit without an enter";
    }
    return AssertionSuccess();
  }

  template <int D>
  AssertionResult agrees_with(const Play<D>& play) const {
    std::size_t confirmed = 0;
    for (const CharacterId id : play.characters) {
      if (!play.scene.is_enabled(id)) continue;
      for (const Contact<D>& contact : overlaps_of(play.scene, id, {.triggers = true})) {
        const bool is_listed = stays_.contains(stay_of(contact.collider, id));
        confirmed += is_listed ? 1 : 0;
        if (!is_listed && play.scene.world().get(contact.collider)->trigger) {
          return AssertionFailure() << "walker " << id.index << " is in a trigger that it never entered";
        }
      }
    }
    return confirmed == stays_.size() ? AssertionSuccess() : AssertionFailure() << "an exit is missing";
  }

 private:
  using Stay = std::tuple<std::uint32_t, std::uint32_t, std::uint32_t, std::uint32_t>;

  static Stay stay_of(ColliderId trigger, CharacterId walker) {
    return {trigger.index, trigger.generation, walker.index, walker.generation};
  }

  std::set<Stay> stays_;
};

template <int D>
bool is_same(const Step<D>& a, const Step<D>& b) {
  return a.motion == b.motion && a.landed == b.landed && a.crushed == b.crushed && a.crushed_by == b.crushed_by &&
         a.contacts.size() == b.contacts.size();
}

template <int D>
AssertionResult are_alike(const Play<D>& a, const Play<D>& b) {
  for (const CharacterId id : a.characters) {
    if (a.scene.state(id) != b.scene.state(id)) {
      return AssertionFailure() << "the states of walker " << id.index << " differ";
    }
    if (!is_same(a.scene.last_step(id), b.scene.last_step(id))) {
      return AssertionFailure() << "the steps of walker " << id.index << " differ";
    }
  }
  if (a.scene.hash() != b.scene.hash()) return AssertionFailure() << "the hashes differ";
  if (std::ranges::equal(a.scene.trigger_events(), b.scene.trigger_events())) return AssertionSuccess();
  return AssertionFailure() << "the trigger events differ";
}

template <int D>
void advance(Play<D>& play, const TickOptions& options = {}) {
  play.prepare();
  play.scene.tick(dt, options);
}

void run_backwards(std::size_t count, const std::function<void(std::size_t)>& job) {
  while (count > 0) job(--count);
}

void run_on_threads(std::size_t count, const std::function<void(std::size_t)>& job) {
  std::vector<std::thread> threads;
  threads.reserve(count);
  for (std::size_t i = 0; i < count; ++i) threads.emplace_back(job, i);
  for (std::thread& thread : threads) thread.join();
}

/// Calls `check` with each seed's play once a tick, until it finds a fault there.
template <int D, class Check>
void in_each_tick(CrowdPlan plan, const Check& check) {
  for (plan.seed = 1; plan.seed <= 4; ++plan.seed) {
    plan.has_masses = plan.seed % 2 == 0;
    const Script<D> script = soak::crowd_scene<D>(plan);
    Play<D> play(script);
    Check check_of_play = check;
    AssertionResult verdict = AssertionSuccess();
    std::size_t tick = 0;
    for (; tick < script.ticks.size() && verdict; ++tick) verdict = check_of_play(play);
    EXPECT_TRUE(verdict) << "seed " << plan.seed << ", tick " << tick;
  }
}

template <class Dimension>
class BusyCrowd : public testing::Test {};
using Dimensions = testing::Types<std::integral_constant<int, 2>, std::integral_constant<int, 3>>;
TYPED_TEST_SUITE(BusyCrowd, Dimensions, );

TYPED_TEST(BusyCrowd, NobodyGetsIntoFixedGeometryAndEveryOtherOverlapIsACrush) {
  int crushes = 0;
  in_each_tick<TypeParam::value>({.has_edits = false}, [&](auto& play) {
    advance(play);
    for (const CharacterId id : play.characters) {
      if (AssertionResult verdict = is_sound(play, id, false); !verdict) return verdict;
      crushes += play.scene.last_step(id).crushed ? 1 : 0;
    }
    return AssertionSuccess();
  });
  EXPECT_GT(crushes, 0);
}

// A crate that is dropped on a walker is as fixed as a wall, so either may lose the squeeze.
TYPED_TEST(BusyCrowd, WhatAppearsInsideAWalkerFreesItOrCrushesIt) {
  in_each_tick<TypeParam::value>({}, [&](auto& play) {
    advance(play);
    for (const CharacterId id : play.characters) {
      if (AssertionResult verdict = is_sound(play, id, true); !verdict) return verdict;
    }
    return AssertionSuccess();
  });
}

TYPED_TEST(BusyCrowd, EntersAndExitsPairUpAndTellWhoIsInside) {
  std::size_t events = 0;
  in_each_tick<TypeParam::value>({}, [&, ledger = Ledger()](auto& play) mutable {
    advance(play);
    events += play.scene.trigger_events().size();
    const AssertionResult verdict = ledger.record(play.scene.trigger_events());
    return verdict ? ledger.agrees_with(play) : verdict;
  });
  EXPECT_GT(events, 0U);
}

TYPED_TEST(BusyCrowd, WakingEveryoneChangesNothing) {
  in_each_tick<TypeParam::value>({}, [](auto& play) {
    auto wakeful = play;
    for (const CharacterId id : wakeful.characters) wakeful.scene.set_enabled(id, play.scene.is_enabled(id));
    advance(play);
    advance(wakeful);
    return are_alike(play, wakeful);
  });
}

TYPED_TEST(BusyCrowd, CopiesGoOnToTheSameBitsInAnyOrderAndOnAnyThreads) {
  const auto script = soak::crowd_scene<TypeParam::value>({.walkers = 300, .has_masses = true});
  Play play(script);
  for (int tick = 0; tick < 20; ++tick) advance(play);
  auto backwards = play;
  auto threaded = play;
  for (int tick = 0; tick < 40; ++tick) {
    advance(play);
    advance(backwards, {.parallel_for = run_backwards});
    advance(threaded, {.parallel_for = run_on_threads});
    ASSERT_TRUE(are_alike(play, backwards)) << "tick " << tick;
    ASSERT_TRUE(are_alike(play, threaded)) << "tick " << tick;
  }
}

// A list may still outgrow its record now and then, but each doubles when it does.
TYPED_TEST(BusyCrowd, SteadyTicksAllocateNothing) {
  const auto script = soak::crowd_scene<TypeParam::value>({.has_edits = false, .has_masses = true});
  Play play(script);
  const auto allocates = [&] {
    return allocations_in([&] {
             play.prepare();
             play.scene.tick(dt);
           }) > 0;
  };
  int quiet_ticks = 0;
  for (int tick = 0; tick < 20 * 600 && quiet_ticks < 600; ++tick) {
    quiet_ticks = allocates() ? 0 : quiet_ticks + 1;
  }
  EXPECT_EQ(quiet_ticks, 600);
}

TYPED_TEST(BusyCrowd, SteadyRollbackAllocatesNothing) {
  constexpr int dimension = TypeParam::value;
  const auto script = soak::crowd_scene<dimension>({.has_edits = false});
  Play play(script);
  Scene<dimension>& scene = play.scene;
  std::array<Snapshot<dimension>, 4> ring;
  ColliderId spark = scene.add({});
  const auto run = [&](std::size_t tick) {
    scene.save(ring[tick % ring.size()]);
    play.prepare();
    scene.remove(spark);
    spark = scene.add({.position = {.y = 50}});
    if constexpr (dimension == 2)
      scene.set_tile(play.colliders[2], {static_cast<int>(tick % 3), 2}, {.id = tick % 2 == 0 ? 1U : 0U});
    scene.tick(dt);
  };
  int quiet_rounds = 0;
  for (int round = 0; round < 600 && quiet_rounds < 50; ++round) {
    const std::size_t allocations = allocations_in([&] {
      const ColliderId first_spark = spark;
      for (std::size_t tick = 0; tick < ring.size(); ++tick) run(tick);
      scene.restore(ring[0]);
      spark = first_spark;
      for (std::size_t tick = 0; tick < ring.size(); ++tick) run(tick);
    });
    quiet_rounds = allocations > 0 ? 0 : quiet_rounds + 1;
  }
  EXPECT_EQ(quiet_rounds, 50);
}

}  // namespace
}  // namespace sidle::test::busy
