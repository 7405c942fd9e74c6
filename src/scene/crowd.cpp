#include "scene/crowd.hpp"

#include <algorithm>
#include <tuple>

#include "scene/divide.hpp"
#include "scene/shove.hpp"

namespace sidle::detail {
namespace {

// A step is at most this many times as long as its wish: slopes stretch strides, and a sinking capsule slides aside.
constexpr float longest_step = 2;

// Parting one pair may press others together, so it is repeated. What then still overlaps is crushed.
constexpr int parting_rounds = 4;
constexpr int passes_a_round = 8;

template <int D>
bool block_each_other(const Character<D>& a, const Character<D>& b) {
  return (a.settings.layer & b.settings.mask) != 0 && (b.settings.layer & a.settings.mask) != 0;
}

template <int D>
Vec<D> wish_of(const Character<D>& character, float dt) {
  return wished_motion(character.settings, character.state, character.input, dt) + character.belt_velocity * dt;
}

template <int D>
Approach<D> approach_of(const Character<D>& character, float dt) {
  const Vec<D> wish = wish_of(character, dt);
  const bool may_snap = character.state.ground == Ground::ground && wish != Vec<D>{};
  const Vec<D> snap =
      normalized(character.state.up) * (may_snap ? -legs_of(character.settings, character.state.up).snap_distance : 0);
  return {figure_of(character), precise(wish), precise(snap)};
}

template <int D>
void find_neighbours(SceneData<D>& scene, float dt) {
  scene.crowd_index.clear();
  for (const Character<D>& character : scene.characters) {
    const bool may_meet = (character.settings.layer & scene.character_masks) != 0 &&
                          (character.settings.mask & scene.character_layers) != 0;
    if (character.is_enabled && may_meet) scene.crowd_index.add(reach_of(character, dt), character.id.index);
  }
  scene.crowd_index.build();
  scene.neighbours.clear();
  scene.crowd_index.for_each_pair([&](std::uint32_t a, std::uint32_t b) {
    if (block_each_other(scene.characters[a], scene.characters[b])) scene.neighbours.push_back({min(a, b), max(a, b)});
  });
  std::sort(scene.neighbours.begin(), scene.neighbours.end(),
            [](Neighbours p, Neighbours q) { return std::tuple(p.a, p.b) < std::tuple(q.a, q.b); });
}

/// Pushes a character as far as the world lets it, and returns how far that was along the push.
template <int D>
double shove(const SceneData<D>& scene, Character<D>& character, PreciseVec<D> way, double distance) {
  const Vec<D> start = character.state.position;
  const auto blocks = [&](ColliderId id) { return !is_crushed_by(character, id); };
  place(character, slide_among(scene, character, start, rounded(way * distance), blocks).position);
  return dot(precise(character.state.position) - precise(start), way);
}

/// A step leaves an overlap by any distance, which could take it past its fences and into a stranger. So that is done
/// first.
template <int D>
void free_the_disturbed(SceneData<D>& scene) {
  for (Character<D>& character : scene.characters) {
    if (!character.is_enabled || !(character.is_disturbed || character.step.crushed)) continue;
    character.is_disturbed = false;
    const auto blocks = [&](ColliderId id) { return !is_crushed_by(character, id); };
    const auto is_seen = [&](ColliderId id, std::uint64_t /*tag*/) { return blocks(id); };
    if (scene.world.fits(character.settings.shape, pose_of(character.state), filter_of(character, is_seen))) continue;
    const Slide<D> escape = slide_among(scene, character, character.state.position, {}, blocks);
    place(character, escape.position);
    character.is_crushed = character.is_crushed || escape.crushed;
  }
}

/// Each goes half of the way, and one that is free makes up for one that is not. Returns whether they overlapped.
template <int D>
bool part(SceneData<D>& scene, Neighbours pair) {
  Character<D>& a = scene.characters[pair.a];
  Character<D>& b = scene.characters[pair.b];
  const std::optional<Divide<D>> overlap = overlap_of(figure_of(a), figure_of(b), precise(a.state.up));
  if (!overlap) return false;
  double left = -overlap->gap;
  left -= shove(scene, a, overlap->normal, left / 2);
  left -= shove(scene, b, -overlap->normal, left);
  if (left > figure_of(a).tolerance) shove(scene, a, overlap->normal, left);
  return true;
}

template <int D>
bool part_all(SceneData<D>& scene) {
  bool any = false;
  for (int pass = 0; pass < passes_a_round; ++pass) {
    bool parted = false;
    for (const Neighbours pair : scene.neighbours) parted = part(scene, pair) || parted;
    if (!parted) break;
    any = true;
  }
  return any;
}

/// Gives each character room in the list for a fence with each of its neighbours.
template <int D>
void lay_out_fences(SceneData<D>& scene) {
  for (const Neighbours pair : scene.neighbours) {
    ++scene.characters[pair.a].fences.count;
    ++scene.characters[pair.b].fences.count;
  }
  std::uint32_t total = 0;
  for (Character<D>& character : scene.characters) {
    const std::uint32_t count = character.fences.count;
    character.fences = {total, 0};
    total += count;
  }
  scene.fences.resize(total);
}

template <int D>
void add_fence(SceneData<D>& scene, Character<D>& character, const Character<D>& other, PreciseVec<D> normal,
               double gap) {
  scene.fences[character.fences.first + character.fences.count++] = {rounded(normal), static_cast<float>(gap), other.id,
                                                                     other.tag};
  character.is_asleep = false;
}

}  // namespace

template <int D>
Bounds<D> reach_of(const Character<D>& character, float dt) {
  const Legs legs = legs_of(character.settings, character.state.up);
  const float travel = longest_step * length(wish_of(character, dt)) + legs.corner_correction;
  const Vec<D> up = rounded(magnitudes(precise(normalized(character.state.up))));
  const float climb = character.settings.gravity > 0 ? max(legs.step_height, legs.snap_distance) : 0;
  return grown(bounds_of(figure_of(character)), splat<D>(travel) + up * climb);
}

template <int D>
void fence_in_crowd(SceneData<D>& scene, float dt) {
  free_the_disturbed(scene);
  find_neighbours(scene, dt);
  for (int round = 0; round < parting_rounds && part_all(scene); ++round) find_neighbours(scene, dt);

  lay_out_fences(scene);
  for (const Neighbours pair : scene.neighbours) {
    Character<D>& a = scene.characters[pair.a];
    Character<D>& b = scene.characters[pair.b];
    const Share<D> share = divide_room(approach_of(a, dt), approach_of(b, dt), precise(a.state.up));
    add_fence(scene, a, b, share.normal, share.for_a);
    add_fence(scene, b, a, -share.normal, share.for_b);
    a.is_crushed = a.is_crushed || share.overlaps;
    b.is_crushed = b.is_crushed || share.overlaps;
  }
}

template Bounds2 reach_of(const Character<2>&, float);
template Bounds3 reach_of(const Character<3>&, float);
template void fence_in_crowd(SceneData<2>&, float);
template void fence_in_crowd(SceneData<3>&, float);

}  // namespace sidle::detail
