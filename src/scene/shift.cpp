// Moving the origin of a scene.
#include <algorithm>

#include <sidle/scene.hpp>

#include "geometry/float_mode.hpp"
#include "movement/outer_limit.hpp"
#include "scene/scene_data.hpp"

namespace sidle {
namespace {

using detail::Character;
using detail::SceneData;

template <int D>
bool stays_in_range(const SceneData<D>& scene, Vec<D> origin) {
  const auto character_fits = [&](std::uint32_t index) {
    const Character<D>& character = scene.characters[index];
    const Vec<D> position = character.state.position;
    if (!character.is_alive) return true;
    // One that has fallen out of the world must not hold up the others.
    const float limit = detail::outer_limit_of(character.settings.shape);
    for (int axis = 0; axis < D; ++axis) {
      if (detail::abs(position[axis]) < limit / 2 && detail::abs(position[axis] - origin[axis]) > limit) return false;
    }
    return detail::is_sane(position - origin);
  };
  const auto move_fits = [&](const detail::PlatformMove<D>& move) {
    const ColliderDef<D>& def = scene.colliders().find(move.collider)->def;
    return detail::fault_of(detail::posed<D>(def, {move.to.position - origin, move.to.rotation})) == nullptr;
  };
  return std::all_of(scene.roster.indices.begin(), scene.roster.indices.end(), character_fits) &&
         std::all_of(scene.moves.begin(), scene.moves.end(), move_fits);
}

template <int D>
void shift(Character<D>& character, Vec<D> origin) {
  character.state.position -= origin;
  character.previous_position -= origin;
  for (Touch<D>& touch : detail::Access::items(character.step.contacts)) touch.point -= origin;
  detail::disturb(character);  // it and its neighbours may have been rounded towards each other
}

}  // namespace

template <int D>
bool Scene<D>::shift_origin(Vec<D> origin) {
  const detail::StandardFloatMode mode;
  SceneData<D>& scene = *data_;
  const char* fault = stays_in_range(scene, origin)
                          ? nullptr
                          : "a position would be NaN, beyond 1e12, or beyond a character's outer limit of 2^20 radii";
  if (scene.colliders().refuses("Scene::shift_origin", fault) || !scene.world.shift_origin(origin)) return false;
  for (const detail::Collider<D>& collider : scene.colliders().colliders) {
    if (collider.is_alive()) scene.records.note_pose(collider.id.index, {collider.def.position, collider.def.rotation});
  }
  for (detail::PlatformMove<D>& move : scene.moves) {
    move.from.position -= origin;
    move.to.position -= origin;
  }
  for (const std::uint32_t index : scene.roster.indices) {
    if (scene.characters[index].is_alive) shift(scene.characters[index], origin);
  }
  scene.character_index.forget_places();
  scene.changes.clear();
  scene.triangle_caches.forget_all();
  scene.vicinities.forget_all(scene.roster.indices);
  for (detail::TriggerOverlap<D>& overlap : scene.trigger_overlaps) overlap.pair.point -= origin;
  for (ContactPair<D>& pair : scene.contacts) pair.point -= origin;
  for (ContactPair<D>& pair : scene.contact_sides) pair.point -= origin;
  return true;
}

template bool Scene<2>::shift_origin(Vec2);
template bool Scene<3>::shift_origin(Vec3);

}  // namespace sidle
