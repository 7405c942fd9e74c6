/// @file
/// Snapshots of a scene, and their bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <sidle/result.hpp>
#include <sidle/shape.hpp>

namespace sidle {

template <int D>
class Scene;

namespace detail {
template <int D>
struct SnapshotData;
}  // namespace detail

/// Builds with the same number here are deterministic: the same calls give identical results on any platform.
inline constexpr std::uint32_t simulation_version = 2;

/// A scene at one moment, which `Scene::save` fills. It shares geometry and unchanged colliders with the scene, but is
/// a value of its own: it may outlive the scene, and be read on another thread while the scene goes on.
template <int D>
class Snapshot {
 public:
  /// Of a new scene.
  Snapshot();
  /// A copy shares the geometry.
  Snapshot(const Snapshot& other);
  /// As the copy constructor.
  Snapshot& operator=(const Snapshot& other);
  /// Leaves `other` as a snapshot of a new scene.
  Snapshot(Snapshot&& other) noexcept;
  /// As the move constructor.
  Snapshot& operator=(Snapshot&& other) noexcept;
  ~Snapshot();

  /// Bytes that any platform and any later version reads. `base` is a snapshot that the reader has too, such as one of
  /// the level just after loading: the colliders that have not changed since are left out.
  /// Meshes, height fields and grids are only named by their contents; the edits of a grid are written.
  std::vector<std::byte> to_bytes(const Snapshot& base = {}) const;

  /// `base` must have the colliders of the writer's, unless that had none. What the bytes only name is looked for in
  /// `base` and among `shapes`. Bytes that are cut short, damaged, foreign or nonsense give an error.
  static Result<Snapshot> from_bytes(std::span<const std::byte> bytes, const Snapshot& base = {},
                                     std::span<const Shape<D>> shapes = {});

  /// That of the build that computed it. One of another version restores as well, but goes on to other results.
  std::uint32_t simulation_version() const;

 private:
  friend class Scene<D>;
  const detail::SnapshotData<D>& data() const;
  std::unique_ptr<detail::SnapshotData<D>> data_;
};

extern template class Snapshot<2>;
extern template class Snapshot<3>;
using Snapshot2 = Snapshot<2>;  ///< `Snapshot` in 2D.
using Snapshot3 = Snapshot<3>;  ///< `Snapshot` in 3D.

}  // namespace sidle
