#include "levels/mesh/gltf/instances.hpp"

#include <algorithm>

namespace sidle::levels::gltf {
namespace {

std::span<const float> read_attribute(const Json& reference, std::size_t width, Accessors& accessors) {
  return reference ? accessors.vectors(reference, width) : std::span<const float>();
}

template <std::size_t width>
void copy_if_given(std::span<const float> numbers, std::size_t instance, std::array<double, width>& value) {
  if (!numbers.empty()) std::copy_n(numbers.subspan(instance * width).begin(), width, value.begin());
}

}  // namespace

Json instance_attribute(const Json& node, std::string_view name) {
  // Most nodes have no extension, and each step down spells out its place.
  const Json extensions = node["extensions"];
  return extensions ? extensions["EXT_mesh_gpu_instancing"]["attributes"][name] : extensions;
}

std::uint64_t count_instances(const Json& node, const Accessors& accessors) {
  if (!node["extensions"]) return 1;
  std::optional<std::uint64_t> count;
  for (const std::string_view name : {"TRANSLATION", "ROTATION", "SCALE"}) {
    const Json reference = instance_attribute(node, name);
    if (!reference) continue;
    if (count && *count != accessors.count(reference)) reference.refuse("its count differs from the other attributes'");
    count = accessors.count(reference);
  }
  return count.value_or(1);
}

Instances::Instances(const Json& node, Accessors& accessors)
    : size_(static_cast<std::size_t>(count_instances(node, accessors))),
      translations_(read_attribute(instance_attribute(node, "TRANSLATION"), 3, accessors)),
      rotations_(read_attribute(instance_attribute(node, "ROTATION"), 4, accessors)),
      scales_(read_attribute(instance_attribute(node, "SCALE"), 3, accessors)) {}

Transform Instances::operator[](std::size_t instance) const {
  Pose pose;
  copy_if_given(translations_, instance, pose.translation);
  copy_if_given(rotations_, instance, pose.rotation);
  copy_if_given(scales_, instance, pose.scale);
  return Transform(pose);
}

}  // namespace sidle::levels::gltf
