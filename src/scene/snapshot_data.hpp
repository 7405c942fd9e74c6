// What a snapshot holds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <vector>

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// The `Progress` of one character after another, each without the places for contacts that it does not use.
template <int D>
class PackedProgress {
 public:
  static_assert(std::is_trivially_copyable_v<Progress<D>>);

  void clear() { size_ = 0; }

  void push_back(const Progress<D>& progress) {
    if (bytes_.size() < size_ + margin) bytes_.resize(2 * size_ + margin);
    size_ += copy(bytes_.data() + size_, reinterpret_cast<const std::byte*>(&progress), progress);
  }

  /// Reads the one that starts at `place`, and returns where the next one does.
  std::size_t read(std::size_t place, Progress<D>& progress) const {
    return place + copy(reinterpret_cast<std::byte*>(&progress), bytes_.data() + place, progress);
  }

 private:
  static constexpr std::size_t margin = sizeof(Progress<D>);

  /// `whole` is either side: the number of contacts is read after the head is copied. Returns the bytes that count.
  /// The first contact is copied whether it is there or not, which costs less than guessing wrong.
  static std::size_t copy(std::byte* to, const std::byte* from, const Progress<D>& whole) {
    constexpr std::size_t touch = sizeof(Touch<D>);
    constexpr std::size_t least = progress_head_size<D> + touch;
    std::memcpy(to, from, least);
    const std::size_t end = progress_head_size<D> + whole.step.contacts.size() * touch;
    for (std::size_t done = least; done < end; done += touch) std::memcpy(to + done, from + done, touch);
    return end;
  }

  std::vector<std::byte> bytes_;
  std::size_t size_ = 0;
};

template <int D>
struct SnapshotData : SceneState<D> {
  std::uint32_t version = simulation_version;
  std::size_t character_count = 0;
  PackedProgress<D> progress = {};
  std::vector<Ride<D>> rides = {};  // empty without `has_platforms`
};

}  // namespace sidle::detail
