// Trying out places and moves for a character, which stays where it is.
#pragma once

#include <optional>
#include <span>

#include "movement/checked_moves.hpp"
#include "scene/character_proxy.hpp"
#include "scene/queries.hpp"

namespace sidle::detail {

/// What a probe looks at. A bare world has no characters.
template <int D>
struct QueryTarget {
  const WorldData<D>& world;
  std::span<const Character<D>> characters = {};
  CharacterId self = {};
};

/// The shape with this share of the skin that the solver keeps around it, which in 2D is none.
inline Shape2 with_skin(const Shape2& shape, float /*share*/) { return shape; }
inline Shape3 with_skin(const Shape3& shape, float share) {
  const CharacterSize size = size_of(shape);
  const float extra = size.radius * skin * share;
  return Capsule3{size.radius + extra, size.height + 2 * extra};
}

/// A character at rest may have worn its skin by up to `contact_gap`, and so has at least this share left.
constexpr float unworn_skin = 1 - contact_gap / skin;

template <int D>
class CharacterQuery {
 public:
  CharacterQuery(const QueryTarget<D>& target, const CharacterSettings<D>& settings, const CharacterState<D>& state)
      : target_(target),
        filter_{.mask = settings.mask, .layer = settings.layer, .ignore_character = target.self},
        shape_(settings.shape),
        rotation_(pose_of(state).rotation),
        figure_(proxy_of(settings.shape, state)),
        limits_(walk_limits_of(settings, state.up)),
        up_(normalized(state.up)) {}

  const Shape<D>& shape() const { return shape_; }
  Vec<D> up() const { return up_; }
  float radius() const { return size_of(shape_).radius; }
  float step_height() const { return limits_.step_height; }

  /// From the centre down to flat ground that it stands on.
  float half_height() const { return static_cast<float>(support_of(figure_, precise(up_))); }

  bool is_walkable(Vec<D> normal) const { return dot(normal, up_) >= limits_.walkable; }

  /// From the centre straight down to a walkable plane that it stands on.
  double height_over(Vec<D> normal) const {
    return support_of(figure_, precise(normal)) / dot(precise(normal), precise(up_));
  }

  /// Its position when it stands with its centre over the hit.
  Vec<D> standing_on(const Hit<D>& floor) const {
    return rounded(precise(floor.point) + precise(up_) * height_over(floor.normal));
  }

  SceneQuery<D> shape_cast(const Shape<D>& shape, Vec<D> position, Vec<D> motion = {}) const {
    return {{target_.world, filter_, cast_shape_of(shape, {position, rotation_}, motion)}, target_.characters};
  }

  std::optional<Hit<D>> raycast(Vec<D> origin, Vec<D> motion) const {
    return shape_cast(Ball<D>{}, origin, motion).first();
  }

  /// Whether a step would leave it there, and not push it out of anything.
  bool fits_at(Vec<D> position) const { return shape_cast(with_skin(shape_, unworn_skin), position).fits(); }

 private:
  QueryTarget<D> target_;
  Filter filter_;
  Shape<D> shape_;
  Rotation<D> rotation_;
  CharacterProxy<D> figure_;
  WalkLimits limits_;
  Vec<D> up_;
};

}  // namespace sidle::detail
