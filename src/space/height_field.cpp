#include <sidle/height_field.hpp>

#include <optional>
#include <string>
#include <utility>

#include "geometry/bounds.hpp"
#include "geometry/digest.hpp"
#include "geometry/float_mode.hpp"
#include "space/large_vector.hpp"
#include "space/wide_tree.hpp"

namespace sidle {
namespace {

using detail::HeightSamples;
using detail::MeshTree;
using detail::Strip;
using std::to_string;

bool is_side(std::int32_t samples) { return samples >= 2 && samples <= max_height_field_side; }

bool is_spacing(float spacing, std::int32_t samples) {
  return spacing >= 1 / detail::max_magnitude && detail::is_sane(spacing * static_cast<float>(samples - 1));
}

std::optional<std::string> fault_of(const HeightFieldDef& def) {
  const std::string size = to_string(def.columns) + " by " + to_string(def.rows) + " samples";
  if (!is_side(def.columns) || !is_side(def.rows)) {
    return size + " were asked for, but a side must have from 2 to " + to_string(max_height_field_side);
  }
  if (!is_spacing(def.spacing_x, def.columns) || !is_spacing(def.spacing_z, def.rows)) {
    return "the spacing is NaN, under 1e-12, or takes the field beyond 1e12";
  }
  const auto columns = static_cast<std::size_t>(def.columns);
  const auto rows = static_cast<std::size_t>(def.rows);
  if (def.heights.size() != columns * rows) return to_string(def.heights.size()) + " heights were given for " + size;
  const std::size_t cells = (columns - 1) * (rows - 1);
  for (const auto& [given, name] : {std::pair(def.holes, " holes"), std::pair(def.materials, " materials")}) {
    if (given.empty() || given.size() == cells) continue;
    return to_string(given.size()) + name + " were given for " + to_string(cells) + " cells";
  }
  for (std::size_t i = 0; i < def.heights.size(); ++i) {
    if (detail::is_sane(def.heights[i])) continue;
    return "the height in column " + to_string(i % columns) + " of row " + to_string(i / columns) +
           " is NaN, infinite or beyond 1e12";
  }
  return std::nullopt;
}

HeightSamples samples_of(const HeightFieldDef& def) {
  HeightSamples samples = {.columns = static_cast<std::uint32_t>(def.columns),
                           .rows = static_cast<std::uint32_t>(def.rows),
                           .spacing_x = def.spacing_x,
                           .spacing_z = def.spacing_z,
                           .heights = detail::large_vector<float>(def.heights.size() + detail::tree_width),
                           .holes = {def.holes.begin(), def.holes.end()},
                           .materials = {def.materials.begin(), def.materials.end()}};
  samples.heights.assign(def.heights.begin(), def.heights.end());
  samples.heights.resize(def.heights.size() + detail::tree_width);
  return samples;
}

/// Around the cells of a patch that are not holes; nothing if there are none.
std::optional<detail::SizedBox> box_of_patch(const HeightSamples& samples, Strip first) {
  std::optional<detail::SizedBox> box;
  const auto end = detail::min<std::uint32_t>(first.column + detail::tree_width, samples.columns - 1);
  for (Strip strip = first; strip.column < end; ++strip.column) {
    const detail::PairsLeaf leaf = samples.leaf(strip);
    for (std::size_t place = 0; place < detail::tree_width; ++place) {
      if (detail::Label::is_absent(leaf.label(place))) continue;
      if (!box) box.emplace();
      include(*box, detail::box_of(leaf.triangle(place)));
    }
  }
  return box;
}

/// No holes or materials come to the same as zeros.
std::uint64_t fingerprint_of(const HeightFieldDef& def) {
  detail::Digest digest;
  digest.add_whole(static_cast<std::uint64_t>(def.columns));
  digest.add_reals(def.spacing_x, def.spacing_z);
  for (std::size_t i = 0; i < def.heights.size(); ++i) {
    const bool is_hole = i < def.holes.size() && def.holes[i] != 0;
    const std::uint64_t material = i < def.materials.size() ? def.materials[i] : 0;
    digest.add_whole((material << 1 | (is_hole ? 1 : 0)) << 32 | detail::bits_to_hash(def.heights[i]));
  }
  return digest.value();
}

MeshTree tree_of(const HeightFieldDef& def) {
  HeightSamples samples = samples_of(def);
  std::vector<detail::BoxedPiece> patches;
  for (Strip first; first.row + 1 < samples.rows; first.row += Strip::cells) {
    for (first.column = 0; first.column + 1 < samples.columns; first.column += detail::tree_width) {
      if (const auto box = box_of_patch(samples, first)) patches.push_back({*box, first.patch()});
    }
  }
  MeshTree tree;
  const std::vector<detail::LeafRun> runs = detail::build_nodes(patches, 1, tree);
  for (detail::TreeNode& node : tree.nodes) {
    for (std::int32_t& child : node.child) {
      if (child >= 0) continue;
      child = static_cast<std::int32_t>(tree.nodes.size() + runs[~static_cast<std::uint32_t>(child)][0].name);
    }
  }
  tree.leaves = std::move(samples);
  tree.fingerprint = fingerprint_of(def);
  return tree;
}

const HeightSamples& samples_in(const MeshTree& tree) { return *std::get_if<HeightSamples>(&tree.leaves); }

}  // namespace

Result<HeightField> HeightField::create(const HeightFieldDef& def) {
  const detail::StandardFloatMode mode;
  if (const std::optional<std::string> fault = fault_of(def)) return Error{"height field: " + *fault};
  HeightField field;
  field.tree_ = std::make_shared<const MeshTree>(tree_of(def));
  return field;
}

HeightFieldDef HeightField::def() const {
  if (!tree_) return {};
  const HeightSamples& samples = samples_in(*tree_);
  return {.columns = static_cast<std::int32_t>(samples.columns),
          .rows = static_cast<std::int32_t>(samples.rows),
          .spacing_x = samples.spacing_x,
          .spacing_z = samples.spacing_z,
          .heights = {samples.heights.data(), samples.heights.size() - detail::tree_width},
          .holes = samples.holes,
          .materials = samples.materials};
}

std::vector<Triangle> HeightField::triangles() const {
  if (!tree_) return {};
  const detail::StandardFloatMode mode;
  const HeightSamples& samples = samples_in(*tree_);
  std::vector<Triangle> all;
  for (std::uint32_t row = 0; row + 1 < samples.rows; ++row) {
    for (std::uint32_t column = 0; column + 1 < samples.columns; ++column) {
      const detail::PairsLeaf leaf = samples.leaf({column, row});
      if (!detail::Label::is_absent(leaf.label(0)))
        all.insert(all.end(), {leaf.triangle(0), leaf.triangle(Strip::cells)});
    }
  }
  return all;
}

Bounds3 HeightField::bounds() const { return tree_ ? tree_->bounds : Bounds3{}; }

std::size_t HeightField::memory_bytes() const {
  using detail::heap_bytes;
  if (!tree_) return 0;
  const HeightSamples& samples = samples_in(*tree_);
  return sizeof(MeshTree) + heap_bytes(tree_->nodes) + heap_bytes(samples.heights) + heap_bytes(samples.holes) +
         heap_bytes(samples.materials);
}

bool HeightField::is_shared() const { return tree_.use_count() > 1; }

}  // namespace sidle
