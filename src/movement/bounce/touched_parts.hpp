// The surfaces that a projectile touches, without the edges that lie within them.
#pragma once

#include <array>
#include <cstddef>

#include "movement/bounce/projectile.hpp"

namespace sidle::detail {

template <int D>
struct TouchedPart : PartGap<D> {
  ConvexPart<D> part = {};
};

/// Nearest first. The order goes by value, and not by the shape of a tree.
template <int D>
class TouchedParts {
 public:
  TouchedParts() {}  // NOLINT(modernize-use-equals-default): unused places stay unwritten

  /// Finds them anew. `velocity` tells on which side a sharp shape meets a sharp corner.
  void find(const Projectile<D>& projectile, DVec<D> velocity);

  const TouchedPart<D>* begin() const { return items_.data(); }
  const TouchedPart<D>* end() const { return begin() + size_; }

  /// Whether the projectile is deeper in any than its tolerance.
  bool overlaps() const { return overlaps_; }

 private:
  /// Of more, the nearest are kept. The others still end a flight that goes into them.
  static constexpr std::size_t capacity = 16;

  void insert(const TouchedPart<D>& touched);
  void drop_hidden(const Projectile<D>& projectile);

  std::size_t size_ = 0;
  bool overlaps_ = false;
  union {
    std::array<TouchedPart<D>, capacity> items_;
  };
};

extern template class TouchedParts<2>;
extern template class TouchedParts<3>;

}  // namespace sidle::detail
