#include "scene/crowd/near_misses.hpp"

#include <algorithm>

#include "movement/horizontal_part.hpp"
#include "scene/crowd/separating_plane.hpp"

namespace sidle::detail {
namespace {

// Two contacts whose normals have a larger dot product than this hold a character up alike.
constexpr float alike = 0.9f;

/// Gives the velocity back the part along `way` that it would have had with nothing in the way.
template <int D>
void restore_velocity(Character<D>& character, Vec<D> way) {
  character.state.velocity += way * dot(character.free_velocity - character.state.velocity, way);
}

template <int D>
void forget_contact(Character<D>& character, const Touch<D>& missed) {
  const auto holds_too = [&](const Touch<D>& other) { return dot(other.normal, missed.normal) > alike; };
  if (std::any_of(character.step.contacts.begin(), character.step.contacts.end(), holds_too)) return;
  const Vec<D> up = move_mode(character) == MoveMode::walk ? normalized(character.state.up) : Vec<D>{};
  if (missed.side == Side::wall) restore_velocity(character, normalized(horizontal_part(missed.normal, up)));
  if (character.state.ground != Ground::ground && dot(character.state.slide_normal, missed.normal) > alike) {
    character.state.slide_normal = {};
    restore_velocity(character, up);
  }
  if (missed.side == Side::ceiling && character.step.hit_ceiling) {
    character.step.hit_ceiling = false;
    restore_velocity(character, up);
  }
}

template <int D>
void forget_ground(Character<D>& character) {
  CharacterState<D>& state = character.state;
  state.ground = Ground::air;
  state.ground_character = {};
  state.ground_normal = {};
  state.slide_normal = {};
  character.step.landed = false;
  restore_velocity(character, normalized(state.up));
}

template <int D>
void forget_if_missed(Character<D>& character, const Character<D>& other) {
  const auto is_other = [&](const Touch<D>& contact) { return contact.character == other.id; };
  const bool stands_on_it = character.state.ground_character == other.id;
  if (!stands_on_it && std::none_of(character.step.contacts.begin(), character.step.contacts.end(), is_other)) return;
  if (are_touching(proxy_of(character), proxy_of(other), precise(character.state.up))) return;

  const Contacts<D> all = character.step.contacts;
  character.step.contacts.clear();
  for (const Touch<D>& contact : all) {
    if (!is_other(contact)) character.step.contacts.push_back(contact);
  }
  Access::set_more(character.step.contacts, all.more());
  for (const Touch<D>& contact : all) {
    if (is_other(contact)) forget_contact(character, contact);
  }
  if (stands_on_it) forget_ground(character);
}

}  // namespace

template <int D>
void forget_near_misses(SceneData<D>& scene, Batch<D>& batch) {
  for (const std::uint32_t index : batch.fenced) {
    for (const Link link : scene.crowd.links_of(index)) {
      forget_if_missed(scene.characters[index], scene.characters[link.other]);
    }
  }
  batch.fenced.clear();
}

template void forget_near_misses(SceneData<2>&, Batch<2>&);
template void forget_near_misses(SceneData<3>&, Batch<3>&);

}  // namespace sidle::detail
