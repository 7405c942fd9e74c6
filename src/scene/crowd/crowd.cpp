#include "scene/crowd/crowd.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "geometry/inlining.hpp"
#include "scene/batches.hpp"
#include "scene/crowd/separating_plane.hpp"
#include "scene/push.hpp"

namespace sidle::detail {
namespace {

// A step is at most this many times as long as its wish: slopes stretch strides, and a sinking capsule slides aside.
constexpr float longest_step = 2;

// In radii. A shorter wish holds up only those who are about to touch it.
constexpr float long_move = 4;

// Separating one pair may press others together, so it is repeated. What then still overlaps is crushed.
constexpr int separation_rounds = 4;
constexpr int passes_a_round = 8;

/// Fills in `member`, and returns the bounds of its step.
template <int D>
Bounds<D> size_up(const Character<D>& character, float dt, Member<D>& member) {
  const CharacterState<D>& state = character.state;
  const WalkLimits limits = walk_limits_of(character.settings, state.up);
  const Vec<D> up = normalized(state.up);
  const Vec<D> wish = character.is_refused
                          ? Vec<D>{}
                          : wished_motion(character.settings, state, character.input, dt) + character.drift * dt;
  const bool may_snap = state.ground == Ground::ground && wish != Vec<D>{};
  member = {proxy_of(character), wish,         up * (may_snap ? -limits.snap_distance : 0), state.up,
            character.id,        character.tag};

  const float travel = longest_step * length(wish) + limits.corner_correction;
  const float climb = move_mode(character) == MoveMode::walk ? max(limits.step_height, limits.snap_distance) : 0;
  return grown(bounds_of(member.proxy), splat<D>(travel) + rounded(magnitudes(precise(up))) * climb);
}

/// A long move is tried alone before the fences are placed. So it claims no room beyond a wall that will stop it, and
/// none at all if it will be refused.
template <int D>
SIDLE_NOINLINE void try_long_move(SceneData<D>& scene, Character<D>& character, float dt) {
  const auto blocks = all_but_crushers(character);
  const Filter filter = filter_of(character, blocks);
  CharacterState<D> state = character.state;
  Input<D> input = character.input;
  input.displacement += character.drift * dt;
  Step<D> trial;
  step_character<D>({scene.colliders(), filter}, character.settings, state, input, dt, trial);
  Member<D>& member = scene.crowd.members[character.id.index];
  if (trial.ok) {
    member.wish = trial.motion;
    return;
  }
  refuse_move(character);
  scene.crowd.step_bounds[character.id.index] = size_up(character, dt, member);
}

template <int D>
void enlist(SceneData<D>& scene, Character<D>& character, float dt) {
  Crowd<D>& crowd = scene.crowd;
  const std::uint32_t index = character.id.index;
  const Layers layers = {character.settings.layer, character.settings.mask};
  const bool may_meet = (layers.layer & scene.character_masks) != 0 && (layers.mask & scene.character_layers) != 0;
  crowd.layers[index] = layers;
  crowd.step_bounds[index] = no_bounds<D>;
  if (!character.is_enabled || !may_meet) return;
  crowd.step_bounds[index] = size_up(character, dt, crowd.members[index]);
  if (length(crowd.members[index].wish) > long_move * size_of(character.settings.shape).radius) [[unlikely]]
    try_long_move(scene, character, dt);
}

template <int D>
void find_pairs(Crowd<D>& crowd) {
  crowd.index.track(crowd.step_bounds);
  crowd.pairs.clear();
  crowd.index.for_each_pair([&](std::uint32_t a, std::uint32_t b) {
    const Layers first = crowd.layers[a];
    const Layers second = crowd.layers[b];
    if ((first.layer & second.mask) != 0 && (second.layer & first.mask) != 0) crowd.pairs.emplace_back(a, b);
  });
}

bool is_lower(Link a, Link b) { return a.other < b.other; }

/// A counting sort of the pairs, from both sides.
template <int D>
void link_neighbours(Crowd<D>& crowd) {
  find_pairs(crowd);
  std::vector<std::uint32_t>& starts = crowd.starts;
  std::fill(starts.begin(), starts.end(), 0);
  for (const auto& [a, b] : crowd.pairs) {
    ++starts[a];
    ++starts[b];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  crowd.links.resize(starts.back());
  crowd.fences.resize(starts.back());
  for (const auto& [a, b] : crowd.pairs) {
    crowd.links[--starts[a]] = {b};
    crowd.links[--starts[b]] = {a};
  }
  for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
    if (starts[i + 1] - starts[i] > 1) std::sort(&crowd.links[starts[i]], crowd.links.data() + starts[i + 1], is_lower);
  }
}

/// Pushes a character as far as the world lets it, and returns how far that was along the push.
template <int D>
double push(const SceneData<D>& scene, Character<D>& character, DVec<D> way, double distance) {
  const Vec<D> start = character.state.position;
  const auto blocks = all_but_crushers(character);
  place(character, slide_among(scene, character, start, rounded(way * distance), blocks).position);
  return dot(precise(character.state.position) - precise(start), way);
}

/// A step leaves an overlap by any distance, which could take it past its fences and into a stranger. So that is done
/// first.
template <int D>
void free_from_colliders(const SceneData<D>& scene, Character<D>& character) {
  const auto blocks = all_but_crushers(character);
  if (scene.world.fits(character.settings.shape, pose_of(character.state), filter_of(character, blocks))) return;
  const Slide<D> freed = slide_among(scene, character, character.state.position, {}, blocks);
  place(character, freed.position);
  character.is_crushed = character.is_crushed || freed.crushed;
  if (freed.crushed) wake(character);  // its step reports the crush, and clears the note
}

/// Each goes half of the way, and one that is free makes up for one that is not. Returns whether they overlapped.
template <int D>
bool separate(const SceneData<D>& scene, Character<D>& a, Character<D>& b) {
  const std::optional<SeparatingPlane<D>> overlap = overlap_of(proxy_of(a), proxy_of(b), precise(a.state.up));
  if (!overlap) return false;
  double left = -overlap->gap;
  left -= push(scene, a, overlap->normal, left / 2);
  left -= push(scene, b, -overlap->normal, left);
  if (left > proxy_of(a).tolerance) push(scene, a, overlap->normal, left);
  return true;
}

/// Each separation sees those before it, so they go by ids, on one thread. Returns whether any two overlapped.
template <int D>
bool separate_all(SceneData<D>& scene) {
  bool any = false;
  for (int pass = 0; pass < passes_a_round; ++pass) {
    bool separated = false;
    for (std::uint32_t a = 0; a < scene.characters.size(); ++a) {
      for (const Link link : scene.crowd.links_of(a)) {
        if (link.other > a && separate(scene, scene.characters[a], scene.characters[link.other])) separated = true;
      }
    }
    if (!separated) break;
    any = true;
  }
  return any;
}

template <int D>
Approach<D> approach_of(const Member<D>& member) {
  return {member.proxy, precise(member.wish), precise(member.snap)};
}

/// Writes both sides' fences for a link of the lower one. Returns whether the two overlap.
template <int D>
bool place_fence(Crowd<D>& crowd, std::uint32_t lower, std::size_t link) {
  const Member<D>& a = crowd.members[lower];
  const Member<D>& b = crowd.members[crowd.links[link].other];
  const GapSplit<D> split = split_gap(approach_of(a), approach_of(b), precise(a.up));
  const std::span<const Link> others = crowd.links_of(b.id.index);
  const auto below = [](const Link& other, std::uint32_t index) { return other.other < index; };
  const auto back =
      static_cast<std::size_t>(&*std::lower_bound(others.begin(), others.end(), lower, below) - crowd.links.data());
  assert(is_unit(rounded(split.normal)) && split.for_a >= 0 && split.for_b >= 0);
  crowd.fences[link] = {rounded(split.normal), static_cast<float>(split.for_a), b.id, b.tag};
  crowd.fences[back] = {rounded(-split.normal), static_cast<float>(split.for_b), a.id, a.tag};
  crowd.links[link].overlaps = crowd.links[back].overlaps = split.overlaps;
  return split.overlaps;
}

/// Returns whether any two overlap.
template <int D>
bool place_fences(SceneData<D>& scene, const TickOptions& options) {
  constexpr std::size_t links_ahead = 6;
  Crowd<D>& crowd = scene.crowd;
  for_each_batch(scene, options, [&](Batch<D>& batch) {
    batch.has_overlap = false;
    for (std::uint32_t index = batch.first; index < batch.end; ++index) {
      for (std::size_t link = crowd.starts[index]; link < crowd.starts[index + 1]; ++link) {
        const std::uint32_t coming = crowd.links[min(link + links_ahead, crowd.links.size() - 1)].other;
        if (coming > index) prefetch(&crowd.members[coming], sizeof(Member<D>));
        if (crowd.links[link].other > index && place_fence(crowd, index, link)) batch.has_overlap = true;
      }
    }
  });
  return std::any_of(scene.batches.begin(), scene.batches.end(),
                     [](const Batch<D>& batch) { return batch.has_overlap; });
}

}  // namespace

template <int D>
Bounds<D> step_bounds_of(const Character<D>& character, float dt) {
  Member<D> member;
  return size_up(character, dt, member);
}

template <int D>
void reserve_crowd(SceneData<D>& scene) {
  const std::size_t count = scene.characters.size();
  scene.crowd.members.resize(count);
  scene.crowd.step_bounds.resize(count);
  scene.crowd.layers.resize(count);
  scene.crowd.starts.resize(count + 1);
}

template <int D>
void join_crowd(SceneData<D>& scene, Character<D>& character, float dt) {
  if (character.is_enabled && (character.is_disturbed || character.step.crushed)) {
    character.is_disturbed = false;
    free_from_colliders(scene, character);
  }
  enlist(scene, character, dt);
}

template <int D>
void separate_crowd(SceneData<D>& scene, float dt, const TickOptions& options) {
  link_neighbours(scene.crowd);
  // Placing the fences finds the overlaps on the way. In most ticks there is none, and the fences can stay.
  scene.crowd.has_fences = !place_fences(scene, options);
  if (scene.crowd.has_fences) return;
  for (int round = 0; round < separation_rounds && separate_all(scene); ++round) {
    for_each_batch(scene, options, [&](const Batch<D>& batch) {
      for_each_character(scene, batch, true, [&](Character<D>& character) { enlist(scene, character, dt); });
    });
    link_neighbours(scene.crowd);
  }
}

template <int D>
void fence_in_crowd(SceneData<D>& scene, const TickOptions& options) {
  if (!scene.crowd.has_fences) place_fences(scene, options);
}

template Bounds2 step_bounds_of(const Character<2>&, float);
template Bounds3 step_bounds_of(const Character<3>&, float);
template void reserve_crowd(SceneData<2>&);
template void reserve_crowd(SceneData<3>&);
template void join_crowd(SceneData<2>&, Character<2>&, float);
template void join_crowd(SceneData<3>&, Character<3>&, float);
template void separate_crowd(SceneData<2>&, float, const TickOptions&);
template void separate_crowd(SceneData<3>&, float, const TickOptions&);
template void fence_in_crowd(SceneData<2>&, const TickOptions&);
template void fence_in_crowd(SceneData<3>&, const TickOptions&);

}  // namespace sidle::detail
