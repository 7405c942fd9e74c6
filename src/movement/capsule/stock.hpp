// The lasting triangles that one short move can draw on: those of the character's neighbourhood, or its own.
//
// A neighbourhood must never change a result. So with one or without, triangles are first taken into the frame of an
// anchor, which stays put for many steps; and whoever reads the shelf heeds only those whose bounds meet its region.
#pragma once

#include <array>

#include "geometry/shelf.hpp"
#include "movement/capsule/gather.hpp"

namespace sidle::detail {

class Stock {
 public:
  /// The scope's frame is square, and `depth` is how far the move may sink.
  Stock(const Scope& scope, float depth);
  Stock(const Stock&) = delete;
  Stock& operator=(const Stock&) = delete;

  /// Makes the shelf hold all lasting triangles whose bounds meet the region, which is in the capsule's frame. It may
  /// overwrite `scratch`. Fails if they nearly fill a batch.
  bool cover(const Bounds3& region, TriangleBatch& scratch) {
    return holds(covered_, region) || restock(region, scratch);
  }

  const Shelf& shelf() const { return shelf_; }
  /// Of a region that may be larger than the one asked for.
  Census census() const { return census_; }

 private:
  /// Only an ample shelf is kept for later steps.
  enum class Fill { ample, bare };

  Outlook outlook() const;
  bool restock(const Bounds3& region, TriangleBatch& scratch);
  bool fill_shelf(const Bounds3& region, Fill fill, TriangleBatch& scratch);

  const Scope& scope_;
  float depth_;
  Vec3 anchor_;
  Vec3 last_motion_ = {};           // in the world
  Bounds3 covered_ = no_bounds<3>;  // in the capsule's frame
  Census census_ = {};
  Shelf shelf_;
  std::array<TriangleBlock, TriangleBatch::capacity / TriangleBlock::rows> own_blocks_;
};

}  // namespace sidle::detail
