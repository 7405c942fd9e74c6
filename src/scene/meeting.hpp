// Two members of a scene against each other, whether they are colliders or characters.
#pragma once

#include <optional>

#include <sidle/events.hpp>

#include "scene/character_proxy.hpp"
#include "world/narrow_phase.hpp"

namespace sidle::detail {

template <int D>
Party party_of(const Character<D>& character) {
  return {.character = character.id, .tag = character.tag};
}

template <int D>
Party party_of(const Collider<D>& collider) {
  return {.collider = collider.id, .tag = collider.def.tag};
}

/// A character as a collider without an id.
template <int D>
Collider<D> collider_of(const Character<D>& character) {
  const CharacterSettings<D>& settings = character.settings;
  const Pose<D> pose = pose_of(character.state);
  return {.def = {.shape = settings.shape,
                  .position = pose.position,
                  .rotation = pose.rotation,
                  .layer = settings.layer,
                  .mask = settings.mask,
                  .tag = character.tag,
                  .reports_contacts = settings.reports_contacts},
          .bounds = bounds_of(proxy_of(character))};
}

template <int D>
bool may_meet(const Collider<D>& a, const Collider<D>& b) {
  return a.id != b.id && (a.def.mask & layers_of(b.def)) != 0 && (b.def.mask & layers_of(a.def)) != 0;
}

/// A straight part of the way that one collider went, as seen from another.
template <int D>
struct PathSegment {
  DVec<D> offset = {};  // of its start, from where the collider is now
  DVec<D> motion = {};
  float inset = 0;        // an overlap must be deeper than this to count
  Rotation<D> tilt = {};  // of the collider on the way, about its position
};

/// Whether `self` meets `other` on a segment. Of a grid as `other`, only the tiles with the id `tile` count, and
/// without one the solid tiles. It is false for two that are both a level's geometry.
template <int D>
bool meets_on(const Collider<D>& self, const Collider<D>& other, const PathSegment<D>& segment, Simd simd,
              std::optional<std::uint32_t> tile);

/// Likewise, how they overlap where they are, with the normal pointing at `self`. It costs more, as it seeks a way out.
template <int D>
std::optional<CastHit<D>> overlap_of(const Collider<D>& self, const Collider<D>& other, Simd simd,
                                     std::optional<std::uint32_t> tile = {});

template <int D>
ContactPair<D> contact_of(const Party& self, const Party& other, const CastHit<D>& overlap) {
  return {self, other, overlap.hit.point, overlap.hit.normal, overlap.depth};
}

}  // namespace sidle::detail
