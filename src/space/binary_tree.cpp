#include "space/binary_tree.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>

#include "geometry/bounds.hpp"
#include "space/mesh_tree.hpp"

namespace sidle::detail {
namespace {

using Run = std::span<BoxedTriangle>;

constexpr std::size_t axis_count = 4;
constexpr std::size_t max_bins = 16;

/// A longer run is judged by a sample of about this many triangles.
constexpr std::size_t max_samples = 1024;

/// A run of at most this many triangles takes no more leaves than it must. Longer ones are split wherever is best.
constexpr std::size_t packed_run = 4 * tree_width;

constexpr std::size_t leaves_for(std::size_t triangles) { return (triangles + tree_width - 1) / tree_width; }

void include(SizedBox& box, const SizedBox& other) {
  SizedBox both;
  for (std::size_t axis = 0; axis < axis_count; ++axis) both.low[axis] = min(box.low[axis], other.low[axis]);
  for (std::size_t axis = 0; axis < axis_count; ++axis) both.high[axis] = max(box.high[axis], other.high[axis]);
  box = both;
}

/// Twice the centre, which sorts alike.
float key(const BoxedTriangle& triangle, std::size_t axis) { return triangle.box.low[axis] + triangle.box.high[axis]; }

/// Triangles whose key on `axis` is below `limit` go left.
struct Split {
  std::size_t axis = 0;
  float limit = 0;
  float cost = std::numeric_limits<float>::max();
};

/// The triangles of a run, sorted into equal slices of each axis.
class Bins {
 public:
  explicit Bins(Run run)
      : stride_(run.size() / max_samples + 1), bin_count_(run.size() <= packed_run ? max_bins / 2 : max_bins) {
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

  void add(const BoxedTriangle& triangle) {
    const SizedBox box = triangle.box;
    std::array<int, axis_count> bins = {};
    for (std::size_t axis = 0; axis < axis_count; ++axis) {
      bins[axis] = static_cast<int>((key(triangle, axis) - start_[axis]) * bins_per_unit_[axis]);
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
      return half_area(box) * static_cast<float>(static_cast<int>(leaves_for(count)));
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

  std::size_t stride_;
  std::size_t bin_count_;
  std::array<float, axis_count> start_ = {};
  std::array<float, axis_count> bins_per_unit_ = {};
  std::array<std::array<SizedBox, max_bins>, axis_count> boxes_ = {};
  std::array<std::array<std::uint32_t, max_bins>, axis_count> counts_ = {};
};

/// The number of triangles nearest to `wish` that can go left without costing the run one more leaf.
std::size_t packed_count(std::size_t wish, std::size_t total) {
  const std::size_t spare = leaves_for(total) * tree_width - total;
  const auto leaves = clamp<std::size_t>((wish + (spare + tree_width) / 2) / tree_width, 1, leaves_for(total) - 1);
  return clamp(wish, leaves * tree_width - spare, leaves * tree_width);
}

/// Reorders a run of more than one leaf, and returns how many triangles go left.
std::size_t divide(Run run, std::size_t levels_left) {
  const Split split = Bins(run).best_split();
  const auto goes_left = [&](const BoxedTriangle& triangle) { return key(triangle, split.axis) < split.limit; };
  const auto wish = static_cast<std::size_t>(std::partition(run.begin(), run.end(), goes_left) - run.begin());

  const bool only_halving_fits = leaves_for(run.size()) > std::uint64_t{1} << (levels_left - 1);
  std::size_t left = wish;
  if (wish == 0 || wish == run.size() || only_halving_fits) {
    left = leaves_for(run.size()) / 2 * tree_width;
  } else if (run.size() <= packed_run) {
    left = packed_count(wish, run.size());
  }
  if (left != wish) {
    const auto before = [&](const BoxedTriangle& a, const BoxedTriangle& b) {
      return key(a, split.axis) < key(b, split.axis);
    };
    const Run side = left < wish ? run.first(wish) : run.subspan(wish);
    std::nth_element(side.begin(), side.begin() + static_cast<std::ptrdiff_t>(left < wish ? left : left - wish),
                     side.end(), before);
  }
  return left;
}

std::uint32_t add_subtree(std::vector<BinaryNode>& nodes, Run run, std::size_t first, std::size_t levels_left) {
  BinaryNode node = {.first = static_cast<std::uint32_t>(first), .count = static_cast<std::uint32_t>(run.size())};
  if (run.size() <= tree_width) {
    for (const BoxedTriangle& triangle : run) include(node.box, triangle.box);
  } else {
    const std::size_t left = divide(run, levels_left);
    node.child[0] = add_subtree(nodes, run.first(left), first, levels_left - 1);
    node.child[1] = add_subtree(nodes, run.subspan(left), first + left, levels_left - 1);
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

BoxedTriangle::BoxedTriangle(const Triangle& corners, std::uint32_t given_index) : index(given_index) {
  const Vec3 low = lower(corners[0], lower(corners[1], corners[2]));
  const Vec3 high = upper(corners[0], upper(corners[1], corners[2]));
  const float size = max(high.x - low.x, max(high.y - low.y, high.z - low.z));
  box = {{low.x, low.y, low.z, size}, {high.x, high.y, high.z, size}};
}

std::vector<BinaryNode> build_binary_tree(std::span<BoxedTriangle> triangles) {
  std::vector<BinaryNode> nodes;
  nodes.reserve(3 * leaves_for(triangles.size()));
  add_subtree(nodes, triangles, 0, max_tree_depth);
  return nodes;
}

}  // namespace sidle::detail
