#include "scene/crowd/members.hpp"

#include <algorithm>

#include "geometry/inlining.hpp"
#include "scene/push.hpp"

namespace sidle::detail {
namespace {

template <int D>
Vec<D> wish_of(const Character<D>& character, float dt) {
  if (character.is_refused) return {};
  return wished_motion(character.settings, character.state, character.input, dt) + character.drift * dt;
}

/// Fills in `member`, and returns the bounds of its step.
template <int D>
Bounds<D> size_up(const Character<D>& character, float dt, Member<D>& member) {
  const CharacterState<D>& state = character.state;
  const WalkLimits limits = walk_limits_of(character.settings, state.up);
  const CharacterSize size = size_of(character.settings.shape);
  const bool walks = move_mode(character) == MoveMode::walk;
  const bool stands = state.ground == Ground::ground;
  const Vec<D> wish = wish_of(character, dt);
  member = {.proxy = proxy_of(character),
            .end = state.position,
            .start = character.previous_position,
            .wish = wish,
            .intent = wish,
            .drift = character.drift * dt,
            .likely = (state.velocity + character.drift) * dt + character.input.displacement,
            .up = normalized(state.up),
            .radius = min(size.radius, size.height / 2),
            .mass = character.settings.mass.value_or(0),
            .travel = longest_step * length(wish),
            .climb = walks ? max(limits.step_height, limits.snap_distance) : 0,
            .snap = stands && walks ? limits.snap_distance : 0,
            .step_height = stands && walks ? limits.step_height : -1,
            .id = character.id,
            .ground = stands && walks ? state.ground_character : CharacterId{},
            .walks = walks,
            .is_conveyed = stands && state.ground_velocity != Vec<D>{},
            .tag = character.tag};
  // In 3D, the bounds of a proxy have the reach of a press in them.
  const float margin = member.travel + limits.corner_correction + (D == 2 ? press_reach / 2 * member.radius : 0);
  return grown(bounds_of(member.proxy), splat<D>(margin) + rounded(magnitudes(precise(member.up))) * member.climb);
}

/// A long move is tried alone before the fences are placed. So it claims no room beyond a wall that will stop it, and
/// none at all if it will be refused.
template <int D>
SIDLE_NOINLINE void try_long_move(SceneData<D>& scene, Character<D>& character, float dt) {
  const auto blocks = all_but_crushers(character);
  const Filter filter = filter_of(scene.colliders(), character, blocks);
  CharacterState<D> state = character.state;
  Input<D> input = character.input;
  input.displacement += character.drift * dt;
  Step<D> trial;
  step_character<D>({scene.colliders(), filter}, character.settings, state, input, dt, trial);
  Member<D>& member = scene.crowd.members[character.id.index];
  if (trial.ok) {
    member.wish = trial.motion;
    member.was_tried = true;
    return;
  }
  refuse_move(character);
  LayeredBounds<D>& bounds = scene.crowd.bounds[character.id.index];
  bounds = bounds.with(size_up(character, dt, member));
}

/// The 2D solver tells a step as a wall until it has mounted it. In 3D its edge is a floor.
template <int D>
bool is_step_of(const Character<D>& character, const Member<D>& member, const Touch<D>& contact) {
  if (D == 3 || !member.walks || character.state.ground != Ground::ground) return false;
  const double height = dot(contact.point - character.state.position, member.up);
  return height < 0 && height + support_of(member.proxy, precise(member.up)) <=
                           walk_limits_of(character.settings, member.up).step_height + member.proxy.tolerance;
}

}  // namespace

template <int D>
Bounds<D> step_bounds_of(const Character<D>& character, float dt) {
  Member<D> member;
  return size_up(character, dt, member);
}

template <int D>
void enlist(SceneData<D>& scene, Character<D>& character, float dt) {
  Member<D>& member = scene.crowd.members[character.id.index];
  scene.crowd.bounds[character.id.index] = {size_up(character, dt, member), character.settings.layer,
                                            character.settings.mask};
  const auto is_wall = [](const Touch<D>& contact) { return contact.collider && contact.side != Side::floor; };
  member.is_at_wall =
      member.mass > 0 && std::any_of(character.step.contacts.begin(), character.step.contacts.end(), is_wall);
  if (member.travel > longest_step * long_move * size_of(character.settings.shape).radius) [[unlikely]]
    try_long_move(scene, character, dt);
}

template <int D>
void hold_back(SceneData<D>& scene, Character<D>& character, float share, float dt) {
  const Vec<D> wish = wish_of(character, dt);
  character.input.displacement -= wish * share;
  // A move may be so long that all of what is left is rounding.
  if (length(wish_of(character, dt)) > length(wish) * (1 - share / 2)) refuse_move(character);
  wake(character);
  enlist(scene, character, dt);
}

template <int D>
void free_from_colliders(const SceneData<D>& scene, Character<D>& character) {
  const auto blocks = all_but_crushers(character);
  if (scene.world.fits(character.settings.shape, pose_of(character.state),
                       filter_of(scene.colliders(), character, blocks)))
    return;
  const Slide<D> freed = slide_among(scene, character, character.state.position, {}, blocks);
  place(character, freed.position);
  character.is_crushed = character.is_crushed || freed.crushed;
  if (freed.crushed) wake(character);  // its step reports the crush, and clears the note
}

template <int D>
bool is_wall_of(const Character<D>& character, const Member<D>& member, const Touch<D>& contact) {
  if (!contact.collider || contact.side == Side::floor || is_step_of(character, member, contact)) return false;
  const double gap =
      dot(character.state.position - contact.point, contact.normal) - support_of(member.proxy, precise(contact.normal));
  return abs(gap) <= press_reach / 2 * member.radius;
}

template Bounds2 step_bounds_of(const Character<2>&, float);
template Bounds3 step_bounds_of(const Character<3>&, float);
template void enlist(SceneData<2>&, Character<2>&, float);
template void enlist(SceneData<3>&, Character<3>&, float);
template void hold_back(SceneData<2>&, Character<2>&, float, float);
template void hold_back(SceneData<3>&, Character<3>&, float, float);
template void free_from_colliders(const SceneData<2>&, Character<2>&);
template void free_from_colliders(const SceneData<3>&, Character<3>&);
template bool is_wall_of(const Character<2>&, const Member<2>&, const Touch2&);
template bool is_wall_of(const Character<3>&, const Member<3>&, const Touch3&);

}  // namespace sidle::detail
