// The types of number that an accessor holds.
#pragma once

#include <cstdint>
#include <string_view>

#include "levels/json.hpp"

namespace sidle::levels::gltf {

class Component {
 public:
  /// From the `componentType` and `normalized` of an accessor, or of its sparse indices.
  explicit Component(const Json& accessor);

  std::size_t bytes() const { return bytes_; }
  /// Whether it may be an index.
  bool is_unsigned() const { return kind_ == Kind::unsigned_integer; }
  /// The value in `bytes()` bytes.
  float read(std::string_view bytes) const;
  /// The value that a stored integer stands for.
  float value_of(float stored) const;

 private:
  enum class Kind { signed_integer, unsigned_integer, real };

  Kind kind_ = Kind::real;
  std::size_t bytes_ = 4;
  float unit_ = 0;  // the integer that stands for 1, or 0 if integers stand for themselves
};

}  // namespace sidle::levels::gltf
