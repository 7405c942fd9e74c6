#include "world/brute_force.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sidle::test {
namespace {

using detail::precise;

DVec3 turned(Rotation3 rotation, DVec3 v) {
  const DVec3 axis = {rotation.x, rotation.y, rotation.z};
  const double w = rotation.w;
  return v + cross(axis, cross(axis, v) + v * w) * (2 / (dot(axis, axis) + w * w));
}

/// Golden-section search for the least value of a convex function.
template <class Function>
double least(double low, double high, const Function& function) {
  constexpr double golden = 0.6180339887498949;
  if (low == high) return function(low);
  double near = low + (high - low) * golden;
  double best = function(near);
  for (int i = 0; i < 32; ++i) {
    const double other = high + (low - high) * golden;
    if (const double value = function(other); value < best) {
      high = std::exchange(near, other);
      best = value;
    } else {
      low = std::exchange(high, other);
    }
  }
  return best;
}

double segment_distance(DVec3 point, DVec3 a, DVec3 b) {
  const double share = std::clamp(dot(point - a, b - a) / std::max(dot(b - a, b - a), 1e-300), 0., 1.);
  return length(a + (b - a) * share - point);
}

double triangle_distance(DVec3 point, const std::array<DVec3, 3>& triangle) {
  const auto& [a, b, c] = triangle;
  const DVec3 normal = cross(b - a, c - a);
  if (const double size = dot(normal, normal); size > 1e-20) {
    const double u = dot(cross(point - a, c - a), normal) / size;
    const double v = dot(cross(b - a, point - a), normal) / size;
    if (u >= 0 && v >= 0 && u + v <= 1) return std::abs(dot(point - a, normal)) / std::sqrt(size);
  }
  return std::min({segment_distance(point, a, b), segment_distance(point, b, c), segment_distance(point, c, a)});
}

/// `distance` is convex and changes no faster than its argument moves. Nothing above `known` matters.
template <class Distance>
double least_along(const Mover& mover, double from, double to, double known, const Distance& distance) {
  const double half_length = length(mover.half_axis);
  const auto centre = [&](double time) { return mover.centre + mover.motion * time; };
  const double of_centre = least(from, to, [&](double time) { return distance(centre(time)); });
  if (half_length == 0 || of_centre - half_length > known) return std::min(known, of_centre);
  return std::min(known, least(from, to, [&](double time) {
                    return least(-1, 1, [&](double along) { return distance(centre(time) + mover.half_axis * along); });
                  }));
}

}  // namespace

BruteForce::BruteForce(ColliderDef3 def) : def_(std::move(def)) {
  const Mesh* mesh = def_.shape.get_if<Mesh>();
  if (mesh == nullptr) return;
  const auto placed = [&](Vec3 v) { return precise(def_.position) + turned(def_.rotation, precise(v)) * def_.scale; };
  for (const auto& [a, b, c] : mesh->triangles()) triangles_.push_back({placed(a), placed(b), placed(c)});
}

double BruteForce::least_gap(const Mover& mover, double from, double to) const {
  double distance = mover.radius + 1;
  if (def_.shape.get_if<Mesh>() == nullptr) {
    distance = least_along(mover, from, to, distance, [&](DVec3 point) { return solid_distance(point); });
  }
  for (const auto& triangle : triangles_) {
    distance = least_along(mover, from, to, distance, [&](DVec3 at) { return triangle_distance(at, triangle); });
  }
  return distance - mover.radius;
}

double BruteForce::solid_distance(DVec3 point) const {
  const DVec3 local = turned(inverse(def_.rotation), point - precise(def_.position)) * (1. / def_.scale);
  if (const auto* sphere = def_.shape.get_if<Sphere3>()) return (length(local) - sphere->radius) * def_.scale;
  if (const auto* capsule = def_.shape.get_if<Capsule3>()) {
    const DVec3 end = {0, capsule->height / 2 - capsule->radius, 0};
    return (segment_distance(local, -end, end) - capsule->radius) * def_.scale;
  }
  const DVec3 beyond = magnitudes(local) - precise(def_.shape.get_if<Box3>()->size) * 0.5;
  const double outside = length(DVec3{std::max(beyond.x, 0.), std::max(beyond.y, 0.), std::max(beyond.z, 0.)});
  return (outside > 0 ? outside : std::max({beyond.x, beyond.y, beyond.z})) * def_.scale;
}

}  // namespace sidle::test
