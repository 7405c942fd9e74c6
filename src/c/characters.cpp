// The characters of a scene.
#include "c/call.hpp"
#include "scene/steering.hpp"

namespace sidle::c {
namespace {

template <int D>
sidle_character_id add_character(SceneHandle<D>* scene, const auto* given, auto position, std::uint64_t tag) {
  Call call("add_character", scene);
  const auto settings = call.read<CharacterSettings<D>>(given);
  return to_c<sidle_character_id>(call ? scene->edit().add_character(settings, to_vec(position), tag) : CharacterId{});
}

template <int D>
bool set_input(SceneHandle<D>* scene, sidle_character_id id, const auto* given) {
  Call call("set_input", scene);
  const auto input = call.read<Input<D>>(given);
  return call && scene->edit().set_input(to_cpp<CharacterId>(id), input);
}

template <class Item, int D, class Given>
bool set_many(const char* name, SceneHandle<D>* scene, const sidle_character_id* given_ids, const Given* given_items,
              std::uint32_t count) {
  Call call(name, scene);
  const auto ids = call.items(given_ids, count);
  const auto items = call.items(given_items, count);
  return call && detail::give_many(
                     detail::Access::data(scene->edit()), name, count,
                     [ids](std::size_t i) { return to_cpp<CharacterId>(ids[i]); },
                     [items](std::size_t i) { return to_cpp<Item>(items[i]); });
}

template <int D>
bool set_motor(SceneHandle<D>* scene, sidle_character_id id, const sidle_motor_settings* given) {
  Call call("set_motor", scene);
  const auto settings = call.read<MotorSettings>(given);
  return call && scene->edit().set_motor(to_cpp<CharacterId>(id), settings);
}

template <int D>
bool remove_motor(SceneHandle<D>* scene, sidle_character_id id) {
  return Call("remove_motor", scene) && scene->edit().remove_motor(to_cpp<CharacterId>(id));
}

template <int D>
bool set_controls(SceneHandle<D>* scene, sidle_character_id id, const auto* given) {
  Call call("set_controls", scene);
  const auto controls = call.read<Controls<D>>(given);
  return call && scene->edit().set_controls(to_cpp<CharacterId>(id), controls);
}

template <int D>
bool get_motor(const SceneHandle<D>* scene, sidle_character_id id, sidle_motor* out) {
  return Call("motor", scene) && write_answer(out, scene->get().motor(to_cpp<CharacterId>(id)));
}

template <int D>
bool set_motor_state(SceneHandle<D>* scene, sidle_character_id id, const sidle_motor* given) {
  Call call("set_motor_state", scene);
  const auto motor = call.read<Motor>(given);
  return call && scene->edit().set_motor_state(to_cpp<CharacterId>(id), motor);
}

template <int D, class Vector>
bool teleport_character(SceneHandle<D>* scene, sidle_character_id id, Vector position, Vector velocity) {
  return Call("teleport_character", scene) &&
         scene->edit().teleport(to_cpp<CharacterId>(id), to_vec(position), to_vec(velocity));
}

template <int D>
bool set_state(SceneHandle<D>* scene, sidle_character_id id, const auto* given) {
  Call call("set_state", scene);
  const auto state = call.read<CharacterState<D>>(given);
  return call && scene->edit().set_state(to_cpp<CharacterId>(id), state);
}

template <int D>
bool set_settings(SceneHandle<D>* scene, sidle_character_id id, const auto* given) {
  Call call("set_settings", scene);
  const auto settings = call.read<CharacterSettings<D>>(given);
  return call && scene->edit().set_settings(to_cpp<CharacterId>(id), settings);
}

template <int D>
bool set_enabled(SceneHandle<D>* scene, sidle_character_id id, sidle_bool enabled) {
  return Call("set_enabled", scene) && scene->edit().set_enabled(to_cpp<CharacterId>(id), enabled != 0);
}

/// The scene itself would answer a stale id with defaults, which the caller could not tell from an answer.
template <int D>
bool knows(Call& call, const SceneHandle<D>* scene, sidle_character_id id) {
  return call && call.require(scene->get().contains(to_cpp<CharacterId>(id)), "the id is stale or null");
}

template <int D>
bool get_state(const SceneHandle<D>* scene, sidle_character_id id, auto* out) {
  Call call("state", scene);
  return knows(call, scene, id) && call.write(out, scene->get().state(to_cpp<CharacterId>(id)));
}

template <int D>
bool get_settings(const SceneHandle<D>* scene, sidle_character_id id, auto* out) {
  Call call("settings", scene);
  return knows(call, scene, id) && call.write(out, scene->get().settings(to_cpp<CharacterId>(id)));
}

template <int D>
bool get_last_step(const SceneHandle<D>* scene, sidle_character_id id, auto* out) {
  Call call("last_step", scene);
  return knows(call, scene, id) && call.write(out, scene->get().last_step(to_cpp<CharacterId>(id)));
}

template <class C, int D>
C previous_position(const SceneHandle<D>* scene, sidle_character_id id) {
  return Call("previous_position", scene) ? to_c<C>(scene->get().previous_position(to_cpp<CharacterId>(id))) : C{};
}

template <int D>
bool is_enabled(const SceneHandle<D>* scene, sidle_character_id id) {
  return Call("is_enabled", scene) && scene->get().is_enabled(to_cpp<CharacterId>(id));
}

template <int D>
std::uint64_t tag_of(const SceneHandle<D>* scene, sidle_character_id id) {
  return Call("tag", scene) ? scene->get().tag(to_cpp<CharacterId>(id)) : 0;
}

template <int D, class Entry, class State>
std::uint32_t read_characters(const SceneHandle<D>* scene, Entry* entries, State* states, std::uint32_t capacity) {
  if (!Call("read_characters", scene)) return 0;
  std::uint32_t total = 0;
  const detail::SceneData<D>& data = detail::Access::data(scene->get());
  for (const std::uint32_t index : data.roster.indices) {
    const detail::Character<D>& character = data.characters[index];
    if (!character.is_alive) continue;
    if (total < capacity && entries != nullptr) entries[total] = to_c<Entry>(detail::entry_of(character));
    if (total < capacity && states != nullptr) states[total] = to_c<State>(character.state);
    ++total;
  }
  return total;
}

}  // namespace

extern "C" {

sidle_character_id sidle_scene2_add_character(sidle_scene2* scene, const sidle_character_settings2* settings,
                                              sidle_vec2 position, uint64_t tag) {
  return add_character(scene, settings, position, tag);
}

sidle_bool sidle_scene2_set_input(sidle_scene2* scene, sidle_character_id id, const sidle_input2* input) {
  return set_input(scene, id, input);
}

sidle_bool sidle_scene2_set_many_inputs(sidle_scene2* scene, const sidle_character_id* ids, const sidle_input2* inputs,
                                        uint32_t count) {
  return set_many<Input2>("set_many_inputs", scene, ids, inputs, count);
}

sidle_bool sidle_scene2_set_motor(sidle_scene2* scene, sidle_character_id id, const sidle_motor_settings* settings) {
  return set_motor(scene, id, settings);
}

sidle_bool sidle_scene2_remove_motor(sidle_scene2* scene, sidle_character_id id) { return remove_motor(scene, id); }

sidle_bool sidle_scene2_set_controls(sidle_scene2* scene, sidle_character_id id, const sidle_controls2* controls) {
  return set_controls(scene, id, controls);
}

sidle_bool sidle_scene2_set_many_controls(sidle_scene2* scene, const sidle_character_id* ids,
                                          const sidle_controls2* controls, uint32_t count) {
  return set_many<Controls2>("set_many_controls", scene, ids, controls, count);
}

sidle_bool sidle_scene2_motor(const sidle_scene2* scene, sidle_character_id id, sidle_motor* motor) {
  return get_motor(scene, id, motor);
}

sidle_bool sidle_scene2_set_motor_state(sidle_scene2* scene, sidle_character_id id, const sidle_motor* motor) {
  return set_motor_state(scene, id, motor);
}

sidle_bool sidle_scene2_teleport_character(sidle_scene2* scene, sidle_character_id id, sidle_vec2 position) {
  return teleport_character(scene, id, position, {});
}

sidle_bool sidle_scene2_teleport_moving_character(sidle_scene2* scene, sidle_character_id id, sidle_vec2 position,
                                                  sidle_vec2 velocity) {
  return teleport_character(scene, id, position, velocity);
}

sidle_bool sidle_scene2_set_state(sidle_scene2* scene, sidle_character_id id, const sidle_character_state2* state) {
  return set_state(scene, id, state);
}

sidle_bool sidle_scene2_set_settings(sidle_scene2* scene, sidle_character_id id,
                                     const sidle_character_settings2* settings) {
  return set_settings(scene, id, settings);
}

sidle_bool sidle_scene2_set_enabled(sidle_scene2* scene, sidle_character_id id, sidle_bool enabled) {
  return set_enabled(scene, id, enabled);
}

sidle_bool sidle_scene2_state(const sidle_scene2* scene, sidle_character_id id, sidle_character_state2* state) {
  return get_state(scene, id, state);
}

sidle_bool sidle_scene2_settings(const sidle_scene2* scene, sidle_character_id id,
                                 sidle_character_settings2* settings) {
  return get_settings(scene, id, settings);
}

sidle_bool sidle_scene2_last_step(const sidle_scene2* scene, sidle_character_id id, sidle_step2* step) {
  return get_last_step(scene, id, step);
}

sidle_vec2 sidle_scene2_previous_position(const sidle_scene2* scene, sidle_character_id id) {
  return previous_position<sidle_vec2>(scene, id);
}

sidle_bool sidle_scene2_is_enabled(const sidle_scene2* scene, sidle_character_id id) { return is_enabled(scene, id); }

uint64_t sidle_scene2_tag(const sidle_scene2* scene, sidle_character_id id) { return tag_of(scene, id); }

uint32_t sidle_scene2_read_characters(const sidle_scene2* scene, sidle_character_entry2* entries,
                                      sidle_character_state2* states, uint32_t capacity) {
  return read_characters(scene, entries, states, capacity);
}

sidle_character_id sidle_scene3_add_character(sidle_scene3* scene, const sidle_character_settings3* settings,
                                              sidle_vec3 position, uint64_t tag) {
  return add_character(scene, settings, position, tag);
}

sidle_bool sidle_scene3_set_input(sidle_scene3* scene, sidle_character_id id, const sidle_input3* input) {
  return set_input(scene, id, input);
}

sidle_bool sidle_scene3_set_many_inputs(sidle_scene3* scene, const sidle_character_id* ids, const sidle_input3* inputs,
                                        uint32_t count) {
  return set_many<Input3>("set_many_inputs", scene, ids, inputs, count);
}

sidle_bool sidle_scene3_set_motor(sidle_scene3* scene, sidle_character_id id, const sidle_motor_settings* settings) {
  return set_motor(scene, id, settings);
}

sidle_bool sidle_scene3_remove_motor(sidle_scene3* scene, sidle_character_id id) { return remove_motor(scene, id); }

sidle_bool sidle_scene3_set_controls(sidle_scene3* scene, sidle_character_id id, const sidle_controls3* controls) {
  return set_controls(scene, id, controls);
}

sidle_bool sidle_scene3_set_many_controls(sidle_scene3* scene, const sidle_character_id* ids,
                                          const sidle_controls3* controls, uint32_t count) {
  return set_many<Controls3>("set_many_controls", scene, ids, controls, count);
}

sidle_bool sidle_scene3_motor(const sidle_scene3* scene, sidle_character_id id, sidle_motor* motor) {
  return get_motor(scene, id, motor);
}

sidle_bool sidle_scene3_set_motor_state(sidle_scene3* scene, sidle_character_id id, const sidle_motor* motor) {
  return set_motor_state(scene, id, motor);
}

sidle_bool sidle_scene3_teleport_character(sidle_scene3* scene, sidle_character_id id, sidle_vec3 position) {
  return teleport_character(scene, id, position, {});
}

sidle_bool sidle_scene3_teleport_moving_character(sidle_scene3* scene, sidle_character_id id, sidle_vec3 position,
                                                  sidle_vec3 velocity) {
  return teleport_character(scene, id, position, velocity);
}

sidle_bool sidle_scene3_set_state(sidle_scene3* scene, sidle_character_id id, const sidle_character_state3* state) {
  return set_state(scene, id, state);
}

sidle_bool sidle_scene3_set_settings(sidle_scene3* scene, sidle_character_id id,
                                     const sidle_character_settings3* settings) {
  return set_settings(scene, id, settings);
}

sidle_bool sidle_scene3_set_enabled(sidle_scene3* scene, sidle_character_id id, sidle_bool enabled) {
  return set_enabled(scene, id, enabled);
}

sidle_bool sidle_scene3_state(const sidle_scene3* scene, sidle_character_id id, sidle_character_state3* state) {
  return get_state(scene, id, state);
}

sidle_bool sidle_scene3_settings(const sidle_scene3* scene, sidle_character_id id,
                                 sidle_character_settings3* settings) {
  return get_settings(scene, id, settings);
}

sidle_bool sidle_scene3_last_step(const sidle_scene3* scene, sidle_character_id id, sidle_step3* step) {
  return get_last_step(scene, id, step);
}

sidle_vec3 sidle_scene3_previous_position(const sidle_scene3* scene, sidle_character_id id) {
  return previous_position<sidle_vec3>(scene, id);
}

sidle_bool sidle_scene3_is_enabled(const sidle_scene3* scene, sidle_character_id id) { return is_enabled(scene, id); }

uint64_t sidle_scene3_tag(const sidle_scene3* scene, sidle_character_id id) { return tag_of(scene, id); }

uint32_t sidle_scene3_read_characters(const sidle_scene3* scene, sidle_character_entry3* entries,
                                      sidle_character_state3* states, uint32_t capacity) {
  return read_characters(scene, entries, states, capacity);
}

}  // extern "C"

}  // namespace sidle::c
