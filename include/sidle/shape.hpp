// The shapes of colliders, queries and characters. Each is centred on its position.
#pragma once

#include <type_traits>
#include <utility>
#include <variant>

#include <sidle/mesh.hpp>
#include <sidle/vec.hpp>

namespace sidle {

/// A solid box.
template <int D>
struct Box {
  Vec<D> size = {};  ///< From side to side, in world units.
};

/// A solid sphere or circle.
template <int D>
struct Ball {
  float radius = 0;  ///< In world units.
};

/// A solid capsule along its own y axis.
template <int D>
struct Capsule {
  float radius = 0;  ///< In world units.
  float height = 0;  ///< From tip to tip, so at least twice the radius.
};

using Box3 = Box<3>;
using Sphere3 = Ball<3>;
using Capsule3 = Capsule<3>;

namespace detail {

template <int D>
struct ShapeKinds;

template <>
struct ShapeKinds<3> {
  using Variant = std::variant<Sphere3, Capsule3, Box3, Mesh>;
};

}  // namespace detail

/// Any one shape. Each of them converts to it.
template <int D>
class Shape {
  using Variant = typename detail::ShapeKinds<D>::Variant;

 public:
  /// A ball without size.
  Shape() = default;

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
  Variant kind_;
};

using Shape3 = Shape<3>;

}  // namespace sidle
