#include <algorithm>
#include <cmath>
#include <functional>

#include <gtest/gtest.h>

#include "world/access.hpp"
#include "world/brute_force.hpp"
#include "world/queries.hpp"
#include "world/random_world.hpp"

namespace sidle::test {
namespace {

using detail::precise;

/// For the library's slack at radius 1, the rounding of floats, and the brute force's search.
constexpr double tolerance = 1e-4;

Vec3 on_grid(Vec3 v) { return {std::round(v.x), std::round(v.y), std::round(v.z)}; }

/// Levels are built on grids, where things are exactly parallel, touching or in line far more often than by chance.
void put_on_grid(std::vector<ColliderDef3>& colliders, std::vector<Cast>& casts) {
  for (ColliderDef3& collider : colliders) {
    collider = {.shape = collider.shape, .position = on_grid(collider.position / 2), .tag = collider.tag};
    if (const Mesh* mesh = collider.shape.get_if<Mesh>()) {
      std::vector<Vec3> corners;
      for (const auto& [a, b, c] : mesh->triangles())
        corners.insert(corners.end(), {on_grid(a), on_grid(b), on_grid(c)});
      collider.shape = mesh_of(corners);
    } else if (const Box3* box = collider.shape.get_if<Box3>()) {
      collider.shape = Box3{.size = on_grid(box->size)};
    }
  }
  for (Cast& cast : casts) {
    const float radius = std::ceil(2 * cast.shape.radius) / 2;
    const float axis = std::round(cast.shape.height - 2 * cast.shape.radius);
    cast = {{radius, 2 * radius + axis}, on_grid(cast.pose.position / 2), on_grid(cast.motion / 6) * 4};
  }
}

/// Checks a property of a world and some casts through it, always on the same seeds.
template <class Property>
void check(std::size_t triangles, const Property& property) {
  for (std::uint32_t seed = 1; seed <= 150 && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    Dice dice(seed);
    std::vector<ColliderDef3> colliders = random_colliders(dice, 1 + dice.below(triangles));
    std::vector<Cast> casts(10);
    std::ranges::generate(casts, [&] { return random_cast(dice); });
    if (dice.below(3) == 0) put_on_grid(colliders, casts);
    property(colliders, casts);
  }
}

Mover mover_of(const Cast& cast) {
  const Vec3 half_axis = cast.pose.rotation * Vec3{0, cast.shape.height / 2 - cast.shape.radius, 0};
  return {precise(cast.pose.position), precise(half_axis), cast.shape.radius, precise(cast.motion)};
}

/// Triangles have no inside, so the brute force can only see that a ray comes very close to one. On a grid, that may
/// also be a ray that glides along it.
double least_clear_gap(const ColliderDef3& collider, const Cast& cast) {
  const bool off_grid = cast.motion != on_grid(cast.motion);
  return collider.shape.get_if<Mesh>() != nullptr && cast.shape.radius == 0 && off_grid ? 3e-6 : -tolerance;
}

template <class Result>
const Result* result_for(const std::vector<Result>& results, const ColliderDef3& collider) {
  const auto found = std::ranges::find(results, collider.tag, &Result::tag);
  return found == results.end() ? nullptr : &*found;
}

void check_surface(const BruteForce& brute, Vec3 point, Vec3 normal) {
  ASSERT_TRUE(std::abs(brute.least_gap({precise(point), {}, 0, {}}, 0, 0)) < tolerance);
  ASSERT_TRUE(std::abs(length(normal) - 1) < 1e-6f);
}

void check_hit(const ColliderDef3& collider, const Cast& cast, const Hit3* hit) {
  const BruteForce brute(collider);
  const Mover mover = mover_of(cast);
  if (hit == nullptr) {
    ASSERT_TRUE(brute.least_gap(mover, 0, 1) > least_clear_gap(collider, cast));
    return;
  }
  check_surface(brute, hit->point, hit->normal);
  ASSERT_TRUE(brute.least_gap(mover, hit->fraction, hit->fraction) < tolerance);
  ASSERT_TRUE(std::abs(hit->distance - hit->fraction * length(cast.motion)) < tolerance);
  if (hit->fraction == 0) return;
  ASSERT_TRUE(brute.least_gap(mover, 0, hit->fraction * 0.99) > least_clear_gap(collider, cast) / 100);
  ASSERT_TRUE(brute.least_gap(mover, 0, hit->fraction) > -tolerance);
  ASSERT_TRUE(dot(hit->normal, cast.motion) < 0);
  // The point and the normal lead to the mover's axis.
  const BruteForce axis({.shape = Capsule3{.height = cast.shape.height - 2 * cast.shape.radius},
                         .position = cast.pose.position + cast.motion * hit->fraction,
                         .rotation = cast.pose.rotation});
  check_surface(axis, hit->point + hit->normal * cast.shape.radius, hit->normal);
}

void check_contact(const ColliderDef3& collider, const Cast& cast, const Contact3* contact) {
  const BruteForce brute(collider);
  Mover mover = mover_of(cast);
  const double gap = brute.least_gap(mover, 0, 0);
  if (contact == nullptr) {
    ASSERT_TRUE(gap > -tolerance);
    return;
  }
  check_surface(brute, contact->point, contact->normal);
  ASSERT_TRUE(gap < 0);
  ASSERT_TRUE(contact->depth > -gap - tolerance);
  if (gap > tolerance - mover.radius && collider.shape.get_if<Mesh>() == nullptr) {
    ASSERT_TRUE(contact->depth < -gap + tolerance);
  }
  mover.motion = precise(contact->normal * contact->depth);
  ASSERT_NEAR(brute.least_gap(mover, 1, 1), 0, tolerance) << mover.radius;
}

TEST(Properties, RaysAndSweepsAgreeWithBruteForce) {
  check(40, [](const auto& colliders, const auto& casts) {
    const World3 world = world_of(colliders);
    for (const Cast& cast : casts) {
      const bool is_ray = cast.shape.radius == 0;
      std::vector<Hit3> hits(colliders.size());
      hits.resize(is_ray ? world.raycast_all(cast.pose.position, cast.motion, hits)
                         : world.sweep_all(cast.shape, cast.pose, cast.motion, hits));
      ASSERT_TRUE(std::ranges::is_sorted(hits, {}, &Hit3::fraction));
      for (const ColliderDef3& collider : colliders) check_hit(collider, cast, result_for(hits, collider));
      const auto first =
          is_ray ? world.raycast(cast.pose.position, cast.motion) : world.sweep(cast.shape, cast.pose, cast.motion);
      ASSERT_TRUE(first.has_value() != hits.empty());
      if (first) {
        ASSERT_TRUE(first->collider == hits[0].collider && first->point == hits[0].point);
      }
    }
  });
}

TEST(Properties, OverlapsAgreeWithBruteForce) {
  check(200, [](const auto& colliders, const auto& casts) {
    const World3 world = world_of(colliders);
    for (const Cast& cast : casts) {
      std::vector<Contact3> contacts(colliders.size());
      contacts.resize(world.overlap(cast.shape, cast.pose, contacts));
      ASSERT_TRUE(std::ranges::is_sorted(contacts, std::greater(), &Contact3::depth));
      ASSERT_TRUE(world.fits(cast.shape, cast.pose) == contacts.empty());
      for (const ColliderDef3& collider : colliders) check_contact(collider, cast, result_for(contacts, collider));
    }
  });
}

TEST(Properties, AShapeFitsWhereItsSweepStopsAndIsFreeThatFar) {
  check(200, [](const auto& colliders, const auto& casts) {
    const World3 world = world_of(colliders);
    for (const Cast& cast : casts) {
      const auto hit = world.sweep(cast.shape, cast.pose, cast.motion);
      const float fraction = hit ? hit->fraction : 1;
      if (cast.shape.radius == 0 || fraction == 0) continue;
      ASSERT_TRUE(world.fits(cast.shape, {cast.pose.position + cast.motion * fraction, cast.pose.rotation}));
      const auto [centre, half, radius, motion] = mover_of(cast);
      const float free = free_fraction(detail::Access::data(world), {}, centre - half, centre + half, radius, motion);
      ASSERT_TRUE(free <= fraction + tolerance);
      if (cast.motion != on_grid(cast.motion)) {
        ASSERT_TRUE(free >= fraction - tolerance);
      }
    }
  });
}

TEST(Properties, NeitherVectorWidthNorTreeShapeChangesABit) {
  check(400, [](const auto& colliders, const auto& casts) {
    const World3 plain = world_of(colliders, Simd::scalar);
    for (const Simd simd : available_simd()) {
      // The same ids, which order exact twins, in another tree.
      World3 other = world_of(std::vector<ColliderDef3>(colliders.size()), simd);
      for (auto i = static_cast<std::uint32_t>(colliders.size()); i-- > 0;) other.replace({i, 1}, colliders[i]);
      for (const Cast& cast : casts) ASSERT_TRUE(answers(other, cast) == answers(plain, cast));
    }
  });
}

}  // namespace
}  // namespace sidle::test
