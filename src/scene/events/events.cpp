// Reading the contacts and events of the last tick.
#include <algorithm>

#include <sidle/scene.hpp>

#include "scene/events/party_order.hpp"
#include "scene/scene_data.hpp"

namespace sidle {
namespace {

template <int D>
std::span<const ContactPair<D>> side_of(const detail::SceneData<D>& scene, const Party& party) {
  const auto is_before = [](const ContactPair<D>& a, const ContactPair<D>& b) {
    return detail::identity_of(a.self) < detail::identity_of(b.self);
  };
  const ContactPair<D>* sides = scene.contact_sides.data();
  const auto run = std::equal_range(sides, sides + scene.contact_sides.size(), ContactPair<D>{party}, is_before);
  return {run.first, run.second};
}

}  // namespace

template <int D>
std::span<const ContactPair<D>> Scene<D>::contacts() const {
  return data_->contacts;
}

template <int D>
std::span<const ContactPair<D>> Scene<D>::contacts_of(ColliderId id) const {
  return side_of(*data_, {.collider = id});
}

template <int D>
std::span<const ContactPair<D>> Scene<D>::contacts_of(CharacterId id) const {
  return side_of(*data_, {.character = id});
}

template <int D>
std::span<const ContactEvent> Scene<D>::contact_events() const {
  return data_->contact_events;
}

template <int D>
std::span<const TriggerEvent> Scene<D>::trigger_events() const {
  return data_->trigger_events;
}

template std::span<const ContactPair2> Scene<2>::contacts() const;
template std::span<const ContactPair3> Scene<3>::contacts() const;
template std::span<const ContactPair2> Scene<2>::contacts_of(ColliderId) const;
template std::span<const ContactPair3> Scene<3>::contacts_of(ColliderId) const;
template std::span<const ContactPair2> Scene<2>::contacts_of(CharacterId) const;
template std::span<const ContactPair3> Scene<3>::contacts_of(CharacterId) const;
template std::span<const ContactEvent> Scene<2>::contact_events() const;
template std::span<const ContactEvent> Scene<3>::contact_events() const;
template std::span<const TriggerEvent> Scene<2>::trigger_events() const;
template std::span<const TriggerEvent> Scene<3>::trigger_events() const;

}  // namespace sidle
