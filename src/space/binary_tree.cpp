#include "space/binary_tree.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "space/large_vector.hpp"
#include "space/mesh_leaf.hpp"

namespace sidle::detail {
namespace {

using Run = std::span<BoxedPiece>;

constexpr std::size_t axis_count = 4;
constexpr std::size_t max_bins = 16;

/// A longer run is judged by a sample of about this many pieces.
constexpr std::size_t max_samples = 1024;

/// A run takes no more leaves than it must if it needs at most this many, and the same goes for their parents.
constexpr std::size_t packed_run = 4;

/// A run of at most this many pieces is sorted into half as many bins.
constexpr std::size_t short_run = 32;

class LeafSize {
 public:
  explicit LeafSize(std::size_t pieces) : shift_(std::countr_zero(pieces)) {}

  std::size_t pieces() const { return std::size_t{1} << shift_; }
  std::size_t leaves_for(std::size_t count) const { return (count + pieces() - 1) >> shift_; }

 private:
  int shift_;
};

/// Twice the centre, which sorts alike.
float key(const BoxedPiece& piece, std::size_t axis) { return piece.box.low[axis] + piece.box.high[axis]; }

/// Pieces whose key on `axis` is below `limit` go left.
struct Split {
  std::size_t axis = 0;
  float limit = 0;
  float cost = std::numeric_limits<float>::max();
};

/// The pieces of a run, sorted into equal slices of each axis.
class Bins {
 public:
  Bins(Run run, LeafSize leaf)
      : leaf_(leaf),
        stride_(run.size() / max_samples + 1),
        bin_count_(run.size() <= short_run ? max_bins / 2 : max_bins) {
    measure(run);
    for (std::size_t i = 0; i < run.size(); i += stride_) add(run[i]);
  }

  /// By the surface-area heuristic. If all keys are equal, any split is as good as this one.
  Split best_split() const {
    Split best;
    for (std::size_t axis = 0; axis < axis_count; ++axis) {
      if (bins_per_unit_[axis] > 0) improve(best, axis);
    }
    return best;
  }

 private:
  void measure(Run run) {
    constexpr float narrowest = 1e-30f;
    SizedBox keys;
    for (std::size_t i = 0; i < run.size(); i += stride_) {
      SizedBox point;
      for (std::size_t axis = 0; axis < axis_count; ++axis) point.low[axis] = point.high[axis] = key(run[i], axis);
      include(keys, point);
    }
    start_ = keys.low;
    for (std::size_t axis = 0; axis < axis_count; ++axis) {
      const float width = keys.high[axis] - keys.low[axis];
      // Just short of the bin count, so that the highest key still falls in the last bin.
      bins_per_unit_[axis] = width > narrowest ? static_cast<float>(bin_count_) * 0.999f / width : 0;
    }
  }

  void add(const BoxedPiece& piece) {
    const SizedBox box = piece.box;
    std::array<int, axis_count> bins = {};
    for (std::size_t axis = 0; axis < axis_count; ++axis) {
      bins[axis] = static_cast<int>((key(piece, axis) - start_[axis]) * bins_per_unit_[axis]);
    }
    for (std::size_t axis = 0; axis < axis_count; ++axis) {
      const auto bin = static_cast<std::size_t>(bins[axis]);
      include(boxes_[axis][bin], box);
      counts_[axis][bin] += static_cast<std::uint32_t>(stride_);
    }
  }

  void improve(Split& best, std::size_t axis) const {
    SizedBox box;
    std::uint32_t count = 0;
    const auto cost_with = [&](std::size_t bin) {
      include(box, boxes_[axis][bin]);
      count += counts_[axis][bin];
      return half_area(box) * static_cast<float>(static_cast<int>(leaf_.leaves_for(count)));
    };
    std::array<float, max_bins> cost_below = {};
    for (std::size_t bin = 1; bin < bin_count_; ++bin) cost_below[bin] = cost_with(bin - 1);
    box = {};
    count = 0;
    for (std::size_t bin = bin_count_ - 1; bin > 0; --bin) {
      const float cost = cost_below[bin] + cost_with(bin);
      if (cost < best.cost) best = {axis, start_[axis] + static_cast<float>(bin) / bins_per_unit_[axis], cost};
    }
  }

  LeafSize leaf_;
  std::size_t stride_;
  std::size_t bin_count_;
  std::array<float, axis_count> start_ = {};
  std::array<float, axis_count> bins_per_unit_ = {};
  std::array<std::array<SizedBox, max_bins>, axis_count> boxes_ = {};
  std::array<std::array<std::uint32_t, max_bins>, axis_count> counts_ = {};
};

/// The number of pieces nearest to `wish` that can go left without costing the run one more leaf.
std::size_t packed_count(std::size_t wish, std::size_t total, LeafSize leaf) {
  const std::size_t size = leaf.pieces();
  const std::size_t spare = leaf.leaves_for(total) * size - total;
  const auto leaves = clamp<std::size_t>((wish + (spare + size) / 2) / size, 1, leaf.leaves_for(total) - 1);
  return clamp(wish, leaves * size - spare, leaves * size);
}

/// Long runs are split wherever is best, and short ones so as to fill leaves and nodes. A lopsided split parts things
/// that do not belong together, so it is only moved in the shortest.
std::size_t thrifty_count(std::size_t wish, std::size_t total, LeafSize leaf) {
  const std::size_t leaves = leaf.leaves_for(total);
  const bool is_lopsided = 3 * min(wish, total - wish) < total;
  if (leaves > (is_lopsided ? packed_run : packed_run * tree_width)) return wish;
  return packed_count(wish, total, leaves > tree_width ? LeafSize(leaf.pieces() * tree_width) : leaf);
}

/// Reorders a run of more than one leaf, and returns how many pieces go left.
std::size_t divide(Run run, LeafSize leaf, std::size_t levels_left) {
  const Split split = Bins(run, leaf).best_split();
  const auto goes_left = [&](const BoxedPiece& piece) { return key(piece, split.axis) < split.limit; };
  const auto wish = static_cast<std::size_t>(std::partition(run.begin(), run.end(), goes_left) - run.begin());

  const bool only_halving_fits = leaf.leaves_for(run.size()) > std::uint64_t{1} << (levels_left - 1);
  const std::size_t left = wish == 0 || wish == run.size() || only_halving_fits
                               ? leaf.leaves_for(run.size()) / 2 * leaf.pieces()
                               : thrifty_count(wish, run.size(), leaf);
  if (left != wish) {
    const auto before = [&](const BoxedPiece& a, const BoxedPiece& b) {
      return key(a, split.axis) < key(b, split.axis);
    };
    const Run side = left < wish ? run.first(wish) : run.subspan(wish);
    std::nth_element(side.begin(), side.begin() + static_cast<std::ptrdiff_t>(left < wish ? left : left - wish),
                     side.end(), before);
  }
  return left;
}

std::uint32_t add_subtree(std::vector<BinaryNode>& nodes, Run run, LeafSize leaf, std::size_t first,
                          std::size_t levels_left) {
  BinaryNode node = {.first = static_cast<std::uint32_t>(first), .count = static_cast<std::uint32_t>(run.size())};
  if (run.size() <= leaf.pieces()) {
    for (const BoxedPiece& piece : run) include(node.box, piece.box);
  } else {
    const std::size_t left = divide(run, leaf, levels_left);
    node.child[0] = add_subtree(nodes, run.first(left), leaf, first, levels_left - 1);
    node.child[1] = add_subtree(nodes, run.subspan(left), leaf, first + left, levels_left - 1);
    for (const std::uint32_t child : node.child) include(node.box, nodes[child].box);
  }
  nodes.push_back(node);
  return static_cast<std::uint32_t>(nodes.size() - 1);
}

}  // namespace

float half_area(const SizedBox& box) {
  const float x = box.high[0] - box.low[0];
  const float y = box.high[1] - box.low[1];
  const float z = box.high[2] - box.low[2];
  return x * y + y * z + z * x;
}

std::vector<BinaryNode> build_binary_tree(std::span<BoxedPiece> pieces, std::size_t leaf_size, std::size_t depth) {
  const LeafSize leaf(leaf_size);
  auto nodes = large_vector<BinaryNode>(3 * leaf.leaves_for(pieces.size()));
  add_subtree(nodes, pieces, leaf, 0, depth);
  return nodes;
}

}  // namespace sidle::detail
