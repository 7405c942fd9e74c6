// What the opaque types of the C API are.
#pragma once

#include <optional>
#include <type_traits>
#include <utility>

#include <sidle/sidle.h>
#include <sidle/scene.hpp>

#include "c/errors.hpp"

namespace sidle::c {

template <int D, class In2D, class In3D>
using ByDimension = std::conditional_t<D == 2, In2D, In3D>;

/// A world of its own, or a view of the colliders of a scene.
template <int D>
class WorldHandle {
 public:
  static constexpr int dimension = D;
  using Target = World<D>;

  WorldHandle(Listener listener, World<D> world) : listener_(listener), own_(std::move(world)) {}
  WorldHandle(Listener listener, const Scene<D>* scene) : listener_(listener), scene_(scene) {}

  const Listener& listener() const { return listener_; }
  bool is_view() const { return !own_; }
  const World<D>& get() const { return own_ ? *own_ : scene_->world(); }
  const World<D>& colliders() const { return get(); }
  /// Not for a view.
  World<D>& edit() { return *own_; }

 private:
  Listener listener_;
  std::optional<World<D>> own_;
  const Scene<D>* scene_ = nullptr;
};

}  // namespace sidle::c

struct sidle_world2 : sidle::c::WorldHandle<2> {
  using WorldHandle::WorldHandle;
};

struct sidle_world3 : sidle::c::WorldHandle<3> {
  using WorldHandle::WorldHandle;
};

namespace sidle::c {

template <int D>
class SceneHandle {
 public:
  static constexpr int dimension = D;
  using Target = Scene<D>;
  using View = ByDimension<D, sidle_world2, sidle_world3>;

  SceneHandle(Listener listener, Scene<D> scene) : scene_(std::move(scene)), view_(listener, &scene_) {}
  SceneHandle(const SceneHandle&) = delete;
  SceneHandle& operator=(const SceneHandle&) = delete;

  const Listener& listener() const { return view_.listener(); }
  static bool is_view() { return false; }
  const Scene<D>& get() const { return scene_; }
  const World<D>& colliders() const { return scene_.world(); }
  Scene<D>& edit() { return scene_; }
  const View& view() const { return view_; }

 private:
  Scene<D> scene_;
  View view_;
};

}  // namespace sidle::c

struct sidle_scene2 : sidle::c::SceneHandle<2> {
  using SceneHandle::SceneHandle;
};

struct sidle_scene3 : sidle::c::SceneHandle<3> {
  using SceneHandle::SceneHandle;
};

struct sidle_geometry2 {
  sidle::Shape2 shape;
  bool is_lent = false;  // by a map
};

struct sidle_geometry3 {
  sidle::Shape3 shape;
};

struct sidle_snapshot2 : sidle::Snapshot2 {};

struct sidle_snapshot3 : sidle::Snapshot3 {};
