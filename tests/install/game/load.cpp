// Drops a ray on a level from a file.
#include <cstdio>

#include <sidle/sidle.hpp>

int main() {
  const sidle::Result<sidle::Mesh> level = sidle::load_mesh("floor.obj");
  if (!level) return 1;
  sidle::World3 world;
  world.add({.shape = *level});
  const std::optional<sidle::Hit3> hit = world.raycast({0, 5, 0}, {0, -9, 0});
  if (hit) std::printf("the floor is %.2f below\n", hit->distance);
}
