// Giving a character another shape where it stands.
#include <sidle/probes.hpp>

#include "geometry/float_mode.hpp"
#include "movement/outer_limit.hpp"
#include "scene/probes/character_query.hpp"

namespace sidle {
namespace detail {
namespace {

template <int D>
bool only_shrinks(const Shape<D>& from, const Shape<D>& to) {
  const bool is_same_kind = (from.template get_if<Box<D>>() == nullptr) == (to.template get_if<Box<D>>() == nullptr);
  const CharacterSize before = size_of(from);
  const CharacterSize after = size_of(to);
  return is_same_kind && after.radius <= before.radius && after.height <= before.height;
}

/// The skin is asked for only overhead: a character that was placed by hand may have none left at its feet or sides.
template <int D>
bool can_grow(const CharacterQuery<D>& query, Vec<D> position) {
  const float headroom = size_of(with_skin(query.shape(), unworn_skin)).radius - query.radius();
  return query.shape_cast(query.shape(), position).fits() &&
         query.shape_cast(query.shape(), position + query.up() * headroom).fits();
}

/// How far the centre rises. On a slope a wider shape needs more than keeps its lowest point in place.
template <int D>
float lift_of(const CharacterQuery<D>& before, const CharacterQuery<D>& after, Vec<D> ground_normal) {
  const float on_the_flat = after.half_height() - before.half_height();
  const Vec<D> normal = normalized(ground_normal);
  if (!after.is_walkable(normal)) return on_the_flat;
  return max(on_the_flat, static_cast<float>(after.height_over(normal) - before.height_over(normal)));
}

/// Gives how far the centre has moved, or nothing if nothing has changed.
template <int D>
std::optional<Vec<D>> resize(const QueryTarget<D>& target, std::string_view call, CharacterSettings<D>& settings,
                             CharacterState<D>& state, const Shape<D>& shape) {
  CharacterSettings<D> resized = settings;
  resized.shape = shape;
  if (target.world.refuses(call, fault_of(settings, state)) || target.world.refuses(call, fault_of(resized, state)) ||
      target.world.refuses(call, fault_of_resize(settings.shape, shape, state.position))) {
    return std::nullopt;
  }
  const CharacterQuery<D> query(target, resized, state);
  const float lift =
      move_mode(settings) == MoveMode::walk ? lift_of<D>({target, settings, state}, query, state.ground_normal) : 0;
  const Vec<D> shift = motion_within(state.position, query.up() * lift, outer_limit_of(shape));
  if (!only_shrinks(settings.shape, shape) && !can_grow(query, state.position + shift)) return std::nullopt;
  settings = resized;
  state.position += shift;
  if (state.footing != 0) state.footing += lift;
  return shift;
}

}  // namespace
}  // namespace detail

template <int D>
bool try_resize(const World<D>& world, CharacterSettings<D>& settings, CharacterState<D>& state,
                const std::type_identity_t<Shape<D>>& shape) {
  const detail::StandardFloatMode mode;
  return detail::resize<D>({detail::Access::data(world)}, "try_resize", settings, state, shape).has_value();
}

template <int D>
bool Scene<D>::try_resize(CharacterId id, const Shape<D>& shape) {
  const detail::StandardFloatMode mode;
  constexpr std::string_view call = "Scene::try_resize";
  detail::Character<D>* character = data_->woken(call, id);
  if (character == nullptr) return false;
  const std::optional<Vec<D>> shift =
      detail::resize<D>({data_->colliders(), data_.get(), id}, call, character->settings, character->state, shape);
  if (!shift) return false;
  // So that a game which blends between the two positions sees the feet stay put too.
  character->previous_position += *shift;
  data_->character_index.forget_place_of(id.index);  // its own query may have made the tree
  data_->record_cold_data(*character);
  return true;
}

template bool try_resize<2>(const World2&, CharacterSettings2&, CharacterState2&, const Shape2&);
template bool try_resize<3>(const World3&, CharacterSettings3&, CharacterState3&, const Shape3&);
template bool Scene<2>::try_resize(CharacterId, const Shape2&);
template bool Scene<3>::try_resize(CharacterId, const Shape3&);

}  // namespace sidle
