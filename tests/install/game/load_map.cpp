// Drops a ray on a map from a file.
#include <cstdio>

#include <sidle/sidle.hpp>

int main() {
  const sidle::Result<sidle::Map> map = sidle::load_map("floor.json");
  if (!map) return 1;
  sidle::World2 world;
  for (const sidle::ColliderDef2& collider : map->colliders) world.add(collider);
  const std::optional<sidle::Hit2> hit = world.raycast({2, 1}, {0, 9});
  if (hit) std::printf("the floor is %.2f below\n", hit->distance);
}
