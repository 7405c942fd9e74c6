/// @file
/// Move and bounce: a pure function for grenades, balls and loot.
#pragma once

#include <array>
#include <cstddef>

#include <sidle/query.hpp>
#include <sidle/rotation.hpp>
#include <sidle/shape.hpp>
#include <sidle/world.hpp>

namespace sidle {

/// How a kind of projectile falls, bounces and slides.
template <int D>
struct BounceSettings {
  Vec<D> gravity = {};  ///< In world units a second squared. With none it ricochets, as seen from above.
  /// The share of its speed into a surface that it leaves with, from 0 to 1. Each bounce is the square of this as high
  /// as the last.
  float restitution = 0.5f;
  /// Coulomb's coefficient, 0 or more. It slows a slide and each bounce along the surface, and holds the shape on a
  /// slope that rises by up to this much over its run. With 0, nothing but a wall ends a slide.
  float friction = 0.3f;
  /// Without gravity alone: the friction of a floor seen from above, which slows it by this many world units a second
  /// squared until it rests.
  float deceleration = 0;
};

/// Where a projectile hit a collider.
template <int D>
struct BounceHit : Surface<D> {
  Vec<D> point = {};   ///< On the collider, in world units.
  Vec<D> normal = {};  ///< Of length 1, pointing at the shape.
  float speed = 0;     ///< At which it came in along the normal, in world units a second: for a sound, or damage.
  float time = 0;      ///< In seconds from the start of the move.
};

/// The first eight hits of a move, held in place. The shape bounces off all, also those that do not fit here.
template <int D>
class BounceHits {
 public:
  static constexpr std::size_t capacity = 8;  ///< The most that it holds.

  /// The first hit.
  const BounceHit<D>* begin() const { return items_.data(); }
  /// Past the last hit.
  const BounceHit<D>* end() const { return begin() + size_; }
  /// How many it holds.
  std::size_t size() const { return size_; }
  /// Whether it holds none.
  bool empty() const { return size_ == 0; }
  /// The index must be below `size()`.
  const BounceHit<D>& operator[](std::size_t index) const { return items_[index]; }
  /// Whether there were more hits than these.
  bool more() const { return more_; }

  /// Adds a hit, or notes that there were more.
  void push_back(const BounceHit<D>& hit) {
    more_ = size_ == capacity;
    if (!more_) items_[size_++] = hit;
  }

 private:
  std::array<BounceHit<D>, capacity> items_ = {};
  std::size_t size_ = 0;
  bool more_ = false;
};

/// The outcome of `move_and_bounce`.
template <int D>
struct Bounce {
  Vec<D> position = {};     ///< Where the shape ends, in world units.
  Vec<D> velocity = {};     ///< For the next move, in world units a second.
  BounceHits<D> hits = {};  ///< What it hit, in order. What it only lies or slides on is not among them.
  bool at_rest = false;     ///< Its velocity is zero, and no further move changes a bit until the world changes.
  bool crushed = false;     ///< It is in an overlap from which there is no way out nearby, and has stopped there.
  bool ok = false;          ///< False, with the position and the velocity as they were, after an invalid argument.
};

using BounceSettings2 = BounceSettings<2>;  ///< `BounceSettings` in 2D.
using BounceSettings3 = BounceSettings<3>;  ///< `BounceSettings` in 3D.
using BounceHit2 = BounceHit<2>;            ///< `BounceHit` in 2D.
using BounceHit3 = BounceHit<3>;            ///< `BounceHit` in 3D.
using Bounce2 = Bounce<2>;                  ///< `Bounce` in 2D.
using Bounce3 = Bounce<3>;                  ///< `Bounce` in 3D.

/// Lets a shape fly for `dt` seconds along its true parabola, bounce off what it hits, slide, and come to rest. So
/// heights, distances and times do not depend on `dt`. The shape is any that a sweep takes, and is at least 2e-6 wide.
/// It does not rotate or roll, and keeps no skin. One that starts in an overlap is freed first.
///
/// A rebound that could not lift it by 1/512 of its least width is left out, which is how its bounces end.
Bounce2 move_and_bounce(const World2& world, const Shape2& shape, Pose2 pose, Vec2 velocity,
                        const BounceSettings2& settings, float dt, const Filter& filter = {});

/// The same in 3D.
Bounce3 move_and_bounce(const World3& world, const Shape3& shape, Pose3 pose, Vec3 velocity,
                        const BounceSettings3& settings, float dt, const Filter& filter = {});

}  // namespace sidle
