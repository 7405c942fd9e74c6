#include "level/spawn.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include <sidle/map.hpp>

#include "play/extent.hpp"

namespace sidle::playground {
namespace {

template <int D>
constexpr int probes_a_side = D == 3 ? 15 : 47;
constexpr int most_storeys = 8;
constexpr int most_trials = 24;  // A trial is slow among very small triangles.
constexpr int headings = 8;
constexpr int strides = 12;  // In each trial walk, of one width each.
constexpr float stride_seconds = 0.1f;
constexpr float pull_of_the_middle = 0.6f;

template <int D>
std::optional<Vec<D>> free_near(const Site<D>& site, Vec<D> point, float heights) {
  return find_free_position(site.world, site.character,
                            {.around = point,
                             .distance = heights * size_of(site.character.shape).y,
                             .on_ground = site.character.gravity > 0});
}

// Where a fall from a free point ends, if that is within `depth`. Without gravity it is the point itself.
template <int D>
std::optional<Vec<D>> landing_from(const Site<D>& site, Vec<D> point, float depth) {
  if (!site.world.fits(site.character.shape, point)) return {};
  if (site.character.gravity == 0) return point;
  const Vec<D> fall = -CharacterState<D>{}.up * depth;
  const std::optional<Hit<D>> landing = site.world.sweep(site.character.shape, point, fall);
  return landing ? std::optional(point + fall * landing->fraction) : std::nullopt;
}

// Where the character would stand on each storey that a line down through the point meets.
void add_places(std::vector<Vec3>& places, const Site<3>& site, Vec3 point) {
  const Vec3 height = {.y = size_of(site.character.shape).y};
  const Vec3 fall = Vec3{.y = -size_of(site.bounds).y} - 2 * height;
  point.y = site.bounds.max.y + height.y;
  for (int storey = 0; storey < most_storeys; ++storey) {
    const std::optional<Hit3> floor = site.world.raycast(point, fall);
    if (!floor) return;
    point = floor->point - height / 2;
    const Vec3 above = floor->point + height * 0.65f;
    if (floor->normal.y < std::cos(radians(site.character.max_slope_degrees))) continue;
    if (site.world.raycast(above, height / 2) || !site.world.fits(site.character.shape, above)) continue;
    const std::optional<Hit3> landing = site.world.sweep(site.character.shape, above, -height);
    if (landing) places.push_back(above - height * landing->fraction);
  }
}

void add_places(std::vector<Vec2>& places, const Site<2>& site, Vec2 point) {
  const std::optional<Vec2> place = landing_from(site, point, size_of(site.character.shape).y);
  const Filter harm = {.mask = hazard_layer | pit_layer, .triggers = true};
  if (place && site.world.fits(site.character.shape, *place, harm)) places.push_back(*place);
}

template <int D>
std::vector<Vec<D>> candidates(const Site<D>& site) {
  const auto along = [&](int axis, int probe) {
    return std::lerp(site.core.min[axis], site.core.max[axis], (static_cast<float>(probe) + 0.5f) / probes_a_side<D>);
  };
  std::vector<Vec<D>> points;
  for (int probe = 0; probe < probes_a_side<D> * probes_a_side<D>; ++probe) {
    Vec<D> point = {.x = along(0, probe % probes_a_side<D>)};
    point[D - 1] = along(D - 1, probe / probes_a_side<D>);
    add_places(points, site, point);
  }
  return points;
}

// The share of a trial walk that it gets through without leaving the ground.
template <int D>
float free_walk(const Site<D>& site, Vec<D> start, float yaw) {
  const float width = size_of(site.character.shape).x;
  Vec<D> direction = {.x = std::sin(yaw)};
  direction[D - 1] = -std::cos(yaw);
  CharacterState<D> state{.position = start};
  float reached = 0;
  for (int stride = 0; stride < strides; ++stride) {
    step(site.world, site.character, state, {.move = direction * width / stride_seconds}, stride_seconds);
    if (site.character.gravity > 0 && state.ground != Ground::ground) break;
    reached = dot(state.position - start, direction);
  }
  return reached / (strides * width);
}

template <int D>
struct Trial {
  Spawn<D> spawn = {};
  float score = -1;
};

template <int D>
Trial<D> try_out(const Site<D>& site, Vec<D> position) {
  const Vec<D> to_middle = centre_of(site.core) - position;
  Trial<D> trial{.spawn = {position}, .score = 0};
  float best_view = -1;
  for (int heading = 0; heading < headings; ++heading) {
    const float yaw = 2 * std::numbers::pi_v<float> * static_cast<float>(heading) / headings;
    const float walk = free_walk(site, position, yaw);
    trial.score += std::sqrt(std::max(walk, 0.f)) / headings;
    const float view = walk + dot(normalized(Vec2{to_middle.x, to_middle[D - 1]}), {std::sin(yaw), -std::cos(yaw)}) / 4;
    if (view <= best_view) continue;
    best_view = view;
    trial.spawn.yaw = yaw;
  }
  trial.score *= 1 - pull_of_the_middle * std::min(1.f, 2 * length(to_middle) / (length(size_of(site.core)) + 1));
  return trial;
}

}  // namespace

template <int D>
std::optional<Spawn<D>> find_spawn(const Site<D>& site) {
  if (site.marked_start) {
    if (const auto position = landing_from(site, *site.marked_start, size_of(site.bounds).y))
      return Spawn<D>{*position};
    if (const auto position = free_near(site, *site.marked_start, 8)) return Spawn<D>{*position};
  }
  Trial<D> best;
  const std::vector<Vec<D>> places = candidates(site);
  const std::size_t trials = std::min<std::size_t>(places.size(), most_trials);
  for (std::size_t i = 0; i < trials; ++i) {
    const Trial<D> trial = try_out(site, places[(2 * i + 1) * places.size() / (2 * trials)]);
    if (trial.score > best.score) best = trial;
  }
  if (best.score >= 0) return best.spawn;
  const float everywhere = length(size_of(site.core)) / size_of(site.character.shape).y + 1;
  if (const auto position = free_near(site, centre_of(site.core), everywhere)) return Spawn<D>{*position};
  return {};
}

template std::optional<Spawn<2>> find_spawn(const Site<2>&);
template std::optional<Spawn<3>> find_spawn(const Site<3>&);

}  // namespace sidle::playground
