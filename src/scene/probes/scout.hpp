// Trying out places and moves for a character, which stays where it is.
#pragma once

#include <optional>
#include <span>

#include "movement/checked_moves.hpp"
#include "scene/figure.hpp"
#include "scene/queries.hpp"

namespace sidle::detail {

/// What a probe looks at. A bare world has no characters.
template <int D>
struct Terrain {
  const WorldData<D>& world;
  std::span<const Character<D>> characters = {};
  CharacterId self = {};
};

/// The shape with this share of the skin that the solver keeps around it, which in 2D is none.
inline Shape2 with_skin(const Shape2& shape, float /*share*/) { return shape; }
inline Shape3 with_skin(const Shape3& shape, float share) {
  const Stature stature = stature_of(shape);
  const float extra = stature.radius * skin * share;
  return Capsule3{stature.radius + extra, stature.height + 2 * extra};
}

/// A character at rest may have worn its skin by up to `contact_gap`, and so has at least this share left.
constexpr float unworn_skin = 1 - contact_gap / skin;

template <int D>
class Scout {
 public:
  Scout(const Terrain<D>& terrain, const CharacterSettings<D>& settings, const CharacterState<D>& state)
      : terrain_(terrain),
        filter_{.mask = settings.mask, .layer = settings.layer, .ignore_character = terrain.self},
        shape_(settings.shape),
        rotation_(pose_of(state).rotation),
        figure_(figure_of(settings.shape, state)),
        abilities_(abilities_of(settings, state.up)),
        up_(normalized(state.up)) {}

  const Shape<D>& shape() const { return shape_; }
  Vec<D> up() const { return up_; }
  float radius() const { return stature_of(shape_).radius; }
  float step_height() const { return abilities_.step_height; }

  /// From the centre down to level ground that it stands on.
  float half_height() const { return static_cast<float>(support_of(figure_, precise(up_))); }

  bool is_walkable(Vec<D> normal) const { return dot(normal, up_) >= abilities_.walkable; }

  /// From the centre straight down to a walkable plane that it stands on.
  double height_over(Vec<D> normal) const {
    return support_of(figure_, precise(normal)) / dot(precise(normal), precise(up_));
  }

  /// Its position when it stands with its centre over the hit.
  Vec<D> standing_on(const Hit<D>& floor) const {
    return rounded(precise(floor.point) + precise(up_) * height_over(floor.normal));
  }

  SceneQuery<D> query(const Shape<D>& shape, Vec<D> position, Vec<D> motion = {}) const {
    return {{terrain_.world, filter_, probe_of(shape, {position, rotation_}, motion)}, terrain_.characters};
  }

  std::optional<Hit<D>> raycast(Vec<D> origin, Vec<D> motion) const { return query(Ball<D>{}, origin, motion).first(); }

  /// Whether a step would leave it there, and not push it out of anything.
  bool has_room_at(Vec<D> position) const { return query(with_skin(shape_, unworn_skin), position).fits(); }

 private:
  Terrain<D> terrain_;
  Filter filter_;
  Shape<D> shape_;
  Rotation<D> rotation_;
  Figure<D> figure_;
  Abilities abilities_;
  Vec<D> up_;
};

}  // namespace sidle::detail
