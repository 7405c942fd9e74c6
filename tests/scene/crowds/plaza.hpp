// A crowd of round walkers in metres: seen from above in 2D, and on a floor in 3D.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "scene/stages.hpp"

namespace sidle::staging {

template <int D>
struct Plaza {
  static constexpr int dimension = D;
  static constexpr float radius = 0.35f;

  Scene<D> scene;
  std::vector<CharacterId> walkers;

  Plaza() {
    if constexpr (D == 3) scene.add({.shape = Box3{{400, 1, 400}}, .position = {0, -1.41f, 0}});
  }

  static Vec<D> at(Vec2 spot) {
    Vec<D> place = {.x = spot.x};
    place[D - 1] = spot.y;
    return place;
  }

  ColliderId add_wall(Vec2 middle, Vec2 size) {
    Vec<D> extent = at(size);
    if constexpr (D == 3) extent.y = 8;
    return scene.add({.shape = Box<D>{extent}, .position = at(middle)});
  }

  CharacterId add_walker(Vec2 spot, std::optional<float> mass, float size = radius) {
    CharacterSettings<D> settings = {.shape = Ball<D>{size}, .mass = mass};
    if constexpr (D == 3) settings.shape = Capsule3{size, 1.8f};
    return walkers.emplace_back(scene.add_character(settings, at(spot)));
  }

  /// Rows along y, which begin at `corner` and follow each other along x.
  void add_block(Vec2 corner, int rows, int abreast, float spacing, std::optional<float> mass) {
    for (int row = 0; row < rows; ++row) {
      for (int i = 0; i < abreast; ++i)
        add_walker(corner + Vec2{static_cast<float>(row), static_cast<float>(i)} * spacing, mass);
    }
  }

  Vec2 spot_of(CharacterId id) const { return {scene.state(id).position.x, scene.state(id).position[D - 1]}; }
  void head_for(CharacterId id, Vec2 goal, float speed) {
    scene.set_input(id, {.move = at(normalized(goal - spot_of(id)) * speed)});
  }

  /// Between the centres of any two.
  float least_distance() const {
    float least = 1000;
    for (std::size_t i = 0; i < walkers.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j)
        least = std::min(least, length(scene.state(walkers[i]).position - scene.state(walkers[j]).position));
    }
    return least;
  }

  std::ptrdiff_t crushed() const {
    return std::count_if(walkers.begin(), walkers.end(), [&](CharacterId id) { return scene.last_step(id).crushed; });
  }
};

using Plazas = testing::Types<Plaza<2>, Plaza<3>>;

}  // namespace sidle::staging
