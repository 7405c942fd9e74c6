// Taking values apart into numbers, for a hash or for bytes.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

#include "geometry/digest.hpp"
#include "scene/snapshot/fields.hpp"
#include "scene/snapshot/framing.hpp"

namespace sidle::detail {

/// The number that a shape begins with.
enum class ShapeCode : std::uint8_t { ball, capsule, box, polygon, polyline, named };

/// Stands for the contents of a shape that is only named. It takes constant time, but for a grid.
std::uint64_t fingerprint_of(const Mesh& mesh);
std::uint64_t fingerprint_of(const HeightField& field);
std::uint64_t fingerprint_of(const TileGrid& tiles);

/// Whether bytes hold just a digest of the shape, and the reader must have it.
template <int D>
bool is_named(const Shape<D>& shape) {
  return shape.visit([](const auto& kind) {
    return requires { fingerprint_of(kind); };
  });
}

/// A `Sink` has `add_whole` and `add_real`.
template <class Sink, std::uint32_t Format = current_format>
class Encoder : public Sink {
 public:
  static constexpr std::uint32_t format() { return Format; }

  template <class... Values>
  void operator()(const Values&... values) {
    (put(values), ...);
  }

  /// For a field that mostly has its default, which then takes one byte.
  template <class T>
  void unless_default(const T& value) {
    put(value != T{});
    if (value != T{}) put(value);
  }

  /// For a number that is not bound by 1e12.
  void of_any_size(const std::optional<float>& number) { put(number); }

 private:
  template <class T>
  void put(const T& value) {
    if constexpr (std::is_floating_point_v<T>) {
      this->add_real(value);
    } else if constexpr (std::is_same_v<T, std::int32_t>) {
      this->add_whole(static_cast<std::uint32_t>(value));
    } else if constexpr (std::is_scalar_v<T>) {
      this->add_whole(static_cast<std::uint64_t>(value));
    } else {
      for_fields(const_cast<T&>(value), *this);  // one list of fields serves reading and writing
    }
  }

  template <class T>
  void put(const std::optional<T>& value) {
    put(value.has_value());
    if (value) put(*value);
  }

  template <class T, std::size_t Size>
  void put(const std::array<T, Size>& items) {
    for (const T& item : items) put(item);
  }

  template <class T>
  void put(const std::vector<T>& items) {
    put_list(items);
  }

  template <int D>
  void put(const Contacts<D>& contacts) {
    put_list(contacts);
    put(contacts.more());
  }

  template <class List>
  void put_list(const List& items) {
    put(items.size());
    for (const auto& item : items) put(item);
  }

  template <int D>
  void put(const Shape<D>& shape) {
    shape.visit([this](const auto& kind) { this->put_kind(kind); });
  }

  template <int D>
  void put_kind(const Ball<D>& ball) {
    (*this)(ShapeCode::ball, ball);
  }

  template <int D>
  void put_kind(const Capsule<D>& capsule) {
    (*this)(ShapeCode::capsule, capsule);
  }

  template <int D>
  void put_kind(const Box<D>& box) {
    (*this)(ShapeCode::box, box);
  }

  void put_kind(const Polygon2& polygon) {
    put(ShapeCode::polygon);
    put_list(polygon.points());
  }

  void put_kind(const Polyline2& polyline) {
    put(ShapeCode::polyline);
    put_list(polyline.points());
  }

  template <class Named>
  void put_kind(const Named& kind) {
    (*this)(ShapeCode::named, fingerprint_of(kind));
  }
};

template <class... Values>
std::uint64_t digest_of(const Values&... values) {
  Encoder<Digest> digest;
  digest(values...);
  return digest.value();
}

}  // namespace sidle::detail
