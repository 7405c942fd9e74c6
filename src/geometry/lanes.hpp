// Points with one triangle or one child in each lane. Include this after `highway.h`: like the kernels that use it,
// it is compiled once for each instruction set.
#if defined(SIDLE_GEOMETRY_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef SIDLE_GEOMETRY_LANES
#undef SIDLE_GEOMETRY_LANES
#else
#define SIDLE_GEOMETRY_LANES
#endif

#include <array>
#include <cstddef>
#include <cstdint>

#include <hwy/highway.h>

#include <sidle/vec.hpp>

HWY_BEFORE_NAMESPACE();
namespace sidle::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, 8>;
using Floats = hn::Vec<FloatTag>;
using Mask = hn::Mask<FloatTag>;

constexpr FloatTag floats;
constexpr std::size_t lane_count = hn::MaxLanes(floats);

struct Floats3 {
  Floats x;
  Floats y;
  Floats z;
};

HWY_INLINE Floats all(float value) { return Set(floats, value); }
HWY_INLINE Floats3 all(Vec3 v) { return {all(v.x), all(v.y), all(v.z)}; }

HWY_INLINE Floats3 operator+(const Floats3& a, const Floats3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE Floats3 operator-(const Floats3& a, const Floats3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Floats3 operator*(const Floats3& v, Floats s) { return {v.x * s, v.y * s, v.z * s}; }
HWY_INLINE Floats dot(const Floats3& a, const Floats3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

HWY_INLINE Floats3 cross(const Floats3& a, const Floats3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE Floats3 lower(const Floats3& a, const Floats3& b) { return {Min(a.x, b.x), Min(a.y, b.y), Min(a.z, b.z)}; }
HWY_INLINE Floats3 upper(const Floats3& a, const Floats3& b) { return {Max(a.x, b.x), Max(a.y, b.y), Max(a.z, b.z)}; }

HWY_INLINE Floats3 choose(Mask mask, const Floats3& yes, const Floats3& no) {
  return {IfThenElse(mask, yes.x, no.x), IfThenElse(mask, yes.y, no.y), IfThenElse(mask, yes.z, no.z)};
}

/// Loads a vector from each of three aligned columns, one for each axis.
template <std::size_t Rows>
HWY_INLINE Floats3 load(const std::array<std::array<float, Rows>, 3>& axes, std::size_t row) {
  return {Load(floats, &axes[0][row]), Load(floats, &axes[1][row]), Load(floats, &axes[2][row])};
}

/// One bit for each lane, the first lane lowest.
HWY_INLINE unsigned bits(Mask mask) {
  std::array<std::uint8_t, 8> bytes = {};
  StoreMaskBits(floats, mask, bytes.data());
  return bytes[0];
}

}  // namespace sidle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
