#include "movement/floors.hpp"

#include <tuple>
#include <utility>

#include "movement/body.hpp"
#include "movement/character_faults.hpp"
#include "movement/contact_list.hpp"
#include "space/grid_data.hpp"
#include "world/narrow_phase.hpp"
#include "world/pieces.hpp"

namespace sidle::detail {
namespace {

/// A floor that is under a character.
template <int D>
struct FloorFound {
  int level = 0;        // its `floor`; 0 if none is found
  double distance = 0;  // from the centre
  const Collider<D>* collider = nullptr;
  Surface<D> surface = {};
  Vec<D> point = {};
};

auto part_rank_of(const Surface<2>& surface) { return std::tuple(surface.tile, surface.cell.y, surface.cell.x); }
auto part_rank_of(const Surface<3>& surface) { return surface.material; }

/// Ids decide only between twins.
template <int D>
void keep_topmost(FloorFound<D>& best, const FloorFound<D>& found) {
  const auto rank_of = [](const FloorFound<D>& floor) {
    const Bounds<D>& bounds = floor.collider->bounds;
    return std::tuple(-floor.distance, floor.surface.tag, part_rank_of(floor.surface), bounds.min.x, bounds.min.y,
                      bounds.min[D - 1], bounds.max.x, bounds.max.y, bounds.max[D - 1], floor.collider->id.index);
  };
  if (found.level > best.level || (found.level == best.level && rank_of(found) > rank_of(best))) best = found;
}

/// 0 for a point inside.
double distance_to(const Convex& shape, DVec2 point) {
  bool is_inside = shape.size > 2;
  for (std::size_t i = 0; is_inside && i < shape.size; ++i)
    is_inside = dot(point - shape.corners[i], shape.normals[i]) <= 0;
  if (is_inside) return 0;
  double nearest = length(point - shape.corners[0]);
  for (std::size_t i = 0; shape.size > 1 && i < shape.size; ++i) {
    const DVec2 edge = shape.corners[(i + 1) % shape.size] - shape.corners[i];
    const DVec2 arm = point - shape.corners[i];
    nearest = min(nearest, length(arm - edge * clamp(dot(arm, edge) / dot(edge, edge), 0.0, 1.0)));
  }
  return max(nearest - shape.radius, 0.0);
}

template <int D>
bool may_bear(const Collider<D>& collider, const CharacterSettings<D>& settings) {
  return (settings.mask & layers_of(collider.def)) != 0 && (settings.layer & collider.def.mask) != 0 &&
         holds_floors(collider.def);
}

/// A tile's own `floor` overrules its grid's.
int level_of(const ColliderDef2& def, Cell cell) {
  const auto* tiles = def.shape.get_if<TileGrid>();
  const GridData* grid = tiles != nullptr ? Access::grid(*tiles) : nullptr;
  const int own = grid != nullptr && grid->holds(cell) ? grid->summary(grid->at(cell)).floor : 0;
  return own > 0 ? own : def.floor;
}

/// A floor reaches out by the tolerance, so that rounding opens no crack between two that abut.
FloorFound<2> topmost_floor(const WorldData<2>& world, const CharacterSettings2& settings,
                            const CharacterState2& state) {
  const Vec2 centre = state.position;
  const float tolerance = tolerance_of(body_of(settings.shape), centre);
  const Bounds2 spot = grown<2>({centre, centre}, splat<2>(tolerance));
  FloorFound<2> best;
  world.for_each_near(spot, [&](const Collider<2>& collider) {
    if (!may_bear(collider, settings)) return;
    const TileFilter tiles = {.mask = settings.mask, .solids = collider.def.floor > 0, .triggers = true};
    for_each_piece(collider, tiles, BoxPath<2>(spot, {}, false), whole_path, [&](const Piece& piece) {
      const int level = level_of(collider.def, piece.surface.cell);
      if (level == 0 || level < best.level) return;
      const double distance = distance_to(piece.shape, precise(centre) - piece.offset);
      if (distance <= tolerance) keep_topmost(best, {level, distance, &collider, piece.surface, centre});
    });
  });
  return best;
}

/// By a ray from the centre to one radius below the feet.
FloorFound<3> topmost_floor(const WorldData<3>& world, const CharacterSettings3& settings,
                            const CharacterState3& state) {
  const CharacterSize size = size_of(settings.shape);
  const Vec3 reach = normalized(state.up) * -(size.height / 2 + size.radius);
  const CastShape<3> ray = cast_shape_of(Sphere3{}, Pose3(state.position), reach);
  const Filter filter = {.mask = settings.mask, .layer = settings.layer, .triggers = true};
  FloorFound<3> best;
  world.for_each_along(filter, path_of(ray), whole_path, [&](const Collider<3>& collider) {
    if (collider.def.floor == 0 || collider.def.floor < best.level) return;
    const std::optional<CastHit<3>> found = first_hit(collider, ray, {.simd = world.simd});
    if (!found) return;
    const Hit3& hit = found->hit;
    keep_topmost(best, {collider.def.floor, hit.distance, &collider, hit, state.position + reach * hit.fraction});
  });
  return best;
}

}  // namespace

template <int D>
std::optional<Touch<D>> floor_under(const WorldData<D>& world, const CharacterSettings<D>& settings,
                                    const CharacterState<D>& state) {
  const FloorFound<D> found = topmost_floor(world, settings, state);
  if (found.level == 0) return std::nullopt;
  return Touch<D>{{found.surface, found.point, D == 3 ? normalized(state.up) : Vec<D>{}}, Side::floor};
}

template <int D>
void stand_on_floor(const MoveContext<D>& context, const CharacterSettings<D>& settings, Ground before,
                    CharacterState<D>& state, Step<D>& step) {
  std::optional<Touch<D>> floor = step.ok ? floor_under(context.world, settings, state) : std::nullopt;
  if (!floor) return;
  state.ground = Ground::ground;
  state.ground_collider = floor->collider;
  state.ground_normal = floor->normal;
  step.landed = before != Ground::ground;
  for (Touch<D>& contact : Access::items(step.contacts)) std::swap(contact, *floor);
  if (Touch<D>* const last = append_contact(context, step.contacts)) *last = *floor;
}

template std::optional<Touch2> floor_under(const WorldData<2>&, const CharacterSettings2&, const CharacterState2&);
template std::optional<Touch3> floor_under(const WorldData<3>&, const CharacterSettings3&, const CharacterState3&);
template void stand_on_floor(const MoveContext<2>&, const CharacterSettings2&, Ground, CharacterState2&, Step2&);
template void stand_on_floor(const MoveContext<3>&, const CharacterSettings3&, Ground, CharacterState3&, Step3&);

}  // namespace sidle::detail
