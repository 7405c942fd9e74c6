// Moving a character from outside its step: carrying it, pushing it, separation it from another.
#pragma once

#include <algorithm>
#include <functional>

#include <sidle/slide.hpp>

#include "movement/checked_moves.hpp"
#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Sees what blocks the character, of those colliders that `accepts`, which must outlive the filter.
template <int D, class Predicate>
Filter filter_of(const WorldData<D>& world, const Character<D>& character, const Predicate& accepts) {
  return {.mask = blocking_mask(world, character.settings),
          .layer = character.settings.layer,
          .predicate = std::cref(accepts)};
}

template <int D>
bool is_crushed_by(const Character<D>& character, ColliderId id) {
  const auto& crushers = character.state.ride.crushers;
  return std::find(crushers.begin(), crushers.end(), id) != crushers.end();
}

/// A predicate that accepts all but the colliders that crush the character.
template <int D>
auto all_but_crushers(const Character<D>& character) {
  return [&character](ColliderId id, std::uint64_t /*tag*/ = 0) { return !is_crushed_by(character, id); };
}

template <int D>
bool is_light(const SceneData<D>& scene, ColliderId id) {
  return scene.colliders().colliders[id.index].def.light;
}

/// Where the character's shape would slide from `start`, among the colliders that `accepts`. Light ones do not count,
/// or it would be pushed out of them, and crushed against them.
template <int D, class Predicate>
Slide<D> slide_among(const SceneData<D>& scene, const Character<D>& character, Vec<D> start, Vec<D> motion,
                     const Predicate& accepts) {
  const auto by_id = [&](ColliderId id, std::uint64_t /*tag*/) { return accepts(id) && !is_light(scene, id); };
  const Filter filter = filter_of(scene.colliders(), character, by_id);
  return slide_shape<D>({scene.colliders(), filter}, character.settings.shape, start, normalized(character.state.up),
                        motion);
}

/// Puts the character where a slide has ended.
template <int D>
void place(Character<D>& character, Vec<D> position) {
  wake_if_moved(character, position);
  character.state.position = position;
}

}  // namespace sidle::detail
