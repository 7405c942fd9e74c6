// A script under construction, and the place, the size and the character that it is built for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "soak/scenes/dice.hpp"
#include "soak/scenes/script.hpp"
#include "soak/scenes/shapes.hpp"

namespace sidle::soak {

/// What is built on a site is measured in radii of its character: x runs along, y up and z across, and the floor is at
/// y = 0. The site scales, turns and shifts all that to anywhere in the promised range.
template <int D>
class Site {
 public:
  static constexpr float half_depth = 12;               ///< How far structures reach along z.
  static constexpr float skin = D == 3 ? 1.f / 35 : 0;  ///< What the character keeps from every surface.

  /// Draws the features, the place, the size and the tick rate. The `barred` features stay off.
  Site(std::uint64_t seed, std::initializer_list<Feature> barred);

  /// For the features of a crowd, which are not drawn.
  void switch_on(Feature feature) { switched_on_.set(static_cast<std::size_t>(feature)); }
  /// Whether the feature is switched on.
  bool has(Feature feature) const { return switched_on_[static_cast<std::size_t>(feature)]; }
  /// The same, for a caller that then builds it in, so that the script counts it.
  bool uses(Feature feature);

  Vec<D> vec(float x, float y, float z = 0) const { return turn * (vec_of<D>(x, y, z) * unit); }
  Vec<D> at(float x, float y, float z = 0) const { return origin + vec(x, y, z); }
  Vec<D> up() const { return turn * vec_of<D>(0, 1); }
  /// How far apart floats are here, in radii.
  float grain() const;

  /// The character's kind of shape, in world units.
  Shape<D> body(float radius, float tall) const;
  /// Adds a character whose feet are at that place.
  Actor<D>& add_character(float x, float feet, float z = 0);

  /// Each of these adds a collider, and returns it until the next is added.
  ColliderDef<D>& add(const Shape<D>& shape, float x, float y, float z = 0);
  ColliderDef<D>& add_block(float left, float right, float bottom, float top);
  /// Ground under a line that runs from left to right: a polygon, a polyline or a mesh.
  ColliderDef<D>& add_ground(std::vector<Vec2> line);

  /// Moves a collider in every tick at a velocity, and rotates it. Both reverse after each `stroke` of ticks.
  void keep_moving(std::size_t collider, Vec<D> velocity, Rotation<D> turn_a_tick = {}, std::size_t stroke = SIZE_MAX);

  Dice dice;
  Script<D> script;
  float unit = 1;    ///< The character's radius, in world units.
  float height = 2;  ///< The character's.
  Vec<D> origin = {};
  Rotation<D> turn = {};
  CharacterSettings<D> settings = {};  ///< For the characters that are added next.

 private:
  void choose_features(std::initializer_list<Feature> barred);
  void choose_place();

  Features switched_on_;
};

}  // namespace sidle::soak
