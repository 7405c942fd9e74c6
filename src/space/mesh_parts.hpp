// The nodes and leaves of a tree, whether they are stored or made on the way. Include this after `highway.h`: like the
// walks that use it, it is compiled once for each instruction set.
#if defined(SIDLE_SPACE_MESH_PARTS) == defined(HWY_TARGET_TOGGLE)
#ifdef SIDLE_SPACE_MESH_PARTS
#undef SIDLE_SPACE_MESH_PARTS
#else
#define SIDLE_SPACE_MESH_PARTS
#endif

#include <cstddef>
#include <cstdint>
#include <span>
#include <variant>

#include <hwy/highway.h>

#include "geometry/bounds.hpp"
#include "geometry/lanes.hpp"
#include "geometry/prefetch.hpp"
#include "space/mesh_tree.hpp"

HWY_BEFORE_NAMESPACE();
namespace sidle::detail::HWY_NAMESPACE {

constexpr hn::Rebind<std::int32_t, FloatTag> children;
constexpr hn::Rebind<std::uint32_t, FloatTag> words;
using Words = hn::Vec<decltype(words)>;

/// What boxes cover, with one in each lane.
struct Boxes {
  Floats3 min;
  Floats3 max;
};

HWY_INLINE Mask meet(const Boxes& a, const Boxes& b) {
  return And(And(And(a.min.x <= b.max.x, b.min.x <= a.max.x), And(a.min.y <= b.max.y, b.min.y <= a.max.y)),
             And(a.min.z <= b.max.z, b.min.z <= a.max.z));
}

// Each of these gives the lanes from the place `first` on.

HWY_INLINE Boxes boxes_of(const TreeNode& node, std::size_t first) {
  return {load(node.min, first), load(node.max, first)};
}

/// In the order in which the corners are stored.
template <std::size_t Pieces>
HWY_INLINE Floats coordinate_of(const TreeLeaf<Pieces>& leaf, std::size_t corner, std::size_t axis, std::size_t first) {
  return LoadU(floats, &leaf.axes[axis][corner * Pieces + first]);
}

template <std::size_t Pieces>
HWY_INLINE Floats3 corner_of(const TreeLeaf<Pieces>& leaf, std::size_t corner, std::size_t first) {
  return {coordinate_of(leaf, corner, 0, first), coordinate_of(leaf, corner, 1, first),
          coordinate_of(leaf, corner, 2, first)};
}

template <std::size_t Pieces>
HWY_INLINE Boxes boxes_of(const TreeLeaf<Pieces>& leaf, std::size_t first) {
  const Floats3 a = corner_of(leaf, 0, first);
  const Floats3 b = corner_of(leaf, 1, first);
  const Floats3 c = corner_of(leaf, 2, first);
  return {lower(a, lower(b, c)), upper(a, upper(b, c))};
}

HWY_INLINE Words labels_of(const SinglesLeaf& leaf, std::size_t first) { return LoadU(words, &leaf.labels[first]); }

HWY_INLINE Words labels_of(const PairsLeaf& leaf, std::size_t first) {
  constexpr std::size_t pairs = PairsLeaf::pieces;
  const Words pair =
      lane_count > pairs ? LoadDup128(words, leaf.labels.data()) : LoadU(words, &leaf.labels[first % pairs]);
  const Words swaps = Set(words, Label::swaps_mask);
  const Words second = Or(AndNot(swaps, pair + Set(words, 1U << Label::index_shift)),
                          And(swaps, hn::ShiftRight<Label::swap_bits>(pair)));
  return IfThenElse(FirstN(words, first < pairs ? pairs : 0), pair, second);
}

HWY_INLINE Mask are_present(Words labels) {
  const Words absent = Set(words, Label::absent);
  return RebindMask(floats, Not(And(labels, absent) == absent));
}

template <class Leaf>
class StoredParts {
 public:
  StoredParts(const MeshTree& tree, const Leaves<Leaf>& leaves)
      : nodes_(tree.nodes.data()), leaves_(leaves.data()), is_large_(leaves.size() > cached_bytes / sizeof(Leaf)) {}

  HWY_INLINE const TreeNode& node(std::int32_t index) const { return nodes_[index]; }
  HWY_INLINE const Leaf& leaf(std::int32_t index) const { return leaves_[index]; }

  /// Starts to load these leaves, the last first, so that the waits for them overlap.
  HWY_INLINE void expect(std::span<const std::int32_t> indices) const {
    if (!is_large_) return;
    for (std::size_t i = indices.size(); i > 0; --i) {
      const auto* bytes = reinterpret_cast<const char*>(&leaves_[indices[i - 1]]);
      prefetch(bytes, sizeof(Leaf));
      prefetch(bytes + sizeof(Leaf) - 1);
    }
  }

 private:
  /// Leaves that take no more than this are likely to be in a near cache.
  static constexpr std::size_t cached_bytes = 512 << 10;

  const TreeNode* nodes_;
  const Leaf* leaves_;
  bool is_large_;
};

class FieldParts {
 public:
  FieldParts(const MeshTree& tree, const HeightSamples& samples) : nodes_(tree.nodes), samples_(samples) {}

  /// It lasts until the next call.
  HWY_INLINE const TreeNode& node(std::int32_t index) {
    const auto number = static_cast<std::size_t>(index);
    if (number < nodes_.size()) return nodes_[number];
    make_patch(Strip::first_of_patch(static_cast<std::uint32_t>(number - nodes_.size())));
    return patch_;
  }

  HWY_INLINE PairsLeaf leaf(std::int32_t index) const {
    return samples_.leaf(Strip::numbered(static_cast<std::uint32_t>(index)));
  }

  /// Their heights were read for their parents.
  HWY_INLINE void expect(std::span<const std::int32_t> /*indices*/) const {}

 private:
  HWY_INLINE void make_patch(Strip strip) {
    const float spacing_x = samples_.spacing_x;
    const float spacing_z = samples_.spacing_z;
    for (std::uint32_t first = 0; first < tree_width; first += lane_count) {
      Floats low = all(far_away);
      Floats high = all(-far_away);
      for (std::uint32_t row = strip.row; row <= strip.row + Strip::cells; ++row) {
        const float* west = samples_.row_of_heights(row) + strip.column + first;
        low = Min(low, Min(LoadU(floats, west), LoadU(floats, west + 1)));
        high = Max(high, Max(LoadU(floats, west), LoadU(floats, west + 1)));
      }
      const Floats column = all(static_cast<float>(strip.column + first)) + Iota(floats, 0);
      const Mask used = column < all(static_cast<float>(samples_.columns - 1));
      const Floats3 least = {column * all(spacing_x), low, all(static_cast<float>(strip.row) * spacing_z)};
      const Floats3 greatest = {(column + all(1)) * all(spacing_x), high,
                                all(static_cast<float>(strip.row + Strip::cells) * spacing_z)};
      store(choose(used, least, all(splat<3>(far_away))), patch_.min, first);
      store(choose(used, greatest, all(splat<3>(-far_away))), patch_.max, first);
      const auto number = Set(children, static_cast<std::int32_t>(strip.number() + first)) + Iota(children, 0);
      Store(Not(number), children, &patch_.child[first]);
    }
  }

  HWY_INLINE static void store(const Floats3& points, std::array<Eight<float>, 3>& axes, std::size_t first) {
    Store(points.x, floats, &axes[0][first]);
    Store(points.y, floats, &axes[1][first]);
    Store(points.z, floats, &axes[2][first]);
  }

  TreeNode patch_;
  const std::vector<TreeNode>& nodes_;
  const HeightSamples& samples_;
};

/// Calls `walk` with something that has the tree's `node(index)` and `leaf(index)`.
template <class Walk>
HWY_INLINE void with_parts_of(const MeshTree& tree, const Walk& walk) {
  if (const auto* pairs = std::get_if<Leaves<PairsLeaf>>(&tree.leaves)) {
    StoredParts<PairsLeaf> parts(tree, *pairs);
    walk(parts);
  } else if (const auto* singles = std::get_if<Leaves<SinglesLeaf>>(&tree.leaves)) {
    StoredParts<SinglesLeaf> parts(tree, *singles);
    walk(parts);
  } else {
    FieldParts parts(tree, *std::get_if<HeightSamples>(&tree.leaves));
    walk(parts);
  }
}

}  // namespace sidle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
