// Adding, changing and reading what a scene holds.
#include <sidle/scene.hpp>

#include <limits>
#include <optional>
#include <tuple>
#include <utility>

#include "geometry/float_mode.hpp"
#include "movement/character_faults.hpp"
#include "movement/outer_limit.hpp"
#include "scene/events/contacts.hpp"
#include "scene/events/triggers.hpp"
#include "scene/platforms/conveyors.hpp"
#include "scene/platforms/would_crush.hpp"
#include "scene/scene_data.hpp"
#include "scene/snapshot/digests.hpp"
#include "scene/tick.hpp"

namespace sidle {
namespace {

using detail::Character;
using detail::SceneData;
using detail::StandardFloatMode;

/// Notes where a collider is, so that sleepers there wake.
template <int D>
void note_place(SceneData<D>& scene, ColliderId id) {
  const detail::Collider<D>* collider = scene.colliders().find(id);
  if (collider == nullptr) return;
  scene.vicinities.forget(id);
  if (scene.roster.living == 0) return;
  scene.changes.push_back(collider->bounds);
}

template <int D>
void note_def(SceneData<D>& scene, ColliderId id, const ColliderDef<D>& def) {
  scene.records.note(detail::Access::data(scene.world), id.index, &def);
  scene.has_conveyors = scene.has_conveyors || detail::has_belt(def);
  scene.has_platforms = scene.has_platforms || scene.has_conveyors;
  scene.has_triggers = scene.has_triggers || detail::holds_triggers(def);
  if (def.reports_contacts) detail::add_reporter(scene, id);
}

template <int D>
void cancel_move(SceneData<D>& scene, ColliderId id) {
  if (scene.find_move(id) == nullptr) return;
  const std::uint32_t place = scene.move_of[id.index];
  scene.moves[place] = scene.moves.back();
  scene.move_of[scene.moves[place].collider.index] = place;
  scene.moves.pop_back();
  scene.move_of[id.index] = detail::no_index;
}

bool is_same(const Pose2& a, const Pose2& b) {
  return a.position == b.position && a.rotation.cos == b.rotation.cos && a.rotation.sin == b.rotation.sin;
}

bool is_same(const Pose3& a, const Pose3& b) {
  const auto parts = [](Rotation3 turn) { return std::tuple(turn.x, turn.y, turn.z, turn.w); };
  return a.position == b.position && parts(a.rotation) == parts(b.rotation);
}

/// Nothing, after an invalid argument.
template <int D>
std::optional<detail::PlatformMove<D>> checked_move(const SceneData<D>& scene, std::string_view call, ColliderId id,
                                                    const Destination<D>& to) {
  const detail::WorldData<D>& world = scene.colliders();
  const detail::Collider<D>* collider = world.find(id);
  if (world.refuses(call, collider == nullptr ? "the collider id is null or stale" : nullptr)) return std::nullopt;
  const detail::PlatformMove<D>* earlier = scene.find_move(id);
  const Pose<D> pose(to.position,
                     to.rotation.value_or(earlier != nullptr ? earlier->to.rotation : collider->def.rotation));
  if (world.refuses(call, detail::fault_of(detail::posed(collider->def, pose)))) return std::nullopt;
  return detail::PlatformMove<D>{id, {collider->def.position, collider->def.rotation}, pose};
}

/// Does an edit that puts a collider elsewhere at once, or nowhere.
template <int D, class Edit>
bool edit_collider(SceneData<D>& scene, ColliderId id, const Edit& edit) {
  note_place(scene, id);
  if (!edit()) return false;
  note_place(scene, id);
  cancel_move(scene, id);
  return true;
}

template <int D>
void give_settings(SceneData<D>& scene, Character<D>& character, const CharacterSettings<D>& settings) {
  character.settings = settings;
  scene.record_cold_data(character);
  if (character.has_motor) {
    detail::MotorData<D>& motor = scene.motors[character.id.index];
    motor.tuning = detail::tuning_of(motor.settings, settings.gravity);
  }
  scene.character_layers |= settings.layer;
  scene.character_masks |= settings.mask;
  scene.has_reporters = scene.has_reporters || settings.reports_contacts;
}

template <int D>
CharacterId take_free_id(SceneData<D>& scene) {
  if (scene.first_free_character == detail::no_index) return {static_cast<std::uint32_t>(scene.characters.size()), 1};
  const Character<D>& removed = scene.characters[scene.first_free_character];
  scene.first_free_character = removed.next_free;
  scene.removed_digest -= detail::removed_digest_of<D>(removed);
  return {removed.id.index, removed.id.generation + 1};
}

template <int D>
void give_state(Character<D>& character, const CharacterState<D>& state) {
  if (state.position != character.state.position) character.previous_position = state.position;
  character.state = state;
}

template <int D>
const Character<D>& read(const SceneData<D>& scene, std::string_view call, CharacterId id) {
  const Character<D>* character = scene.checked(call, id);
  return character != nullptr ? *character : scene.nobody;
}

}  // namespace

template <int D>
Scene<D>::Scene() : Scene(WorldOptions{}) {}

template <int D>
Scene<D>::Scene(WorldOptions options) : data_(std::make_unique<SceneData<D>>(std::move(options))) {}

template <int D>
Scene<D>::Scene(const Scene& other) : data_(std::make_unique<SceneData<D>>(*other.data_)) {}

template <int D>
Scene<D>& Scene<D>::operator=(const Scene& other) {
  if (this != &other) *this = Scene(other);
  return *this;
}

template <int D>
Scene<D>::Scene(Scene&& other) noexcept = default;

template <int D>
Scene<D>& Scene<D>::operator=(Scene&& other) noexcept = default;

template <int D>
Scene<D>::~Scene() = default;

template <int D>
bool Scene<D>::tick(float dt, const TickOptions& options) {
  const StandardFloatMode mode;
  if (data_->colliders().refuses("Scene::tick", detail::fault_of_time_step(dt))) return false;
  detail::tick(*data_, dt, options);
  return true;
}

template <int D>
const World<D>& Scene<D>::world() const {
  return data_->world;
}

template <int D>
ColliderId Scene<D>::add(const ColliderDef<D>& collider) {
  const ColliderId id = data_->world.add(collider);
  if (id) note_def(*data_, id, collider);
  note_place(*data_, id);
  return id;
}

template <int D>
bool Scene<D>::remove(ColliderId id) {
  if (!edit_collider(*data_, id, [&] { return data_->world.remove(id); })) return false;
  data_->records.note(detail::Access::data(data_->world), id.index, nullptr);
  return true;
}

template <int D>
bool Scene<D>::contains(ColliderId id) const {
  return data_->world.contains(id);
}

template <int D>
bool Scene<D>::replace(ColliderId id, const ColliderDef<D>& collider) {
  const detail::PlatformMove<D>* move = data_->find_move(id);
  const bool keeps_its_move = move != nullptr && is_same(move->from, {collider.position, collider.rotation});
  const Pose<D> goal = keeps_its_move ? move->to : Pose<D>{};
  if (!edit_collider(*data_, id, [&] { return data_->world.replace(id, collider); })) return false;
  note_def(*data_, id, collider);
  if (keeps_its_move) move_to(id, goal);
  return true;
}

template <int D>
bool Scene<D>::teleport(ColliderId id, Destination<D> to) {
  if (!edit_collider(*data_, id, [&] { return data_->world.teleport(id, to); })) return false;
  data_->records.note_pose(id.index, {to.position, data_->colliders().find(id)->def.rotation});
  return true;
}

template <int D>
bool Scene<D>::move_to(ColliderId id, Destination<D> to) {
  const StandardFloatMode mode;
  const std::optional<detail::PlatformMove<D>> move = checked_move(*data_, "Scene::move_to", id, to);
  if (!move) return false;
  cancel_move(*data_, id);
  if (is_same(move->from, move->to)) return true;
  data_->has_platforms = true;
  data_->move_of.resize(data_->colliders().colliders.size(), detail::no_index);
  data_->move_of[id.index] = static_cast<std::uint32_t>(data_->moves.size());
  data_->moves.push_back(*move);
  return true;
}

template <int D>
CharacterId Scene<D>::would_crush(ColliderId id, Destination<D> to) const {
  const StandardFloatMode mode;
  const std::optional<detail::PlatformMove<D>> move = checked_move(*data_, "Scene::would_crush", id, to);
  return move ? detail::first_crushed_by(*data_, *move) : CharacterId{};
}

template <int D>
CharacterId Scene<D>::add_character(const CharacterSettings<D>& settings, Vec<D> position, std::uint64_t tag) {
  const detail::StandardFloatMode mode;
  const CharacterState<D> state{.position = position};
  if (data_->colliders().refuses("Scene::add_character", detail::fault_of(settings, state)) ||
      data_->colliders().refuses("Scene::add_character", detail::fault_of_place(settings.shape, position)))
    return {};
  // Made first, because `settings` may be those of another character, which a longer list would move.
  Character<D> added;
  added.id = take_free_id(*data_);
  added.is_alive = added.is_enabled = true;
  added.tag = tag;
  added.state = state;
  added.previous_position = position;
  added.step.ok = true;
  give_settings(*data_, added, settings);
  if (added.id.index == data_->characters.size()) data_->characters.emplace_back();
  data_->characters[added.id.index] = added;
  if (data_->roster.add(added.id.index)) data_->character_index.note_roster(data_->roster.indices.size());
  data_->character_index.forget_place_of(added.id.index);
  return added.id;
}

template <int D>
bool Scene<D>::remove(CharacterId id) {
  Character<D>* character = data_->woken("Scene::remove", id);
  if (character == nullptr) return false;
  *character = {};
  character->id = id;
  if (id.generation != std::numeric_limits<std::uint32_t>::max()) {
    character->next_free = std::exchange(data_->first_free_character, id.index);
  }
  data_->record_cold_data(*character);
  data_->removed_digest += detail::removed_digest_of<D>(*character);
  if (data_->roster.remove_one([&](std::uint32_t index) { return data_->characters[index].is_alive; }))
    data_->character_index.note_roster(data_->roster.indices.size());
  return true;
}

template <int D>
bool Scene<D>::contains(CharacterId id) const {
  return data_->find(id) != nullptr;
}

template <int D>
bool Scene<D>::teleport(CharacterId id, Vec<D> position, Vec<D> velocity) {
  const detail::StandardFloatMode mode;
  Character<D>* character = data_->woken("Scene::teleport", id);
  if (character == nullptr) return false;
  const CharacterState<D> state{.position = position, .velocity = velocity, .up = character->state.up};
  if (data_->colliders().refuses("Scene::teleport", detail::fault_of(state)) ||
      data_->colliders().refuses("Scene::teleport", detail::fault_of_place(character->settings.shape, position)))
    return false;
  give_state(*character, state);
  if (character->has_motor) {
    Motor& motor = data_->motors[id.index].motor;
    // A button that is still down is no new press, and letting it go still cuts a jump short.
    motor = {.rise_speed = motor.rise_speed, .was_held = motor.was_held};
  }
  return true;
}

template <int D>
bool Scene<D>::set_state(CharacterId id, const CharacterState<D>& state) {
  const detail::StandardFloatMode mode;
  constexpr std::string_view call = "Scene::set_state";
  Character<D>* character = data_->woken(call, id);
  if (character == nullptr || data_->colliders().refuses(call, detail::fault_of(character->settings, state)))
    return false;
  if (data_->colliders().refuses(call, detail::fault_of_ground(state))) return false;
  if (state.position != character->state.position &&
      data_->colliders().refuses(call, detail::fault_of_place(character->settings.shape, state.position)))
    return false;
  data_->has_platforms = data_->has_platforms || state.ground_velocity != Vec<D>{} || state.ride != Ride<D>{};
  give_state(*character, state);
  return true;
}

template <int D>
bool Scene<D>::set_settings(CharacterId id, const CharacterSettings<D>& settings) {
  const detail::StandardFloatMode mode;
  constexpr std::string_view call = "Scene::set_settings";
  Character<D>* character = data_->woken(call, id);
  if (character == nullptr || data_->colliders().refuses(call, detail::fault_of(settings, character->state)))
    return false;
  const char* fault = detail::fault_of_resize(character->settings.shape, settings.shape, character->state.position);
  if (data_->colliders().refuses(call, fault)) return false;
  give_settings(*data_, *character, settings);
  return true;
}

template <int D>
bool Scene<D>::set_enabled(CharacterId id, bool enabled) {
  Character<D>* character = data_->woken("Scene::set_enabled", id);
  if (character == nullptr) return false;
  if (character->is_enabled && !enabled) {
    character->previous_position = character->state.position;
    character->state = {
        .position = character->state.position, .velocity = character->state.velocity, .up = character->state.up};
    character->step = {.ok = true};
  }
  character->is_enabled = enabled;
  data_->vicinities.forget(id);
  return true;
}

template <int D>
const CharacterState<D>& Scene<D>::state(CharacterId id) const {
  return read(*data_, "Scene::state", id).state;
}

template <int D>
const CharacterSettings<D>& Scene<D>::settings(CharacterId id) const {
  return read(*data_, "Scene::settings", id).settings;
}

template <int D>
const Step<D>& Scene<D>::last_step(CharacterId id) const {
  return read(*data_, "Scene::last_step", id).step;
}

template <int D>
Vec<D> Scene<D>::previous_position(CharacterId id) const {
  return read(*data_, "Scene::previous_position", id).previous_position;
}

template <int D>
bool Scene<D>::is_enabled(CharacterId id) const {
  return read(*data_, "Scene::is_enabled", id).is_enabled;
}

template <int D>
std::uint64_t Scene<D>::tag(CharacterId id) const {
  return read(*data_, "Scene::tag", id).tag;
}

template <int D>
std::size_t Scene<D>::read_characters(std::span<CharacterEntry<D>> entries) const {
  std::size_t total = 0;
  for (const std::uint32_t index : data_->roster.indices) {
    const Character<D>& character = data_->characters[index];
    if (!character.is_alive) continue;
    if (total < entries.size()) entries[total] = detail::entry_of(character);
    ++total;
  }
  return total;
}

template class Scene<2>;
template class Scene<3>;

}  // namespace sidle
