// Folds what the library answers into one hash, by whole-number arithmetic alone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <vector>

#include <sidle/contacts.hpp>
#include <sidle/pairs.hpp>
#include <sidle/probes.hpp>
#include <sidle/query.hpp>
#include <sidle/slide.hpp>

namespace sidle::bits {

class Digest {
 public:
  std::uint64_t hash() const { return hash_; }

  void add_word(std::uint64_t word) {
    hash_ = (hash_ ^ word) * 0x9e37'79b9'7f4a'7c15;
    hash_ ^= hash_ >> 29U;
  }

  void add(bool flag) { add_word(flag ? 1 : 0); }

  /// The sign of a zero is not promised.
  void add(float number) {
    std::uint32_t word = 0;
    std::memcpy(&word, &number, sizeof word);
    add_word(word == 0x8000'0000 ? 0 : word);
  }

  void add(const std::vector<std::byte>& bytes) {
    for (const std::byte byte : bytes) add_words(byte);
  }

  template <int D>
  void add(Vec<D> v) {
    for (int axis = 0; axis < D; ++axis) add(v[axis]);
  }

  void add(const Surface<2>& surface) {
    add_words(surface.collider.index, surface.character.index, surface.cell.x, surface.cell.y, surface.tile);
  }

  void add(const Surface<3>& surface) {
    add_words(surface.collider.index, surface.character.index, surface.triangle, surface.material);
  }

  template <int D>
  void add(const Hit<D>& hit) {
    add_all(static_cast<const Surface<D>&>(hit), hit.point, hit.normal, hit.fraction, hit.distance);
  }

  template <int D>
  void add(const Contact<D>& contact) {
    add_all(static_cast<const Surface<D>&>(contact), contact.point, contact.normal, contact.depth);
  }

  template <int D>
  void add(const Ledge<D>& ledge) {
    add_all(static_cast<const Surface<D>&>(ledge), ledge.point, ledge.normal, ledge.height, ledge.standing);
  }

  template <int D>
  void add(const Contacts<D>& contacts) {
    for (const Contact<D>& contact : contacts) add(contact);
  }

  template <int D>
  void add(const Slide<D>& slide) {
    add_all(slide.position, slide.contacts, slide.blocked, slide.crushed);
  }

  template <int D>
  void add(const Collision<D>& collision) {
    add_all(collision.point, collision.normal, collision.depth, collision.fraction, collision.rewind,
            collision.rewind_normal);
  }

  template <class T>
  void add(const std::optional<T>& answer) {
    add(answer.has_value());
    if (answer) add(*answer);
  }

  template <class... Values>
  void add_all(const Values&... values) {
    (add(values), ...);
  }

  template <class... Words>
  void add_words(Words... words) {
    (add_word(static_cast<std::uint64_t>(words)), ...);
  }

 private:
  std::uint64_t hash_ = 1;
};

}  // namespace sidle::bits
