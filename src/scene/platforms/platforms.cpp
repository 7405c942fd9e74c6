#include "scene/platforms/platforms.hpp"

#include <algorithm>

#include "movement/checked_moves.hpp"
#include "scene/character_proxy.hpp"

namespace sidle::detail {
namespace {

// A platform carries this many characters that stand on each other.
constexpr int tallest_stack = 32;

/// The one at the bottom of the stack that a character stands in, which may be itself; null if that does not stand.
template <int D>
const Character<D>* bottom_of(const SceneData<D>& scene, const Character<D>& rider) {
  const Character<D>* character = &rider;
  for (int height = 0; height < tallest_stack && character != nullptr && character->state.ground == Ground::ground;
       ++height) {
    if (character->state.ground_collider) return character;
    character = scene.find(character->state.ground_character);
  }
  return nullptr;
}

/// A state that the game has written may name a ground that is far away. One that has only shrunk is still carried.
template <int D>
bool is_at_its_ground(const SceneData<D>& scene, const Character<D>& character) {
  const PlatformMove<D>* ground = scene.find_move(character.state.ground_collider);
  if (ground == nullptr) return true;
  const Bounds<D> bounds = bounds_of(proxy_of(character));
  bool is_near = false;
  const float snap = walk_limits_of(character.settings, character.state.up).snap_distance;
  scene.move_index.for_each_near(grown(bounds, bounds.max - bounds.min + splat<D>(snap)),
                                 [&](std::uint32_t i) { is_near = is_near || &scene.moves[i] == ground; });
  return is_near;
}

}  // namespace

template <int D>
void move_colliders(SceneData<D>& scene) {
  const auto is_before = [](const PlatformMove<D>& a, const PlatformMove<D>& b) {
    return a.collider.index < b.collider.index;
  };
  if (!std::is_sorted(scene.moves.begin(), scene.moves.end(), is_before))
    std::sort(scene.moves.begin(), scene.moves.end(), is_before);
  WorldData<D>& world = Access::data(scene.world);
  scene.solid_sweeps.clear();
  for (std::uint32_t i = 0; i < scene.moves.size(); ++i) {
    const PlatformMove<D>& move = scene.moves[i];
    const Collider<D>& collider = world.colliders[move.collider.index];
    const Bounds<D> before = collider.bounds;
    world.move_to(move.collider.index, move.to);
    scene.records.note_pose(move.collider.index, move.to);
    scene.move_of[move.collider.index] = i;
    const Bounds<D> swept = swept_bounds(move, before, collider.bounds);
    scene.solid_sweeps.push_back(collider.def.trigger ? no_bounds<D> : swept);
    scene.changes.push_back(swept);
    scene.vicinities.note_move(world, collider, swept);
  }
  scene.move_index.track(scene.solid_sweeps);
}

template <int D>
void find_carrier(const SceneData<D>& scene, Character<D>& character, bool may_be_stacked) {
  const Character<D>* bottom =
      may_be_stacked || character.state.ground_collider ? bottom_of(scene, character) : nullptr;
  const bool is_carried = bottom != nullptr && is_at_its_ground(scene, *bottom);
  character.carrier = is_carried ? bottom->state.ground_collider : ColliderId{};
  character.drift = bottom != nullptr ? bottom->state.ride.conveyor_velocity : Vec<D>{};
}

template void move_colliders(SceneData<2>&);
template void move_colliders(SceneData<3>&);
template void find_carrier(const SceneData<2>&, Character<2>&, bool);
template void find_carrier(const SceneData<3>&, Character<3>&, bool);

}  // namespace sidle::detail
