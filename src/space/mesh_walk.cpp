#include "space/mesh_walk.hpp"

#include <array>
#include <bit>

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

/// `BoxPath::entry` for eight boxes.
template <class NodeOrLeaf>
HWY_INLINE Places places_entered(const NodeOrLeaf& part, const BoxPath<3>& path, float limit, Eight<float>& entry) {
  Places places = 0;
  for (std::size_t first = 0; first < tree_width; first += lane_count) {
    Floats enter = all(0);
    Floats leave = all(limit);
    const auto cross_slab = [&](int axis, Floats low, Floats high) HWY_ATTR {
      const bool back = path.pace[axis] < 0;
      enter = Max(enter, ((back ? high : low) - all(path.front[axis])) * all(path.pace[axis]));
      leave = Min(leave, ((back ? low : high) - all(path.rear[axis])) * all(path.pace[axis]));
    };
    const Boxes boxes = boxes_of(part, first);
    cross_slab(0, boxes.min.x, boxes.max.x);
    cross_slab(1, boxes.min.y, boxes.max.y);
    cross_slab(2, boxes.min.z, boxes.max.z);
    StoreU(enter, floats, &entry[first]);
    places |= places_of(And(are_used(part, first), enter <= leave * all(BoxPath<3>::leeway)), first);
  }
  return places;
}

/// Looks along a ray, to rule out the triangles that it passes by more than rounding can explain.
class RayView {
 public:
  explicit RayView(const BoxPath<3>& ray) : origin_((ray.start.min + ray.start.max) * 0.5f) {
    for (int axis = 0; axis < 3; ++axis) {
      if (abs(ray.motion[axis]) > abs(ray.motion[depth_])) depth_ = axis;
      origin_error_ = max(origin_error_, ray.start.max[axis] - ray.start.min[axis]);
    }
    across_ = {(depth_ + 1) % 3, (depth_ + 2) % 3};
    slope_ = {ray.motion[across_[0]] * ray.pace[depth_], ray.motion[across_[1]] * ray.pace[depth_]};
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
  HWY_INLINE Floats offset(const Leaf& leaf, std::size_t corner, int axis, std::size_t first) const {
    return hn::Sub(coordinate_of(leaf, corner, static_cast<std::size_t>(axis), first), all(origin_[axis]));
  }

  Vec3 origin_;
  float origin_error_ = 0;
  int depth_ = 0;
  std::array<int, 2> across_ = {};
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

struct Pending {
  std::int32_t child;
  float entry;
};

/// Pushes the children that the path enters, the nearest on top, and returns the new size of the stack.
HWY_INLINE std::size_t push_entered(std::array<Pending, stack_size>& stack, std::size_t size, const TreeNode& node,
                                    const BoxPath<3>& path, float limit) {
  const std::size_t bottom = size;
  Eight<float> entry;
  for (Places places = places_entered(node, path, limit, entry); places != 0;) {
    const std::size_t place = take_first(places);
    std::size_t slot = size++;
    for (; slot > bottom && stack[slot - 1].entry < entry[place]; --slot) stack[slot] = stack[slot - 1];
    stack[slot] = {node.child[place], entry[place]};
  }
  return size;
}

template <class Parts>
HWY_NOINLINE void visit_on_path(Parts& parts, const BoxPath<3>& path, const float& limit, VisitTriangle visit) {
  const RayView view(path);
  std::array<Pending, stack_size> stack;
  stack[0] = {0, 0};
  for (std::size_t size = 1; size > 0;) {
    const Pending next = stack[--size];
    if (next.entry > limit * BoxPath<3>::leeway) continue;
    if (next.child >= 0) {
      size = push_entered(stack, size, parts.node(next.child), path, limit);
      continue;
    }
    const auto& leaf = parts.leaf(~next.child);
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
