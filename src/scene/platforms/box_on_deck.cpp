#include "scene/platforms/box_on_deck.hpp"

#include <optional>

#include "scene/character_proxy.hpp"
#include "world/narrow_phase.hpp"

namespace sidle::detail {
namespace {

/// How far the rotation may take a corner of the box, with a margin. It is 0 for a circle, and without a rotation.
double deepest_dig(const Character<2>& character, const PlatformMove<2>& move) {
  const CharacterProxy<2> proxy = proxy_of(character);
  const double dig = 2 * length(proxy.half_core) * swing_of(turn_of(move));
  return dig > 0 ? dig + 4 * proxy.tolerance : 0;
}

/// Where the character's shape, rotated by `turn`, first meets the collider on its way.
std::optional<DVec2> first_touch(const SceneData<2>& scene, const Character<2>& character, const PlatformMove<2>& move,
                                 Rotation2 turn, DVec2 from, DVec2 motion) {
  CastShape<2> cast_shape = cast_shape_of(character.settings.shape, {rounded(from), turn}, {});
  cast_shape.shift(from - precise(rounded(from)));
  cast_shape.motion = motion;
  const std::optional<CastHit<2>> found = first_hit(*scene.colliders().find(move.collider), cast_shape, {});
  if (!found || found->depth > 0) return std::nullopt;
  return from + motion * found->hit.fraction;
}

}  // namespace

DVec2 seated_on(const SceneData<2>& scene, const Character<2>& rider, const PlatformMove<2>& platform, DVec2 centre) {
  const double dig = deepest_dig(rider, platform);
  if (dig == 0 || !rider.state.ground_collider) return centre;
  const DVec2 lift = precise(normalized(turn_of(platform) * rider.state.ground_normal)) * dig;
  return first_touch(scene, rider, platform, {}, centre + lift, lift * -2).value_or(centre);
}

DVec2 kept_above(const SceneData<2>& scene, const Character<2>& character, const PlatformMove<2>& move, DVec2 centre) {
  const std::optional<Vec2>& one_way = scene.colliders().find(move.collider)->def.one_way;
  const double dig = one_way ? deepest_dig(character, move) : 0;
  if (dig == 0) return centre;
  const DVec2 lift = precise(normalized(move.to.rotation * *one_way)) * dig;
  // Rotated along with the collider, about its foot, the box lies to it as it did before.
  const DVec2 foot = foot_of(character) - precise(character.state.position);
  const DVec2 as_before = centre + foot - axes_of(turn_of(move)).apply(foot);
  const double near_enough = 1 - 2 * proxy_of(character).tolerance / dig;
  if (first_touch(scene, character, move, turn_of(move), as_before + lift, lift * -near_enough)) return centre;
  return first_touch(scene, character, move, {}, centre + lift, -lift).value_or(centre);
}

}  // namespace sidle::detail
