// Walks into a wall, in 3D and in 2D.
#include <cstdio>

#include <sidle/sidle.hpp>

namespace {

template <int D>
float walk(const sidle::Shape<D>& body, const sidle::Box<D>& wall) {
  sidle::Scene<D> scene;
  scene.add({.shape = wall, .position = {.x = 5}});
  const sidle::CharacterId hero = scene.add_character({.shape = body, .gravity = 0}, {});
  scene.set_input(hero, {.move = sidle::Vec<D>{.x = 4}});
  for (int tick = 0; tick < 120; ++tick) scene.tick(1.f / 60);
  return sidle::length(scene.state(hero).position);
}

}  // namespace

// Unless the headers prevent it, GCC warns of this copy at -O1.
void add_either(sidle::Scene2& scene, bool is_round) {
  const sidle::Shape2 shape = is_round ? sidle::Shape2(sidle::Circle2{7}) : sidle::Shape2(sidle::Box2{{12, 14}});
  scene.add_character({.shape = shape}, {});
}

int main() {
  const double capsule = walk<3>(sidle::Capsule3{.radius = 0.35f, .height = 1.8f}, {.size = {1, 9, 9}});
  const double box = walk<2>(sidle::Box2{.size = {1, 2}}, {.size = {1, 9}});
  std::printf("stopped at %.2f and %.2f\n", capsule, box);
}
