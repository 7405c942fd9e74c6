// Finding walls, ledges, drops and floors.
#include <sidle/probes.hpp>

#include "geometry/float_mode.hpp"
#include "movement/horizontal_part.hpp"
#include "movement/outer_limit.hpp"
#include "scene/probes/trial_walk.hpp"

namespace sidle {
namespace detail {
namespace {

/// The top of a wall is felt for with a ball of this many radii, which cannot miss a thin one.
constexpr float hand_size = 1.f / 16;

/// It is let down this many times, each its own radius farther in, because the wall may lean back.
constexpr int top_samples = 32;

/// The character is stood this far past the edge if the top is that wide, in radii.
constexpr float standing_inset = 0.25f;

template <int D>
class LedgeFinder {
 public:
  LedgeFinder(const QueryTarget<D>& target, std::string_view call, const CharacterSettings<D>& settings,
              const CharacterState<D>& state)
      : world_(target.world),
        call_(call),
        walks_(move_mode(settings) == MoveMode::walk),
        state_(state),
        query_(target, settings, state),
        up_(query_.up()),
        hand_(hand_size * query_.radius()) {}

  std::optional<Hit<D>> wall(Vec<D> reach) const {
    if (!walks_) return query_.shape_cast(query_.shape(), state_.position, reach).first();
    TrialWalk<D> walk(query_, state_, reach);
    walk.finish();
    return is_refused(walk) ? std::nullopt : walk.finish();
  }

  std::optional<Ledge<D>> ledge(Vec<D> reach, float height) const {
    if (!walks_) return std::nullopt;
    TrialWalk<D> walk(query_, state_, reach);
    const std::optional<Hit<D>> side = walk.finish();
    if (is_refused(walk) || !side) return std::nullopt;
    const Vec<D> inwards = -normalized(horizontal_part(side->normal, up_));
    const Vec<D> stop = walk.state().position;
    const std::optional<Hit<D>> top = top_of(*side, stop, inwards, height);
    if (!top) return std::nullopt;
    const Hit<D> edge = side_under(*top, stop, inwards).value_or(*side);
    const float top_height = height_of(top->point);
    const Surface<D>& surface = *top;
    return Ledge<D>{surface, at_height(edge.point, top_height), edge.normal, top_height, standing_at(*top, inwards)};
  }

  std::optional<Surface<D>> floor(Vec<D> ahead) const { return query_.floor_at(state_.position + ahead); }

  bool is_at_drop(Vec<D> ahead, float depth) const {
    if (!state_.is_on_ground()) return false;
    if (!walks_) return !floor(ahead);
    TrialWalk<D> walk(query_, state_, ahead);
    float feet = 0;
    float centre = query_.half_height();
    std::optional<Touch<D>> ground;
    while (walk.state().is_on_ground() && walk.go_on()) {
      const Touch<D>* floor = walk.contacts().find(Side::floor);
      if (floor == nullptr || !walk.is_within_reach()) continue;
      const bool slopes_on = ground && dot(ground->point - floor->point, floor->normal) <= depth;
      if (height_of(floor->point) < feet - depth && !slopes_on) continue;
      ground = *floor;
      centre = height_of(walk.state().position);
      // A round foot sinks past an edge that it leaves, and hangs below one that it mounts.
      feet = min(height_of(floor->point), max(feet, centre - query_.half_height()));
    }
    if ((walk.state().is_on_ground() && walk.finish()) || is_refused(walk)) return false;
    const Vec<D> over = at_height(state_.position + horizontal_part(ahead, up_), centre);
    if (query_.raycast(over, up_ * (feet - depth - centre))) return false;
    const bool has_left_ground = !walk.state().is_on_ground() && walk.is_within_reach();
    return has_left_ground || !ground || !reaches_under(*ground, over);
  }

 private:
  bool is_refused(const TrialWalk<D>& walk) const {
    return world_.refuses(call_, walk.is_too_long() ? too_long_a_move : nullptr);
  }

  /// Heights count from the feet.
  float height_of(Vec<D> point) const { return dot(point - state_.position, up_) + query_.half_height(); }
  Vec<D> at_height(Vec<D> point, float height) const { return point + up_ * (height - height_of(point)); }

  /// Whether the plane of a floor goes on to under a point.
  bool reaches_under(const Touch<D>& floor, Vec<D> point) const {
    if (!query_.is_walkable(floor.normal)) return false;
    const float height = dot(point - floor.point, floor.normal) / dot(floor.normal, up_);
    const std::optional<Hit<D>> hit = query_.raycast(point, up_ * -max(height + hand_, 0.f));
    return hit && dot(hit->normal, floor.normal) > same_normal;
  }

  std::optional<Hit<D>> feel(Vec<D> from, Vec<D> motion) const {
    return query_.shape_cast(Ball<D>{hand_}, from, motion).first();
  }

  /// What lies within a radius over or under the place that is `offset` from a point.
  std::optional<Hit<D>> ground_beside(Vec<D> point, Vec<D> offset) const {
    const Vec<D> lift = up_ * (2 * length(offset));
    return query_.raycast(point + offset + lift, -lift - up_ * query_.radius());
  }

  /// Takes the way of a hand from the position `stop`: up, over the wall, and down. From above alone it could start
  /// inside a mesh.
  std::optional<Hit<D>> top_of(const Hit<D>& side, Vec<D> stop, Vec<D> inwards, float height) const {
    const float rise = height + hand_ - height_of(stop);
    const std::optional<Hit<D>> ceiling = feel(stop, up_ * max(rise, 0.f));
    const Vec<D> hand = stop + up_ * (ceiling ? ceiling->distance - hand_ / 2 : rise);
    const float highest = height_of(hand);
    const float lowest = height_of(side.point) - hand_;
    for (int sample = 0; sample <= top_samples && highest > lowest; ++sample) {
      const Vec<D> over = at_height(side.point + inwards * (static_cast<float>(sample) * hand_), highest);
      if (feel(hand, over - hand)) break;
      const std::optional<Hit<D>> top = feel(over, up_ * (lowest - highest));
      if (!top || height_of(top->point) < lowest) break;
      if (!query_.is_walkable(top->normal) || height_of(top->point) >= height) continue;
      // The ball also rests on the ridge of a steep roof.
      const std::optional<Hit<D>> past = ground_beside(top->point, inwards * (hand_ / 2));
      if (!past || query_.is_walkable(past->normal) || past->fraction == 0) return top;
    }
    return std::nullopt;
  }

  /// The wall just under its top, which is not over the touch if the wall leans.
  std::optional<Hit<D>> side_under(const Hit<D>& top, Vec<D> stop, Vec<D> inwards) const {
    const Vec<D> grip = top.point - up_ * hand_;
    const Vec<D> way = inwards * dot(grip - stop, inwards);
    const std::optional<Hit<D>> hit = query_.raycast(grip - way, way + inwards * hand_);
    return hit && !query_.is_walkable(hit->normal) ? hit : std::nullopt;
  }

  std::optional<Vec<D>> standing_at(const Hit<D>& top, Vec<D> inwards) const {
    const float inset = standing_inset * query_.radius();
    const std::optional<Hit<D>> past = ground_beside(top.point, inwards * inset);
    const bool goes_on =
        past && query_.is_walkable(past->normal) && abs(dot(past->point - top.point, past->normal)) < hand_;
    const Hit<D>& floor = goes_on ? *past : top;
    const Vec<D> on_plane = query_.standing_on(floor);
    if (!query_.fits_at(on_plane)) return std::nullopt;
    return floor.character ? on_plane : query_.let_down(on_plane, floor);
  }

  const WorldData<D>& world_;
  std::string_view call_;
  bool walks_;
  const CharacterState<D>& state_;
  CharacterQuery<D> query_;
  Vec<D> up_;
  float hand_;  // its radius
};

/// Nothing, after an invalid argument.
template <int D>
std::optional<LedgeFinder<D>> finder_of(const QueryTarget<D>& target, std::string_view call,
                                        const CharacterSettings<D>& settings, const CharacterState<D>& state,
                                        Vec<D> reach, float extent) {
  const WorldData<D>& world = target.world;
  if (world.refuses(call, fault_of(settings, state)) ||
      world.refuses(call, fault_of_place(settings.shape, state.position)) ||
      world.refuses(call, is_sane(reach) ? nullptr : "the reach is not finite, or beyond 1e12") ||
      world.refuses(call, is_length(extent) ? nullptr : "a height or depth must be finite and not negative")) {
    return std::nullopt;
  }
  return LedgeFinder<D>(target, call, settings, state);
}

template <int D>
std::optional<LedgeFinder<D>> finder_in(const SceneData<D>& scene, std::string_view call, CharacterId id, Vec<D> reach,
                                        float extent) {
  const Character<D>* character = scene.checked(call, id);
  if (character == nullptr) return std::nullopt;
  return finder_of<D>({scene.colliders(), &scene, id}, call, character->settings, character->state, reach, extent);
}

}  // namespace
}  // namespace detail

template <int D>
std::optional<Hit<D>> find_wall(const World<D>& world, const CharacterSettings<D>& settings,
                                const CharacterState<D>& state, Vec<D> reach) {
  const detail::StandardFloatMode mode;
  const auto finder = detail::finder_of<D>({detail::Access::data(world)}, "find_wall", settings, state, reach, 0);
  return finder ? finder->wall(reach) : std::nullopt;
}

template <int D>
std::optional<Ledge<D>> find_ledge(const World<D>& world, const CharacterSettings<D>& settings,
                                   const CharacterState<D>& state, Vec<D> reach, float height) {
  const detail::StandardFloatMode mode;
  const auto finder = detail::finder_of<D>({detail::Access::data(world)}, "find_ledge", settings, state, reach, height);
  return finder ? finder->ledge(reach, height) : std::nullopt;
}

template <int D>
bool is_at_drop(const World<D>& world, const CharacterSettings<D>& settings, const CharacterState<D>& state,
                Vec<D> ahead, float depth) {
  const detail::StandardFloatMode mode;
  const auto finder = detail::finder_of<D>({detail::Access::data(world)}, "is_at_drop", settings, state, ahead, depth);
  return finder && finder->is_at_drop(ahead, depth);
}

template <int D>
std::optional<Surface<D>> find_floor(const World<D>& world, const CharacterSettings<D>& settings,
                                     const CharacterState<D>& state, Vec<D> ahead) {
  const detail::StandardFloatMode mode;
  const auto finder = detail::finder_of<D>({detail::Access::data(world)}, "find_floor", settings, state, ahead, 0);
  return finder ? finder->floor(ahead) : std::nullopt;
}

template <int D>
std::optional<Surface<D>> Scene<D>::find_floor(CharacterId id, Vec<D> ahead) const {
  const detail::StandardFloatMode mode;
  const auto finder = detail::finder_in(*data_, "Scene::find_floor", id, ahead, 0);
  return finder ? finder->floor(ahead) : std::nullopt;
}

template <int D>
std::optional<Hit<D>> Scene<D>::find_wall(CharacterId id, Vec<D> reach) const {
  const detail::StandardFloatMode mode;
  const auto finder = detail::finder_in(*data_, "Scene::find_wall", id, reach, 0);
  return finder ? finder->wall(reach) : std::nullopt;
}

template <int D>
std::optional<Ledge<D>> Scene<D>::find_ledge(CharacterId id, Vec<D> reach, float height) const {
  const detail::StandardFloatMode mode;
  const auto finder = detail::finder_in(*data_, "Scene::find_ledge", id, reach, height);
  return finder ? finder->ledge(reach, height) : std::nullopt;
}

template <int D>
bool Scene<D>::is_at_drop(CharacterId id, Vec<D> ahead, float depth) const {
  const detail::StandardFloatMode mode;
  const auto finder = detail::finder_in(*data_, "Scene::is_at_drop", id, ahead, depth);
  return finder && finder->is_at_drop(ahead, depth);
}

template std::optional<Hit2> find_wall(const World2&, const CharacterSettings2&, const CharacterState2&, Vec2);
template std::optional<Ledge2> find_ledge(const World2&, const CharacterSettings2&, const CharacterState2&, Vec2,
                                          float);
template bool is_at_drop(const World2&, const CharacterSettings2&, const CharacterState2&, Vec2, float);
template std::optional<Surface2> find_floor(const World2&, const CharacterSettings2&, const CharacterState2&, Vec2);
template std::optional<Surface2> Scene<2>::find_floor(CharacterId, Vec2) const;
template std::optional<Hit2> Scene<2>::find_wall(CharacterId, Vec2) const;
template std::optional<Ledge2> Scene<2>::find_ledge(CharacterId, Vec2, float) const;
template bool Scene<2>::is_at_drop(CharacterId, Vec2, float) const;

template std::optional<Hit3> find_wall(const World3&, const CharacterSettings3&, const CharacterState3&, Vec3);
template std::optional<Ledge3> find_ledge(const World3&, const CharacterSettings3&, const CharacterState3&, Vec3,
                                          float);
template bool is_at_drop(const World3&, const CharacterSettings3&, const CharacterState3&, Vec3, float);
template std::optional<Surface3> find_floor(const World3&, const CharacterSettings3&, const CharacterState3&, Vec3);
template std::optional<Surface3> Scene<3>::find_floor(CharacterId, Vec3) const;
template std::optional<Hit3> Scene<3>::find_wall(CharacterId, Vec3) const;
template std::optional<Ledge3> Scene<3>::find_ledge(CharacterId, Vec3, float) const;
template bool Scene<3>::is_at_drop(CharacterId, Vec3, float) const;

}  // namespace sidle
