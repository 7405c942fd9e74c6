#include "play/crowd.hpp"

#include <chrono>
#include <cmath>
#include <numbers>

#include "play/extent.hpp"

namespace sidle::playground {
namespace {

constexpr std::uint32_t crowd_layer = 1U << 31U;
constexpr float reach_in_widths = 40;       // How far from the hero they start.
constexpr float most_of_the_floor = 0.12f;  // A denser crowd hides the level.
constexpr float widths_per_second = 2.5f;
constexpr float longest_fall_in_heights = 30;
constexpr float least_size = 0.1f;  // As shares of the hero's.
constexpr float most_size = 0.8f;
constexpr int area_probes = 500;
constexpr int tries_per_wanderer = 40;
constexpr float cost_smoothing = 0.05f;

Bounds2 region_of(const samples::View<2>& view, Vec2 hero_size) {
  Bounds2 region = view.camera.level;
  for (int axis = 0; axis < 2; ++axis) {
    region.min[axis] = std::max(region.min[axis], view.hero.prop.body.position[axis] - reach_in_widths * hero_size.x);
    region.max[axis] = std::min(region.max[axis], view.hero.prop.body.position[axis] + reach_in_widths * hero_size.x);
  }
  return region;
}

Bounds3 region_of(const samples::View<3>& view, Vec3 hero_size) {
  const Vec3 hero = view.hero.prop.body.position;
  const Vec3 reach = Vec3{1, 0, 1} * reach_in_widths * hero_size.x;
  const Vec3 half_height = {.y = 0.49f * hero_size.y};
  return {hero - reach - half_height, hero + reach + half_height};
}

Shape2 figure(Vec2 size) { return Circle2{size.x / 2}; }
Shape3 figure(Vec3 size) { return Capsule3{.radius = size.x / 2, .height = std::max(size.x, size.y)}; }

}  // namespace

template <int D>
Crowd<D>::Crowd(const samples::View<D>& view, const CharacterSettings<D>* hero) {
  for (const samples::Prop<D>& prop : view.scenery) {
    if (D == 3) floors_.add(prop.body);
    if (!prop.collides() || prop.body.trigger || prop.body.mask == 0) continue;
    ColliderDef<D> body = prop.body;
    body.mask = all_layers;
    body.reports_contacts = false;
    scene_.add(body);
  }
  const Vec<D> hero_size = size_of(view.hero.prop.body.shape);
  const Bounds<D> region = region_of(view, hero_size);
  const float gravity = hero ? hero->gravity : 0;
  needs_floor_ = gravity == 0 && view.hero.ground.has_value();
  // Seen from the side, they would stand in one heap if they blocked each other.
  const bool is_side_view = D == 2 && gravity > 0;
  settings_ = {.shape = figure(hero_size * least_size),
               .gravity = gravity,
               .layer = crowd_layer,
               .mask = is_side_view ? ~crowd_layer : all_layers,
               .mass = 1.f};
  const float width_for_each = std::sqrt(free_area(region) * most_of_the_floor / full_size);
  const float share = is_side_view ? most_size : std::clamp(width_for_each / hero_size.x, least_size, most_size);
  settings_.shape = figure(hero_size * share);
  scatter(region);
}

template <int D>
float Crowd<D>::free_area(const Bounds<D>& region) {
  float free_share = 0;
  for (int probe = 0; probe < area_probes; ++probe) {
    if (random_place(region)) free_share += 1.f / area_probes;
  }
  return free_share * std::abs(size_of(region).x * size_of(region)[D - 1]);
}

template <int D>
void Crowd<D>::scatter(const Bounds<D>& region) {
  for (std::size_t tries = 0; tries < full_size * tries_per_wanderer && size() < full_size; ++tries) {
    if (const auto home = random_place(region)) wanderers_.push_back({scene_.add_character(settings_, *home), *home});
  }
}

template <int D>
std::optional<Vec<D>> Crowd<D>::random_place(const Bounds<D>& region) {
  Vec<D> point;
  for (int axis = 0; axis < D; ++axis) point[axis] = random(region.min[axis], region.max[axis]);
  if (D == 3 && settings_.gravity == 0) {
    point.y = region.min.y + size_of(settings_.shape).y / 2;
    if (!floors_.raycast(point, {.y = -size_of(region).y})) return {};
  }
  if (!scene_.world().fits(settings_.shape, point)) return {};
  if (needs_floor_ && scene_.world().fits(Ball<D>{size_of(settings_.shape).x / 100}, point, {.triggers = true}))
    return {};
  if (settings_.gravity > 0) {
    const Vec<D> fall = -CharacterState<D>{}.up * size_of(settings_.shape).y * longest_fall_in_heights;
    const std::optional<Hit<D>> ground = scene_.world().sweep(settings_.shape, point, fall);
    if (!ground) return {};
    point += fall * ground->fraction;
  }
  if (!scene_.fits(settings_.shape, point, {.mask = settings_.mask & crowd_layer})) return {};
  return point;
}

template <int D>
void Crowd<D>::tick(float dt) {
  for (Wanderer& wanderer : wanderers_) steer(wanderer, dt);
  const auto start = std::chrono::steady_clock::now();
  scene_.tick(dt);
  const float seconds = std::chrono::duration<float>(std::chrono::steady_clock::now() - start).count();
  seconds_per_tick_ = seconds_per_tick_ == 0 ? seconds : std::lerp(seconds_per_tick_, seconds, cost_smoothing);
}

template <int D>
void Crowd<D>::steer(Wanderer& wanderer, float dt) {
  const Vec<D> size = size_of(settings_.shape);
  const CharacterState<D>& state = scene_.state(wanderer.id);
  const bool has_fallen = settings_.gravity > 0 && state.ground == Ground::air &&
                          dot(wanderer.home - state.position, state.up) > longest_fall_in_heights * size.y;
  if (has_fallen || (needs_floor_ && !state.is_on_ground())) scene_.teleport(wanderer.id, wanderer.home);

  wanderer.seconds_to_turn -= dt;
  if (wanderer.seconds_to_turn > 0) return;
  wanderer.seconds_to_turn = random(1, 4);
  const SinCos heading = sin_cos(random(0, 2 * std::numbers::pi_v<float>));
  Vec<D> direction = {.x = heading.cos};
  direction[D - 1] = heading.sin;
  scene_.set_input(wanderer.id, {.move = direction * size.x * widths_per_second});
}

template <int D>
std::vector<Vec<D>> Crowd<D>::positions(float share_of_tick) const {
  std::vector<Vec<D>> result;
  result.reserve(size());
  for (const Wanderer& wanderer : wanderers_) {
    result.push_back(blend(scene_.previous_position(wanderer.id), scene_.state(wanderer.id).position, share_of_tick));
  }
  return result;
}

template <int D>
float Crowd<D>::random(float least, float most) {
  return std::lerp(least, most, std::generate_canonical<float, 24>(dice_));
}

template class Crowd<2>;
template class Crowd<3>;

}  // namespace sidle::playground
