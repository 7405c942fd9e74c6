// A thousand characters that wander through a sample's scenery, in a scene of their own.
#pragma once

#include <cstddef>
#include <random>
#include <vector>

#include "sample.hpp"

namespace sidle::playground {

template <int D>
class Crowd {
 public:
  static constexpr std::size_t full_size = 1000;

  /// They take after the hero, whose settings may be null, and are smaller where the level is tight.
  Crowd(const samples::View<D>& view, const CharacterSettings<D>* hero);

  void tick(float dt);

  /// Less than `full_size` if there was no room for more.
  std::size_t size() const { return wanderers_.size(); }
  const Shape<D>& shape() const { return settings_.shape; }
  std::vector<Vec<D>> positions(float share_of_tick) const;
  /// What the scene's tick has cost of late, on one thread.
  float seconds_per_tick() const { return seconds_per_tick_; }

 private:
  struct Wanderer {
    CharacterId id = {};
    Vec<D> home = {};
    float seconds_to_turn = 0;
  };

  void scatter(const Bounds<D>& region);
  float free_area(const Bounds<D>& region);
  std::optional<Vec<D>> random_place(const Bounds<D>& region);
  void steer(Wanderer& wanderer, float dt);
  float random(float least, float most);

  Scene<D> scene_;
  World<D> floors_;  ///< With decorations: a 3D game without gravity needs no solid floor.
  CharacterSettings<D> settings_;
  std::vector<Wanderer> wanderers_;
  std::minstd_rand dice_;
  bool needs_floor_ = false;  ///< Seen from above, in a level that has pits.
  float seconds_per_tick_ = 0;
};

}  // namespace sidle::playground
