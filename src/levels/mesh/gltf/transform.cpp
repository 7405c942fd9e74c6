#include "levels/mesh/gltf/transform.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "levels/finite.hpp"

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

// An area or a volume below this share of what the lengths could span is the rounding of doubles.
constexpr double flat_share = 1e-14;
// How far a product of some float matrices may be off.
constexpr double float_noise = 1e-5;
// The noise in a translation grows with its length, but past this a real move must not hide in it.
constexpr double longest_noisy_length = 100;

double largest_entry(const Point& p) { return std::max({std::abs(p[0]), std::abs(p[1]), std::abs(p[2])}); }

Point difference(Vec3 a, Vec3 b) { return {double{a.x} - b.x, double{a.y} - b.y, double{a.z} - b.z}; }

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
    return of_matrix<double>(m);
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

void Transform::blend(const Transform& other, double share) {
  const auto blend_column = [&](Column& column, const Column& goal) {
    for (std::size_t row = 0; row < 3; ++row) column[row] = (1 - share) * column[row] + share * goal[row];
  };
  for (std::size_t axis = 0; axis < 3; ++axis) blend_column(axes_[axis], other.axes_[axis]);
  blend_column(origin_, other.origin_);
}

bool Transform::flattens() const {
  const double length = longest_axis();
  return is_finite(length) && std::abs(determinant()) <= flat_share * length * length * length;
}

bool Transform::leaves_area(const Triangle& triangle) const {
  const Point u = difference(triangle[1], triangle[0]);
  const Point v = difference(triangle[2], triangle[0]);
  const Column a = turn(u);
  const Column b = turn(v);
  const Point normal = {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
  const double length = longest_axis();
  const double least = flat_share * length * length * largest_entry(u) * largest_entry(v);
  return !is_finite(least) || largest_entry(normal) > least;
}

bool Transform::undoes(const Transform& inner) const {
  Transform error = *this * inner;
  for (std::size_t axis = 0; axis < 3; ++axis) error.axes_[axis][axis] -= 1;
  return error.longest_axis() <= float_noise &&
         largest_entry(error.origin_) <= float_noise * std::clamp(largest_entry(origin_), 1.0, longest_noisy_length);
}

Transform::Bits Transform::bits() const {
  return std::bit_cast<Bits>(std::array{axes_[0], axes_[1], axes_[2], origin_});
}

double Transform::determinant() const {
  const auto& [a, b, c] = axes_;
  return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) + a[2] * (b[0] * c[1] - b[1] * c[0]);
}

double Transform::longest_axis() const {
  return std::max({largest_entry(axes_[0]), largest_entry(axes_[1]), largest_entry(axes_[2])});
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
