// Inline arithmetic as a game uses it. Under -ffast-math and -fno-inline this file offers the linker loose copies of
// these functions, and the hashes show if the library runs one.
#include <algorithm>
#include <cmath>

#include <sidle/vec.hpp>

namespace sidle::bits {

template <int D>
float use_vectors(Vec<D> a, Vec<D> b, float s) {
  a += b * s - a / s;
  b -= s * normalized(-a);
  a *= length(b);
  return a == b ? 0 : dot(a, a + b);
}

template <class Number>
Number use_numbers(Number a, Number b) {
  if (!std::isfinite(a) || std::isnan(b) || std::isinf(b) || std::signbit(a)) return std::min(a, b);
  return std::sqrt(std::abs(a)) + std::floor(a) + std::ceil(a) + std::round(a) + std::fmod(a, b) + std::max(a, b) +
         std::clamp(a, -b, b) + std::copysign(a, b);
}

float use_all(Vec2 flat, Vec3 a, Vec3 b) {
  return use_vectors(a, cross(a, b), use_vectors(flat, flat, cross(flat, {a.x, a.y}))) + use_numbers(a.x, b.x) +
         static_cast<float>(use_numbers<double>(a.y, b.y));
}

}  // namespace sidle::bits
