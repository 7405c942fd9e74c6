// What a tick works out about characters that could meet.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "movement/move_context.hpp"
#include "scene/character_proxy.hpp"
#include "space/box_index.hpp"

namespace sidle::detail {

/// All that its neighbours need to know of a character. They come by in no order, so it is kept small.
template <int D>
struct Member {
  CharacterProxy<D> proxy = {};
  Vec<D> wish = {};
  Vec<D> snap = {};  // how far it may be snapped down besides
  Vec<D> up = {};
  CharacterId id = {};
  std::uint64_t tag = 0;
};

struct Layers {
  std::uint32_t layer = 0;
  std::uint32_t mask = 0;
};

/// One of a character's neighbours.
struct Link {
  std::uint32_t other = 0;  // its index
  bool overlaps = false;
};

template <int D>
struct Crowd {
  // These three are by the index of a character.
  std::vector<Member<D>> members = {};
  std::vector<Bounds<D>> step_bounds = {};  // `no_bounds` for one that meets nobody
  std::vector<Layers> layers = {};

  BoxIndex<D> index = {};
  std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs = {};

  /// The links of character `i` are those from `starts[i]` up to `starts[i + 1]`, by rising index.
  std::vector<std::uint32_t> starts = {};
  std::vector<Link> links = {};
  std::vector<Fence<D>> fences = {};  // one for each link
  bool has_fences = false;            // for where everyone is now

  std::span<const Link> links_of(std::uint32_t i) const {
    return {links.data() + starts[i], starts[i + 1] - starts[i]};
  }
  std::span<const Fence<D>> fences_of(std::uint32_t i) const {
    return {fences.data() + starts[i], starts[i + 1] - starts[i]};
  }
};

}  // namespace sidle::detail
