// The promises of a scene, held against yards full of machines. SIDLE_SOAK_SEEDS=N tries more yards.
#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <limits>
#include <set>
#include <string>
#include <thread>
#include <tuple>
#include <type_traits>

#include "scene/yard.hpp"
#include "support/allocations.hpp"

namespace sidle::test {
namespace {

using testing::AssertionFailure;
using testing::AssertionResult;
using testing::AssertionSuccess;

constexpr int ticks_a_yard = 600;
constexpr std::uint64_t unused_tag = 2;
constexpr float slack = 0.0025f;  // a hundredth of the least radius

std::uint32_t seed_count() {
  const char* text = std::getenv("SIDLE_SOAK_SEEDS");
  return text != nullptr ? static_cast<std::uint32_t>(std::stoul(text)) : 3;
}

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
AssertionResult is_sound(const Yard<D>& yard, const typename Yard<D>::Walker& walker, std::uint64_t never_entered) {
  const Scene<D>& scene = yard.scene;
  const auto fault = [&] { return AssertionFailure() << "walker " << walker.id.index << " is "; };
  if (!scene.is_enabled(walker.id)) return AssertionSuccess();
  if (!yard.is_in_its_half(walker)) return fault() << "through a wall";
  const bool is_crushed = scene.last_step(walker.id).crushed;
  for (const Contact<D>& contact : overlaps_of(scene, walker.id)) {
    if (contact.depth <= slack) continue;
    if (contact.tag == never_entered) return fault() << contact.depth << " inside fixed geometry";
    if (!is_crushed) return fault() << contact.depth << " inside collider " << contact.collider.index << ", uncrushed";
  }
  for (const auto& other : yard.walkers) {
    if (is_crushed || other.id == walker.id || !scene.is_enabled(other.id) || scene.last_step(other.id).crushed)
      continue;
    const float gap = gap_between(scene, walker.id, other.id);
    if (gap < -slack) return fault() << -gap << " inside walker " << other.id.index << ", uncrushed";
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
  AssertionResult agrees_with(const Yard<D>& yard) const {
    std::size_t confirmed = 0;
    for (const auto& walker : yard.walkers) {
      if (!yard.scene.is_enabled(walker.id)) continue;
      for (const Contact<D>& contact : overlaps_of(yard.scene, walker.id, {.triggers = true})) {
        const bool is_listed = stays_.contains(stay_of(contact.collider, walker.id));
        confirmed += is_listed ? 1 : 0;
        if (!is_listed && yard.scene.world().get(contact.collider)->trigger) {
          return AssertionFailure() << "walker " << walker.id.index << " is in a trigger that it never entered";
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
AssertionResult are_alike(const Yard<D>& a, const Yard<D>& b) {
  for (const auto& walker : a.walkers) {
    if (!is_same_state(a.scene.state(walker.id), b.scene.state(walker.id))) {
      return AssertionFailure() << "the states of walker " << walker.id.index << " differ";
    }
    if (!is_same(a.scene.last_step(walker.id), b.scene.last_step(walker.id))) {
      return AssertionFailure() << "the steps of walker " << walker.id.index << " differ";
    }
  }
  if (a.scene.hash() != b.scene.hash()) return AssertionFailure() << "the hashes differ";
  if (std::ranges::equal(a.scene.trigger_events(), b.scene.trigger_events())) return AssertionSuccess();
  return AssertionFailure() << "the trigger events differ";
}

template <int D>
void advance(Yard<D>& yard, const TickOptions& options = {}) {
  yard.meddle();
  yard.steer();
  yard.scene.tick(Yard<D>::dt, options);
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

/// Calls `check` with each seed's yard once a tick, until it finds a fault there.
template <int D, class Check>
void soak(YardPlan plan, const Check& check) {
  for (plan.seed = 1; plan.seed <= seed_count(); ++plan.seed) {
    Yard<D> yard(plan);
    Check check_of_yard = check;
    AssertionResult verdict = AssertionSuccess();
    int tick = 0;
    for (; tick < ticks_a_yard && verdict; ++tick) verdict = check_of_yard(yard);
    EXPECT_TRUE(verdict) << "seed " << plan.seed << ", tick " << tick;
  }
}

template <class Dimension>
class Soak : public testing::Test {};
using Dimensions = testing::Types<std::integral_constant<int, 2>, std::integral_constant<int, 3>>;
TYPED_TEST_SUITE(Soak, Dimensions, );

TYPED_TEST(Soak, NobodyGetsIntoFixedGeometryAndEveryOtherOverlapIsACrush) {
  int crushes = 0;
  soak<TypeParam::value>({}, [&](auto& yard) {
    advance(yard);
    for (const auto& walker : yard.walkers) {
      if (AssertionResult verdict = is_sound(yard, walker, yard.fixed_tag); !verdict) return verdict;
      crushes += yard.scene.last_step(walker.id).crushed ? 1 : 0;
    }
    return AssertionSuccess();
  });
  EXPECT_GT(crushes, 0);
}

// A crate that is dropped on a walker is as fixed as a wall, so either may lose the squeeze.
TYPED_TEST(Soak, WhatAppearsInsideAWalkerFreesItOrCrushesIt) {
  soak<TypeParam::value>({.is_careless = true}, [&](auto& yard) {
    advance(yard);
    for (const auto& walker : yard.walkers) {
      if (AssertionResult verdict = is_sound(yard, walker, unused_tag); !verdict) return verdict;
    }
    return AssertionSuccess();
  });
}

TYPED_TEST(Soak, EntersAndExitsPairUpAndTellWhoIsInside) {
  std::size_t events = 0;
  soak<TypeParam::value>({}, [&, ledger = Ledger()](auto& yard) mutable {
    advance(yard);
    events += yard.scene.trigger_events().size();
    const AssertionResult verdict = ledger.record(yard.scene.trigger_events());
    return verdict ? ledger.agrees_with(yard) : verdict;
  });
  EXPECT_GT(events, 0U);
}

TYPED_TEST(Soak, WakingEveryoneChangesNothing) {
  soak<TypeParam::value>({}, [](auto& yard) {
    auto wakeful = yard;
    for (const auto& walker : wakeful.walkers) wakeful.scene.set_enabled(walker.id, yard.scene.is_enabled(walker.id));
    advance(yard);
    advance(wakeful);
    return are_alike(yard, wakeful);
  });
}

TYPED_TEST(Soak, AmongEditsAloneATickIsAPlainStepForEach) {
  constexpr int dimension = TypeParam::value;
  soak<dimension>({.has_machines = false, .walkers_collide = false}, [](Yard<dimension>& yard) {
    yard.meddle();
    yard.steer();
    const Scene<dimension> before = yard.scene;
    yard.scene.tick(yard.dt);
    for (const auto& [id, input, is_east] : yard.walkers) {
      CharacterState<dimension> state = before.state(id);
      if (before.is_enabled(id)) step(before.world(), before.settings(id), state, input, yard.dt);
      if (!is_same_state(state, yard.scene.state(id))) return AssertionFailure() << "walker " << id.index << " differs";
    }
    return AssertionSuccess();
  });
}

TYPED_TEST(Soak, CopiesGoOnToTheSameBitsInAnyOrderAndOnAnyThreads) {
  Yard<TypeParam::value> yard({.walkers = 300});
  for (int tick = 0; tick < 20; ++tick) advance(yard);
  auto backwards = yard;
  auto threaded = yard;
  for (int tick = 0; tick < 40; ++tick) {
    advance(yard);
    advance(backwards, {.parallel_for = run_backwards});
    advance(threaded, {.parallel_for = run_on_threads});
    ASSERT_TRUE(are_alike(yard, backwards)) << "tick " << tick;
    ASSERT_TRUE(are_alike(yard, threaded)) << "tick " << tick;
  }
}

// A list may still outgrow its record now and then, but each doubles when it does.
TYPED_TEST(Soak, SteadyTicksAllocateNothing) {
  Yard<TypeParam::value> yard({});
  const auto allocates = [&] {
    return allocations_in([&] {
             yard.steer();
             yard.scene.tick(yard.dt);
           }) > 0;
  };
  int quiet_ticks = 0;
  for (int tick = 0; tick < 5 * ticks_a_yard && quiet_ticks < ticks_a_yard; ++tick) {
    quiet_ticks = allocates() ? 0 : quiet_ticks + 1;
  }
  EXPECT_EQ(quiet_ticks, ticks_a_yard);
}

TYPED_TEST(Soak, SteadyRollbackAllocatesNothing) {
  constexpr int dimension = TypeParam::value;
  Yard<dimension> yard({});
  Scene<dimension>& scene = yard.scene;
  std::array<Snapshot<dimension>, 4> ring;
  ColliderId spark = scene.add({});
  const auto play = [&](std::size_t tick) {
    scene.save(ring[tick % ring.size()]);
    yard.steer();
    scene.remove(spark);
    spark = scene.add({.position = {.y = 50}});
    if constexpr (dimension == 2)
      scene.set_tile({1, 1}, {static_cast<int>(tick % 3), 2}, {.id = tick % 2 == 0 ? 1U : 0U});
    scene.tick(yard.dt);
  };
  int quiet_rounds = 0;
  for (int round = 0; round < ticks_a_yard && quiet_rounds < 50; ++round) {
    const std::size_t allocations = allocations_in([&] {
      const ColliderId first_spark = spark;
      for (std::size_t tick = 0; tick < ring.size(); ++tick) play(tick);
      scene.restore(ring[0]);
      spark = first_spark;
      for (std::size_t tick = 0; tick < ring.size(); ++tick) play(tick);
    });
    quiet_rounds = allocations > 0 ? 0 : quiet_rounds + 1;
  }
  EXPECT_EQ(quiet_rounds, 50);
}

}  // namespace
}  // namespace sidle::test
