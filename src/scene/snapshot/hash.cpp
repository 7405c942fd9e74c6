#include <sidle/scene.hpp>

#include "scene/snapshot/encoder.hpp"

namespace sidle {

template <int D>
std::uint64_t Scene<D>::hash() const {
  const detail::SceneData<D>& scene = *data_;
  // A tick sorts the moves, so the order in which they were asked for does not count.
  std::uint64_t moves = 0;
  for (const detail::PlatformMove<D>& move : scene.moves) moves += detail::digest_of(move);
  detail::Encoder<detail::Digest> digest;
  digest(scene.records.digest(), moves, scene.trigger_overlaps, scene.contacts, scene.events_digest,
         scene.removed_digest);
  for (const std::uint32_t index : scene.roster.indices) {
    const detail::Character<D>& character = scene.characters[index];
    if (!character.is_alive) continue;
    digest(static_cast<const detail::ColdData<D>&>(character), static_cast<const detail::HotData<D>&>(character));
    if (character.has_motor) digest(scene.motors[character.id.index]);
  }
  return digest.value();
}

template std::uint64_t Scene<2>::hash() const;
template std::uint64_t Scene<3>::hash() const;

}  // namespace sidle
