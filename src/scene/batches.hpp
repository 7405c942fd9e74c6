// Sharing a pass over the characters among the game's threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "geometry/float_mode.hpp"
#include "geometry/prefetch.hpp"
#include "scene/scene_data.hpp"

namespace sidle::detail {

/// Gives each character of the roster a batch.
template <int D>
void form_batches(SceneData<D>& scene) {
  constexpr std::size_t batch_size = 128;
  const std::span<const std::uint32_t> all = scene.roster.indices;
  scene.batches.resize((all.size() + batch_size - 1) / batch_size);
  for (std::size_t i = 0; i < scene.batches.size(); ++i)
    scene.batches[i].indices = all.subspan(i * batch_size, min(batch_size, all.size() - i * batch_size));
}

/// Calls `job(i)` for each `i` below `count`.
template <class Job>
void for_each_job(std::size_t count, const TickOptions& options, const Job& job) {
  const auto run = [&](std::size_t i) {
    const StandardFloatMode mode;  // it may run on one of the game's threads
    job(i);
  };
  if (options.parallel_for) return options.parallel_for(count, std::cref(run));
  for (std::size_t i = 0; i < count; ++i) run(i);
}

/// Calls `job(batch)` for each batch. A job writes only what belongs to its own characters.
template <int D, class Job>
void for_each_batch(SceneData<D>& scene, const TickOptions& options, const Job& job) {
  for_each_job(scene.batches.size(), options, [&](std::size_t i) { job(scene.batches[i]); });
}

/// Calls `visit(character, later)` for each of the indices, with those after it. Of a sleeper, only the flags are
/// fetched, unless `needs_sleepers`.
template <int D, class Visitor>
void for_each_character(SceneData<D>& scene, std::span<const std::uint32_t> indices, bool needs_sleepers,
                        const Visitor& visit) {
  constexpr std::size_t flags_ahead = 8;
  constexpr std::size_t rest_ahead = 3;
  Character<D>* const characters = scene.characters.data();
  for (std::size_t i = 0, end = indices.size(); i < end; ++i) {
    if (i + flags_ahead < end) prefetch(&characters[indices[i + flags_ahead]].is_asleep);
    if (i + rest_ahead < end && (needs_sleepers || !characters[indices[i + rest_ahead]].is_asleep)) {
      const Character<D>& next = characters[indices[i + rest_ahead]];
      prefetch(&next, sizeof(Character<D>) - sizeof(HotData<D>));
      prefetch_hot_data(next);
    }
    visit(characters[indices[i]], indices.subspan(i + 1));
  }
}

}  // namespace sidle::detail
