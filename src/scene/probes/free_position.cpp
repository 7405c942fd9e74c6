// Finding a free position for a character: lattices of samples, each twice as wide as the last, then finer ones around
// the best.
#include <sidle/probes.hpp>

#include "geometry/float_mode.hpp"
#include "movement/outer_limit.hpp"
#include "scene/probes/character_query.hpp"

namespace sidle {
namespace detail {
namespace {

/// How many samples a lattice has to each side of its centre.
template <int D>
constexpr int lattice_reach = D == 2 ? 16 : 6;

/// A sample is pushed out of this many overlaps, which finds gaps that lie between samples.
constexpr int max_pushes = 4;

/// How often the best may move on among its neighbours at one spacing.
constexpr int max_refinements = 4;

/// The ground is looked for this many half heights beyond the search.
constexpr float spare_depth = 4;

/// In radii.
constexpr float finest_spacing = 1.f / 64;

template <int D>
class FreePositionSearch {
 public:
  FreePositionSearch(const CharacterQuery<D>& query, const PositionSearch<D>& search, bool is_among_floors)
      : query_(query), search_(search), padded_(with_skin(query.shape(), 1)), is_among_floors_(is_among_floors) {}

  std::optional<Vec<D>> run() {
    offer(pushed_free(search_.around, unbounded, full_effort));
    if (best_ && !search_.on_ground && is_shortest_way_out()) return best_;
    float spacing = min(query_.radius(), search_.distance / lattice_reach<D>);
    float searched = 0;
    // Nothing lies further off than across the outer limit, so there are at most 20 lattices.
    while (searched < min(limit_, 2 * outer_limit_of(query_.shape())) && spacing > 0) {
      sample(search_.around, spacing, lattice_reach<D>, searched);
      searched = spacing * lattice_reach<D>;
      spacing *= 2;
    }
    while (best_ && spacing > finest_spacing * query_.radius()) {
      spacing /= 2;
      for (int round = 0; round < max_refinements; ++round) {
        const float before = limit_;
        sample(*best_, spacing, 1, 0);
        if (limit_ > before - spacing / 4) break;
      }
    }
    return best_;
  }

 private:
  /// Whether the best is no farther than one collider alone demands. That is known only of a shallow overlap.
  bool is_shortest_way_out() const {
    Contact<D> deepest;
    query_.shape_cast(padded_, search_.around).overlaps({&deepest, 1});
    return limit_ <= min(deepest.depth + touch * query_.radius(), query_.radius());
  }

  /// Leaves out what is within `searched` of the centre on every axis.
  void sample(Vec<D> centre, float spacing, int reach, float searched) {
    const int side = 2 * reach + 1;
    const int count = side * side * (D == 3 ? side : 1);
    for (int index = 0; index < count; ++index) {
      Vec<D> position = centre;
      for (int axis = 0, rest = index; axis < D; ++axis, rest /= side) {
        position[axis] += static_cast<float>(rest % side - reach) * spacing;
      }
      if (largest_magnitude(precise(position - centre)) <= searched) continue;
      const bool is_near = is_allowed(position) && length(position - search_.around) <= limit_ + spacing;
      // A way out that is long, or from inside a solid, is left to a sample that is nearer to it.
      if (is_near && query_.shape_cast(Ball<D>{}, position).fits()) offer(pushed_free(position, spacing, 0));
    }
  }

  void offer(std::optional<Vec<D>> position) {
    if (position && search_.on_ground) position = grounded(*position);
    if (position && !search_.on_ground && is_better(*position)) position = query_.settled(*position);
    if (!position || !is_better(*position) || !is_allowed(*position)) return;
    best_ = position;
    limit_ = length(*position - search_.around);
  }

  bool is_allowed(Vec<D> position) const { return fault_of_place(query_.shape(), position) == nullptr; }

  bool is_better(Vec<D> position) const {
    const float distance = length(position - search_.around);
    return best_ ? distance < limit_ : distance <= limit_;
  }

  /// Nothing, if that takes it farther than `within`.
  std::optional<Vec<D>> pushed_free(Vec<D> start, double within, int effort) const {
    Vec<D> position = start;
    for (int push = 0; !query_.fits_at(position); ++push) {
      Contact<D> deepest;
      SceneQuery<D> overlap = query_.shape_cast(padded_, position);
      overlap.colliders.effort = effort;
      if (push == max_pushes || overlap.overlaps({&deepest, 1}) == 0) return std::nullopt;
      position += deepest.normal * deepest.depth;
      if (length(position - start) > within) return std::nullopt;
    }
    return position;
  }

  /// A ray decides, so that the ground is under the centre and not an edge that the shape would slip off.
  std::optional<Vec<D>> grounded(Vec<D> position) const {
    if (is_among_floors_) {
      const std::optional<Vec<D>> settled = query_.settled(position);
      return settled && query_.floor_at(*settled) ? settled : std::nullopt;
    }
    const float depth = length(position - search_.around) + limit_ + spare_depth * query_.half_height();
    const std::optional<Hit<D>> floor = query_.raycast(position, query_.up() * -depth);
    if (!floor || floor->character || !query_.is_walkable(floor->normal)) return std::nullopt;
    // Off a plane it rests higher or lower than this, but by less than its own size.
    const Vec<D> on_plane = query_.standing_on(*floor);
    const float aside = length(horizontal_part(position - search_.around, query_.up()));
    if (aside > limit_ || length(on_plane - search_.around) > limit_ + 2 * query_.half_height()) return std::nullopt;
    return query_.let_down(query_.fits_at(on_plane) ? on_plane : position, *floor);
  }

  const CharacterQuery<D>& query_;
  const PositionSearch<D>& search_;
  Shape<D> padded_;
  bool is_among_floors_;
  std::optional<Vec<D>> best_;
  float limit_ = search_.distance;  // or the distance of the best
};

template <int D>
std::optional<Vec<D>> free_position(const QueryTarget<D>& target, std::string_view call,
                                    const CharacterSettings<D>& settings, const PositionSearch<D>& search) {
  const StandardFloatMode mode;
  const CharacterState<D> state{.position = search.around, .up = search.up};
  if (target.world.refuses(call, fault_of(settings, state)) ||
      target.world.refuses(call, fault_of_place(settings.shape, search.around)) ||
      target.world.refuses(call, is_length(search.distance) ? nullptr : "distance must be finite and not negative")) {
    return std::nullopt;
  }
  const CharacterQuery<D> query(target, settings, state);
  const bool is_among_floors = move_mode(settings) == MoveMode::slide && target.world.floor_count > 0;
  return FreePositionSearch<D>(query, search, is_among_floors).run();
}

}  // namespace
}  // namespace detail

template <int D>
std::optional<Vec<D>> find_free_position(const World<D>& world, const CharacterSettings<D>& settings,
                                         const PositionSearch<D>& search) {
  return detail::free_position<D>({detail::Access::data(world)}, "find_free_position", settings, search);
}

template <int D>
std::optional<Vec<D>> Scene<D>::find_free_position(const CharacterSettings<D>& settings,
                                                   const PositionSearch<D>& search, CharacterId ignore) const {
  return detail::free_position<D>({data_->colliders(), data_.get(), ignore}, "Scene::find_free_position", settings,
                                  search);
}

template std::optional<Vec2> find_free_position(const World2&, const CharacterSettings2&, const PositionSearch2&);
template std::optional<Vec3> find_free_position(const World3&, const CharacterSettings3&, const PositionSearch3&);
template std::optional<Vec2> Scene<2>::find_free_position(const CharacterSettings2&, const PositionSearch2&,
                                                          CharacterId) const;
template std::optional<Vec3> Scene<3>::find_free_position(const CharacterSettings3&, const PositionSearch3&,
                                                          CharacterId) const;

}  // namespace sidle
