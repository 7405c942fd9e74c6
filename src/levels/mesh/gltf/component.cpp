#include "levels/mesh/gltf/component.hpp"

#include <algorithm>
#include <bit>

#include "levels/little_endian.hpp"

namespace sidle::levels::gltf {
namespace {

enum ComponentType : std::uint64_t {
  int8 = 5120,
  uint8 = 5121,
  int16 = 5122,
  uint16 = 5123,
  uint32 = 5125,
  float32 = 5126
};

}  // namespace

Component::Component(const Json& accessor) {
  const Json type = accessor["componentType"];
  const std::uint64_t code = type.whole();
  switch (code) {
    case int8:
    case uint8: bytes_ = 1; break;
    case int16:
    case uint16: bytes_ = 2; break;
    case uint32: break;
    case float32: return;
    default: type.refuse(std::to_string(code) + " is not a component type");
  }
  kind_ = code == int8 || code == int16 ? Kind::signed_integer : Kind::unsigned_integer;
  const std::size_t value_bits = 8 * bytes_ - (is_unsigned() ? 0 : 1);
  if (accessor["normalized"].flag_or(false)) unit_ = static_cast<float>((std::uint64_t{1} << value_bits) - 1);
}

float Component::read(std::string_view bytes) const {
  const std::uint32_t bits = little_endian(bytes);
  if (kind_ == Kind::real) return std::bit_cast<float>(bits);
  if (is_unsigned()) return value_of(static_cast<float>(bits));
  return value_of(bytes_ == 1 ? static_cast<float>(static_cast<std::int8_t>(bits))
                              : static_cast<float>(static_cast<std::int16_t>(bits)));
}

float Component::value_of(float stored) const { return unit_ == 0 ? stored : std::max(stored / unit_, -1.f); }

}  // namespace sidle::levels::gltf
