/// @file
/// The shape of a collider, a query or a character.
#pragma once

#include <memory>
#include <type_traits>
#include <utility>
#include <variant>

#include <sidle/height_field.hpp>
#include <sidle/mesh.hpp>
#include <sidle/outline.hpp>
#include <sidle/primitives.hpp>
#include <sidle/tile_grid.hpp>

namespace sidle {

namespace detail {

struct FormerReading;

template <int D>
struct ShapeKinds;

template <>
struct ShapeKinds<2> {
  using Variant = std::variant<Circle2, Capsule2, Box2, Polygon2, Polyline2, TileGrid>;
  // By this, the saves of an earlier release find a map's colliders.
  std::shared_ptr<const FormerReading> former_;
};

template <>
struct ShapeKinds<3> {
  using Variant = std::variant<Sphere3, Capsule3, Box3, Mesh, HeightField>;
};

}  // namespace detail

// GCC takes the copy of a small shape for a read of the bytes that only a larger one has.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

/// Any one shape. Each of them converts to it.
template <int D>
class Shape : detail::ShapeKinds<D> {
  using Variant = typename detail::ShapeKinds<D>::Variant;

 public:
  /// A ball without size.
  Shape() = default;

  /// In 2D: a circle, capsule, box, polygon, polyline or tile grid. In 3D: a sphere, capsule, box, mesh or height
  /// field.
  template <class Kind, class = std::enable_if_t<std::is_constructible_v<Variant, std::in_place_type_t<Kind>, Kind>>>
  Shape(Kind kind) : kind_(std::move(kind)) {}

  /// The shape as a `Kind`, or null if it is of another kind.
  template <class Kind>
  const Kind* get_if() const {
    return std::get_if<Kind>(&kind_);
  }

  /// Calls `visitor` with the shape as its own kind, and returns what that returns.
  template <class Visitor>
  decltype(auto) visit(Visitor&& visitor) const {
    return std::visit(std::forward<Visitor>(visitor), kind_);
  }

 private:
  friend struct detail::Access;
  Variant kind_;
};

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif

using Shape2 = Shape<2>;  ///< `Shape` in 2D.
using Shape3 = Shape<3>;  ///< `Shape` in 3D.

}  // namespace sidle
