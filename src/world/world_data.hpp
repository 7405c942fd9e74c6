// What a world holds.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include <sidle/world.hpp>

#include "geometry/bounds.hpp"
#include "space/collider_tree.hpp"
#include "world/faults.hpp"

namespace sidle::detail {

/// Ends a chain of free indices.
constexpr std::uint32_t no_index = 0xffff'ffff;

template <int D>
struct Collider {
  ColliderDef<D> def = {};
  Bounds<D> bounds = {};  // in the world, and tight but for rounding
  ColliderId id = {};
  std::uint32_t leaf = ColliderTree<D>::none;  // `none` once it is removed
  std::uint32_t next_free = no_index;          // once it is removed
  std::uint32_t named_layers = 0;              // those that it or its tiles are on, unless that is `all_layers`

  bool is_alive() const { return leaf != ColliderTree<D>::none; }
};

/// A grid may be on any layer, as its tiles may have their own.
inline std::uint32_t layers_of(const ColliderDef2& def) {
  return def.shape.get_if<TileGrid>() != nullptr ? all_layers : def.layer;
}
inline std::uint32_t layers_of(const ColliderDef3& def) { return def.layer; }

/// Whether it blocks nothing.
template <int D>
inline bool is_passable(const ColliderDef<D>& def) {
  return def.trigger || def.floor != 0;
}

/// Whether it is a floor, or a grid that may have floor tiles.
bool holds_floors(const ColliderDef2& def);
inline bool holds_floors(const ColliderDef3& def) { return def.floor != 0; }

template <int D>
inline bool sees(const Filter& filter, const Collider<D>& collider) {
  const ColliderDef<D>& def = collider.def;
  return (filter.mask & layers_of(def)) != 0 && (filter.layer & def.mask) != 0 &&
         (filter.triggers || !is_passable(def)) && filter.ignore_collider != collider.id &&
         (!filter.predicate || filter.predicate(collider.id, def.tag));
}

/// Whether the filter sees a collider whose bounds the moving box meets within the share `limit` of its path.
template <int D>
inline bool is_on_path(const Filter& filter, const Collider<D>& collider, const BoxPath<D>& path, float limit) {
  return path.entry(collider.bounds) <= limit * BoxPath<D>::leeway && sees(filter, collider);
}

/// Chooses among the tiles of a grid. Its solid outside counts as a solid tile with the id 0.
struct TileFilter {
  std::uint32_t mask = all_layers;  // it sees tiles whose layer has one of these bits
  bool solids = true;
  bool triggers = false;                 // and floors
  std::optional<std::uint32_t> id = {};  // if set, it sees only tiles with this id
  bool enclosed = true;                  // whether it sees a block that has one on each side, and so no surface
};

inline TileFilter tiles_of(const Filter& filter) { return {.mask = filter.mask, .triggers = filter.triggers}; }

template <int D>
struct WorldData {
  Simd simd = Simd::scalar;  // available, and never `best`
  std::function<void(std::string_view)> on_error = {};
  std::vector<Collider<D>> colliders = {};  // by the index of their id
  std::uint32_t first_free = no_index;
  std::size_t size = 0;
  std::uint32_t floor_count = 0;  // of the colliders that hold floors
  std::uint32_t light_count = 0;
  std::uint32_t cap_count = 0;  // of the one-way colliders on `ladder_layer` alone
  ColliderTree<D> tree = {};
  std::uint32_t named_layers = 0;  // of all colliders that it has ever had; it only spares work
  std::uint64_t grids_placed = 0;  // ever; it too only spares work

  /// Puts a collider that has been checked at an index, in place of any that is there. These two leave ids alone.
  void place(std::uint32_t index, const ColliderDef<D>& def);
  void vacate(std::uint32_t index);
  /// Gives a collider that is there a pose that has been checked.
  void move_to(std::uint32_t index, Pose<D> pose);

  /// Hands one line to the error handler.
  void report(std::string_view message) const;

  /// Reports "call: fault" unless `fault` is null, and returns whether it did. It allocates nothing.
  bool refuses(std::string_view call, const char* fault) const {
    if (fault != nullptr) report(call, fault);
    return fault != nullptr;
  }

  /// Null for a stale or null id.
  const Collider<D>* find(ColliderId id) const {
    if (id.index >= colliders.size()) return nullptr;
    const Collider<D>& collider = colliders[id.index];
    return collider.id == id && collider.is_alive() ? &collider : nullptr;
  }

  /// Visits each collider whose bounds meet `box`, in no set order.
  template <class Visitor>
  void for_each_near(const Bounds<D>& box, Visitor&& visit) const {
    tree.for_each_near(box, [&](std::uint32_t index) {
      if (meet(colliders[index].bounds, box)) visit(colliders[index]);
    });
  }

  /// Visits each collider that the filter sees and whose bounds the moving box meets within the share `limit` of its
  /// path, roughly nearest first. The visitor may lower `limit`.
  template <class Visitor>
  void for_each_along(const Filter& filter, const BoxPath<D>& path, const float& limit, const Visitor& visit) const {
    tree.for_each_along(path, limit, [&](std::uint32_t index) {
      const Collider<D>& collider = colliders[index];
      // The tree's boxes depend on how the collider has moved, so its own bounds decide.
      if (is_on_path(filter, collider, path, limit)) visit(collider);
    });
  }

 private:
  void report(std::string_view call, std::string_view fault) const;
};

template <int D>
const char* fault_of_id(const WorldData<D>& world, ColliderId id) {
  if (!id) return "the collider id is null";
  return world.find(id) == nullptr ? "the collider id is stale, or from another world" : nullptr;
}

extern template struct WorldData<2>;
extern template struct WorldData<3>;

}  // namespace sidle::detail
