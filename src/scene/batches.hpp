// Sharing a pass over the characters among the game's threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "geometry/float_mode.hpp"
#include "geometry/prefetch.hpp"
#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Gives each character a batch.
template <int D>
void form_batches(SceneData<D>& scene) {
  constexpr std::size_t batch_size = 128;
  scene.batches.resize((scene.characters.size() + batch_size - 1) / batch_size);
  for (std::size_t i = 0; i < scene.batches.size(); ++i) {
    scene.batches[i].first = static_cast<std::uint32_t>(i * batch_size);
    scene.batches[i].end = static_cast<std::uint32_t>(min((i + 1) * batch_size, scene.characters.size()));
  }
}

/// Calls `job(batch)` for each batch. A job writes only what belongs to its own characters.
template <int D, class Job>
void for_each_batch(SceneData<D>& scene, const TickOptions& options, const Job& job) {
  const auto run = [&](std::size_t i) {
    const StandardFloatMode mode;  // it may run on one of the game's threads
    job(scene.batches[i]);
  };
  if (options.parallel_for) return options.parallel_for(scene.batches.size(), std::cref(run));
  for (std::size_t i = 0; i < scene.batches.size(); ++i) run(i);
}

/// Calls `visit(character)` for each of a batch. Of a sleeper, only the flags are fetched, unless `needs_sleepers`.
template <int D, class Visitor>
void for_each_character(SceneData<D>& scene, const Batch<D>& batch, bool needs_sleepers, const Visitor& visit) {
  constexpr std::size_t flags_ahead = 8;
  constexpr std::size_t rest_ahead = 3;
  Character<D>* const characters = scene.characters.data();
  for (std::size_t i = batch.first, end = batch.end; i < end; ++i) {
    if (i + flags_ahead < end) prefetch(&characters[i + flags_ahead].is_asleep);
    if (i + rest_ahead < end && (needs_sleepers || !characters[i + rest_ahead].is_asleep)) {
      const Character<D>& next = characters[i + rest_ahead];
      prefetch(&next, sizeof(Character<D>) - sizeof(HotData<D>));
      prefetch_hot_data(next);
    }
    visit(characters[i]);
  }
}

}  // namespace sidle::detail
