#include "levels/mesh/gltf/skins.hpp"

namespace sidle::levels::gltf {

Skin::Skin(const Json& skin, NodeTree& tree, Accessors& accessors) : skin_(skin) {
  constexpr std::size_t matrix_size = 16;
  const Json joints = skin["joints"];
  const Json reference = skin["inverseBindMatrices"];
  const std::span<const float> matrices =
      reference ? accessors.vectors(reference, matrix_size) : std::span<const float>();
  if (reference && matrices.size() < matrix_size * joints.size()) reference.refuse("it has fewer matrices than joints");
  for (std::size_t i = 0; i < joints.size(); ++i) {
    const Transform pose = tree.to_world(joints.item(i));
    const Transform inverse_bind = reference ? Transform::of_matrix(matrices.subspan(i * matrix_size)) : Transform();
    // In its bind pose a mesh is exactly as it was modelled, so that it still meets its neighbours.
    joints_.push_back(pose.undoes(inverse_bind) ? Transform() : pose * inverse_bind);
  }
}

// Weights count by their share of the sum, which quantized ones miss. A vertex without any follows its first joint.
Transform Skin::to_world(std::span<const Influences> sets, std::size_t vertex) const {
  Transform blended;
  double sum = 0;
  for (const auto& [joints, weights] : sets) {
    for (std::size_t i = 4 * vertex; i < 4 * vertex + 4; ++i) {
      if (weights[i] <= 0) continue;
      sum += weights[i];
      blended.blend(joint(joints[i]), weights[i] / sum);
    }
  }
  return sum > 0 ? blended : joint(sets.front().joints[4 * vertex]);
}

const Transform& Skin::joint(float index) const {
  if (!(index >= 0 && double{index} < static_cast<double>(joints_.size()))) {
    skin_["joints"].refuse("a vertex follows a joint beyond these " + std::to_string(joints_.size()));
  }
  return joints_[static_cast<std::size_t>(index)];
}

const Skin& Skins::of_node(const Json& node) {
  const std::size_t index = node["skin"].index_into(list_);
  return skins_.try_emplace(index, list_.item(index), tree_, accessors_).first->second;
}

}  // namespace sidle::levels::gltf
