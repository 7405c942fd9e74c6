#include "space/mesh_build.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "geometry/bit_cast.hpp"
#include "space/large_vector.hpp"
#include "space/wide_tree.hpp"

namespace sidle::detail {
namespace {

/// A triangle that finds no partner leaves half of its pair empty. Where that is more than this share of the places,
/// leaves of single triangles are quicker.
constexpr double most_empty_share = 0.2;

/// A smaller mesh stays in a near cache as it is, and single triangles are a little quicker to read.
constexpr std::size_t fewest_paired_triangles = 4096;

/// The swaps of a triangle that is stored with these two of its corners first.
std::uint32_t swaps_starting_with(std::size_t first, std::size_t second) {
  std::uint32_t swaps = 0;
  while (corner_orders[swaps][first] != 0 || corner_orders[swaps][second] != 1) ++swaps;
  return swaps;
}

/// Unlike `==` it tells 0 from -0.
bool has_same_bits(Vec3 a, Vec3 b) {
  const auto bits = [](float value) { return bit_cast<std::uint32_t>(value); };
  return bits(a.x) == bits(b.x) && bits(a.y) == bits(b.y) && bits(a.z) == bits(b.z);
}

/// The label of triangle `index` together with the next, if they share an edge.
std::optional<std::uint32_t> label_of_pair(std::uint32_t index, const Triangle& first, const Triangle& second) {
  constexpr std::size_t none = 3;
  std::array<std::size_t, 3> twin = {none, none, none};
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t k = 0; k < 3; ++k) twin[i] = has_same_bits(first[i], second[k]) ? k : twin[i];
  }
  for (std::size_t a = 0; a < 3; ++a) {
    const std::size_t b = (a + 1) % 3;
    const std::size_t c = (a + 2) % 3;
    if (twin[b] == none || twin[c] == none || twin[b] == twin[c]) continue;
    return Label::of(index, swaps_starting_with(a, b), swaps_starting_with(twin[b], twin[c]));
  }
  return std::nullopt;
}

/// Each is named by its label. Exporters write the two halves of a quad in a row, so only those are tried as a pair.
std::vector<BoxedPiece> pieces_of(const MeshDef& def, bool in_pairs) {
  const std::size_t count = corner_count(def) / 3;
  auto pieces = large_vector<BoxedPiece>(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    const Triangle first = given_triangle(def, i);
    BoxedPiece& piece = pieces.emplace_back(BoxedPiece{box_of(first), Label::of(i, 0)});
    if (!in_pairs || i + 1 == count) continue;
    const Triangle second = given_triangle(def, i + 1);
    if (const std::optional<std::uint32_t> label = label_of_pair(i, first, second)) {
      include(piece.box, box_of(second));
      piece.name = *label;
      ++i;
    }
  }
  return pieces;
}

template <class Leaf>
Leaf leaf_of(const MeshDef& def, LeafRun run) {
  Leaf leaf = {};
  leaf.labels.fill(Label::of(0, Label::absent));
  for (std::size_t piece = 0; piece < run.size(); ++piece) {
    leaf.labels[piece] = run[piece].name;
    for (std::size_t half = 0, place = piece; place < tree_width; ++half, place += Leaf::pieces) {
      const std::uint32_t label = leaf.label(place);
      if (Label::is_absent(label)) continue;
      const Triangle corners = given_triangle(def, leaf.index(place));
      const std::array<std::size_t, 3>& order = corner_orders[label & Label::swaps_mask];
      for (std::size_t i = 0; i < 3; ++i) leaf.set_vertex(piece, half + order[i], corners[i]);
    }
  }
  return leaf;
}

template <class Leaf>
void fill(MeshTree& tree, const MeshDef& def, std::vector<BoxedPiece> pieces) {
  const std::vector<LeafRun> runs = build_nodes(pieces, Leaf::pieces, tree);
  Leaves<Leaf>& leaves = tree.leaves.emplace<Leaves<Leaf>>(large_vector<Leaf>(runs.size()));
  for (const LeafRun run : runs) leaves.push_back(leaf_of<Leaf>(def, run));
}

}  // namespace

MeshTree build_mesh_tree(const MeshDef& def) {
  MeshTree tree;
  tree.triangle_count = corner_count(def) / 3;
  // Each contact would otherwise wait for memory to read a zero.
  if (std::any_of(def.materials.begin(), def.materials.end(), [](std::uint32_t material) { return material != 0; }))
    tree.materials.assign(def.materials.begin(), def.materials.end());
  if (tree.triangle_count >= fewest_paired_triangles) {
    std::vector<BoxedPiece> pairs = pieces_of(def, /*in_pairs=*/true);
    if (static_cast<double>(2 * pairs.size()) * (1 - most_empty_share) <= static_cast<double>(tree.triangle_count)) {
      fill<PairsLeaf>(tree, def, std::move(pairs));
      return tree;
    }
  }
  fill<SinglesLeaf>(tree, def, pieces_of(def, /*in_pairs=*/false));
  return tree;
}

}  // namespace sidle::detail
