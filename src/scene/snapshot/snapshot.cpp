// Saving and restoring a scene.
#include <sidle/snapshot.hpp>

#include "geometry/float_mode.hpp"
#include "scene/events/contacts.hpp"
#include "scene/snapshot/snapshot_data.hpp"

namespace sidle {
namespace {

using detail::Character;
using detail::SceneData;
using detail::SceneState;
using detail::SnapshotData;

/// Assignment alone would reserve just the items, and so allocate for every new record.
template <int D>
void copy_state(SceneState<D>& to, const SceneState<D>& from) {
  const auto reserve = [](auto& list, const auto& source) {
    if (list.capacity() < source.size()) list.reserve(2 * source.size());
  };
  reserve(to.motors, from.motors);
  reserve(to.moves, from.moves);
  reserve(to.changes, from.changes);
  reserve(to.trigger_overlaps, from.trigger_overlaps);
  reserve(to.contacts, from.contacts);
  reserve(to.contact_sides, from.contact_sides);
  to = from;
}

template <class Characters, class Visitor>
void for_each_prefetched(Characters& characters, const Visitor& visit) {
  constexpr std::size_t ahead = 8;
  for (std::size_t i = 0, count = characters.size(); i < count; ++i) {
    detail::prefetch_hot_data(characters[detail::min(i + ahead, count - 1)]);
    visit(characters[i]);
  }
}

template <int D>
void restore_colliders(SceneData<D>& scene, const SnapshotData<D>& saved) {
  saved.records.apply(detail::Access::data(scene.world), scene.records);
  saved.records.items().for_each_difference(scene.records.items(), [&](auto, const auto* record, const auto*) {
    scene.triangle_caches.forget_all();
    if (record != nullptr && record->def.reports_contacts) detail::add_reporter(scene, record->id);
  });
  detail::prune_reporters(scene);
  if (!scene.changes.empty() || saved.character_count == 0) scene.triangle_caches.forget_all();

  scene.forget_moves();
  if (!saved.moves.empty()) scene.move_of.resize(saved.records.count(), detail::no_index);
  for (std::uint32_t i = 0; i < saved.moves.size(); ++i) scene.move_of[saved.moves[i].collider.index] = i;
}

template <int D>
void restore_characters(SceneData<D>& scene, const SnapshotData<D>& saved) {
  scene.characters.resize(saved.character_count);
  saved.cold_data.for_each_difference(scene.cold_data, [&](std::uint32_t index, const auto* cold, const auto*) {
    if (cold != nullptr) static_cast<detail::ColdData<D>&>(scene.characters[index]) = *cold;
  });
  std::size_t place = 0;
  for_each_prefetched(scene.characters, [&](Character<D>& character) { place = saved.hot.read(place, character); });
}

}  // namespace

template <int D>
Snapshot<D>::Snapshot() = default;

template <int D>
Snapshot<D>::Snapshot(const Snapshot& other)
    : data_(other.data_ ? std::make_unique<SnapshotData<D>>(*other.data_) : nullptr) {}

template <int D>
Snapshot<D>& Snapshot<D>::operator=(const Snapshot& other) {
  if (this != &other) *this = Snapshot(other);
  return *this;
}

template <int D>
Snapshot<D>::Snapshot(Snapshot&& other) noexcept = default;

template <int D>
Snapshot<D>& Snapshot<D>::operator=(Snapshot&& other) noexcept = default;

template <int D>
Snapshot<D>::~Snapshot() = default;

template <int D>
std::uint32_t Snapshot<D>::simulation_version() const {
  return data().version;
}

template <int D>
const SnapshotData<D>& Snapshot<D>::data() const {
  static const SnapshotData<D> of_new_scene;
  return data_ ? *data_ : of_new_scene;
}

template <int D>
void Scene<D>::save(Snapshot<D>& snapshot) const {
  if (!snapshot.data_) snapshot.data_ = std::make_unique<SnapshotData<D>>();
  SnapshotData<D>& saved = *snapshot.data_;
  const SceneData<D>& scene = *data_;
  copy_state<D>(saved, scene);
  saved.version = simulation_version;
  saved.character_count = scene.characters.size();
  saved.hot.clear();
  for_each_prefetched(scene.characters, [&](const Character<D>& character) { saved.hot.push_back(character); });
}

template <int D>
void Scene<D>::restore(const Snapshot<D>& snapshot) {
  const detail::StandardFloatMode mode;
  const SnapshotData<D>& saved = snapshot.data();
  restore_colliders(*data_, saved);
  restore_characters(*data_, saved);
  copy_state<D>(*data_, saved);
  data_->vicinities.forget_all();
  data_->has_reporters = data_->has_reporters || !data_->reporters.empty();  // whatever bytes may have claimed
  data_->contact_events.clear();
  data_->trigger_events.clear();
}

template class Snapshot<2>;
template class Snapshot<3>;
template void Scene<2>::save(Snapshot2&) const;
template void Scene<3>::save(Snapshot3&) const;
template void Scene<2>::restore(const Snapshot2&);
template void Scene<3>::restore(const Snapshot3&);

}  // namespace sidle
