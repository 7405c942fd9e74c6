// Questions about colliders and characters together, for arguments that have been checked.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "scene/scene_data.hpp"
#include "world/queries.hpp"

namespace sidle::detail {

template <int D>
struct SceneQuery {
  Query<D> colliders;
  const SceneData<D>* scene;  // whose characters it sees, if any

  std::optional<Hit<D>> first() const;
  void for_each_hit(FunctionRef<const CastHit<D>&> visit) const;
  std::size_t all(std::span<Hit<D>> hits) const;

  /// This and the next are for a cast shape that stands still.
  std::size_t overlaps(std::span<Contact<D>> contacts) const;
  bool fits() const;
};

extern template struct SceneQuery<2>;
extern template struct SceneQuery<3>;

}  // namespace sidle::detail
