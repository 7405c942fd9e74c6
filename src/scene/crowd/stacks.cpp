#include "scene/crowd/stacks.hpp"

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>

#include "geometry/inlining.hpp"
#include "movement/horizontal_part.hpp"
#include "movement/outer_limit.hpp"
#include "scene/crowd/members.hpp"
#include "scene/push.hpp"

namespace sidle::detail {
namespace {

// In radii. Across a wider gap, the carrier has gone from under its rider.
constexpr float widest_seat_gap = 0.5f;

/// What the rounding of two positions may differ by.
template <int D>
float noise_at(const Member<D>& member) {
  return static_cast<float>(float_rounding * (largest_magnitude(member.proxy.centre) + member.radius));
}

template <int D>
Fence<D>& fence_towards(Crowd<D>& crowd, std::uint32_t index, std::uint32_t other) {
  const std::span<Fence<D>> fences = crowd.fences_of(index);
  return *std::find_if(fences.begin(), fences.end(),
                       [&](const Fence<D>& fence) { return fence.character.index == other; });
}

/// How far a character can be lifted straight up within its fences, up to `most`.
template <int D>
float headroom_of(SceneData<D>& scene, const Character<D>& character, float most) {
  const Member<D>& member = scene.crowd.members[character.id.index];
  for (const Fence<D>& fence : scene.crowd.fences_of(character.id.index)) {
    const float facing = -dot(fence.normal, member.up);
    if (facing > noticeable_share) most = min(most, fence.gap / facing);
  }
  const Vec<D> start = character.state.position;
  const Vec<D> made =
      slide_among(scene, character, start, member.up * most, all_but_crushers(character)).position - start;
  const bool is_straight = length(horizontal_part(made, member.up)) <= member.proxy.tolerance;
  return is_straight ? clamp(dot(made, member.up), 0.f, most) : 0;
}

/// Fences count from the start of a step, and stay where they are.
template <int D>
void place_among_fences(Character<D>& character, Vec<D> position, std::span<Fence<D>> fences) {
  const DVec<D> motion = precise(position) - precise(character.state.position);
  place(character, position);
  for (Fence<D>& fence : fences)
    fence.gap = static_cast<float>(max(fence.gap + dot(motion, precise(fence.normal)), 0.0));
}

template <int D>
void sort_by_height(std::vector<Rider<D>>& riders) {
  std::sort(riders.begin(), riders.end(), [](const Rider<D>& a, const Rider<D>& b) {
    return std::tie(a.height, a.index) < std::tie(b.height, b.index);
  });
}

/// What a rider gets of the way that its carrier has made.
template <int D>
Vec<D> share_in(const Rider<D>& rider, Vec<D> made) {
  if (rider.has_masses) return made;
  const DVec<D> conveyed = precise(rider.conveyed);
  if (conveyed == DVec<D>{}) return {};
  return rounded(conveyed * clamp(dot(precise(made), conveyed) / dot(conveyed, conveyed), 0.0, 1.0));
}

}  // namespace

template <int D>
std::vector<Rider<D>>& riders_from_the_bottom(SceneData<D>& scene) {
  constexpr std::uint32_t in_a_ring = no_index;
  std::vector<Rider<D>>& riders = scene.crowd.riders;
  riders.clear();
  for (const Batch<D>& batch : scene.batches)
    riders.insert(riders.end(), batch.crowd.riders.begin(), batch.crowd.riders.end());
  std::sort(riders.begin(), riders.end(), [](const Rider<D>& a, const Rider<D>& b) { return a.index < b.index; });
  const auto below = [&](const Rider<D>& rider) -> Rider<D>* {
    const auto found =
        std::partition_point(riders.begin(), riders.end(), [&](const Rider<D>& r) { return r.index < rider.carrier; });
    return found != riders.end() && found->index == rider.carrier ? &*found : nullptr;
  };
  for (Rider<D>& top : riders) {
    std::uint32_t count = 0;
    Rider<D>* known = &top;
    for (; known != nullptr && known->height == 0; known = below(*known), ++count) known->height = in_a_ring;
    const std::uint32_t base = known != nullptr ? known->height : 0;
    for (Rider<D>* rider = &top; count > 0 && base != in_a_ring; rider = below(*rider), --count)
      rider->height = base + count;
  }
  std::erase_if(riders, [](const Rider<D>& rider) { return rider.height == in_a_ring; });
  sort_by_height(riders);
  return riders;
}

template <int D>
void list_rider(const Member<D>& upper, const Member<D>& lower, const SeparatingPlane<D>& plane,
                std::vector<Rider<D>>& riders) {
  const bool has_masses = upper.mass > 0 && lower.mass > 0;
  const bool is_seated =
      plane.gap <= widest_seat_gap * upper.radius && dot(upper.position() - lower.position(), upper.up) > 0;
  if (is_seated && (has_masses || lower.is_conveyed))
    riders.push_back({.index = upper.id.index, .carrier = lower.id.index, .has_masses = has_masses});
}

template <int D>
void gather_riders(SceneData<D>& scene, float dt) {
  Crowd<D>& crowd = scene.crowd;
  for (Rider<D>& rider : riders_from_the_bottom(scene)) {
    Character<D>& character = scene.characters[rider.index];
    Member<D>& upper = crowd.members[rider.index];
    const Member<D>& lower = crowd.members[rider.carrier];
    const Vec<D> conveyed = scene.characters[rider.carrier].state.ground_velocity * dt;
    rider.conveyed = horizontal_part(conveyed, upper.up);
    if (scene.find_move(character.carrier) != nullptr)
      rider.twist = horizontal_part(character.state.ground_velocity * dt - conveyed, upper.up);
    rider.lag = horizontal_part(lower.shift() - upper.shift(), upper.up) + rider.twist;
    // A conveyor reaches it through its carrier.
    const Vec<D> drift = std::exchange(upper.drift, {});
    character.drift = {};
    upper.wish -= drift;
    if (!rider.has_masses) rider.carry = rider.lag + drift;
  }
}

template <int D>
void plan_rides(SceneData<D>& scene) {
  Crowd<D>& crowd = scene.crowd;
  std::vector<Rider<D>>& riders = crowd.riders;
  sort_by_height(riders);
  std::uint32_t kept = 0;
  for (Rider<D> rider : riders) {
    Member<D>& upper = crowd.members[rider.index];
    const Member<D>& lower = crowd.members[rider.carrier];
    const Rider<D>* below = lower.rider != no_index ? &riders[lower.rider] : nullptr;
    if (!rider.has_masses && below != nullptr) rider.carry = rider.lag + below->carry;
    const bool carrier_moves = below != nullptr || (rider.has_masses && lower.wish + lower.push != Vec<D>{});
    if (!carrier_moves && length(rider.carry) <= noise_at(upper)) continue;
    rider.reach =
        max(longest_step * length(rider.carry), length(rider.lag) + lower.travel) + press_reach * upper.radius;
    rider.rise = max(lower.climb + lower.travel, below != nullptr ? below->rise : 0);
    crowd.margins.emplace_back(rider.index,
                               splat<D>(rider.reach) + rounded(magnitudes(precise(upper.up))) * rider.rise);
    upper.wish += rider.carry;
    upper.likely += rider.carry;
    upper.rider = kept;
    riders[kept++] = rider;
    scene.has_platforms = true;  // so that a jump keeps the velocity
  }
  riders.resize(kept);
}

template <int D>
void step_onto_others(SceneData<D>& scene) {
  Crowd<D>& crowd = scene.crowd;
  crowd.steps.clear();
  for (const Batch<D>& batch : scene.batches)
    crowd.steps.insert(crowd.steps.end(), batch.crowd.steps.begin(), batch.crowd.steps.end());
  const auto key = [&](const auto& step) {
    return std::tuple(crowd.members[step[0]].order(), crowd.members[step[1]].order());
  };
  std::sort(crowd.steps.begin(), crowd.steps.end(), [&](const auto& a, const auto& b) { return key(a) < key(b); });
  for (const auto [index, below] : crowd.steps) {
    Character<D>& character = scene.characters[index];
    Member<D>& upper = crowd.members[index];
    const auto rise = static_cast<float>(rise_onto(upper, crowd.members[below]));
    if (rise > upper.proxy.tolerance) {
      const bool is_low = rise + character.carried_rise <= upper.step_height + upper.proxy.tolerance;
      if (!is_low || headroom_of(scene, character, rise) < rise - upper.proxy.tolerance) continue;
      place_among_fences(character, character.state.position + upper.up * rise, crowd.fences_of(index));
      upper.proxy = proxy_of(character);
      character.carried_rise += rise;
    }
    Fence<D>& floor = fence_towards(crowd, index, below);
    Fence<D>& roof = fence_towards(crowd, below, index);
    floor.normal = upper.up;
    roof.normal = -upper.up;
    floor.gap = max(-rise, 0.f);
    roof.gap = 0;
    floor.aside = roof.aside = aside_of(crowd.members[below].proxy, upper.proxy, precise(upper.up));
  }
}

template <int D>
void make_headroom(SceneData<D>& scene) {
  Crowd<D>& crowd = scene.crowd;
  for (auto rider = crowd.riders.rbegin(); rider != crowd.riders.rend(); ++rider) {
    rider->headroom = headroom_of(scene, scene.characters[rider->index], rider->rise);
    Fence<D>& overhead = fence_towards(crowd, rider->carrier, rider->index);
    overhead.gap += rider->headroom * max(-dot(overhead.normal, crowd.members[rider->index].up), 0.f);
  }
}

template <int D>
SIDLE_NOINLINE void take_along(SceneData<D>& scene, Character<D>& character, float dt) {
  Crowd<D>& crowd = scene.crowd;
  const Member<D>& upper = crowd.members[character.id.index];
  const Rider<D>& rider = crowd.riders[upper.rider];
  const Member<D>& lower = crowd.members[rider.carrier];
  const std::span<Fence<D>> fences = crowd.fences_of(character.id.index);

  // First it gets out of the carrier's way, by the path that is known to be free.
  const Fence<D>& seat = fence_towards(crowd, character.id.index, rider.carrier);
  const float facing = dot(seat.normal, upper.up);
  const float lift = facing > 0 ? clamp(-seat.gap / facing, 0.f, rider.headroom) : 0;
  place_among_fences(character, character.state.position + upper.up * lift, fences);

  const Vec<D> taken = share_in(rider, horizontal_part(lower.end - lower.start, upper.up)) + rider.twist;
  Vec<D> across = taken - horizontal_part(upper.shift(), upper.up);
  if (length(across) > rider.reach) across *= rider.reach / length(across);
  const float rise = clamp(dot(lower.end - lower.position(), upper.up), -rider.rise, rider.rise);
  const auto blocks = [&](ColliderId id, std::uint64_t /*tag*/) {
    return !is_crushed_by(character, id) && !is_light(scene, id);
  };
  const Filter filter = filter_of(scene.colliders(), character, blocks);
  const Shape<D>& shape = character.settings.shape;
  const Vec<D> carry =
      motion_within(character.state.position, across + upper.up * (rise - lift), outer_limit_of(shape));
  const Slide<D> slide =
      slide_shape<D>({scene.colliders(), filter, fences}, shape, character.state.position, upper.up, carry);
  place_among_fences(character, slide.position, fences);
  if (dt == 0 || !is_sane(taken / dt) || !is_sane(across / dt)) return;
  // Should it jump, what the carrier has done in its step is like a conveyor's part.
  CharacterState<D>& state = character.state;
  state.ground_velocity = sane(taken / dt + upper.up * dot(state.ground_velocity, upper.up));
  state.ride.conveyor_velocity = sane(across / dt);
}

template std::vector<Rider<2>>& riders_from_the_bottom(SceneData<2>&);
template std::vector<Rider<3>>& riders_from_the_bottom(SceneData<3>&);
template void list_rider(const Member<2>&, const Member<2>&, const SeparatingPlane<2>&, std::vector<Rider<2>>&);
template void list_rider(const Member<3>&, const Member<3>&, const SeparatingPlane<3>&, std::vector<Rider<3>>&);
template void gather_riders(SceneData<2>&, float);
template void gather_riders(SceneData<3>&, float);
template void plan_rides(SceneData<2>&);
template void plan_rides(SceneData<3>&);
template void step_onto_others(SceneData<2>&);
template void step_onto_others(SceneData<3>&);
template void make_headroom(SceneData<2>&);
template void make_headroom(SceneData<3>&);
template void take_along(SceneData<2>&, Character<2>&, float);
template void take_along(SceneData<3>&, Character<3>&, float);

}  // namespace sidle::detail
