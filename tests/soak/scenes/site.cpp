#include "soak/scenes/site.hpp"

#include <algorithm>
#include <limits>

namespace sidle::soak {

template <int D>
Site<D>::Site(std::uint64_t seed, std::initializer_list<Feature> barred) : dice(seed) {
  script.salt = dice.bits();
  choose_features(barred);
  choose_place();
  float rate = dice.one_of({30, 50, 60, 60, 120, 144});
  if (uses(Feature::slow_ticks)) rate = dice.number(10, 30);
  if (uses(Feature::fast_ticks)) rate = dice.magnitude(200, 1000);
  script.dt = 1 / rate;
  if (!has(Feature::ball_body)) height = dice.one_in(2) ? 5.125f : dice.number(2, 7.25f);
  // Characters are on a layer that they do not collide with.
  settings = {.shape = body(1, height), .gravity = dice.one_of({28, 56, 150}) * unit, .layer = 2, .mask = 1};
}

template <int D>
void Site<D>::choose_features(std::initializer_list<Feature> barred) {
  const auto set = [&](Feature feature, bool is_on) { switched_on_[static_cast<std::size_t>(feature)] = is_on; };
  const std::size_t odds = 2 + dice.below(5);
  for (std::size_t i = 0; i < static_cast<std::size_t>(Feature::crowds); ++i) {
    switched_on_[i] = dice.one_in(odds) && dimension_of(static_cast<Feature>(i)) != 5 - D;
  }
  for (const Feature feature : barred) set(feature, false);
  if (has(Feature::slow_ticks)) set(Feature::fast_ticks, false);
  set(D == 2 ? Feature::two_d : Feature::three_d, true);
  set(Feature::ball_body, dice.one_in(D));
  set(D == 2 ? Feature::box_body : Feature::capsule_body, !has(Feature::ball_body));
  for (const Feature feature :
       {Feature::two_d, Feature::three_d, Feature::box_body, Feature::ball_body, Feature::capsule_body}) {
    uses(feature);
  }
}

template <int D>
void Site<D>::choose_place() {
  unit = dice.one_in(4) ? dice.magnitude(1e-6f, 1e7f) : (D == 2 ? dice.one_of({6, 8}) : 0.35f);
  if constexpr (D == 2) turn = {-1, 0};
  if (uses(Feature::tilted)) {
    turn = dice.rotation<D>();
    if constexpr (D == 2) {
      if (has(Feature::box_body)) turn = dice.one_in(3) ? Rotation2{} : Rotation2{0, dice.sign()};
    }
  }
  if (!uses(Feature::far_out)) return;
  const Vec<D> way = dice.direction<D>();
  const float distance = dice.magnitude(500, 16'000);
  for (int axis = 0; axis < D; ++axis) origin[axis] = std::round(way[axis] * distance) * unit;
}

template <int D>
bool Site<D>::uses(Feature feature) {
  if (has(feature)) script.features.set(static_cast<std::size_t>(feature));
  return has(feature);
}

template <int D>
float Site<D>::grain() const {
  return std::numeric_limits<float>::epsilon() * (length(origin) / unit + 64);
}

template <int D>
Shape<D> Site<D>::body(float radius, float tall) const {
  if (has(Feature::ball_body)) return Ball<D>{radius * unit};
  if constexpr (D == 2) {
    const Vec2 size = vec(2 * radius, tall);
    return Box2{{std::abs(size.x), std::abs(size.y)}};
  } else {
    return Capsule3{radius * unit, std::clamp(tall, 2 * radius, 999.9f * radius) * unit};
  }
}

template <int D>
Actor<D>& Site<D>::add_character(float x, float feet, float z) {
  return script.characters.emplace_back(
      Actor<D>{.settings = settings, .state = {.position = at(x, feet + skin + height / 2, z), .up = up()}});
}

template <int D>
ColliderDef<D>& Site<D>::add(const Shape<D>& shape, float x, float y, float z) {
  return script.colliders.emplace_back(ColliderDef<D>{.shape = shape, .position = at(x, y, z), .rotation = turn});
}

template <int D>
ColliderDef<D>& Site<D>::add_block(float left, float right, float bottom, float top) {
  return add(Box<D>{vec_of<D>(right - left, top - bottom, 2 * half_depth) * unit}, (left + right) / 2,
             (bottom + top) / 2);
}

template <int D>
ColliderDef<D>& Site<D>::add_ground(std::vector<Vec2> line) {
  script.features.set(static_cast<std::size_t>(D == 2 ? Feature::outlines : Feature::meshes));
  for (Vec2& point : line) point *= unit;
  if constexpr (D == 2) {
    float bottom = 0;
    for (const Vec2 point : line) bottom = std::min(bottom, point.y);
    std::vector<Vec2> outline = line;
    outline.insert(outline.end(), {{line.back().x, bottom - 4 * unit}, {line.front().x, bottom - 4 * unit}});
    if (const Result<Polygon2> polygon = Polygon2::create(outline); polygon && dice.one_in(2)) {
      return add(*polygon, 0, 0);
    }
  }
  return add(sheet_of<D>(line, half_depth * unit), 0, 0);
}

template <int D>
void Site<D>::keep_moving(std::size_t collider, Vec<D> velocity, Rotation<D> turn_a_tick, std::size_t stroke) {
  for (std::size_t tick = 0; tick < script.ticks.size(); ++tick) {
    // The first stroke is a half one, so that it swings about where it started.
    const bool is_back = (tick + stroke / 2) / stroke % 2 == 1;
    const Pose<D> step = {velocity * (is_back ? -script.dt : script.dt), is_back ? inverse(turn_a_tick) : turn_a_tick};
    script.ticks[tick].on_colliders.push_back({.collider = collider, .pose = step});
  }
}

template class Site<2>;
template class Site<3>;

}  // namespace sidle::soak
