#include "map/harm.hpp"

#include <algorithm>
#include <cmath>

#include <sidle/map_scene.hpp>

#include "play/extent.hpp"

namespace sidle::playground {

bool is_harmed(const Scene2& scene, CharacterId hero) {
  constexpr float share_that_hurts = 0.7f;  // Of its size, so that a graze is forgiven.
  constexpr float feeler = 0.02f;           // In its widths.
  const Vec2 centre = scene.state(hero).position;
  const Vec2 size = size_of(scene.settings(hero).shape);
  const auto meets = [&](Vec2 box, Vec2 at, std::uint32_t layers) {
    return !scene.world().fits(Box2{box}, at, {.mask = layers, .triggers = true});
  };
  const auto hurts = [&](const Touch<2>& touch) {
    const float reach = (std::abs(touch.normal.x) * size.x + std::abs(touch.normal.y) * size.y) / 2 + feeler * size.x;
    return meets(size * feeler, centre - touch.normal * reach, hazard_layer);
  };
  const Contacts<2>& contacts = scene.last_step(hero).contacts;
  if (std::any_of(contacts.begin(), contacts.end(), hurts)) return true;
  if (scene.settings(hero).gravity > 0) return meets(size * share_that_hurts, centre, hazard_layer | pit_layer);
  const std::optional<Surface2> floor = scene.find_floor(hero);
  return floor && (layer_of(scene, *floor) & (hazard_layer | pit_layer)) != 0;
}

}  // namespace sidle::playground
