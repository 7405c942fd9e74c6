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
  reserve(to.roster.indices, from.roster.indices);
  reserve(to.moves, from.moves);
  reserve(to.changes, from.changes);
  reserve(to.trigger_overlaps, from.trigger_overlaps);
  reserve(to.contacts, from.contacts);
  reserve(to.contact_sides, from.contact_sides);
  to = from;
}

/// Those of removed characters are left as they are.
template <int D>
void copy_motors(std::vector<detail::MotorData<D>>& to, const std::vector<detail::MotorData<D>>& from,
                 const detail::Roster& roster) {
  if (to.size() < from.size()) to.resize(from.size());
  for (const std::uint32_t index : roster.indices) {
    if (index >= from.size()) break;
    to[index] = from[index];
  }
}

template <class Characters, class Visitor>
void for_each_prefetched(Characters& characters, const detail::Roster& roster, const Visitor& visit) {
  constexpr std::size_t ahead = 8;
  for (std::size_t i = 0, count = roster.indices.size(); i < count; ++i) {
    detail::prefetch_hot_data(characters[roster.indices[detail::min(i + ahead, count - 1)]]);
    visit(characters[roster.indices[i]]);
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
  if (!scene.changes.empty() || saved.roster.living == 0) scene.triangle_caches.forget_all();

  scene.forget_moves();
  if (!saved.moves.empty()) scene.move_of.resize(saved.records.count(), detail::no_index);
  for (std::uint32_t i = 0; i < saved.moves.size(); ++i) scene.move_of[saved.moves[i].collider.index] = i;
}

template <int D>
void restore_characters(SceneData<D>& scene, const SnapshotData<D>& saved) {
  scene.characters.resize(saved.character_count);
  saved.cold_data.for_each_difference(scene.cold_data, [&](std::uint32_t index, const auto* cold, const auto*) {
    if (cold != nullptr && !cold->is_alive) scene.characters[index] = {};
    if (cold != nullptr) static_cast<detail::ColdData<D>&>(scene.characters[index]) = *cold;
  });
  std::size_t place = 0;
  for_each_prefetched(scene.characters, saved.roster,
                      [&](Character<D>& character) { place = saved.hot.read(place, character); });
  copy_motors(scene.motors, saved.motors, saved.roster);
  if (scene.roster.indices != saved.roster.indices) scene.character_index.note_roster(saved.roster.indices.size());
  scene.character_index.forget_places();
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
  for_each_prefetched(scene.characters, scene.roster,
                      [&](const Character<D>& character) { saved.hot.push_back(character); });
  copy_motors(saved.motors, scene.motors, scene.roster);
}

template <int D>
void Scene<D>::restore(const Snapshot<D>& snapshot) {
  const detail::StandardFloatMode mode;
  const SnapshotData<D>& saved = snapshot.data();
  restore_colliders(*data_, saved);
  restore_characters(*data_, saved);
  copy_state<D>(*data_, saved);
  data_->vicinities.forget_all(saved.roster.indices);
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
