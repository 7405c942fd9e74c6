// A leaf of a mesh's tree: up to eight triangles, laid out for vector loads.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <sidle/mesh.hpp>

namespace sidle::detail {

/// The children of a node, and the triangles of a leaf.
constexpr std::size_t tree_width = 8;

/// One number for each of those.
template <class T>
using Eight = std::array<T, tree_width>;

/// A triangle's index, and under it three bits for the swaps that put its corners back in the order that was given.
/// The label of a pair is that of its first triangle, with the swaps of the second in the three bits between.
struct Label {
  static constexpr int swap_bits = 3;
  static constexpr int index_shift = 2 * swap_bits;
  static constexpr std::uint32_t swaps_mask = (1U << swap_bits) - 1;
  /// In place of the swaps, where there is no triangle. No order of corners needs all three.
  static constexpr std::uint32_t absent = swaps_mask;
  /// The two corners that each bit swaps, from the lowest bit on.
  static constexpr std::array<std::array<std::size_t, 2>, swap_bits> swapped = {{{0, 1}, {0, 2}, {1, 2}}};

  static constexpr std::uint32_t of(std::uint32_t index, std::uint32_t swaps, std::uint32_t second_swaps = absent) {
    return index << index_shift | second_swaps << swap_bits | swaps;
  }

  static constexpr std::uint32_t of_second(std::uint32_t pair) {
    return ((pair + (1U << index_shift)) & ~swaps_mask) | (pair >> swap_bits & swaps_mask);
  }

  static constexpr bool is_absent(std::uint32_t label) { return (label & swaps_mask) == absent; }
};
static_assert(max_mesh_triangles < std::size_t{1} << (32 - Label::index_shift));

/// By swaps: for each corner as it was given, the one that it is stored as.
inline constexpr auto corner_orders = [] {
  std::array<std::array<std::size_t, 3>, Label::swaps_mask + 1> orders = {};
  for (std::size_t swaps = 0; swaps < orders.size(); ++swaps) {
    orders[swaps] = {0, 1, 2};
    for (std::size_t bit = 0; bit < Label::swap_bits; ++bit) {
      if ((swaps >> bit & 1) == 0) continue;
      const std::size_t held = orders[swaps][Label::swapped[bit][0]];
      orders[swaps][Label::swapped[bit][0]] = orders[swaps][Label::swapped[bit][1]];
      orders[swaps][Label::swapped[bit][1]] = held;
    }
  }
  return orders;
}();

/// Holds eight single triangles, which need no swaps, or four pairs of triangles that share an edge.
///
/// The corners of a pair are A, B, C and B, C, D. An axis lists all of A, then all of B, and so on. So the eight
/// numbers from B on are the second corners of all eight triangles, and shared corners cost no decoding.
template <std::size_t Pieces>
struct TreeLeaf {
  static constexpr std::size_t pieces = Pieces;

  std::array<std::array<float, tree_width + 2 * Pieces>, 3> axes;
  std::array<std::uint32_t, Pieces> labels;

  void set_vertex(std::size_t piece, std::size_t vertex, Vec3 point) {
    axes[0][vertex * Pieces + piece] = point.x;
    axes[1][vertex * Pieces + piece] = point.y;
    axes[2][vertex * Pieces + piece] = point.z;
  }

  std::uint32_t label(std::size_t place) const {
    return place < Pieces ? labels[place] : Label::of_second(labels[place - Pieces]);
  }

  std::uint32_t index(std::size_t place) const {
    return (labels[place % Pieces] >> Label::index_shift) + static_cast<std::uint32_t>(place / Pieces);
  }

  /// As it was given.
  Triangle triangle(std::size_t place) const {
    const std::array<std::size_t, 3>& order = corner_orders[label(place) & Label::swaps_mask];
    const auto corner = [&](std::size_t i) {
      const std::size_t at = order[i] * Pieces + place;
      return Vec3{axes[0][at], axes[1][at], axes[2][at]};
    };
    return {corner(0), corner(1), corner(2)};
  }
};

using SinglesLeaf = TreeLeaf<tree_width>;
using PairsLeaf = TreeLeaf<tree_width / 2>;

}  // namespace sidle::detail
