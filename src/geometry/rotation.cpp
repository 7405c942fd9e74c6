#include <array>
#include <cstdint>
#include <limits>

#include <sidle/rotation.hpp>

#include "geometry/dvec.hpp"
#include "geometry/float_mode.hpp"

namespace sidle {
namespace {

using detail::DVec3;

constexpr double pi = 3.14159265358979323846;

/// An angle as whole quarter turns and a rest of at most an eighth of a turn.
struct ReducedAngle {
  std::int64_t quarters = 0;
  double radians = 0;
};

ReducedAngle reduced(double radians) {
  // 2 / pi in pieces of 24 bits, so that each product with a float is exact.
  constexpr std::array<double, 8> quarters_per_radian = {0xa2f983p-24,  0x6e4e44p-48,  0x1529fcp-72,  0x2757d1p-96,
                                                         0xf534ddp-120, 0xc0db62p-144, 0x95993cp-168, 0x439041p-192};
  constexpr double only_whole_turns = 0x1p50;
  constexpr double rounds_to_integer = 0x1.8p52;
  constexpr double negligible_share = 0x1p-20;  // the next piece is smaller still, by about 24 bits
  std::int64_t quarters = 0;
  double rest = 0;
  for (const double piece : quarters_per_radian) {
    const double term = radians * piece;
    if (detail::abs(term) >= only_whole_turns) continue;
    rest += term;
    const double whole = (rest + rounds_to_integer) - rounds_to_integer;
    quarters += static_cast<std::int64_t>(whole);
    rest -= whole;
    if (detail::abs(term) <= detail::abs(rest) * negligible_share) break;
  }
  return {quarters, rest * (pi / 2)};
}

struct PreciseSinCos {
  double sin = 0;
  double cos = 1;
};

/// Taylor's series, which within an eighth of a turn is good to 1e-11.
PreciseSinCos near_zero(double x) {
  const double q = -x * x;
  return {x * (1 + q * (1. / 6 + q * (1. / 120 + q * (1. / 5040 + q * (1. / 362880 + q * (1. / 39916800)))))),
          1 + q * (1. / 2 + q * (1. / 24 + q * (1. / 720 + q * (1. / 40320 + q * (1. / 3628800 + q / 479001600)))))};
}

/// The angle has at most the 24 significant bits of a float.
PreciseSinCos precise_sin_cos(double radians) {
  constexpr double largest = std::numeric_limits<float>::max();
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  if (!(detail::abs(radians) <= largest)) return {nan, nan};
  const ReducedAngle angle = reduced(radians);
  const auto [sin, cos] = near_zero(angle.radians);
  switch (angle.quarters & 3) {
    case 0: return {sin, cos};
    case 1: return {cos, -sin};
    case 2: return {-sin, -cos};
    default: return {-cos, sin};
  }
}

/// Scaling to length 1 keeps a long chain of products from drifting. What has no length turns nothing.
Rotation3 unit_quaternion(DVec3 v, double w) {
  const double size = detail::sqrt(dot(v, v) + w * w);
  if (size == 0) return {};
  const Vec3 part = rounded(v * (1 / size));
  return {part.x, part.y, part.z, static_cast<float>(w / size)};
}

DVec3 vector_part(Rotation3 rotation) { return {rotation.x, rotation.y, rotation.z}; }

}  // namespace

SinCos sin_cos(float radians) {
  const detail::StandardFloatMode mode;
  const auto [sin, cos] = precise_sin_cos(radians);
  return {static_cast<float>(sin), static_cast<float>(cos)};
}

float radians(float degrees) {
  const detail::StandardFloatMode mode;
  return static_cast<float>(degrees * (pi / 180));
}

Rotation2 Rotation2::by(float radians) {
  const SinCos angle = sin_cos(radians);
  return {.cos = angle.cos, .sin = angle.sin};
}

Rotation2 Rotation2::between(Vec2 from, Vec2 to) {
  const detail::StandardFloatMode mode;
  const detail::DVec2 a = detail::precise(from);
  const detail::DVec2 b = detail::precise(to);
  const double lengths = length(a) * length(b);
  if (lengths == 0) return {};
  return {.cos = static_cast<float>(dot(a, b) / lengths), .sin = static_cast<float>(cross(a, b) / lengths)};
}

Rotation3 Rotation3::about(Vec3 axis, float radians) {
  const detail::StandardFloatMode mode;
  const DVec3 along = detail::precise(axis);
  const auto [sin, cos] = precise_sin_cos(0.5 * radians);
  return unit_quaternion(along * sin, length(along) * cos);
}

Rotation3 Rotation3::between(Vec3 from, Vec3 to) {
  const detail::StandardFloatMode mode;
  const DVec3 a = detail::precise(from);
  const DVec3 b = detail::precise(to);
  const DVec3 axis = cross(a, b);
  const double lengths = length(a) * length(b);
  if (dot(a, b) >= 0) return unit_quaternion(axis, lengths + dot(a, b));
  if (dot(axis, axis) == 0) return unit_quaternion(perpendicular(a), 0);
  // The same sum as above, in a form that does not cancel near half a turn.
  return unit_quaternion(axis, dot(axis, axis) / (lengths - dot(a, b)));
}

Vec2 operator*(Rotation2 rotation, Vec2 v) {
  const detail::StandardFloatMode mode;
  const double cos = rotation.cos;
  const double sin = rotation.sin;
  return {static_cast<float>(cos * v.x - sin * v.y), static_cast<float>(sin * v.x + cos * v.y)};
}

Vec3 operator*(Rotation3 rotation, Vec3 v) {
  const detail::StandardFloatMode mode;
  return detail::is_identity(rotation) ? v : rounded(detail::axes_of(rotation).apply(detail::precise(v)));
}

Rotation2 operator*(Rotation2 second, Rotation2 first) {
  const detail::StandardFloatMode mode;
  const Vec2 x = normalized(second * Vec2{first.cos, first.sin});
  return {.cos = x.x, .sin = x.y};
}

Rotation3 operator*(Rotation3 second, Rotation3 first) {
  const detail::StandardFloatMode mode;
  const DVec3 a = vector_part(second);
  const DVec3 b = vector_part(first);
  return unit_quaternion(b * second.w + a * first.w + cross(a, b), double{second.w} * first.w - dot(a, b));
}

Rotation2 inverse(Rotation2 rotation) { return {.cos = rotation.cos, .sin = -rotation.sin}; }

Rotation3 inverse(Rotation3 rotation) { return {-rotation.x, -rotation.y, -rotation.z, rotation.w}; }

}  // namespace sidle
