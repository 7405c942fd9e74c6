// The contacts and events of a scene's last tick.
#include "c/call.hpp"

namespace sidle::c {
namespace {

template <int D>
std::uint32_t list_contacts(const SceneHandle<D>* scene, auto* pairs, std::uint32_t capacity) {
  Call call("contacts", scene);
  return call ? call.fill(pairs, capacity, scene->get().contacts()) : 0;
}

template <class Id, int D>
std::uint32_t list_contacts_of(const SceneHandle<D>* scene, auto id, auto* pairs, std::uint32_t capacity) {
  Call call("contacts_of", scene);
  return call ? call.fill(pairs, capacity, scene->get().contacts_of(to_cpp<Id>(id))) : 0;
}

template <int D>
std::uint32_t list_contact_events(const SceneHandle<D>* scene, sidle_contact_event* events, std::uint32_t capacity) {
  Call call("contact_events", scene);
  return call ? call.fill(events, capacity, scene->get().contact_events()) : 0;
}

template <int D>
std::uint32_t list_trigger_events(const SceneHandle<D>* scene, sidle_trigger_event* events, std::uint32_t capacity) {
  Call call("trigger_events", scene);
  return call ? call.fill(events, capacity, scene->get().trigger_events()) : 0;
}

}  // namespace

extern "C" {

uint32_t sidle_scene2_contacts(const sidle_scene2* scene, sidle_contact_pair2* pairs, uint32_t capacity) {
  return list_contacts(scene, pairs, capacity);
}

uint32_t sidle_scene2_contacts_of(const sidle_scene2* scene, sidle_collider_id id, sidle_contact_pair2* pairs,
                                  uint32_t capacity) {
  return list_contacts_of<ColliderId>(scene, id, pairs, capacity);
}

uint32_t sidle_scene2_contacts_of_character(const sidle_scene2* scene, sidle_character_id id,
                                            sidle_contact_pair2* pairs, uint32_t capacity) {
  return list_contacts_of<CharacterId>(scene, id, pairs, capacity);
}

uint32_t sidle_scene2_contact_events(const sidle_scene2* scene, sidle_contact_event* events, uint32_t capacity) {
  return list_contact_events(scene, events, capacity);
}

uint32_t sidle_scene2_trigger_events(const sidle_scene2* scene, sidle_trigger_event* events, uint32_t capacity) {
  return list_trigger_events(scene, events, capacity);
}

uint32_t sidle_scene3_contacts(const sidle_scene3* scene, sidle_contact_pair3* pairs, uint32_t capacity) {
  return list_contacts(scene, pairs, capacity);
}

uint32_t sidle_scene3_contacts_of(const sidle_scene3* scene, sidle_collider_id id, sidle_contact_pair3* pairs,
                                  uint32_t capacity) {
  return list_contacts_of<ColliderId>(scene, id, pairs, capacity);
}

uint32_t sidle_scene3_contacts_of_character(const sidle_scene3* scene, sidle_character_id id,
                                            sidle_contact_pair3* pairs, uint32_t capacity) {
  return list_contacts_of<CharacterId>(scene, id, pairs, capacity);
}

uint32_t sidle_scene3_contact_events(const sidle_scene3* scene, sidle_contact_event* events, uint32_t capacity) {
  return list_contact_events(scene, events, capacity);
}

uint32_t sidle_scene3_trigger_events(const sidle_scene3* scene, sidle_trigger_event* events, uint32_t capacity) {
  return list_trigger_events(scene, events, capacity);
}

}  // extern "C"

}  // namespace sidle::c
