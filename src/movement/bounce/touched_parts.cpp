#include "movement/bounce/touched_parts.hpp"

#include <algorithm>
#include <new>
#include <tuple>

namespace sidle::detail {
namespace {

bool is_rounded(const CastShape<2>& shape) { return shape.shape.radius > 0; }
bool is_rounded(const CastShape<3>& shape) { return shape.radius > 0; }

auto place_in_collider(const Surface2& surface) { return std::tuple(surface.cell.y, surface.cell.x); }
auto place_in_collider(const Surface3& surface) { return surface.triangle; }

template <int D>
bool is_nearer(const TouchedPart<D>& a, const TouchedPart<D>& b) {
  const auto rank = [](const TouchedPart<D>& of) {
    return std::tuple(of.gap, of.normal.x, of.normal.y, of.normal[D - 1], of.point.x, of.point.y, of.point[D - 1],
                      of.part.surface.collider.index, place_in_collider(of.part.surface));
  };
  return rank(a) < rank(b);
}

/// Corner to corner, a box may be said to touch a part on either side. The one that counts is that by which it would be
/// least deep a little further on: the top of the next tile or of a ramp, and not its front.
template <int D>
PartGap<D> side_met(const Projectile<D>& projectile, const ConvexPart<D>& part, const PartGap<D>& now,
                    DVec<D> velocity) {
  if (is_rounded(projectile.shape) || dot(velocity, now.normal) >= 0) return now;
  const DVec<D> onwards = unit(velocity) * (4 * projectile.tolerance);
  const PartGap<D> later = projectile.gap(part, onwards);
  const double gap = later.gap - dot(onwards, later.normal);
  const bool is_other_side = dot(later.normal, now.normal) < 1 - float_rounding;
  return is_other_side && later.gap <= projectile.tolerance ? PartGap<D>{gap, later.normal, later.point} : now;
}

/// Whether a touch is on the joint with a one-way part that the projectile is passing through, which must not catch it.
template <int D>
bool is_on_passed_part(const Projectile<D>& projectile, const ConvexPart<D>& touched, const PartGap<D>& side) {
  const CastShape<D> spot = cast_shape_of(Ball<D>{}, Pose<D>(), {});
  bool is_on = false;
  for_each_part(projectile.world, projectile.filter, projectile.path(), whole_path, [&](const ConvexPart<D>& part) {
    is_on =
        is_on || (projectile.is_passing(part, projectile.gap(part).gap) && may_be_joint(touched, side.normal, part) &&
                  gap_to(part, spot, side.point).gap <= projectile.tolerance);
  });
  return is_on;
}

}  // namespace

template <int D>
void TouchedParts<D>::find(const Projectile<D>& projectile, DVec<D> velocity) {
  size_ = 0;
  overlaps_ = false;
  for_each_part(projectile.world, projectile.filter, projectile.path(), whole_path, [&](const ConvexPart<D>& part) {
    const PartGap<D> now = projectile.gap(part);
    if (now.gap > projectile.tolerance || projectile.is_passing(part, now.gap)) return;
    const PartGap<D> side = side_met(projectile, part, now, velocity);
    if (part.one_way == DVec<D>{}) {
      overlaps_ = overlaps_ || now.gap < -projectile.tolerance;
    } else if (!blocks_from(part, side.normal) || is_on_passed_part(projectile, part, side)) {
      return;
    }
    insert({side, part});
  });
  drop_hidden(projectile);
}

template <int D>
void TouchedParts<D>::insert(const TouchedPart<D>& touched) {
  if (size_ == capacity && !is_nearer(touched, items_[capacity - 1])) return;
  std::size_t place = min(size_, capacity - 1);
  size_ = place + 1;
  for (; place > 0 && is_nearer(touched, items_[place - 1]); --place)
    new (&items_[place]) TouchedPart<D>(items_[place - 1]);
  new (&items_[place]) TouchedPart<D>(touched);
}

/// A surface hides what lies behind its plane. For a round shape the point of contact decides, so that it does not
/// catch on the edge of a face that tilts up a little; a box can touch even a wall with a point that is on the floor.
template <int D>
void TouchedParts<D>::drop_hidden(const Projectile<D>& projectile) {
  const bool is_round = is_rounded(projectile.shape);
  const auto hides = [&](const TouchedPart<D>& front, const TouchedPart<D>& other) {
    const double height = is_round ? dot(other.point - front.point, front.normal)
                                   : height_over(other.part, front.point, front.normal) -
                                         height_over(front.part, front.point, front.normal);
    return height <= projectile.tolerance / 2;
  };
  TouchedPart<D>* const first = items_.data();
  TouchedPart<D>* last = first;
  for (std::size_t i = 0; i < size_; ++i) {
    const TouchedPart<D>& next = items_[i];
    if (std::any_of(first, last, [&](const TouchedPart<D>& kept) { return hides(kept, next); })) continue;
    if (!is_round) last = std::remove_if(first, last, [&](const TouchedPart<D>& kept) { return hides(next, kept); });
    *last++ = next;
  }
  size_ = static_cast<std::size_t>(last - first);
}

template class TouchedParts<2>;
template class TouchedParts<3>;

}  // namespace sidle::detail
