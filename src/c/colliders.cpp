// What worlds and scenes have in common: their lives, and their colliders.
#include "c/call.hpp"

namespace sidle::c {
namespace {

static_assert(Simd{SIDLE_SIMD_BEST} == Simd::best && Simd{SIDLE_SIMD_SCALAR} == Simd::scalar &&
              Simd{SIDLE_SIMD_SSE4} == Simd::sse4 && Simd{SIDLE_SIMD_AVX2} == Simd::avx2 &&
              Simd{SIDLE_SIMD_NEON} == Simd::neon && Simd{SIDLE_SIMD_WASM} == Simd::wasm);

template <class Handle>
Handle* create(const sidle_world_options* given) {
  static_assert(detail::has_fields<WorldOptions, 2> && detail::has_fields<sidle_world_options, 3>,
                "convert the new field here");
  Call call("create");
  const sidle_world_options options = given != nullptr ? *given : sidle_world_options{};
  const auto simd = static_cast<Simd>(options.simd);
  call.require(options.simd <= SIDLE_SIMD_WASM && is_available(simd), "simd names no instructions that are available");
  if (!call) return nullptr;
  const Listener listener = {options.on_error, options.user};
  const auto on_error = [listener](std::string_view message) {
    set_last_error({}, message);
    listener.tell();
  };
  return new Handle(listener, typename Handle::Target({.simd = simd, .on_error = on_error}));
}

template <class Handle>
Handle* duplicate(const Handle* handle) {
  return Call("copy", handle) ? new Handle(handle->listener(), handle->get()) : nullptr;
}

template <class Handle>
void destroy(Handle* handle) {
  if (handle != nullptr && Call("destroy", handle)) delete handle;
}

template <class Handle, class Def>
sidle_collider_id add_collider(Handle* handle, const Def* given) {
  Call call("add", handle);
  const auto def = call.read<ColliderDef<Handle::dimension>>(given);
  return to_c<sidle_collider_id>(call ? handle->edit().add(def) : ColliderId{});
}

template <class Id, class Handle>
bool remove_by(Handle* handle, auto id) {
  return Call("remove", handle) && handle->edit().remove(to_cpp<Id>(id));
}

template <class Id, class Handle>
bool contains(const Handle* handle, auto id) {
  return Call("contains", handle) && handle->get().contains(to_cpp<Id>(id));
}

template <class Handle>
bool teleport_collider(Handle* handle, sidle_collider_id id, const auto& pose) {
  return Call("teleport", handle) &&
         handle->edit().teleport(to_cpp<ColliderId>(id), to_cpp<Destination<Handle::dimension>>(pose));
}

template <class Handle, class Def>
bool replace_collider(Handle* handle, sidle_collider_id id, const Def* given) {
  Call call("replace", handle);
  if (!call.accepts(given)) return false;
  Def wanted = *given;
  const bool keeps_shape = wanted.shape.kind == SIDLE_SHAPE_KEPT;
  if (keeps_shape) wanted.shape = {};
  auto def = call.convert<ColliderDef<Handle::dimension>>(wanted);
  if (!call) return false;
  if (keeps_shape) def.shape = handle->colliders().get(to_cpp<ColliderId>(id)).value_or(def).shape;
  return handle->edit().replace(to_cpp<ColliderId>(id), def);
}

template <class Handle>
bool shift_origin(Handle* handle, auto origin) {
  return Call("shift_origin", handle) && handle->edit().shift_origin(to_vec(origin));
}

template <int D>
bool get_collider(const WorldHandle<D>* world, sidle_collider_id id, auto* def) {
  Call call("get", world);
  return call.accepts(def) && write_answer(def, world->get().get(to_cpp<ColliderId>(id)));
}

template <int D>
std::uint32_t count_colliders(const WorldHandle<D>* world) {
  return Call("size", world) ? static_cast<std::uint32_t>(world->get().size()) : 0;
}

}  // namespace

extern "C" {

sidle_bool sidle_world_options_init(sidle_world_options* options) { return init(options, sidle_world_options{}); }

sidle_bool sidle_collider_def2_init(sidle_collider_def2* def) { return init<ColliderDef2>(def); }

sidle_world2* sidle_world2_create(const sidle_world_options* options) { return create<sidle_world2>(options); }

sidle_world2* sidle_world2_copy(const sidle_world2* world) { return duplicate(world); }

void sidle_world2_destroy(sidle_world2* world) { destroy(world); }

sidle_collider_id sidle_world2_add(sidle_world2* world, const sidle_collider_def2* def) {
  return add_collider(world, def);
}

sidle_bool sidle_world2_remove(sidle_world2* world, sidle_collider_id id) { return remove_by<ColliderId>(world, id); }

sidle_bool sidle_world2_teleport(sidle_world2* world, sidle_collider_id id, sidle_pose2 pose) {
  return teleport_collider(world, id, pose);
}

sidle_bool sidle_world2_replace(sidle_world2* world, sidle_collider_id id, const sidle_collider_def2* def) {
  return replace_collider(world, id, def);
}

sidle_bool sidle_world2_shift_origin(sidle_world2* world, sidle_vec2 origin) { return shift_origin(world, origin); }

sidle_bool sidle_world2_contains(const sidle_world2* world, sidle_collider_id id) {
  return contains<ColliderId>(world, id);
}

sidle_bool sidle_world2_get(const sidle_world2* world, sidle_collider_id id, sidle_collider_def2* def) {
  return get_collider(world, id, def);
}

uint32_t sidle_world2_size(const sidle_world2* world) { return count_colliders(world); }

sidle_scene2* sidle_scene2_create(const sidle_world_options* options) { return create<sidle_scene2>(options); }

sidle_scene2* sidle_scene2_copy(const sidle_scene2* scene) { return duplicate(scene); }

void sidle_scene2_destroy(sidle_scene2* scene) { destroy(scene); }

sidle_bool sidle_scene2_shift_origin(sidle_scene2* scene, sidle_vec2 origin) { return shift_origin(scene, origin); }

sidle_collider_id sidle_scene2_add(sidle_scene2* scene, const sidle_collider_def2* def) {
  return add_collider(scene, def);
}

sidle_bool sidle_scene2_remove(sidle_scene2* scene, sidle_collider_id id) { return remove_by<ColliderId>(scene, id); }

sidle_bool sidle_scene2_contains(const sidle_scene2* scene, sidle_collider_id id) {
  return contains<ColliderId>(scene, id);
}

sidle_bool sidle_scene2_replace(sidle_scene2* scene, sidle_collider_id id, const sidle_collider_def2* def) {
  return replace_collider(scene, id, def);
}

sidle_bool sidle_scene2_teleport(sidle_scene2* scene, sidle_collider_id id, sidle_pose2 pose) {
  return teleport_collider(scene, id, pose);
}

sidle_bool sidle_scene2_remove_character(sidle_scene2* scene, sidle_character_id id) {
  return remove_by<CharacterId>(scene, id);
}

sidle_bool sidle_scene2_contains_character(const sidle_scene2* scene, sidle_character_id id) {
  return contains<CharacterId>(scene, id);
}

sidle_bool sidle_collider_def3_init(sidle_collider_def3* def) { return init<ColliderDef3>(def); }

sidle_world3* sidle_world3_create(const sidle_world_options* options) { return create<sidle_world3>(options); }

sidle_world3* sidle_world3_copy(const sidle_world3* world) { return duplicate(world); }

void sidle_world3_destroy(sidle_world3* world) { destroy(world); }

sidle_collider_id sidle_world3_add(sidle_world3* world, const sidle_collider_def3* def) {
  return add_collider(world, def);
}

sidle_bool sidle_world3_remove(sidle_world3* world, sidle_collider_id id) { return remove_by<ColliderId>(world, id); }

sidle_bool sidle_world3_teleport(sidle_world3* world, sidle_collider_id id, sidle_pose3 pose) {
  return teleport_collider(world, id, pose);
}

sidle_bool sidle_world3_replace(sidle_world3* world, sidle_collider_id id, const sidle_collider_def3* def) {
  return replace_collider(world, id, def);
}

sidle_bool sidle_world3_shift_origin(sidle_world3* world, sidle_vec3 origin) { return shift_origin(world, origin); }

sidle_bool sidle_world3_contains(const sidle_world3* world, sidle_collider_id id) {
  return contains<ColliderId>(world, id);
}

sidle_bool sidle_world3_get(const sidle_world3* world, sidle_collider_id id, sidle_collider_def3* def) {
  return get_collider(world, id, def);
}

uint32_t sidle_world3_size(const sidle_world3* world) { return count_colliders(world); }

sidle_scene3* sidle_scene3_create(const sidle_world_options* options) { return create<sidle_scene3>(options); }

sidle_scene3* sidle_scene3_copy(const sidle_scene3* scene) { return duplicate(scene); }

void sidle_scene3_destroy(sidle_scene3* scene) { destroy(scene); }

sidle_bool sidle_scene3_shift_origin(sidle_scene3* scene, sidle_vec3 origin) { return shift_origin(scene, origin); }

sidle_collider_id sidle_scene3_add(sidle_scene3* scene, const sidle_collider_def3* def) {
  return add_collider(scene, def);
}

sidle_bool sidle_scene3_remove(sidle_scene3* scene, sidle_collider_id id) { return remove_by<ColliderId>(scene, id); }

sidle_bool sidle_scene3_contains(const sidle_scene3* scene, sidle_collider_id id) {
  return contains<ColliderId>(scene, id);
}

sidle_bool sidle_scene3_replace(sidle_scene3* scene, sidle_collider_id id, const sidle_collider_def3* def) {
  return replace_collider(scene, id, def);
}

sidle_bool sidle_scene3_teleport(sidle_scene3* scene, sidle_collider_id id, sidle_pose3 pose) {
  return teleport_collider(scene, id, pose);
}

sidle_bool sidle_scene3_remove_character(sidle_scene3* scene, sidle_character_id id) {
  return remove_by<CharacterId>(scene, id);
}

sidle_bool sidle_scene3_contains_character(const sidle_scene3* scene, sidle_character_id id) {
  return contains<CharacterId>(scene, id);
}

}  // extern "C"

}  // namespace sidle::c
