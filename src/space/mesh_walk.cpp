#include "space/mesh_walk.hpp"

#include <array>
#include <bit>

#include "geometry/bit_cast.hpp"
#include "geometry/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "space/mesh_walk.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "space/mesh_parts.hpp"

HWY_BEFORE_NAMESPACE();
namespace sidle::detail::HWY_NAMESPACE {
namespace {

/// A node replaces itself on the stack with at most all its children.
constexpr std::size_t stack_size = max_tree_depth * (tree_width - 1) + 1;

/// One bit for each of the eight places of a node or a leaf.
using Places = unsigned;

HWY_INLINE Places places_of(Mask mask, std::size_t first) { return bits(mask) << first; }

HWY_INLINE std::size_t take_first(Places& places) {
  const auto first = static_cast<std::size_t>(std::countr_zero(places));
  places &= places - 1;
  return first;
}

HWY_INLINE Mask are_used(const TreeNode& node, std::size_t first) {
  return Load(floats, &node.min[0][first]) < all(far_away);
}

template <std::size_t Pieces>
HWY_INLINE Mask are_used(const TreeLeaf<Pieces>& leaf, std::size_t first) {
  return are_present(labels_of(leaf, first));
}

template <class NodeOrLeaf>
HWY_INLINE Places places_meeting(const NodeOrLeaf& part, const Boxes& box) {
  Places places = 0;
  for (std::size_t first = 0; first < tree_width; first += lane_count) {
    places |= places_of(And(are_used(part, first), meet(boxes_of(part, first), box)), first);
  }
  return places;
}

HWY_INLINE Floats3 times(const Floats3& a, const Floats3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

/// `BoxPath::entry` for eight boxes.
template <class NodeOrLeaf>
HWY_INLINE Places places_entered(const NodeOrLeaf& part, const BoxPath<3>& path, float limit, Eight<float>& entry) {
  Places places = 0;
  for (std::size_t first = 0; first < tree_width; first += lane_count) {
    const Boxes boxes = boxes_of(part, first);
    const Mask used = are_used(part, first);
    // An unused place lies so far away that its times would overflow.
    const auto pace_of = [&](float value) HWY_ATTR { return IfThenElseZero(used, all(value)); };
    const Floats3 pace = {pace_of(path.pace.x), pace_of(path.pace.y), pace_of(path.pace.z)};
    const Floats3 at_min = times(boxes.min - all(path.start.max), pace);
    const Floats3 at_max = times(boxes.max - all(path.start.min), pace);
    const Floats3 in = lower(at_min, at_max);
    const Floats3 out = upper(at_min, at_max);
    const Floats enter = Max(Max(in.x, in.y), Max(in.z, all(0)));
    const Floats leave = Min(Min(out.x, out.y), Min(out.z, all(limit)));
    StoreU(enter, floats, &entry[first]);
    places |= places_of(And(used, enter <= leave * all(BoxPath<3>::leeway)), first);
  }
  return places;
}

/// Looks along a ray, to rule out the triangles that it passes by more than rounding can explain.
class RayView {
 public:
  explicit RayView(const BoxPath<3>& ray) {
    const Vec3 centre = (ray.start.min + ray.start.max) * 0.5f;
    const Vec3 size = ray.start.max - ray.start.min;
    const std::array<float, 3> motion = {ray.motion.x, ray.motion.y, ray.motion.z};
    const std::array<float, 3> pace = {ray.pace.x, ray.pace.y, ray.pace.z};
    origin_ = {centre.x, centre.y, centre.z};
    origin_error_ = max(size.x, max(size.y, size.z));
    depth_ = abs(motion[1]) > abs(motion[0]) ? 1 : 0;
    depth_ += (2 - depth_) * static_cast<std::size_t>(abs(motion[2]) > abs(motion[depth_]));
    across_ = {(depth_ + 1) % 3, (depth_ + 2) % 3};
    slope_ = {motion[across_[0]] * pace[depth_], motion[across_[1]] * pace[depth_]};
  }

  template <class Leaf>
  HWY_INLINE Places places_pierced(const Leaf& leaf) const {
    Places missed = 0;
    for (std::size_t first = 0; first < tree_width; first += lane_count) {
      const std::array<Seen, 3> corners = {see(leaf, 0, first), see(leaf, 1, first), see(leaf, 2, first)};
      Mask left = hn::FirstN(floats, 0);
      Mask right = left;
      for (std::size_t i = 0; i < 3; ++i) {
        const Seen& a = corners[i];
        const Seen& b = corners[(i + 1) % 3];
        const Floats side = hn::Sub(hn::Mul(a.x, b.y), hn::Mul(a.y, b.x));
        const Floats doubt = hn::Add(hn::Mul(a.size, b.error), hn::Mul(b.size, a.error));
        left = hn::Or(left, hn::Gt(side, doubt));
        right = hn::Or(right, hn::Lt(side, hn::Neg(doubt)));
      }
      missed |= places_of(hn::And(left, right), first);
    }
    return ~missed;
  }

 private:
  /// A corner, in a picture whose origin is the ray.
  struct Seen {
    Floats x;
    Floats y;
    Floats error;  // of x and of y, at most
    Floats size;   // |x| + |y|, at most
  };

  template <class Leaf>
  HWY_INLINE Seen see(const Leaf& leaf, std::size_t corner, std::size_t first) const {
    constexpr float relative_error = 0x1p-20f;
    const Floats depth = offset(leaf, corner, depth_, first);
    const Floats x = hn::Sub(offset(leaf, corner, across_[0], first), hn::Mul(depth, all(slope_.x)));
    const Floats y = hn::Sub(offset(leaf, corner, across_[1], first), hn::Mul(depth, all(slope_.y)));
    const Floats size = hn::Add(hn::Abs(x), hn::Abs(y));
    const Floats error = hn::Add(hn::Mul(hn::Add(size, hn::Abs(depth)), all(relative_error)), all(origin_error_));
    return {x, y, error, hn::Add(size, hn::Add(error, error))};
  }

  template <class Leaf>
  HWY_INLINE Floats offset(const Leaf& leaf, std::size_t corner, std::size_t axis, std::size_t first) const {
    return hn::Sub(coordinate_of(leaf, corner, axis, first), all(origin_[axis]));
  }

  std::array<float, 3> origin_ = {};
  float origin_error_ = 0;
  std::size_t depth_ = 0;  // the axis along which the ray goes furthest
  std::array<std::size_t, 2> across_ = {};
  Vec2 slope_ = {};
};

template <class Parts>
HWY_NOINLINE void visit_in_box(Parts& parts, const Bounds3& bounds, VisitTriangle visit) {
  const Boxes box = {all(bounds.min), all(bounds.max)};
  std::array<std::int32_t, stack_size> stack;
  stack[0] = 0;
  for (std::size_t size = 1; size > 0;) {
    const std::int32_t child = stack[--size];
    if (child >= 0) {
      const TreeNode& node = parts.node(child);
      for (Places places = places_meeting(node, box); places != 0;) stack[size++] = node.child[take_first(places)];
      continue;
    }
    const auto& leaf = parts.leaf(~child);
    for (Places places = places_meeting(leaf, box); places != 0;) {
      const std::size_t place = take_first(places);
      visit(leaf.triangle(place), leaf.index(place));
    }
  }
}

/// A child under the share of the path at which it is entered, in one number that sorts by that share.
using Pending = std::uint64_t;

HWY_INLINE Pending pending(std::int32_t child, float entry) {
  return Pending{bit_cast<std::uint32_t>(entry)} << 32 | static_cast<std::uint32_t>(child);
}

/// Pushes the children that the path enters, the nearest on top, and returns the new size of the stack.
/// Sorting the others too would cost more than it saves.
HWY_INLINE std::size_t push_entered(std::array<Pending, stack_size>& stack, std::size_t size, const TreeNode& node,
                                    const BoxPath<3>& path, float limit) {
  Eight<float> entry;
  Places places = places_entered(node, path, limit, entry);
  if (places == 0) return size;
  const auto take = [&] {
    const std::size_t place = take_first(places);
    return pending(node.child[place], entry[place]);
  };
  Pending nearest = take();
  while (places != 0) {
    const Pending other = take();
    stack[size++] = max(nearest, other);
    nearest = min(nearest, other);
  }
  stack[size] = nearest;
  return size + 1;
}

template <class Parts>
HWY_NOINLINE void visit_on_path(Parts& parts, const BoxPath<3>& path, const float& limit, VisitTriangle visit) {
  const RayView view(path);
  std::array<Pending, stack_size> stack;
  stack[0] = pending(0, 0);
  for (std::size_t size = 1; size > 0;) {
    const Pending next = stack[--size];
    if (bit_cast<float>(static_cast<std::uint32_t>(next >> 32)) > limit * BoxPath<3>::leeway) continue;
    const auto child = static_cast<std::int32_t>(next);
    if (child >= 0) {
      size = push_entered(stack, size, parts.node(child), path, limit);
      continue;
    }
    const auto& leaf = parts.leaf(~child);
    Eight<float> entry;
    Places places = places_entered(leaf, path, limit, entry);
    if (path.is_ray && places != 0) places &= view.places_pierced(leaf);
    while (places != 0) {
      const std::size_t place = take_first(places);
      if (entry[place] <= limit * BoxPath<3>::leeway) visit(leaf.triangle(place), leaf.index(place));
    }
  }
}

void walk_box(const MeshTree& tree, const Bounds3& box, VisitTriangle visit) {
  with_parts_of(tree, [&](auto& parts) { visit_in_box(parts, box, visit); });
}

void walk_path(const MeshTree& tree, const BoxPath<3>& path, const float& limit, VisitTriangle visit) {
  with_parts_of(tree, [&](auto& parts) { visit_on_path(parts, path, limit, visit); });
}

}  // namespace
}  // namespace sidle::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sidle::detail {

void for_each_triangle(Simd simd, const MeshTree& tree, const Bounds3& box, VisitTriangle visit) {
  SIDLE_DISPATCH(simd, walk_box, tree, box, visit);
}

void for_each_triangle_along(Simd simd, const MeshTree& tree, const BoxPath<3>& path, const float& limit,
                             VisitTriangle visit) {
  SIDLE_DISPATCH(simd, walk_path, tree, path, limit, visit);
}

}  // namespace sidle::detail
#endif
