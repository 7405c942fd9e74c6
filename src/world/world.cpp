#include <limits>
#include <utility>

#include <sidle/world.hpp>

#include "geometry/dispatch.hpp"
#include "geometry/float_mode.hpp"
#include "world/narrow_phase.hpp"
#include "world/queries.hpp"
#include "world/world_data.hpp"

namespace sidle {
namespace {

using detail::Collider;
using detail::StandardFloatMode;
using detail::WorldData;

template <int D>
bool redefine(WorldData<D>& world, std::string_view call, ColliderId id, const ColliderDef<D>& def) {
  if (world.refuses(call, detail::fault_of(def))) return false;
  world.place(id.index, def);
  return true;
}

template <int D>
Collider<D>& vacant_slot(WorldData<D>& world) {
  if (world.first_free == detail::no_index) {
    const auto index = static_cast<std::uint32_t>(world.colliders.size());
    return world.colliders.emplace_back(Collider<D>{.id = {.index = index}});
  }
  Collider<D>& slot = world.colliders[world.first_free];
  world.first_free = std::exchange(slot.next_free, detail::no_index);
  return slot;
}

template <int D>
ColliderDef<D> shifted(ColliderDef<D> def, Vec<D> origin) {
  def.position -= origin;
  return def;
}

}  // namespace

template <int D>
World<D>::World() : World(WorldOptions{}) {}

template <int D>
World<D>::World(WorldOptions options) : data_(std::make_unique<WorldData<D>>()) {
  data_->on_error = std::exchange(options.on_error, nullptr);
  const bool available = is_available(options.simd);
  if (!available) data_->report("World: this build or processor lacks the chosen vector instructions");
  data_->simd = available && options.simd != Simd::best ? options.simd : detail::best_simd();
}

template <int D>
World<D>::World(const World& other) : data_(std::make_unique<WorldData<D>>(*other.data_)) {}

template <int D>
World<D>& World<D>::operator=(const World& other) {
  if (this != &other) *this = World(other);
  return *this;
}

template <int D>
World<D>::World(World&& other) noexcept = default;

template <int D>
World<D>& World<D>::operator=(World&& other) noexcept = default;

template <int D>
World<D>::~World() = default;

template <int D>
ColliderId World<D>::add(const ColliderDef<D>& collider) {
  const StandardFloatMode mode;
  if (data_->refuses("World::add", detail::fault_of(collider))) return {};
  Collider<D>& added = vacant_slot(*data_);
  ++added.id.generation;
  data_->place(added.id.index, collider);
  return added.id;
}

template <int D>
bool World<D>::remove(ColliderId id) {
  const StandardFloatMode mode;
  if (data_->refuses("World::remove", fault_of_id(*data_, id))) return false;
  data_->vacate(id.index);
  // An index whose generations are used up is retired, so that a stale id never names another collider.
  if (id.generation != std::numeric_limits<std::uint32_t>::max()) {
    data_->colliders[id.index].next_free = std::exchange(data_->first_free, id.index);
  }
  return true;
}

template <int D>
bool World<D>::teleport(ColliderId id, Destination<D> to) {
  const StandardFloatMode mode;
  if (data_->refuses("World::teleport", fault_of_id(*data_, id))) return false;
  ColliderDef<D> moved = data_->colliders[id.index].def;
  moved.position = to.position;
  moved.rotation = to.rotation.value_or(moved.rotation);
  return redefine(*data_, "World::teleport", id, moved);
}

template <int D>
bool World<D>::replace(ColliderId id, const ColliderDef<D>& collider) {
  const StandardFloatMode mode;
  if (data_->refuses("World::replace", fault_of_id(*data_, id))) return false;
  return redefine(*data_, "World::replace", id, collider);
}

template <int D>
bool World<D>::shift_origin(Vec<D> origin) {
  const StandardFloatMode mode;
  const char* fault = detail::is_sane(origin) ? nullptr : "the origin is NaN or beyond 1e12";
  for (const Collider<D>& collider : data_->colliders) {
    if (fault == nullptr && collider.is_alive()) fault = detail::fault_of(shifted(collider.def, origin));
  }
  if (data_->refuses("World::shift_origin", fault)) return false;
  data_->tree.shift(origin);
  for (const Collider<D>& collider : data_->colliders) {
    if (collider.is_alive()) data_->place(collider.id.index, shifted(collider.def, origin));
  }
  return true;
}

template <int D>
bool World<D>::contains(ColliderId id) const {
  return data_->find(id) != nullptr;
}

template <int D>
std::optional<ColliderDef<D>> World<D>::get(ColliderId id) const {
  const Collider<D>* collider = data_->find(id);
  if (collider == nullptr) return std::nullopt;
  return collider->def;
}

template <int D>
std::size_t World<D>::size() const {
  return data_->size;
}

template <int D>
Simd World<D>::simd() const {
  return data_->simd;
}

template <int D>
std::optional<Hit<D>> World<D>::raycast(Vec<D> origin, Vec<D> motion, const Filter& filter) const {
  const StandardFloatMode mode;
  const auto query = detail::checked_query<D>(*data_, "World::raycast", Ball<D>{}, origin, motion, filter);
  return query ? query->first() : std::nullopt;
}

template <int D>
std::size_t World<D>::raycast_all(Vec<D> origin, Vec<D> motion, std::span<Hit<D>> hits, const Filter& filter) const {
  const StandardFloatMode mode;
  const auto query = detail::checked_query<D>(*data_, "World::raycast_all", Ball<D>{}, origin, motion, filter);
  return query ? query->all(hits) : 0;
}

template <int D>
std::optional<Hit<D>> World<D>::sweep(const Shape<D>& shape, Pose<D> pose, Vec<D> motion, const Filter& filter) const {
  const StandardFloatMode mode;
  const auto query = detail::checked_query<D>(*data_, "World::sweep", shape, pose, motion, filter);
  return query ? query->first() : std::nullopt;
}

template <int D>
std::size_t World<D>::sweep_all(const Shape<D>& shape, Pose<D> pose, Vec<D> motion, std::span<Hit<D>> hits,
                                const Filter& filter) const {
  const StandardFloatMode mode;
  const auto query = detail::checked_query<D>(*data_, "World::sweep_all", shape, pose, motion, filter);
  return query ? query->all(hits) : 0;
}

template <int D>
std::size_t World<D>::overlap(const Shape<D>& shape, Pose<D> pose, std::span<Contact<D>> contacts,
                              const Filter& filter) const {
  const StandardFloatMode mode;
  const auto query = detail::checked_query<D>(*data_, "World::overlap", shape, pose, {}, filter);
  return query ? query->overlaps(contacts) : 0;
}

template <int D>
bool World<D>::fits(const Shape<D>& shape, Pose<D> pose, const Filter& filter) const {
  const StandardFloatMode mode;
  const auto query = detail::checked_query<D>(*data_, "World::fits", shape, pose, {}, filter);
  return query && query->fits();
}

template class World<2>;
template class World<3>;

}  // namespace sidle
