// What a snapshot holds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <vector>

#include "scene/scene_data.hpp"

namespace sidle::detail {

/// The `HotData` of one character after another, each without the places for contacts that it does not use.
template <int D>
class PackedHotData {
 public:
  static_assert(std::is_trivially_copyable_v<HotData<D>>);

  void clear() { size_ = 0; }

  void push_back(const HotData<D>& hot) {
    if (bytes_.size() < size_ + margin) bytes_.resize(2 * size_ + margin);
    prefetch_beyond(size_);
    size_ += copy(bytes_.data() + size_, reinterpret_cast<const std::byte*>(&hot), hot);
  }

  /// Reads the one that starts at `place`, and returns where the next one does.
  std::size_t read(std::size_t place, HotData<D>& hot) const {
    prefetch_beyond(place);
    return place + copy(reinterpret_cast<std::byte*>(&hot), bytes_.data() + place, hot);
  }

 private:
  static constexpr std::size_t margin = sizeof(HotData<D>);

  /// `whole` is either side: the number of contacts is read after the head is copied. Returns the bytes that count.
  /// Compilers make a slow string move of one long copy, so it goes in pieces. The first contact is copied whether it
  /// is there or not, which costs less than guessing wrong.
  static std::size_t copy(std::byte* to, const std::byte* from, const HotData<D>& whole) {
    constexpr std::size_t piece = sizeof(Touch<D>);
    constexpr std::size_t head = hot_head_size<D>;
    std::size_t done = head % piece;
    std::memcpy(to, from, head % piece);
    for (; done <= head; done += piece) std::memcpy(to + done, from + done, piece);
    const std::size_t end = head + whole.step.contacts.size() * piece;
    for (; done < end; done += piece) std::memcpy(to + done, from + done, piece);
    return end;
  }

  void prefetch_beyond(std::size_t place) const {
    constexpr std::size_t ahead = 2048;
    if (place + ahead + margin < bytes_.size()) prefetch(&bytes_[place + ahead], hot_head_size<D> + 2 * cache_line);
  }

  std::vector<std::byte> bytes_;
  std::size_t size_ = 0;
};

template <int D>
struct SnapshotData : SceneState<D> {
  std::uint32_t version = simulation_version;
  std::size_t character_count = 0;
  PackedHotData<D> hot = {};              // of those in the roster
  std::vector<MotorData<D>> motors = {};  // as in a scene
};

}  // namespace sidle::detail
