#include "levels/mesh/gltf/transform.hpp"

#include <cmath>
#include <limits>

namespace sidle::levels::gltf {
namespace {

template <std::size_t size>
void read_numbers(const Json& array, std::array<double, size>& numbers) {
  if (!array) return;
  if (array.size() != size) {
    array.refuse("expected " + std::to_string(size) + " numbers, found " + std::to_string(array.size()));
  }
  for (std::size_t i = 0; i < size; ++i) numbers[i] = array.item(i).number();
}

float narrow(double value) {
  using Limits = std::numeric_limits<float>;
  return std::abs(value) <= Limits::max() ? static_cast<float>(value) : Limits::infinity();
}

}  // namespace

Transform::Transform(const Pose& pose) : origin_(pose.translation) {
  const auto [x, y, z, w] = pose.rotation;
  const double length_squared = x * x + y * y + z * z + w * w;
  const double k = length_squared > 0 ? 2 / length_squared : 0;
  axes_ = {{{1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)},
            {k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w)},
            {k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y)}}};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (double& entry : axes_[axis]) entry *= pose.scale[axis];
  }
}

Transform Transform::of_node(const Json& node) {
  if (const Json matrix = node["matrix"]) {
    std::array<double, 16> m = {};
    read_numbers(matrix, m);
    Transform transform;
    transform.axes_ = {{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}};
    transform.origin_ = {m[12], m[13], m[14]};
    return transform;
  }
  Pose pose;
  read_numbers(node["translation"], pose.translation);
  read_numbers(node["rotation"], pose.rotation);
  read_numbers(node["scale"], pose.scale);
  return Transform(pose);
}

Transform Transform::operator*(const Transform& inner) const {
  Transform product;
  product.axes_ = {turn(inner.axes_[0]), turn(inner.axes_[1]), turn(inner.axes_[2])};
  product.origin_ = move(inner.origin_);
  return product;
}

Vec3 Transform::apply(Vec3 point) const {
  const auto [x, y, z] = move({point.x, point.y, point.z});
  return {narrow(x), narrow(y), narrow(z)};
}

bool Transform::mirrors() const {
  const auto& [a, b, c] = axes_;
  const double determinant =
      a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) + a[2] * (b[0] * c[1] - b[1] * c[0]);
  return determinant < 0;
}

Transform::Column Transform::turn(const Column& direction) const {
  Column result = {};
  for (std::size_t row = 0; row < 3; ++row) {
    result[row] = axes_[0][row] * direction[0] + axes_[1][row] * direction[1] + axes_[2][row] * direction[2];
  }
  return result;
}

Transform::Column Transform::move(const Column& point) const {
  const Column turned = turn(point);
  return {turned[0] + origin_[0], turned[1] + origin_[1], turned[2] + origin_[2]};
}

}  // namespace sidle::levels::gltf
