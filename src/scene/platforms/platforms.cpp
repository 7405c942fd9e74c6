#include "scene/platforms/platforms.hpp"

#include <algorithm>

#include "movement/checked_moves.hpp"
#include "scene/character_proxy.hpp"

namespace sidle::detail {
namespace {

/// A state that the game has written may name a ground that is far away. One that has only shrunk is still carried.
template <int D>
bool is_at_its_ground(const SceneData<D>& scene, const Character<D>& character) {
  const PlatformMove<D>* ground = scene.find_move(character.state.ground_collider);
  if (ground == nullptr) return true;
  const Bounds<D> bounds = bounds_of(proxy_of(character));
  const float snap = walk_limits_of(character.settings, character.state.up).snap_distance;
  const Bounds<D> reach = grown(bounds, bounds.max - bounds.min + splat<D>(snap));
  const ColliderDef<D>& def = scene.colliders().find(ground->collider)->def;
  if (def.trigger && !holds_floors(def)) return false;
  return meet(reach, scene.sweeps[scene.move_of[ground->collider.index]]);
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
  scene.sweeps.clear();
  scene.solid_sweeps.clear();
  for (std::uint32_t i = 0; i < scene.moves.size(); ++i) {
    const PlatformMove<D>& move = scene.moves[i];
    const Collider<D>& collider = world.colliders[move.collider.index];
    const Bounds<D> before = collider.bounds;
    world.move_to(move.collider.index, move.to);
    scene.records.note_pose(move.collider.index, move.to);
    scene.move_of[move.collider.index] = i;
    const Bounds<D> swept = swept_bounds(move, before, collider.bounds);
    scene.sweeps.push_back(swept);
    scene.solid_sweeps.push_back(is_passable(collider.def) || collider.def.light ? no_bounds<D> : swept);
    scene.changes.push_back(swept);
    scene.vicinities.note_move(world, collider, swept);
  }
  scene.move_index.track(scene.solid_sweeps);
}

template <int D>
void find_carrier(const SceneData<D>& scene, Character<D>& character) {
  const CharacterState<D>& state = character.state;
  const bool stands = state.ground == Ground::ground && state.ground_collider;
  character.carrier = stands && is_at_its_ground(scene, character) ? state.ground_collider : ColliderId{};
  character.drift = stands ? state.ride.conveyor_velocity : Vec<D>{};
}

template void move_colliders(SceneData<2>&);
template void move_colliders(SceneData<3>&);
template void find_carrier(const SceneData<2>&, Character<2>&);
template void find_carrier(const SceneData<3>&, Character<3>&);

}  // namespace sidle::detail
