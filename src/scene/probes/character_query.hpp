// Trying out places and moves for a character, which stays where it is.
#pragma once

#include <algorithm>
#include <optional>

#include "movement/checked_moves.hpp"
#include "movement/floors.hpp"
#include "movement/horizontal_part.hpp"
#include "scene/character_proxy.hpp"
#include "scene/queries.hpp"

namespace sidle::detail {

/// What a probe looks at. A bare world has no characters.
template <int D>
struct QueryTarget {
  const WorldData<D>& world;
  const SceneData<D>* scene = nullptr;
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
        filter_{
            .mask = blocking_mask(target.world, settings), .layer = settings.layer, .ignore_character = target.self},
        settings_(settings),
        rotation_(pose_of(state).rotation),
        figure_(proxy_of(settings.shape, state)),
        limits_(walk_limits_of(settings, state.up)),
        up_(normalized(state.up)) {
    // Its steps are under gravity, though they never let it act.
    settings_.gravity = 1;
  }

  const Shape<D>& shape() const { return settings_.shape; }
  Vec<D> up() const { return up_; }
  float radius() const { return size_of(shape()).radius; }
  float step_height() const { return limits_.step_height; }

  /// From the centre down to flat ground that it stands on.
  float half_height() const { return static_cast<float>(support_of(figure_, precise(up_))); }

  bool is_walkable(Vec<D> normal) const { return dot(normal, up_) >= limits_.walkable; }

  /// From the centre to a plane that the shape touches, without the skin.
  double extent_towards(Vec<D> normal) const {
    CharacterProxy<D> bare = figure_;
    if (D == 3) bare.radius = radius();
    return support_of(bare, precise(normal));
  }

  /// From the centre straight down to a walkable plane that it stands on.
  double height_over(Vec<D> normal) const {
    return support_of(figure_, precise(normal)) / dot(precise(normal), precise(up_));
  }

  /// Its position when it stands with its centre over the hit.
  Vec<D> standing_on(const Hit<D>& floor) const {
    return rounded(precise(floor.point) + precise(up_) * height_over(floor.normal));
  }

  SceneQuery<D> shape_cast(const Shape<D>& shape, Vec<D> position, Vec<D> motion = {}) const {
    return {{target_.world, filter_, cast_shape_of(shape, {position, rotation_}, motion), small_effort}, target_.scene};
  }

  std::optional<Hit<D>> raycast(Vec<D> origin, Vec<D> motion) const {
    return shape_cast(Ball<D>{}, origin, motion).first();
  }

  /// What it would stand on there without gravity.
  std::optional<Surface<D>> floor_at(Vec<D> position) const {
    return floor_under(target_.world, settings_, {.position = position, .up = up_});
  }

  /// Whether a step would leave it there, and not push it out of anything.
  bool fits_at(Vec<D> position) const { return shape_cast(with_skin(shape(), unworn_skin), position).fits(); }

  /// Visits the first hit of its shape on each other character.
  template <class Visitor>
  void for_each_character_hit(Vec<D> position, Vec<D> motion, const Visitor& visit) const {
    if (target_.scene == nullptr) return;
    Filter characters = filter_;
    characters.predicate = [](ColliderId collider, std::uint64_t /*tag*/) { return !collider; };
    const SceneQuery<D> query = {{target_.world, characters, cast_shape_of(shape(), {position, rotation_}, motion)},
                                 target_.scene};
    query.for_each_hit([&](const CastHit<D>& found) { visit(found.hit); });
  }

  /// One second among the colliders, from rest and without falling, so that a `move` is also the distance.
  Step<D> step(CharacterState<D>& state, Input<D> input) const {
    state.velocity = {};
    input.gravity_scale = 0;
    Step<D> result;
    step_character<D>({target_.world, filter_}, settings_, state, input, 1, result);
    return result;
  }

  /// Where a step leaves it. Far from the origin, a place at which it fits may still be a few roundings inside a wall.
  std::optional<Vec<D>> settled(Vec<D> position) const {
    CharacterState<D> state = {.position = position, .up = up_};
    if (step(state, {}).crushed || !fits_at(state.position)) return std::nullopt;
    return state.position;
  }

  /// Where it comes to stand if it is let down from `start` onto a walkable hit below, unless it slips off or is
  /// crushed.
  std::optional<Vec<D>> let_down(Vec<D> start, const Hit<D>& floor) const {
    CharacterState<D> state = {.position = start, .up = up_};
    const Step<D> fall = step(state, {.displacement = up_ * -dot(start - floor.point, up_)});
    const bool has_slipped = length(horizontal_part(fall.motion, up_)) > most_slip * radius();
    if (has_slipped || !state.is_on_ground()) return std::nullopt;
    // Whoever is put there has no ground yet, and must not be on the very point of slipping off an edge.
    const Vec<D> place = state.position;
    state = {.position = place, .up = up_};
    const Step<D> rest = step(state, {.displacement = up_ * (-skin * radius())});
    const float safe_level = max(limits_.walkable + slope_margin, steepest_edge);
    const float least_level = min(safe_level, dot(floor.normal, up_) - slope_margin);
    const bool is_borne = std::any_of(rest.contacts.begin(), rest.contacts.end(), [&](const Touch<D>& contact) {
      return contact.side == Side::floor && dot(contact.normal, up_) >= least_level;
    });
    return is_borne && !rest.crushed && state.is_on_ground() && fits_at(place) ? std::optional(place) : std::nullopt;
  }

 private:
  /// In radii.
  static constexpr float most_slip = 0.25f;

  /// In the cosine of a slope: about two degrees at the usual limit.
  static constexpr float slope_margin = 0.025f;

  /// The cosine of 60 degrees. On a steeper edge, a hair's gap is a long way down.
  static constexpr float steepest_edge = 0.5f;

  QueryTarget<D> target_;
  Filter filter_;
  CharacterSettings<D> settings_;
  Rotation<D> rotation_;
  CharacterProxy<D> figure_;
  WalkLimits limits_;
  Vec<D> up_;
};

}  // namespace sidle::detail
