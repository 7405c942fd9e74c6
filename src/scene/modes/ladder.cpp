#include "scene/modes/ladder.hpp"

namespace sidle::detail {
namespace {

/// The cosine of the angle to `up` within which an axis of a ladder, or a normal, counts as vertical.
constexpr float mostly_vertical = 0.7f;

/// A ladder's top is looked for down to this many times the character's height, as its cap may be a large tile.
constexpr float deepest_top = 3;

template <int D>
Vec<D> axis_of(const Ladder<D>& ladder, int index) {
  Vec<D> axis;
  axis[index] = 1;
  return ladder.pose.rotation * axis;
}

/// A box has its own axes, and any other shape those of the world.
template <int D>
void measure_collider(const Collider<D>& collider, Ladder<D>& ladder) {
  const ColliderDef<D>& def = collider.def;
  ladder.bounds = collider.bounds;
  if (const auto* box = def.shape.template get_if<Box<D>>()) {
    ladder.pose = {def.position, def.rotation};
    ladder.bounds = {box->size * (-def.scale / 2), box->size * (def.scale / 2)};
  }
}

/// Sets the ladder's bounds, and returns how thick its cap may be.
float measure(const Situation<3>& now, Ladder<3>& ladder) {
  measure_collider(*Access::data(now.world).find(ladder.surface.collider), ladder);
  return now.height;
}

/// A tile takes in the ladders beside it, so that a net is climbed anywhere.
float measure(const Situation<2>& now, Ladder<2>& ladder) {
  const Collider<2>& collider = *Access::data(now.world).find(ladder.surface.collider);
  const auto* grid = collider.def.shape.get_if<TileGrid>();
  if (grid == nullptr) {
    measure_collider(collider, ladder);
    return now.height;
  }
  const Vec2 size = grid->tile_size();
  const Vec2 centre = collider.def.position + grid->centre_of(ladder.surface.cell);
  const Vec2 aside = abs(now.up.y) > abs(now.up.x) ? Vec2{size.x, 0} : Vec2{0, size.y};
  const auto reach_to = [&](Vec2 offset) {
    const Box2 cell = {size / 2};
    return now.cast_at_volumes(now.settings.ladder_layers, cell, centre + offset, {}) ? centre + offset : centre;
  };
  ladder.bounds = {reach_to(-aside) - size / 2, reach_to(aside) + size / 2};
  return max(now.height, size.x + size.y - aside.x - aside.y);
}

/// The horizontal way to where the body is within the ladder's width, or in its middle if that is less than its own.
template <int D>
Vec<D> way_into_bounds(const Situation<D>& now, const Ladder<D>& ladder, Vec<D> position) {
  Vec<D> way;
  for (int index = 0; index < D; ++index) {
    const Vec<D> axis = axis_of(ladder, index);
    if (abs(dot(axis, now.up)) > mostly_vertical) continue;
    const float place = dot(position - ladder.pose.position, axis);
    const float middle = (ladder.bounds.min[index] + ladder.bounds.max[index]) / 2;
    const float room = max(ladder.bounds.max[index] - middle - now.radius, 0.f);
    way += axis * (clamp(place, middle - room, middle + room) - place);
  }
  return horizontal_part(way, now.up);
}

/// The nearest wall along the ladder's axes, seen from a point in the ladder.
template <int D>
std::optional<Hit<D>> wall_behind(const Situation<D>& now, const Ladder<D>& ladder, Vec<D> point) {
  std::optional<Hit<D>> nearest;
  for (int index = 0; index < 2 * D; ++index) {
    const Vec<D> axis = axis_of(ladder, index / 2) * (index % 2 == 0 ? 1.f : -1.f);
    if (abs(dot(axis, now.up)) > mostly_vertical) continue;
    const std::optional<Hit<D>> hit = now.query.raycast(point, horizontal_part(axis, now.up) * (2 * now.radius));
    if (!hit || abs(dot(hit->normal, now.up)) > mostly_vertical) continue;
    if (!nearest || hit->distance < nearest->distance) nearest = hit;
  }
  return nearest;
}

/// Looks beside the legs, and then under the feet, where the wall is for one who has come to its top.
template <int D>
void find_wall_of(const Situation<D>& now, Ladder<D>& ladder) {
  const Vec<D> position = now.state.position;
  const Vec<D> inside = position + way_into_bounds(now, ladder, position);
  std::optional<Hit<D>> wall;
  if (ladder.top > now.radius) wall = wall_behind(now, ladder, now.at_height(inside, now.radius));
  // Where the rungs are solid, the look starts in them, and either side would do.
  if (wall && wall->fraction == 0 && dot(wall->normal, position - inside) < 0) wall->normal = -wall->normal;
  if (!wall) wall = wall_behind(now, ladder, now.at_height(inside, min(ladder.top, 0.f) - now.radius));
  if (!wall) return;
  ladder.wall_normal = normalized(horizontal_part(wall->normal, now.up));
  ladder.wall_point = wall->point;
}

/// The height of the first floor from `highest` down to the feet, in the column of a point.
template <int D>
std::optional<float> floor_in_column(const Situation<D>& now, Vec<D> point, float highest) {
  const std::optional<Hit<D>> hit =
      now.query.raycast(now.at_height(point, highest), now.up * -(highest + 3 * now.margin));
  if (!hit || hit->fraction == 0 || !now.query.is_walkable(hit->normal)) return std::nullopt;
  return now.height_of(hit->point);
}

template <int D>
void find_floors_of(const Situation<D>& now, float thickest_cap, Ladder<D>& ladder) {
  const float head = now.height - now.margin;
  const float highest_cap = ladder.top + thickest_cap + 2 * now.margin;
  if (ladder.top < now.height) {
    std::optional<float> floor = floor_in_column(now, now.state.position, head);
    if (!floor && highest_cap > head) floor = floor_in_column(now, now.state.position, highest_cap);
    if (floor && *floor >= ladder.top - now.margin && *floor <= highest_cap) ladder.cap = floor;
  }
  if (ladder.wall_normal == Vec<D>{}) return;
  const Vec<D> behind = ladder.wall_point - ladder.wall_normal * (now.radius / 4);
  const std::optional<float> floor = floor_in_column(now, behind, head);
  if (!floor) return;
  // A mesh's floor may go on inside the wall.
  const Vec<D> way = ladder.wall_normal * now.radius;
  if (!now.query.raycast(now.at_height(behind + way, *floor + now.radius / 2), -way)) ladder.landing = floor;
}

}  // namespace

template <int D>
std::optional<Ladder<D>> ladder_at(const Situation<D>& now) {
  const std::uint32_t layers = now.settings.ladder_layers;
  const Vec<D> position = now.state.position;
  const Vec<D> above = now.up * now.height;
  const std::optional<Hit<D>> overlap = now.cast_at_volumes(layers, now.character.shape, position, {});
  const std::optional<Hit<D>> top =
      now.cast_at_volumes(layers, now.character.shape, position + above, above * -(1 + deepest_top));
  const bool ends_near = top && top->fraction > 0;
  if (!overlap && !ends_near) return std::nullopt;
  const Surface<D>& surface = overlap ? *overlap : *top;
  Ladder<D> ladder = {.surface = surface, .top = ends_near ? min(now.height_of(top->point), now.height) : now.height};
  const float thickest_cap = measure(now, ladder);
  if (ladder.top < -thickest_cap - 2 * now.margin) return std::nullopt;
  if (D == 3) find_wall_of(now, ladder);
  find_floors_of(now, thickest_cap, ladder);
  const bool is_at_it = overlap || ladder.top >= -2 * now.margin || ladder.cap || ladder.landing;
  return is_at_it ? std::optional(ladder) : std::nullopt;
}

template <int D>
Vec<D> way_onto(const Situation<D>& now, const Ladder<D>& ladder, Vec<D> position) {
  const Vec<D> way = way_into_bounds(now, ladder, position);
  return way +
         ladder.wall_normal * (now.radius + now.margin - dot(position + way - ladder.wall_point, ladder.wall_normal));
}

template std::optional<Ladder<2>> ladder_at(const Situation<2>&);
template std::optional<Ladder<3>> ladder_at(const Situation<3>&);
template Vec2 way_onto(const Situation<2>&, const Ladder<2>&, Vec2);
template Vec3 way_onto(const Situation<3>&, const Ladder<3>&, Vec3);

}  // namespace sidle::detail
