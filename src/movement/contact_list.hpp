// Listing the contacts of a move: first what it touches at the end, then what it hit on the way.
#pragma once

#include <algorithm>

#include <sidle/contacts.hpp>

#include "movement/horizontal_part.hpp"
#include "movement/move_context.hpp"
#include "movement/tolerances.hpp"
#include "world/access.hpp"

namespace sidle::detail {

/// A blank contact to fill in, or null if there is no place for it.
template <int D>
Touch<D>* append_contact(const MoveContext<D>& context, Contacts<D>& contacts) {
  Touch<D>* const contact = Access::append(contacts);
  return contact != nullptr || context.more_contacts == nullptr ? contact : &context.more_contacts->emplace_back();
}

/// Visits the contacts of a move, with those that did not fit. `listed` is the context's from before the move.
template <int D, class Visitor>
void for_each_contact(const MoveContext<D>& context, std::size_t listed, Contacts<D>& contacts, const Visitor& visit) {
  for (Touch<D>& contact : Access::items(contacts)) visit(contact);
  for (std::size_t i = listed; i < context.listed(); ++i) visit((*context.more_contacts)[i]);
}

/// Whether two contacts tell a game the same: one kind of surface on one collider, facing about the same way. Walls
/// that are nearly level must also lean the same way from `up`, as each holds back the way across.
template <int D>
inline bool is_repeat(const Touch<D>& a, const Touch<D>& b, Vec<D> up) {
  constexpr float same_facing = 0.9f;
  const auto kind_of = [](const Touch<D>& contact) {
    if constexpr (D == 2) {
      return contact.tile;
    } else {
      return contact.material;
    }
  };
  if (a.collider != b.collider || a.character != b.character || kind_of(a) != kind_of(b) || a.side != b.side ||
      dot(a.normal, b.normal) <= same_facing)
    return false;
  if (a.side != Side::wall || dot(a.normal, up) <= ceiling_limit) return true;
  return dot(normalized(horizontal_part(a.normal, up)), normalized(horizontal_part(b.normal, up))) > same_facing;
}

/// Appends a contact unless it repeats one.
template <int D>
void add_contact(const MoveContext<D>& context, Contacts<D>& contacts, const Touch<D>& contact, Vec<D> up = {}) {
  const auto repeats = [&](const Touch<D>& known) { return is_repeat(known, contact, up); };
  if (std::any_of(contacts.begin(), contacts.end(), repeats)) return;
  if (Touch<D>* const place = append_contact(context, contacts)) *place = contact;
}

/// Appends those of an earlier part of the same step. One that is in both has the greater closing speed.
template <int D>
void add_earlier_contacts(const MoveContext<D>& context, Contacts<D>& contacts, const Contacts<D>& earlier,
                          Vec<D> up = {}) {
  for (const Touch<D>& contact : earlier) {
    for (Touch<D>& known : Access::items(contacts)) {
      if (is_repeat(known, contact, up)) known.closing_speed = max(known.closing_speed, contact.closing_speed);
    }
    add_contact(context, contacts, contact, up);
  }
  if (earlier.more()) Access::set_more(contacts, true);
}

/// What has turned, stopped or supported a character on its way.
template <int D>
class HitLog {
 public:
  HitLog() {}  // NOLINT(modernize-use-equals-default): the default one would fill the list with zeros

  void note(const MoveContext<D>& context, const Touch<D>& hit, Vec<D> up = {}) {
    add_contact(context, hits_, hit, up);
  }

  /// After the contacts that are touched at the end.
  void append_to(const MoveContext<D>& context, Contacts<D>& contacts, Vec<D> up = {}) const {
    for (const Touch<D>& hit : hits_) add_contact(context, contacts, hit, up);
    if (hits_.more()) Access::set_more(contacts, true);
  }

 private:
  Contacts<D> hits_;
};

}  // namespace sidle::detail
