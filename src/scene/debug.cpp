// Cutting colliders and characters into segments and triangles.
#include <sidle/debug.hpp>

#include <tuple>

#include "geometry/float_mode.hpp"
#include "scene/character_proxy.hpp"
#include "scene/meeting.hpp"
#include "scene/scene_data.hpp"
#include "space/grid_data.hpp"
#include "space/mesh_walk.hpp"
#include "world/pieces.hpp"
#include "world/placement.hpp"

namespace sidle {
namespace detail {
namespace {

/// A quarter of a circle is cut into this many chords, which stay within 1% of its radius.
constexpr int chords = 6;

/// The direction after this many chords, from +x towards +y.
DVec2 around(int chord) {
  const SinCos angle = sin_cos(radians(90.f / chords * static_cast<float>(chord % chords)));
  DVec2 way = {angle.cos, angle.sin};
  for (int quarter = 0; quarter < chord / chords; ++quarter) way = perpendicular(way);
  return way;
}

/// Hands the faces of one collider to the game.
template <int D>
class Tracer {
 public:
  Tracer(const Collider<D>& collider, CharacterId character, Simd simd, const Bounds<D>& box, const DebugDraw<D>& draw)
      : collider_(collider), simd_(simd), box_(box), draw_(draw) {
    const ColliderDef<D>& def = collider.def;
    face_.collider = collider.id;
    face_.character = character;
    face_.tag = def.tag;
    face_.layer = def.layer;
    face_.trigger = is_passable(def);
    if (def.one_way) face_.one_way = normalized(rounded(axes_of(def.rotation).apply(precise(*def.one_way))));
  }

  void run() {
    if (draw_.face) collider_.def.shape.visit([&](const auto& kind) { this->trace(kind); });
  }

 private:
  /// The corners are in the collider's own space.
  void emit(const std::array<DVec<D>, D>& corners) {
    const ColliderDef<D>& def = collider_.def;
    const auto axes = axes_of(def.rotation);
    Bounds<D> bounds = no_bounds<D>;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      face_.corners[i] = rounded(precise(def.position) + axes.apply(corners[i]) * def.scale);
      bounds = merged(bounds, {face_.corners[i], face_.corners[i]});
    }
    if (meet(bounds, box_)) draw_.face(face_);
  }

  template <class Primitive>
  void trace(const Primitive& primitive) requires(D == 2) {
    trace_convex(convex_of(primitive), {});
  }

  void trace(const Polygon2& polygon) requires(D == 2) { trace_chain(polygon.points(), /*is_closed=*/true); }
  void trace(const Polyline2& polyline) requires(D == 2) { trace_chain(polyline.points(), /*is_closed=*/false); }

  void trace(const TileGrid& grid) requires(D == 2) {
    if (grid.solid_outside()) {
      face_.layer = all_layers;
      trace_convex(box_between({}, corner_of({grid.width(), grid.height()}, grid.tile_size())), {});
    }
    for_each_piece(collider_, {.triggers = true}, {box_, {}, false}, whole_path, [&](const Piece& piece) {
      const TileKind* kind = grid.kind(piece.surface.tile);
      if (piece.surface.tile == 0 || kind == nullptr) return;
      static_cast<Surface<2>&>(face_) = piece.surface;
      face_.layer = kind->layer.is_set() ? std::uint32_t{kind->layer} : collider_.def.layer;
      face_.trigger = is_passable(collider_.def) || kind->trigger || kind->floor > 0;
      face_.one_way = piece.one_way != DVec2{} ? std::optional(rounded(piece.one_way)) : std::nullopt;
      trace_convex(piece.shape, piece.offset - precise(collider_.def.position));
    });
  }

  void trace_chain(std::span<const Vec2> points, bool is_closed) requires(D == 2) {
    for (std::size_t i = 0; i + (is_closed ? 0 : 1) < points.size(); ++i) {
      const Vec2 next = points[(i + 1) % points.size()];
      if (points[i] != next) emit({precise(points[i]), precise(next)});
    }
  }

  void trace_convex(const Convex& shape, DVec2 offset) requires(D == 2) {
    if (shape.radius > 0)
      return trace_round(offset + shape.corners[0], offset + shape.corners[shape.size - 1], shape.radius);
    const std::size_t edges = shape.size > 2 ? shape.size : shape.size / 2;
    for (std::size_t i = 0; i < edges; ++i) {
      emit({offset + shape.corners[i], offset + shape.corners[(i + 1) % shape.size]});
    }
  }

  /// A circle or a capsule, as two halves: each an arc about one end, and the side that leads to the other.
  void trace_round(DVec2 a, DVec2 b, double radius) requires(D == 2) {
    const DVec2 along = a == b ? DVec2{0, 1} : unit(a - b);
    for (const auto& [end, other, size] : {std::tuple(a, b, radius), std::tuple(b, a, -radius)}) {
      const Axes2 axes = {-perpendicular(along) * size, along * size};
      for (int i = 0; i < 2 * chords; ++i) emit({end + axes.apply(around(i)), end + axes.apply(around(i + 1))});
      if (a != b) emit({end - axes.x, other - axes.x});
    }
  }

  void trace(const Sphere3& sphere) requires(D == 3) { trace(Capsule3{sphere.radius, 2 * sphere.radius}); }

  /// Its rings run from the bottom tip to the top one, and the equator comes twice, once for each end.
  void trace(const Capsule3& capsule) requires(D == 3) {
    const auto corner = [&](int ring, int slice) {
      const bool is_upper = ring > chords;
      const DVec2 latitude = around(3 * chords + ring - (is_upper ? 1 : 0));
      const DVec2 longitude = around(slice) * latitude.x;
      return half_axis(capsule) * (is_upper ? 1 : -1) + DVec3{longitude.x, latitude.y, longitude.y} * capsule.radius;
    };
    for (int ring = 0; ring <= 2 * chords; ++ring) {
      for (int slice = 0; slice < 4 * chords; ++slice) {
        emit_quad(corner(ring, slice), corner(ring + 1, slice), corner(ring + 1, slice + 1), corner(ring, slice + 1));
      }
    }
  }

  void trace(const Box3& box) requires(D == 3) {
    for (int axis = 0; axis < 3; ++axis) {
      for (const double side : {-0.5, 0.5}) {
        const auto along = [&](int next, double share) {
          DVec3 v;
          v[(axis + next) % 3] = box.size[(axis + next) % 3] * share;
          return v;
        };
        const DVec3 centre = along(0, side);
        const DVec3 u = along(1, side);
        const DVec3 v = along(2, 0.5);
        emit_quad(centre - u - v, centre + u - v, centre + u + v, centre - u + v);
      }
    }
  }

  void trace(const Mesh& mesh) requires(D == 3) { trace(Access::tree(mesh)); }
  void trace(const HeightField& field) requires(D == 3) { trace(Access::tree(field)); }

  void trace(const MeshTree* tree) requires(D == 3) {
    if (tree == nullptr) return;
    const ColliderDef3& def = collider_.def;
    const Axes3 axes = axes_of(def.rotation);
    const Axes3 spread = {magnitudes(axes.x), magnitudes(axes.y), magnitudes(axes.z)};
    const DVec3 centre = (precise(box_.min) + precise(box_.max)) * 0.5 - precise(def.position);
    const DVec3 half_size = (precise(box_.max) - precise(box_.min)) * 0.5;
    const double shrink = 1. / def.scale;
    const Bounds3 own_box = bounds_around(axes.undo(centre) * shrink, spread.undo(half_size) * shrink);
    for_each_triangle(simd_, *tree, own_box, [&](const Triangle& corners, std::uint32_t index) {
      face_.triangle = index;
      face_.material = tree->material(index);
      emit({precise(corners[0]), precise(corners[1]), precise(corners[2])});
    });
  }

  /// A half that has no area, as at a tip, is left out.
  void emit_quad(DVec3 a, DVec3 b, DVec3 c, DVec3 d) requires(D == 3) {
    if (a != b && b != c) emit({a, b, c});
    if (c != d && d != a) emit({a, c, d});
  }

  const Collider<D>& collider_;
  Simd simd_;
  const Bounds<D>& box_;
  const DebugDraw<D>& draw_;
  DebugFace<D> face_;
};

/// Returns false after an invalid argument.
template <int D>
bool draw_colliders(const WorldData<D>& world, std::string_view call, const Bounds<D>& box, const DebugDraw<D>& draw) {
  const bool is_box = is_sane(box.min) && is_sane(box.max) && all_at_most(box.min, box.max);
  if (world.refuses(call, is_box ? nullptr : "the box is not finite, is beyond 1e12, or has its min above its max"))
    return false;
  for (const Collider<D>& collider : world.colliders) {
    if (world.find(collider.id) != nullptr && meet(collider.bounds, box))
      Tracer<D>(collider, {}, world.simd, box, draw).run();
  }
  return true;
}

}  // namespace
}  // namespace detail

template <int D>
void debug_draw(const World<D>& world, const Bounds<D>& box, const DebugDraw<D>& draw) {
  const detail::StandardFloatMode mode;
  detail::draw_colliders(detail::Access::data(world), "debug_draw", box, draw);
}

template <int D>
void Scene<D>::debug_draw(const Bounds<D>& box, const DebugDraw<D>& draw) const {
  const detail::StandardFloatMode mode;
  if (!detail::draw_colliders(data_->colliders(), "Scene::debug_draw", box, draw)) return;
  for (const std::uint32_t index : data_->roster.indices) {
    const detail::Character<D>& character = data_->characters[index];
    if (!character.is_enabled || !detail::meet(detail::bounds_of(detail::proxy_of(character)), box)) continue;
    detail::Tracer<D>(detail::collider_of(character), character.id, data_->colliders().simd, box, draw).run();
    if (!draw.contact) continue;
    for (const Touch<D>& touch : character.step.contacts) draw.contact(character.id, touch);
  }
}

template void debug_draw(const World2&, const Bounds2&, const DebugDraw2&);
template void debug_draw(const World3&, const Bounds3&, const DebugDraw3&);
template void Scene<2>::debug_draw(const Bounds2&, const DebugDraw2&) const;
template void Scene<3>::debug_draw(const Bounds3&, const DebugDraw3&) const;

}  // namespace sidle
