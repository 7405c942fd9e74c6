#include "scene/events/contacts.hpp"

#include <algorithm>
#include <compare>

#include "movement/closing_speed.hpp"
#include "scene/crowd/separating_plane.hpp"
#include "scene/events/party_order.hpp"
#include "scene/meeting.hpp"
#include "scene/platforms/ground_velocity.hpp"
#include "world/order.hpp"

namespace sidle::detail {
namespace {

template <int D>
void offer(SceneData<D>& scene, const ContactPair<D>& pair) {
  scene.offers.push_back(key_of(pair.self) < key_of(pair.other) ? pair : turned_round(pair));
}

template <int D>
void offer_touch(SceneData<D>& scene, const Character<D>& character, const Touch<D>& contact) {
  const auto offer_with = [&](const Party& other, bool other_reports) {
    if (!character.settings.reports_contacts && !other_reports) return;
    offer<D>(scene, {party_of(character), other, contact.point, contact.normal, contact.depth, contact.closing_speed});
  };
  if (const Collider<D>* collider = scene.colliders().find(contact.collider)) {
    offer_with(party_of(*collider), collider->def.reports_contacts);
  } else if (const Character<D>* other = scene.find(contact.character); other != nullptr && other->is_enabled) {
    offer_with(party_of(*other), other->settings.reports_contacts);
  }
}

template <int D>
bool are_touching(const Character<D>& a, const Character<D>& b) {
  return is_touch(widest_plane(proxy_of(a), proxy_of(b), precise(a.state.up)).gap, proxy_of(a), proxy_of(b));
}

/// Offers the contacts that did not fit in a step. Among them are fences with nobody behind.
template <int D>
void offer_more_contacts(SceneData<D>& scene, Batch<D>& batch) {
  for (std::size_t i = 0; i < batch.more_contacts_of.size(); ++i) {
    const Character<D>& character = scene.characters[batch.more_contacts_of[i]];
    const Character<D>* other = scene.find(batch.more_contacts[i].character);
    if (other == nullptr || are_touching(character, *other)) offer_touch(scene, character, batch.more_contacts[i]);
  }
  batch.more_contacts.clear();
  batch.more_contacts_of.clear();
}

template <int D>
Vec<D> velocity_of(const SceneData<D>& scene, const Party& party, Vec<D> point) {
  if (const Character<D>* character = scene.find(party.character))
    return velocity_of_motion(character->step.motion, scene.last_dt);
  return velocity_of(scene, party.collider, precise(point), scene.last_dt);
}

template <int D>
void offer_overlap(SceneData<D>& scene, const Collider<D>& reporter, const Party& party, const Collider<D>& other) {
  if (is_passable(other.def) || !may_meet(reporter, other)) return;
  if (const std::optional<CastHit<D>> overlap = overlap_of(reporter, other, scene.colliders().simd)) {
    ContactPair<D> pair = contact_of(party_of(reporter), party, *overlap);
    const Vec<D> velocity = velocity_of(scene, pair.self, pair.point) - velocity_of(scene, pair.other, pair.point);
    pair.closing_speed = closing_speed_of(velocity, pair.normal);
    offer(scene, pair);
  }
}

template <int D>
void offer_overlaps_of_reporters(SceneData<D>& scene) {
  const WorldData<D>& world = scene.colliders();
  scene.reporter_index.clear();
  for (const ColliderId id : scene.reporters) {
    const Collider<D>& reporter = *world.find(id);
    if (is_passable(reporter.def)) continue;
    if (!reporter.def.light) scene.reporter_index.add(reporter.bounds, id.index);  // steps list the light ones
    world.for_each_near(reporter.bounds, [&](const Collider<D>& other) {
      const bool has_had_its_turn = other.def.reports_contacts && other.id.index < id.index;
      if (!has_had_its_turn) offer_overlap(scene, reporter, party_of(other), other);
    });
  }
  if (scene.reporter_index.empty()) return;
  scene.reporter_index.build();
  for (const std::uint32_t i : scene.roster.indices) {
    const Character<D>& character = scene.characters[i];
    if (!character.is_enabled) continue;
    scene.reporter_index.for_each_near(bounds_of(proxy_of(character)), [&](std::uint32_t index) {
      offer_overlap(scene, world.colliders[index], party_of(character), collider_of(character));
    });
  }
}

/// By ids, and of several for one pair the deepest first. Values settle a tie, so the order of offers never does.
template <int D>
bool ranks_before(const ContactPair<D>& a, const ContactPair<D>& b) {
  if (key_of(a) != key_of(b)) return key_of(a) < key_of(b);
  if (a.depth != b.depth) return a.depth > b.depth;
  if (a.closing_speed != b.closing_speed) return a.closing_speed > b.closing_speed;
  // A floor seen from above has no normal, and would hide the walls of its grid.
  if ((a.normal == Vec<D>{}) != (b.normal == Vec<D>{})) return b.normal == Vec<D>{};
  return wins_tie<D, Contact>({{}, a.point, a.normal}, {{}, b.point, b.normal});
}

/// Ranks the parties of one tick as `identity_of` does: no two that are alive have the same index.
std::uint64_t short_rank_of(const Party& party) {
  constexpr std::uint32_t colliders_last = 0x8000'0000;
  return party.collider ? colliders_last | party.collider.index : party.character.index;
}

/// Moves the first offer for each pair to `list`, in order. It sorts their places, as contacts are large to move.
template <int D>
void take_offers(SceneData<D>& scene, std::vector<ContactPair<D>>& list) {
  const std::vector<ContactPair<D>>& offers = scene.offers;
  scene.offer_order.clear();
  for (std::size_t i = 0; i < offers.size(); ++i) {
    // The trigger tiles of a grid share its rank, so among them the whole key must decide.
    const std::uint64_t second = offers[i].self.is_trigger ? no_index : short_rank_of(offers[i].other);
    scene.offer_order.emplace_back(short_rank_of(offers[i].self) << 32 | second, i);
  }
  std::sort(scene.offer_order.begin(), scene.offer_order.end(), [&](const auto& a, const auto& b) {
    return a.first != b.first ? a.first < b.first : ranks_before(offers[a.second], offers[b.second]);
  });
  for (const auto& [rank, place] : scene.offer_order) {
    if (list.empty() || key_of(list.back()) != key_of(offers[place])) list.push_back(offers[place]);
  }
  scene.offers.clear();
}

template <int D>
void list_events(SceneData<D>& scene) {
  scene.contact_events.clear();
  const auto note_change = [&](const ContactPair<D>* before, const ContactPair<D>* now) {
    if (before != nullptr && now != nullptr) return;
    const ContactPair<D>& pair = now != nullptr ? *now : *before;
    if (pair.self.is_trigger || pair.other.is_trigger) return;
    scene.contact_events.push_back({now != nullptr, pair.self, pair.other});
  };
  const auto key = [](const ContactPair<D>& pair) { return key_of(pair); };
  for_each_match(scene.old_contacts, scene.contacts, key, note_change);
}

template <int D>
void list_sides(SceneData<D>& scene) {
  for (const ContactPair<D>& pair : scene.contacts) scene.offers.push_back(turned_round(pair));
  scene.turned_contacts.clear();
  take_offers(scene, scene.turned_contacts);
  scene.contact_sides.resize(2 * scene.contacts.size());
  std::merge(scene.contacts.begin(), scene.contacts.end(), scene.turned_contacts.begin(), scene.turned_contacts.end(),
             scene.contact_sides.begin(), ranks_before<D>);
}

}  // namespace

template <int D>
void add_reporter(SceneData<D>& scene, ColliderId id) {
  const auto place = std::lower_bound(scene.reporters.begin(), scene.reporters.end(), id,
                                      [](ColliderId a, ColliderId b) { return rank_of(a) < rank_of(b); });
  if (place == scene.reporters.end() || *place != id) scene.reporters.insert(place, id);
  scene.has_reporters = true;
}

template <int D>
void prune_reporters(SceneData<D>& scene) {
  std::erase_if(scene.reporters, [&](ColliderId id) {
    const Collider<D>* collider = scene.colliders().find(id);
    return collider == nullptr || !collider->def.reports_contacts;
  });
}

template <int D>
void gather_contacts(SceneData<D>& scene) {
  scene.old_contacts = scene.contacts;
  scene.contacts.clear();
  for (const std::uint32_t i : scene.roster.indices) {
    const Character<D>& character = scene.characters[i];
    if (!character.is_enabled) continue;
    for (const Touch<D>& contact : character.step.contacts) offer_touch(scene, character, contact);
  }
  for (Batch<D>& batch : scene.batches) offer_more_contacts(scene, batch);
  offer_overlaps_of_reporters(scene);
  for (const TriggerOverlap<D>& overlap : scene.trigger_overlaps) {
    if (overlap.is_reported) offer(scene, overlap.pair);
  }
  take_offers(scene, scene.contacts);
  list_events(scene);
  list_sides(scene);
}

template void add_reporter(SceneData<2>&, ColliderId);
template void add_reporter(SceneData<3>&, ColliderId);
template void prune_reporters(SceneData<2>&);
template void prune_reporters(SceneData<3>&);
template void gather_contacts(SceneData<2>&);
template void gather_contacts(SceneData<3>&);

}  // namespace sidle::detail
