#include "scene/platforms/upright_shape.hpp"

#include <optional>

#include "scene/character_proxy.hpp"
#include "world/narrow_phase.hpp"

namespace sidle::detail {
namespace {

/// How far the rotation may take a point of the shape, with a margin. It is 0 for a ball, and without a rotation.
template <int D>
double deepest_dig(const Character<D>& character, const PlatformMove<D>& move) {
  const CharacterProxy<D> proxy = proxy_of(character);
  const double dig = 2 * length(proxy.half_core) * swing_of(turn_of(move));
  return dig > 0 ? dig + 4 * proxy.tolerance : 0;
}

/// Where the character's shape, rotated by `turn`, first meets the collider on its way.
template <int D>
std::optional<DVec<D>> first_touch(const SceneData<D>& scene, const Character<D>& character,
                                   const PlatformMove<D>& move, Rotation<D> turn, DVec<D> from, DVec<D> motion) {
  const Pose<D> pose = {rounded(from), turn * pose_of(character.state).rotation};
  CastShape<D> cast_shape = cast_shape_of(character.settings.shape, pose, {});
  cast_shape.shift(from - precise(pose.position));
  cast_shape.motion = motion;
  const std::optional<CastHit<D>> found =
      first_hit(*scene.colliders().find(move.collider), cast_shape, {.simd = scene.colliders().simd});
  if (!found || found->depth > 0) return std::nullopt;
  return from + motion * found->hit.fraction;
}

}  // namespace

template <int D>
DVec<D> seated_on(const SceneData<D>& scene, const Character<D>& rider, const PlatformMove<D>& platform,
                  DVec<D> centre) {
  const bool has_flat_foot = rider.settings.shape.template get_if<Box<D>>() != nullptr && !is_on_floor(rider);
  const double dig = has_flat_foot && rider.state.ground_collider ? deepest_dig(rider, platform) : 0;
  if (dig == 0) return centre;
  const DVec<D> lift = precise(normalized(turn_of(platform) * rider.state.ground_normal)) * dig;
  return first_touch(scene, rider, platform, {}, centre + lift, lift * -2).value_or(centre);
}

template <int D>
DVec<D> kept_above(const SceneData<D>& scene, const Character<D>& character, const PlatformMove<D>& move,
                   DVec<D> centre) {
  const std::optional<Vec<D>>& one_way = scene.colliders().find(move.collider)->def.one_way;
  // A side may be turned by 60 degrees from `one_way`, and the way out of it is then twice as long.
  const double dig = one_way ? 2 * deepest_dig(character, move) : 0;
  if (dig == 0) return centre;
  const DVec<D> way = precise(normalized(move.to.rotation * *one_way));
  // Rotated along with the collider, about its foot, the shape lies to it as it did before.
  const DVec<D> foot = foot_of(character) - precise(character.state.position);
  const DVec<D> as_before = centre + foot - axes_of(turn_of(move)).apply(foot);
  // At rest a 3D shape is its skin away from a surface, and a 2D one may be a rounding within it.
  const double resting_gap = proxy_of(character).tolerance * (D == 3 ? 1 : -2);
  const double inside_within = dig + min(resting_gap, 0.0);
  if (first_touch(scene, character, move, turn_of(move), as_before + way * dig, way * -inside_within)) return centre;
  const std::optional<DVec<D>> touched = first_touch(scene, character, move, {}, centre + way * dig, way * -dig);
  return touched ? *touched + way * max(resting_gap, 0.0) : centre;
}

template DVec2 seated_on(const SceneData<2>&, const Character<2>&, const PlatformMove<2>&, DVec2);
template DVec3 seated_on(const SceneData<3>&, const Character<3>&, const PlatformMove<3>&, DVec3);
template DVec2 kept_above(const SceneData<2>&, const Character<2>&, const PlatformMove<2>&, DVec2);
template DVec3 kept_above(const SceneData<3>&, const Character<3>&, const PlatformMove<3>&, DVec3);

}  // namespace sidle::detail
