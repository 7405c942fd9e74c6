// Finding walls, ledges and drops.
#include <sidle/probes.hpp>

#include "geometry/float_mode.hpp"
#include "movement/horizontal_part.hpp"
#include "scene/probes/character_query.hpp"

namespace sidle {
namespace detail {
namespace {

/// How many changes of slope are followed on the way to a wall.
constexpr int max_legs = 16;

/// The top of a wall is sought this many times, each a little farther in, because the wall may lean back.
constexpr int top_samples = 8;
constexpr float top_spacing = 0.25f;  // in radii

/// The edge is looked for this far under the top, in radii.
constexpr float grip_depth = 1.f / 16;

/// The shape without up to `cut` of its extent along `up`. A ball has none to spare, and rolls over steps instead.
Shape2 shortened(const Shape2& shape, Vec2 up, float cut) {
  const auto* box = shape.get_if<Box2>();
  if (box == nullptr) return shape;
  const Vec2 axis = {abs(up.x), abs(up.y)};
  return Box2{box->size - axis * min(cut, dot(box->size, axis) / 2)};
}

Shape3 shortened(const Shape3& shape, Vec3 /*up*/, float cut) {
  const CharacterSize size = size_of(shape);
  return Capsule3{size.radius, max(size.height - cut, 2 * size.radius)};
}

template <int D>
class LedgeFinder {
 public:
  LedgeFinder(const QueryTarget<D>& target, const CharacterSettings<D>& settings, const CharacterState<D>& state)
      : target_(target), settings_(settings), state_(state), query_(target, settings, state), up_(query_.up()) {}

  std::optional<Hit<D>> wall(Vec<D> reach) const {
    if (move_mode(settings_) == MoveMode::slide)
      return query_.shape_cast(settings_.shape, state_.position, reach).first();
    CharacterSettings<D> upper = settings_;
    if (state_.ground == Ground::ground) upper.shape = shortened(settings_.shape, up_, query_.step_height());
    const float lift = query_.half_height() - CharacterQuery<D>(target_, upper, state_).half_height();
    return wall_along_slopes(upper.shape, state_.position + up_ * lift, horizontal_part(reach, up_));
  }

  std::optional<Ledge<D>> ledge(Vec<D> reach, float height) const {
    const std::optional<Hit<D>> side = move_mode(settings_) == MoveMode::walk ? wall(reach) : std::nullopt;
    if (!side) return std::nullopt;
    const Vec<D> inwards = -normalized(horizontal_part(side->normal, up_));
    const std::optional<Hit<D>> top = top_of(*side, inwards, height);
    if (!top) return std::nullopt;
    const Hit<D> edge = side_under(*top, inwards).value_or(*side);
    const float top_height = height_of(top->point);
    const Vec<D> standing = query_.standing_on(*top);
    const Surface<D>& surface = *top;
    return Ledge<D>{surface, at_height(edge.point, top_height), edge.normal, top_height,
                    query_.fits_at(standing) ? std::optional(standing) : std::nullopt};
  }

  bool is_at_drop(Vec<D> ahead, float depth) const {
    const Vec<D> horizontal = horizontal_part(ahead, up_);
    return state_.ground == Ground::ground && !query_.raycast(state_.position, horizontal) &&
           !query_.raycast(state_.position + horizontal, up_ * -(query_.half_height() + depth));
  }

 private:
  /// Heights count from the feet.
  float height_of(Vec<D> point) const { return dot(point - state_.position, up_) + query_.half_height(); }
  Vec<D> at_height(Vec<D> point, float height) const { return point + up_ * (height - height_of(point)); }

  std::optional<Hit<D>> wall_along_slopes(const Shape<D>& shape, Vec<D> position, Vec<D> horizontal) const {
    // Enough that rounding never turns a leg along a slope into it.
    constexpr float clearance = 1.001f;
    float covered = 0;
    Vec<D> heading = horizontal;
    for (int leg = 0; leg < max_legs; ++leg) {
      std::optional<Hit<D>> hit = query_.shape_cast(shape, position, heading * (1 - covered)).first();
      if (!hit) break;
      const float share = (1 - covered) * hit->fraction;
      position += heading * share;
      covered += share;
      hit->fraction = covered;
      hit->distance = covered * length(horizontal);
      if (!query_.is_walkable(hit->normal)) return hit;
      heading = horizontal - up_ * (clearance * dot(horizontal, hit->normal) / dot(up_, hit->normal));
    }
    return std::nullopt;
  }

  /// Takes the way of a hand: up, over the wall, and down. A ray from above alone could start inside a mesh.
  std::optional<Hit<D>> top_of(const Hit<D>& side, Vec<D> inwards, float height) const {
    const std::optional<Hit<D>> ceiling =
        query_.raycast(state_.position, up_ * max(height - query_.half_height(), 0.f));
    const float highest = ceiling ? height_of(ceiling->point) - grip_depth * query_.radius() : height;
    const Vec<D> hand = at_height(state_.position, highest);
    for (int sample = 1; sample <= top_samples && highest > 0; ++sample) {
      const float inset = static_cast<float>(sample) * top_spacing * query_.radius();
      const Vec<D> over = at_height(side.point + inwards * inset, highest);
      if (query_.raycast(hand, over - hand)) break;
      const std::optional<Hit<D>> top = query_.raycast(over, up_ * -highest);
      if (top && query_.is_walkable(top->normal) && height_of(top->point) > query_.step_height()) return top;
    }
    return std::nullopt;
  }

  std::optional<Hit<D>> side_under(const Hit<D>& top, Vec<D> inwards) const {
    const Vec<D> grip = top.point - up_ * (grip_depth * query_.radius());
    const Vec<D> way = inwards * dot(grip - state_.position, inwards);
    const std::optional<Hit<D>> hit = query_.raycast(grip - way, way);
    return hit && !query_.is_walkable(hit->normal) ? hit : std::nullopt;
  }

  QueryTarget<D> target_;
  const CharacterSettings<D>& settings_;
  const CharacterState<D>& state_;
  CharacterQuery<D> query_;
  Vec<D> up_;
};

/// Nothing, after an invalid argument.
template <int D>
std::optional<LedgeFinder<D>> finder_of(const QueryTarget<D>& target, std::string_view call,
                                        const CharacterSettings<D>& settings, const CharacterState<D>& state,
                                        Vec<D> reach, float extent) {
  const WorldData<D>& world = target.world;
  if (world.refuses(call, fault_of(settings, state)) ||
      world.refuses(call, is_sane(reach) ? nullptr : "the reach is not finite, or beyond 1e12") ||
      world.refuses(call, is_length(extent) ? nullptr : "a height or depth must be finite and not negative")) {
    return std::nullopt;
  }
  return LedgeFinder<D>(target, settings, state);
}

template <int D>
std::optional<LedgeFinder<D>> finder_in(const SceneData<D>& scene, std::string_view call, CharacterId id, Vec<D> reach,
                                        float extent) {
  const Character<D>* character = scene.checked(call, id);
  if (character == nullptr) return std::nullopt;
  return finder_of<D>({scene.colliders(), scene.characters, id}, call, character->settings, character->state, reach,
                      extent);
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
template std::optional<Hit2> Scene<2>::find_wall(CharacterId, Vec2) const;
template std::optional<Ledge2> Scene<2>::find_ledge(CharacterId, Vec2, float) const;
template bool Scene<2>::is_at_drop(CharacterId, Vec2, float) const;

template std::optional<Hit3> find_wall(const World3&, const CharacterSettings3&, const CharacterState3&, Vec3);
template std::optional<Ledge3> find_ledge(const World3&, const CharacterSettings3&, const CharacterState3&, Vec3,
                                          float);
template bool is_at_drop(const World3&, const CharacterSettings3&, const CharacterState3&, Vec3, float);
template std::optional<Hit3> Scene<3>::find_wall(CharacterId, Vec3) const;
template std::optional<Ledge3> Scene<3>::find_ledge(CharacterId, Vec3, float) const;
template bool Scene<3>::is_at_drop(CharacterId, Vec3, float) const;

}  // namespace sidle
