// A scene's tick, its hash, and its platforms.
#include "c/call.hpp"

namespace sidle::c {
namespace {

using Job = std::function<void(std::size_t)>;

void run_job(void* context, std::uint32_t index) { (**static_cast<const Job**>(context))(index); }

template <int D>
bool tick_scene(SceneHandle<D>* scene, float dt, const sidle_tick_options* given) {
  static_assert(detail::has_fields<TickOptions, 1> && detail::has_fields<sidle_tick_options, 2>,
                "convert the new field here");
  if (!Call("tick", scene)) return false;
  TickOptions options;
  if (given != nullptr && given->parallel_for != nullptr) {
    options.parallel_for = [given](std::size_t count, const Job& job) {
      const Job* context = &job;
      given->parallel_for(given->user, static_cast<std::uint32_t>(count), run_job, &context);
    };
  }
  return scene->edit().tick(dt, options);
}

template <int D>
std::uint64_t hash_scene(const SceneHandle<D>* scene) {
  return Call("hash", scene) ? scene->get().hash() : 0;
}

template <int D>
const typename SceneHandle<D>::View* world_of(const SceneHandle<D>* scene) {
  return Call("world", scene) ? &scene->view() : nullptr;
}

template <int D>
bool move_to(SceneHandle<D>* scene, sidle_collider_id id, const auto& pose) {
  return Call("move_to", scene) && scene->edit().move_to(to_cpp<ColliderId>(id), to_cpp<Destination<D>>(pose));
}

template <int D>
sidle_character_id would_crush(const SceneHandle<D>* scene, sidle_collider_id id, const auto& pose) {
  if (!Call("would_crush", scene)) return {};
  const CharacterId crushed = scene->get().would_crush(to_cpp<ColliderId>(id), to_cpp<Destination<D>>(pose));
  return to_c<sidle_character_id>(crushed);
}

}  // namespace

extern "C" {

sidle_bool sidle_tick_options_init(sidle_tick_options* options) { return init(options, sidle_tick_options{}); }

sidle_bool sidle_scene2_tick(sidle_scene2* scene, float dt, const sidle_tick_options* options) {
  return tick_scene(scene, dt, options);
}

uint64_t sidle_scene2_hash(const sidle_scene2* scene) { return hash_scene(scene); }

const sidle_world2* sidle_scene2_world(const sidle_scene2* scene) { return world_of(scene); }

sidle_bool sidle_scene2_move_to(sidle_scene2* scene, sidle_collider_id id, sidle_pose2 pose) {
  return move_to(scene, id, pose);
}

sidle_character_id sidle_scene2_would_crush(const sidle_scene2* scene, sidle_collider_id id, sidle_pose2 pose) {
  return would_crush(scene, id, pose);
}

sidle_bool sidle_scene3_tick(sidle_scene3* scene, float dt, const sidle_tick_options* options) {
  return tick_scene(scene, dt, options);
}

uint64_t sidle_scene3_hash(const sidle_scene3* scene) { return hash_scene(scene); }

const sidle_world3* sidle_scene3_world(const sidle_scene3* scene) { return world_of(scene); }

sidle_bool sidle_scene3_move_to(sidle_scene3* scene, sidle_collider_id id, sidle_pose3 pose) {
  return move_to(scene, id, pose);
}

sidle_character_id sidle_scene3_would_crush(const sidle_scene3* scene, sidle_collider_id id, sidle_pose3 pose) {
  return would_crush(scene, id, pose);
}

}  // extern "C"

}  // namespace sidle::c
