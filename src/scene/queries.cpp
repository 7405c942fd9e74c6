#include "scene/queries.hpp"

#include "geometry/float_mode.hpp"
#include "scene/meeting.hpp"
#include "world/order.hpp"
#include "world/ranking.hpp"

namespace sidle {
namespace detail {
namespace {

template <int D>
LayeredBounds<D> layered_bounds_of(const Character<D>& character) {
  if (!character.is_enabled) return {no_bounds<D>};
  return {bounds_of(proxy_of(character)), character.settings.layer, character.settings.mask};
}

/// Visits the first hit on each character, or at least on those within the share `limit` of the motion. The visitor may
/// lower that.
template <int D, class Visitor>
void for_each_character_hit(const SceneQuery<D>& query, const float& limit, const Visitor& visit) {
  if (query.scene == nullptr) return;
  const SceneData<D>& scene = *query.scene;
  const Filter& filter = query.colliders.filter;
  const BoxPath<D> path = path_of(query.colliders.cast_shape);
  const auto box_of = [&](std::uint32_t index) { return layered_bounds_of(scene.characters[index]); };
  const auto is_on_path = [&](const LayeredBounds<D>& box) {
    return box.collides_with(filter.layer, filter.mask) && path.entry(box) <= limit * BoxPath<D>::leeway;
  };
  scene.character_index.for_each_where(scene.roster.indices, box_of, is_on_path, [&](std::uint32_t index) {
    const Character<D>& character = scene.characters[index];
    if (!is_on_path(box_of(index)) || filter.ignore_character == character.id) return;
    if (filter.predicate && !filter.predicate({}, character.tag)) return;
    std::optional<CastHit<D>> found =
        sweep_against(collider_of(character), query.colliders.cast_shape, {.simd = scene.colliders().simd});
    if (!found) return;
    found->hit.character = character.id;
    visit(*found);
  });
}

/// Nothing, after an invalid argument.
template <int D>
std::optional<SceneQuery<D>> query_of(const SceneData<D>& scene, std::string_view call, const Shape<D>& shape,
                                      const Pose<D>& pose, Vec<D> motion, const Filter& filter) {
  const std::optional<Query<D>> query = checked_query<D>(scene.colliders(), call, shape, pose, motion, filter);
  if (!query) return std::nullopt;
  return SceneQuery<D>{*query, &scene};
}

}  // namespace

template <int D>
std::optional<Hit<D>> SceneQuery<D>::first() const {
  std::optional<Hit<D>> best = colliders.first();
  float limit = best ? best->fraction : whole_path;
  for_each_character_hit(*this, limit, [&](const CastHit<D>& found) {
    if (!best || comes_before(found.hit, *best)) best = found.hit;
    limit = best->fraction;
  });
  return best;
}

template <int D>
void SceneQuery<D>::for_each_hit(FunctionRef<const CastHit<D>&> visit) const {
  colliders.for_each_hit(visit);
  for_each_character_hit(*this, whole_path, visit);
}

template <int D>
std::size_t SceneQuery<D>::all(std::span<Hit<D>> hits) const {
  return rank_hits(*this, hits);
}

template <int D>
std::size_t SceneQuery<D>::overlaps(std::span<Contact<D>> contacts) const {
  return rank_contacts(*this, contacts);
}

template <int D>
bool SceneQuery<D>::fits() const {
  bool is_free = colliders.fits();
  if (is_free) for_each_character_hit(*this, whole_path, [&](const CastHit<D>& /*found*/) { is_free = false; });
  return is_free;
}

template struct SceneQuery<2>;
template struct SceneQuery<3>;

}  // namespace detail

template <int D>
std::optional<Hit<D>> Scene<D>::raycast(Vec<D> origin, Vec<D> motion, const Filter& filter) const {
  const detail::StandardFloatMode mode;
  const auto query = detail::query_of<D>(*data_, "Scene::raycast", Ball<D>{}, origin, motion, filter);
  return query ? query->first() : std::nullopt;
}

template <int D>
std::size_t Scene<D>::raycast_all(Vec<D> origin, Vec<D> motion, std::span<Hit<D>> hits, const Filter& filter) const {
  const detail::StandardFloatMode mode;
  const auto query = detail::query_of<D>(*data_, "Scene::raycast_all", Ball<D>{}, origin, motion, filter);
  return query ? query->all(hits) : 0;
}

template <int D>
std::optional<Hit<D>> Scene<D>::sweep(const Shape<D>& shape, Pose<D> pose, Vec<D> motion, const Filter& filter) const {
  const detail::StandardFloatMode mode;
  const auto query = detail::query_of<D>(*data_, "Scene::sweep", shape, pose, motion, filter);
  return query ? query->first() : std::nullopt;
}

template <int D>
std::size_t Scene<D>::sweep_all(const Shape<D>& shape, Pose<D> pose, Vec<D> motion, std::span<Hit<D>> hits,
                                const Filter& filter) const {
  const detail::StandardFloatMode mode;
  const auto query = detail::query_of<D>(*data_, "Scene::sweep_all", shape, pose, motion, filter);
  return query ? query->all(hits) : 0;
}

template <int D>
std::size_t Scene<D>::overlap(const Shape<D>& shape, Pose<D> pose, std::span<Contact<D>> contacts,
                              const Filter& filter) const {
  const detail::StandardFloatMode mode;
  const auto query = detail::query_of<D>(*data_, "Scene::overlap", shape, pose, {}, filter);
  return query ? query->overlaps(contacts) : 0;
}

template <int D>
bool Scene<D>::fits(const Shape<D>& shape, Pose<D> pose, const Filter& filter) const {
  const detail::StandardFloatMode mode;
  const auto query = detail::query_of<D>(*data_, "Scene::fits", shape, pose, {}, filter);
  return query && query->fits();
}

template std::optional<Hit2> Scene<2>::raycast(Vec2, Vec2, const Filter&) const;
template std::size_t Scene<2>::raycast_all(Vec2, Vec2, std::span<Hit2>, const Filter&) const;
template std::optional<Hit2> Scene<2>::sweep(const Shape2&, Pose2, Vec2, const Filter&) const;
template std::size_t Scene<2>::sweep_all(const Shape2&, Pose2, Vec2, std::span<Hit2>, const Filter&) const;
template std::size_t Scene<2>::overlap(const Shape2&, Pose2, std::span<Contact2>, const Filter&) const;
template bool Scene<2>::fits(const Shape2&, Pose2, const Filter&) const;

template std::optional<Hit3> Scene<3>::raycast(Vec3, Vec3, const Filter&) const;
template std::size_t Scene<3>::raycast_all(Vec3, Vec3, std::span<Hit3>, const Filter&) const;
template std::optional<Hit3> Scene<3>::sweep(const Shape3&, Pose3, Vec3, const Filter&) const;
template std::size_t Scene<3>::sweep_all(const Shape3&, Pose3, Vec3, std::span<Hit3>, const Filter&) const;
template std::size_t Scene<3>::overlap(const Shape3&, Pose3, std::span<Contact3>, const Filter&) const;
template bool Scene<3>::fits(const Shape3&, Pose3, const Filter&) const;

}  // namespace sidle
