#include "movement/capsule/depenetration.hpp"

#include <initializer_list>
#include <optional>

#include "movement/half_spaces.hpp"
#include "world/queries.hpp"
#include "world/solids.hpp"

namespace sidle::detail {
namespace {

// A push may leave this much undone.
constexpr float push_slop = touch / 100;

// A push is made only if it leaves the capsule at least this much less deep.
constexpr float least_relief = tolerated_wear / 2;

// What a push may leave, in the order of trying. The first two are depths in the skin, and the last two are shares of a
// true overlap.
constexpr float squeezed_depth = 0.25f * skin;
constexpr float barely_clear_depth = 0.9f * skin;
constexpr float eased_share = 0.5f;
constexpr float barely_eased_share = 0.8f;

// Where more planes are near than are heeded, a push may go this far beyond them: the centre crosses nothing even so.
constexpr float unseen_reach = 0.5f;

/// The shortest push after which no plane reaches deeper than `allowed` into the skin, if it is at most `longest`.
/// An overlap is never shared out to a plane that had less of it, or a deep one would press the capsule through a wall.
std::optional<Vec3> shortest_push(std::span<const Plane> planes, float allowed, float longest) {
  HalfSpaces<3, max_planes> spaces;
  for (const Plane& plane : planes) {
    spaces.add(plane.normal(), min(plane.gap + allowed, max(plane.gap + barely_clear_depth, 0.f)));
  }
  const Vec3 push = nearest_allowed(Vec3{}, spaces.all(), push_slop);
  for (const HalfSpace<3>& space : spaces.all()) {
    if (space.gap_after(push) < -slop_margin * push_slop) return std::nullopt;
  }
  if (length(push) > longest) return std::nullopt;
  return push;
}

/// Where the whole skin does not fit, it settles for less; and in a true overlap, for less of an overlap.
std::optional<Vec3> best_push(std::span<const Plane> planes, float depth, float longest) {
  const auto first_push = [&](std::initializer_list<float> allowed_depths) -> std::optional<Vec3> {
    for (const float allowed : allowed_depths) {
      if (allowed > depth - least_relief) break;
      if (const std::optional<Vec3> push = shortest_push(planes, allowed, longest)) return push;
    }
    return std::nullopt;
  };
  if (const std::optional<Vec3> push = first_push({0, squeezed_depth})) return push;
  const float overlap = depth - skin;
  if (overlap <= 0) return std::nullopt;
  return first_push({barely_clear_depth, skin + overlap * eased_share, skin + overlap * barely_eased_share});
}

/// How far rounding the position to floats may move the capsule.
float position_rounding(const LocalFrame& frame) {
  const Vec3 origin = frame.origin();
  return (abs(origin.x) + abs(origin.y) + abs(origin.z)) * 0x1p-23f * frame.per_radius();
}

/// The solid that holds the capsule's centre. Its faces would push the capsule further in.
const Collider<3>* enclosing_solid(const CapsuleContext& context, DVec3 centre) {
  const Collider<3>* found = nullptr;
  context.world.for_each_near({rounded(centre), rounded(centre)}, [&](const Collider<3>& collider) {
    if (!sees(context.filter, collider)) return;
    const bool holds_centre = for_each_exit(collider.def, centre, [](const SolidExit& /*exit*/) {});
    const auto rank = [](const Collider<3>& c) {
      return std::tuple(-c.bounds.max.y, c.bounds.min.x, c.bounds.min.z, c.bounds.max.x, c.bounds.max.z, c.id.index);
    };
    if (holds_centre && (found == nullptr || rank(collider) < rank(*found))) found = &collider;
  });
  return found;
}

/// The shortest move that takes the centre out through a face of the solid, and through nothing else on the way.
std::optional<DVec3> depenetration_from(const Collider<3>& solid, const ContactPlanes& around, DVec3 centre) {
  const CapsuleContext& context = around.context();
  const double radius = context.frame.radius();
  const auto is_other = [&](ColliderId id, std::uint64_t /*tag*/) {
    return id != solid.id && sees(context.filter, context.world.colliders[id.index]);
  };
  const Filter others{.triggers = true, .predicate = std::cref(is_other)};
  // The whole capsule must pass, or it could end astride a sheet and be pushed out on the far side. Of one that is in
  // something else already, only the centre can.
  const DVec3 half_axis = context.frame.axes().y * (around.half_axis() * radius);
  const double slim_radius = (1 - touch) * radius;
  const auto lets_capsule_pass = [&](DVec3 move) {
    return free_fraction(context.world, others, centre - half_axis, centre + half_axis, slim_radius, move) == 1;
  };
  const bool is_in_solid_alone = lets_capsule_pass({});
  std::optional<DVec3> best;
  double best_cost = 0;
  for_each_exit(solid.def, centre, [&](const SolidExit& exit) {
    const double extent = around.half_axis() * abs(dot(exit.normal, context.frame.axes().y)) + outer_radius;
    const double cost = exit.distance + extent * radius;
    if (best && cost >= best_cost) return;
    const DVec3 move = exit.normal * (exit.distance + skin * radius);
    if (free_fraction(context.world, others, centre, centre, touch * radius, move) < 1) return;
    if (is_in_solid_alone && !lets_capsule_pass(move)) return;
    best = move;
    best_cost = cost;
  });
  return best;
}

}  // namespace

Depenetration depenetrate(ContactPlanes& around, bool may_move) {
  const CapsuleContext& context = around.context();
  if (around.has_solid()) {
    const DVec3 centre = context.frame.precise_to_world(around.at());
    if (const Collider<3>* solid = enclosing_solid(context, centre)) {
      const std::optional<DVec3> move = may_move ? depenetration_from(*solid, around, centre) : std::nullopt;
      if (!move) return Depenetration::impossible;
      around.go_to(rounded(context.frame.precise_to_local(centre + *move)));
      return Depenetration::moved;
    }
  }

  const float depth = around.planes().empty() ? 0 : -around.planes().front().gap;
  if (depth <= tolerated_wear + position_rounding(context.frame)) return Depenetration::needless;
  const Depenetration failure = depth > skin + tolerated_wear + position_rounding(context.frame)
                                    ? Depenetration::impossible
                                    : Depenetration::needless;
  if (!may_move) return failure;

  const float longest = depth > skin ? max(outer_radius, 2 * depth) : 2 * skin;
  const bool gathered_anew = around.gather(grown<3>({around.at(), around.at()}, splat<3>(longest)));
  around.find_planes(longest);
  const std::optional<Vec3> push = best_push(around.planes(), depth, min(longest, around.horizon() + unseen_reach));
  if (!push) return gathered_anew ? Depenetration::moved : failure;
  around.go_to(around.at() + *push);
  return Depenetration::moved;
}

}  // namespace sidle::detail
