// From the world to the window.
#pragma once

#include <optional>

#include <glm/mat4x4.hpp>

#include "sample.hpp"

namespace sidle::playground {

/// How one frame is seen. `screen` is the game's part of the window, in points.
template <int D>
struct Lens;

template <>
struct Lens<2> {
  Bounds2 screen = {};
  Vec2 centre = {};  ///< In the picture, which is the world itself unless that is isometric.
  float zoom = 1;    ///< Points in a unit of the picture.
  std::optional<Isometric> isometric = {};

  Vec2 to_screen(Vec2 point) const;
  std::optional<Vec2> project(Vec2 point) const { return to_screen(point); }
  /// What is in sight of the picture.
  Bounds2 picture() const;
  /// Around what is in sight of the world.
  Bounds2 visible() const;
};

/// Marks a point on the screen, or waits at the edge that is nearest to it.
struct Sign {
  static constexpr float margin = 56;  ///< In points, from the edge.

  Vec2 place = {};
  Vec2 onwards = {};  ///< The unit direction to the point; zero if the sign is on it.
};

template <>
struct Lens<3> {
  Bounds2 screen = {};
  Vec3 eye = {};
  glm::mat4 to_clip = glm::mat4(1);
  bool shows_hero = false;
  std::optional<Vec2> crosshair = {};
  std::optional<Sign> exit = {};

  /// Nothing for a point behind the eye.
  std::optional<Vec2> project(Vec3 point) const;
};

Lens<2> lens_for(const samples::View<2>& view, const Bounds2& screen, float share_of_tick);

/// The hero's eye, or a camera on a boom behind it, which looks over its head. The boom rises over what would block the
/// view, or is drawn in.
class CameraRig {
 public:
  void set_scenery(std::span<const samples::Prop<3>> scenery);
  /// Swings the boom, for a frame of this many seconds. `look` is the turn that no tick has taken yet.
  void aim(Vec2 look, bool is_third_person, float seconds);
  Lens<3> lens_for(const samples::View<3>& view, const Bounds2& screen, float share_of_tick);

 private:
  float free_length(Vec3 pivot, Vec3 boom) const;
  void swing_boom(Vec3 pivot, Vec3 hero, Vec2 look, float full_length);

  World3 obstacles_;
  Vec2 look_ = {};
  bool is_third_person_ = false;
  float seconds_ = 0;
  float boom_length_ = 0;
  float boom_tilt_ = 0;  ///< In radians: by how much more than the hero it looks down.
};

}  // namespace sidle::playground
