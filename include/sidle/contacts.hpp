/// @file
/// The contacts that a move reports.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <sidle/query.hpp>

namespace sidle {

/// What a surface is to whoever touches it.
enum class Side : std::uint8_t {
  floor,   ///< It bears weight: walkable ground, the edge of a step, or a `floor` seen from above.
  wall,    ///< Neither of the others. Without gravity, all that blocks is a wall.
  ceiling  ///< It is within 50 degrees of facing straight down.
};

/// A contact of a move: a surface that the character or the shape touches. In 2D a `floor` seen from above faces out of
/// the plane, so its `normal` is zero.
template <int D>
struct Touch : Contact<D> {
  Side side = Side::wall;  ///< Floor, wall or ceiling.
  /// In a step: how fast the two closed along the normal before they collided, in world units a second. It is never
  /// negative, and 0 for the ground of a walk. In a scene it counts the motion of both.
  float closing_speed = 0;
};

/// Up to eight contacts, held in place. A move collides with all surfaces, also those that do not fit here.
template <int D>
class Contacts {
 public:
  static constexpr std::size_t capacity = 8;  ///< The most that it holds.

  /// Empty. Unused places stay unwritten: clearing them would be a tenth of the cost of a move.
  Contacts() {}  // NOLINT(modernize-use-equals-default)

  /// The first contact.
  const Touch<D>* begin() const { return items_.data(); }
  /// Past the last contact.
  const Touch<D>* end() const { return begin() + size_; }
  /// How many it holds.
  std::size_t size() const { return size_; }
  /// Whether it holds none.
  bool empty() const { return size_ == 0; }
  /// The index must be below `size()`.
  const Touch<D>& operator[](std::size_t index) const { return items_[index]; }

  /// Whether there were more contacts than these.
  bool more() const { return more_; }

  /// The first contact on that side, or null.
  const Touch<D>* find(Side side) const {
    for (const Touch<D>& touch : *this) {
      if (touch.side == side) return &touch;
    }
    return nullptr;
  }

  /// Makes it empty.
  void clear() {
    size_ = 0;
    more_ = false;
  }

  /// Adds a contact, or notes that there were more.
  void push_back(const Touch<D>& touch) {
    if (size_ == capacity) {
      more_ = true;
    } else {
      items_[size_++] = touch;
    }
  }

 private:
  friend struct detail::Access;
  std::uint8_t size_ = 0;
  bool more_ = false;
  union {
    std::array<Touch<D>, capacity> items_;
  };
};

using Touch2 = Touch<2>;        ///< `Touch` in 2D.
using Touch3 = Touch<3>;        ///< `Touch` in 3D.
using Contacts2 = Contacts<2>;  ///< `Contacts` in 2D.
using Contacts3 = Contacts<3>;  ///< `Contacts` in 3D.

}  // namespace sidle
