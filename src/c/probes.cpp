// Questions about the space around a character of a scene.
#include "c/call.hpp"

namespace sidle::c {
namespace {

template <int D>
bool resize_character(SceneHandle<D>* scene, sidle_character_id id, const auto& given) {
  Call call("try_resize", scene);
  const auto shape = call.convert<Shape<D>>(given);
  return call && scene->edit().try_resize(to_cpp<CharacterId>(id), shape);
}

template <int D>
bool probe_wall(const SceneHandle<D>* scene, sidle_character_id id, auto reach, auto* hit) {
  return Call("find_wall", scene) && write_answer(hit, scene->get().find_wall(to_cpp<CharacterId>(id), to_vec(reach)));
}

template <int D>
bool probe_ledge(const SceneHandle<D>* scene, sidle_character_id id, auto reach, float height, auto* ledge) {
  return Call("find_ledge", scene) &&
         write_answer(ledge, scene->get().find_ledge(to_cpp<CharacterId>(id), to_vec(reach), height));
}

template <int D>
bool probe_floor(const SceneHandle<D>* scene, sidle_character_id id, auto ahead, auto* floor) {
  return Call("find_floor", scene) &&
         write_answer(floor, scene->get().find_floor(to_cpp<CharacterId>(id), to_vec(ahead)));
}

template <int D>
bool probe_drop(const SceneHandle<D>* scene, sidle_character_id id, auto ahead, float depth) {
  return Call("is_at_drop", scene) && scene->get().is_at_drop(to_cpp<CharacterId>(id), to_vec(ahead), depth);
}

template <int D>
bool probe_free_position(const SceneHandle<D>* scene, const auto* given_settings, const auto* given_search,
                         sidle_character_id ignore, auto* position) {
  Call call("find_free_position", scene);
  const auto settings = call.read<CharacterSettings<D>>(given_settings);
  const auto search = call.read<PositionSearch<D>>(given_search);
  if (!call.require(position != nullptr, "position is null")) return false;
  return write_answer(position, scene->get().find_free_position(settings, search, to_cpp<CharacterId>(ignore)));
}

}  // namespace

extern "C" {

sidle_bool sidle_position_search2_init(sidle_position_search2* search) { return init<PositionSearch2>(search); }

sidle_bool sidle_scene2_try_resize(sidle_scene2* scene, sidle_character_id id, sidle_shape2 shape) {
  return resize_character(scene, id, shape);
}

sidle_bool sidle_scene2_find_wall(const sidle_scene2* scene, sidle_character_id id, sidle_vec2 reach, sidle_hit2* hit) {
  return probe_wall(scene, id, reach, hit);
}

sidle_bool sidle_scene2_find_ledge(const sidle_scene2* scene, sidle_character_id id, sidle_vec2 reach, float height,
                                   sidle_ledge2* ledge) {
  return probe_ledge(scene, id, reach, height, ledge);
}

sidle_bool sidle_scene2_find_floor(const sidle_scene2* scene, sidle_character_id id, sidle_vec2 ahead,
                                   sidle_surface2* floor) {
  return probe_floor(scene, id, ahead, floor);
}

sidle_bool sidle_scene2_is_at_drop(const sidle_scene2* scene, sidle_character_id id, sidle_vec2 ahead, float depth) {
  return probe_drop(scene, id, ahead, depth);
}

sidle_bool sidle_scene2_find_free_position(const sidle_scene2* scene, const sidle_character_settings2* settings,
                                           const sidle_position_search2* search, sidle_character_id ignore,
                                           sidle_vec2* position) {
  return probe_free_position(scene, settings, search, ignore, position);
}

sidle_bool sidle_position_search3_init(sidle_position_search3* search) { return init<PositionSearch3>(search); }

sidle_bool sidle_scene3_try_resize(sidle_scene3* scene, sidle_character_id id, sidle_shape3 shape) {
  return resize_character(scene, id, shape);
}

sidle_bool sidle_scene3_find_wall(const sidle_scene3* scene, sidle_character_id id, sidle_vec3 reach, sidle_hit3* hit) {
  return probe_wall(scene, id, reach, hit);
}

sidle_bool sidle_scene3_find_ledge(const sidle_scene3* scene, sidle_character_id id, sidle_vec3 reach, float height,
                                   sidle_ledge3* ledge) {
  return probe_ledge(scene, id, reach, height, ledge);
}

sidle_bool sidle_scene3_find_floor(const sidle_scene3* scene, sidle_character_id id, sidle_vec3 ahead,
                                   sidle_surface3* floor) {
  return probe_floor(scene, id, ahead, floor);
}

sidle_bool sidle_scene3_is_at_drop(const sidle_scene3* scene, sidle_character_id id, sidle_vec3 ahead, float depth) {
  return probe_drop(scene, id, ahead, depth);
}

sidle_bool sidle_scene3_find_free_position(const sidle_scene3* scene, const sidle_character_settings3* settings,
                                           const sidle_position_search3* search, sidle_character_id ignore,
                                           sidle_vec3* position) {
  return probe_free_position(scene, settings, search, ignore, position);
}

}  // extern "C"

}  // namespace sidle::c
