// The order of contacts and events. It goes by ids alone: characters first, then by index and generation.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include <sidle/events.hpp>

namespace sidle::detail {

template <class Id>
std::uint64_t rank_of(Id id) {
  return std::uint64_t{id.index} << 32 | id.generation;
}

/// Which collider or character it is. The null collider of a character ranks lowest.
inline auto identity_of(const Party& party) { return std::pair(rank_of(party.collider), rank_of(party.character)); }

/// The solid tiles of a grid are one party, and its trigger tiles one more for each id.
inline auto key_of(const Party& party) {
  return std::pair(identity_of(party), std::pair(party.is_trigger, party.tile));
}

template <int D>
auto key_of(const ContactPair<D>& pair) {
  return std::pair(key_of(pair.self), key_of(pair.other));
}

template <int D>
ContactPair<D> turned_round(const ContactPair<D>& pair) {
  return {pair.other, pair.self, pair.point, Vec<D>{} - pair.normal, pair.depth, pair.closing_speed};
}

/// Goes through two lists that are sorted by `key`, and visits for each key its item in both, or null where one lacks
/// it.
template <class Item, class Key, class Visitor>
void for_each_match(const std::vector<Item>& before, const std::vector<Item>& now, const Key& key,
                    const Visitor& visit) {
  auto old = before.begin();
  for (const Item& item : now) {
    const auto wanted = key(item);
    for (; old != before.end() && key(*old) < wanted; ++old) visit(&*old, nullptr);
    const bool is_in_both = old != before.end() && key(*old) == wanted;
    visit(is_in_both ? &*old++ : nullptr, &item);
  }
  for (; old != before.end(); ++old) visit(&*old, nullptr);
}

}  // namespace sidle::detail
