// Rays, sweeps and overlaps, of a world or a scene.
#include <cstring>
#include <memory>

#include "c/call.hpp"

namespace sidle::c {
namespace {

/// Lets `query` fill a list of `Cpp`, and turns that into the caller's array. To allocate nothing, the list lies in
/// the array itself.
template <class Cpp, class C, class Query>
std::uint32_t fill_by(Call& call, C* array, std::uint32_t capacity, const Query& query) {
  static_assert(sizeof(Cpp) <= sizeof(C) && std::is_trivially_copyable_v<Cpp>);
  static_assert(alignof(Cpp) <= alignof(C));  // NOLINT(misc-redundant-expression)
  const std::span<C> out = call.items(array, capacity);
  if (!call) return 0;
  const std::span<Cpp> list(reinterpret_cast<Cpp*>(out.data()), out.size());
  std::uninitialized_value_construct(list.begin(), list.end());
  const std::size_t total = query(list);
  // From the back, each element covers only itself and those that are done. The two types share memory, so
  // it is written as bytes.
  for (std::size_t i = std::min(total, list.size()); i-- > 0;) {
    const C element = to_c<C>(list[i]);
    std::memcpy(&out[i], &element, sizeof element);
  }
  return static_cast<std::uint32_t>(total);
}

template <class Handle>
bool raycast(const Handle* handle, auto origin, auto motion, const sidle_filter* given, auto* hit) {
  return Call("raycast", handle) &&
         write_answer(hit, handle->get().raycast(to_vec(origin), to_vec(motion), to_filter(given)));
}

template <class Handle, int D = Handle::dimension>
std::uint32_t raycast_all(const Handle* handle, auto origin, auto motion, const sidle_filter* given, auto* hits,
                          std::uint32_t capacity) {
  Call call("raycast_all", handle);
  return fill_by<Hit<D>>(call, hits, capacity, [&](std::span<Hit<D>> list) {
    return handle->get().raycast_all(to_vec(origin), to_vec(motion), list, to_filter(given));
  });
}

template <class Handle, int D = Handle::dimension>
bool sweep(const Handle* handle, const auto& shape, const auto& pose, auto motion, const sidle_filter* given,
           auto* hit) {
  Call call("sweep", handle);
  const auto mover = call.convert<Shape<D>>(shape);
  return call && write_answer(hit, handle->get().sweep(mover, to_cpp<Pose<D>>(pose), to_vec(motion), to_filter(given)));
}

template <class Handle, int D = Handle::dimension>
std::uint32_t sweep_all(const Handle* handle, const auto& shape, const auto& pose, auto motion,
                        const sidle_filter* given, auto* hits, std::uint32_t capacity) {
  Call call("sweep_all", handle);
  const auto mover = call.convert<Shape<D>>(shape);
  return fill_by<Hit<D>>(call, hits, capacity, [&](std::span<Hit<D>> list) {
    return handle->get().sweep_all(mover, to_cpp<Pose<D>>(pose), to_vec(motion), list, to_filter(given));
  });
}

template <class Handle, int D = Handle::dimension>
std::uint32_t overlap(const Handle* handle, const auto& shape, const auto& pose, const sidle_filter* given,
                      auto* contacts, std::uint32_t capacity) {
  Call call("overlap", handle);
  const auto probe = call.convert<Shape<D>>(shape);
  return fill_by<Contact<D>>(call, contacts, capacity, [&](std::span<Contact<D>> list) {
    return handle->get().overlap(probe, to_cpp<Pose<D>>(pose), list, to_filter(given));
  });
}

template <class Handle, int D = Handle::dimension>
bool fits(const Handle* handle, const auto& shape, const auto& pose, const sidle_filter* given) {
  Call call("fits", handle);
  const auto probe = call.convert<Shape<D>>(shape);
  return call && handle->get().fits(probe, to_cpp<Pose<D>>(pose), to_filter(given));
}

}  // namespace

extern "C" {

sidle_bool sidle_filter_init(sidle_filter* filter) { return init<Filter>(filter); }

sidle_bool sidle_world2_raycast(const sidle_world2* world, sidle_vec2 origin, sidle_vec2 motion,
                                const sidle_filter* filter, sidle_hit2* hit) {
  return raycast(world, origin, motion, filter, hit);
}

uint32_t sidle_world2_raycast_all(const sidle_world2* world, sidle_vec2 origin, sidle_vec2 motion,
                                  const sidle_filter* filter, sidle_hit2* hits, uint32_t capacity) {
  return raycast_all(world, origin, motion, filter, hits, capacity);
}

sidle_bool sidle_world2_sweep(const sidle_world2* world, sidle_shape2 shape, sidle_pose2 pose, sidle_vec2 motion,
                              const sidle_filter* filter, sidle_hit2* hit) {
  return sweep(world, shape, pose, motion, filter, hit);
}

uint32_t sidle_world2_sweep_all(const sidle_world2* world, sidle_shape2 shape, sidle_pose2 pose, sidle_vec2 motion,
                                const sidle_filter* filter, sidle_hit2* hits, uint32_t capacity) {
  return sweep_all(world, shape, pose, motion, filter, hits, capacity);
}

uint32_t sidle_world2_overlap(const sidle_world2* world, sidle_shape2 shape, sidle_pose2 pose,
                              const sidle_filter* filter, sidle_contact2* contacts, uint32_t capacity) {
  return overlap(world, shape, pose, filter, contacts, capacity);
}

sidle_bool sidle_world2_fits(const sidle_world2* world, sidle_shape2 shape, sidle_pose2 pose,
                             const sidle_filter* filter) {
  return fits(world, shape, pose, filter);
}

uint32_t sidle_world2_overlap_cells(const sidle_world2* world, sidle_shape2 shape, sidle_pose2 pose,
                                    const sidle_filter* filter, sidle_surface2* cells, uint32_t capacity) {
  Call call("overlap_cells", world);
  const auto probe = call.convert<Shape2>(shape);
  return fill_by<Surface2>(call, cells, capacity, [&](std::span<Surface2> list) {
    return world->get().overlap_cells(probe, to_cpp<Pose2>(pose), list, to_filter(filter));
  });
}

sidle_bool sidle_scene2_raycast(const sidle_scene2* scene, sidle_vec2 origin, sidle_vec2 motion,
                                const sidle_filter* filter, sidle_hit2* hit) {
  return raycast(scene, origin, motion, filter, hit);
}

uint32_t sidle_scene2_raycast_all(const sidle_scene2* scene, sidle_vec2 origin, sidle_vec2 motion,
                                  const sidle_filter* filter, sidle_hit2* hits, uint32_t capacity) {
  return raycast_all(scene, origin, motion, filter, hits, capacity);
}

sidle_bool sidle_scene2_sweep(const sidle_scene2* scene, sidle_shape2 shape, sidle_pose2 pose, sidle_vec2 motion,
                              const sidle_filter* filter, sidle_hit2* hit) {
  return sweep(scene, shape, pose, motion, filter, hit);
}

uint32_t sidle_scene2_sweep_all(const sidle_scene2* scene, sidle_shape2 shape, sidle_pose2 pose, sidle_vec2 motion,
                                const sidle_filter* filter, sidle_hit2* hits, uint32_t capacity) {
  return sweep_all(scene, shape, pose, motion, filter, hits, capacity);
}

uint32_t sidle_scene2_overlap(const sidle_scene2* scene, sidle_shape2 shape, sidle_pose2 pose,
                              const sidle_filter* filter, sidle_contact2* contacts, uint32_t capacity) {
  return overlap(scene, shape, pose, filter, contacts, capacity);
}

sidle_bool sidle_scene2_fits(const sidle_scene2* scene, sidle_shape2 shape, sidle_pose2 pose,
                             const sidle_filter* filter) {
  return fits(scene, shape, pose, filter);
}

sidle_bool sidle_world3_raycast(const sidle_world3* world, sidle_vec3 origin, sidle_vec3 motion,
                                const sidle_filter* filter, sidle_hit3* hit) {
  return raycast(world, origin, motion, filter, hit);
}

uint32_t sidle_world3_raycast_all(const sidle_world3* world, sidle_vec3 origin, sidle_vec3 motion,
                                  const sidle_filter* filter, sidle_hit3* hits, uint32_t capacity) {
  return raycast_all(world, origin, motion, filter, hits, capacity);
}

sidle_bool sidle_world3_sweep(const sidle_world3* world, sidle_shape3 shape, sidle_pose3 pose, sidle_vec3 motion,
                              const sidle_filter* filter, sidle_hit3* hit) {
  return sweep(world, shape, pose, motion, filter, hit);
}

uint32_t sidle_world3_sweep_all(const sidle_world3* world, sidle_shape3 shape, sidle_pose3 pose, sidle_vec3 motion,
                                const sidle_filter* filter, sidle_hit3* hits, uint32_t capacity) {
  return sweep_all(world, shape, pose, motion, filter, hits, capacity);
}

uint32_t sidle_world3_overlap(const sidle_world3* world, sidle_shape3 shape, sidle_pose3 pose,
                              const sidle_filter* filter, sidle_contact3* contacts, uint32_t capacity) {
  return overlap(world, shape, pose, filter, contacts, capacity);
}

sidle_bool sidle_world3_fits(const sidle_world3* world, sidle_shape3 shape, sidle_pose3 pose,
                             const sidle_filter* filter) {
  return fits(world, shape, pose, filter);
}

sidle_bool sidle_scene3_raycast(const sidle_scene3* scene, sidle_vec3 origin, sidle_vec3 motion,
                                const sidle_filter* filter, sidle_hit3* hit) {
  return raycast(scene, origin, motion, filter, hit);
}

uint32_t sidle_scene3_raycast_all(const sidle_scene3* scene, sidle_vec3 origin, sidle_vec3 motion,
                                  const sidle_filter* filter, sidle_hit3* hits, uint32_t capacity) {
  return raycast_all(scene, origin, motion, filter, hits, capacity);
}

sidle_bool sidle_scene3_sweep(const sidle_scene3* scene, sidle_shape3 shape, sidle_pose3 pose, sidle_vec3 motion,
                              const sidle_filter* filter, sidle_hit3* hit) {
  return sweep(scene, shape, pose, motion, filter, hit);
}

uint32_t sidle_scene3_sweep_all(const sidle_scene3* scene, sidle_shape3 shape, sidle_pose3 pose, sidle_vec3 motion,
                                const sidle_filter* filter, sidle_hit3* hits, uint32_t capacity) {
  return sweep_all(scene, shape, pose, motion, filter, hits, capacity);
}

uint32_t sidle_scene3_overlap(const sidle_scene3* scene, sidle_shape3 shape, sidle_pose3 pose,
                              const sidle_filter* filter, sidle_contact3* contacts, uint32_t capacity) {
  return overlap(scene, shape, pose, filter, contacts, capacity);
}

sidle_bool sidle_scene3_fits(const sidle_scene3* scene, sidle_shape3 shape, sidle_pose3 pose,
                             const sidle_filter* filter) {
  return fits(scene, shape, pose, filter);
}

}  // extern "C"

}  // namespace sidle::c
