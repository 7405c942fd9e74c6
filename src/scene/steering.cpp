#include "scene/steering.hpp"

#include <array>
#include <cstdio>
#include <span>

#include "geometry/inlining.hpp"

namespace sidle {
namespace detail {
namespace {

template <int D, class Item>
SIDLE_NOINLINE bool check_and_give(SceneData<D>& scene, std::string_view call, CharacterId id, const Item& item) {
  if (scene.colliders().refuses(call, fault_of_giving(scene, id, item))) return false;
  give(scene, id.index, item);
  return true;
}

/// GCC flattens no member of a class template that is marked only where it is defined.
template <int D>
SIDLE_FLATTEN bool give_one(SceneData<D>& scene, CharacterId id, const Input<D>& input) {
  const StandardFloatMode mode;
  // Most inputs only steer. The rest of such a one is known to be blank, and so costs nothing to check or to merge.
  const Input<D> held = held_part(input);
  const Character<D>* character = scene.find(id);
  if (character == nullptr || character->has_motor || acts_once(input) || fault_of(held) != nullptr)
    return check_and_give(scene, "Scene::set_input", id, input);
  give(scene, id.index, held);
  return true;
}

template <int D, class Item>
SIDLE_FLATTEN bool give_each(SceneData<D>& scene, std::string_view call, std::span<const CharacterId> ids,
                             std::span<const Item> items) {
  if (scene.colliders().refuses(call, ids.size() == items.size() ? nullptr : "the two lists differ in length"))
    return false;
  return give_many(
      scene, call, ids.size(), [ids](std::size_t i) { return ids[i]; },
      [items](std::size_t i) -> const Item& { return items[i]; });
}

}  // namespace

template <int D>
SIDLE_NOINLINE void refuse_entry(const SceneData<D>& scene, std::string_view call, std::size_t entry,
                                 const char* fault) {
  std::array<char, 160> words = {};
  static_cast<void>(std::snprintf(words.data(), words.size(), "entry %zu: %s", entry, fault));
  scene.colliders().refuses(call, words.data());
}

template void refuse_entry(const SceneData<2>&, std::string_view, std::size_t, const char*);
template void refuse_entry(const SceneData<3>&, std::string_view, std::size_t, const char*);

}  // namespace detail

template <int D>
bool Scene<D>::set_input(CharacterId id, const Input<D>& input) {
  return detail::give_one(*data_, id, input);
}

template <int D>
SIDLE_FLATTEN bool Scene<D>::set_controls(CharacterId id, const Controls<D>& controls) {
  if (detail::fault_of_giving(*data_, id, controls) != nullptr) [[unlikely]]
    return detail::check_and_give(*data_, "Scene::set_controls", id, controls);
  detail::give(*data_, id.index, controls);
  return true;
}

template <int D>
bool Scene<D>::set_many_inputs(std::span<const CharacterId> ids, std::span<const Input<D>> inputs) {
  return detail::give_each(*data_, "Scene::set_many_inputs", ids, inputs);
}

template <int D>
bool Scene<D>::set_many_controls(std::span<const CharacterId> ids, std::span<const Controls<D>> controls) {
  return detail::give_each(*data_, "Scene::set_many_controls", ids, controls);
}

template bool Scene<2>::set_input(CharacterId, const Input2&);
template bool Scene<3>::set_input(CharacterId, const Input3&);
template bool Scene<2>::set_controls(CharacterId, const Controls2&);
template bool Scene<3>::set_controls(CharacterId, const Controls3&);
template bool Scene<2>::set_many_inputs(std::span<const CharacterId>, std::span<const Input2>);
template bool Scene<3>::set_many_inputs(std::span<const CharacterId>, std::span<const Input3>);
template bool Scene<2>::set_many_controls(std::span<const CharacterId>, std::span<const Controls2>);
template bool Scene<3>::set_many_controls(std::span<const CharacterId>, std::span<const Controls3>);

}  // namespace sidle
