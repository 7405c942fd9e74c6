// Snapshots, and their bytes and those of a state.
#include <vector>

#include "c/call.hpp"

namespace sidle::c {
namespace {

constexpr const char* null_snapshot = "the snapshot is null";

template <int D>
std::uint32_t version_of(const Snapshot<D>* snapshot) {
  return Call("snapshot_simulation_version").require(snapshot != nullptr, null_snapshot)
             ? snapshot->simulation_version()
             : 0;
}

template <int D>
bool save_scene(const SceneHandle<D>* scene, Snapshot<D>* snapshot) {
  if (!Call("save", scene).require(snapshot != nullptr, null_snapshot)) return false;
  scene->get().save(*snapshot);
  return true;
}

template <int D>
bool restore_scene(SceneHandle<D>* scene, const Snapshot<D>* snapshot) {
  if (!Call("restore", scene).require(snapshot != nullptr, null_snapshot)) return false;
  scene->edit().restore(*snapshot);
  return true;
}

std::uint64_t hand_over(const std::vector<std::byte>& bytes, std::span<std::byte> buffer) {
  if (bytes.size() <= buffer.size()) std::copy(bytes.begin(), bytes.end(), buffer.begin());
  return bytes.size();
}

template <int D>
std::uint64_t write_snapshot(const Snapshot<D>* snapshot, const Snapshot<D>* base, void* bytes,
                             std::uint64_t capacity) {
  Call call("snapshot_to_bytes");
  const auto buffer = call.items(static_cast<std::byte*>(bytes), capacity);
  if (!call.require(snapshot != nullptr, null_snapshot)) return 0;
  return hand_over(base != nullptr ? snapshot->to_bytes(*base) : snapshot->to_bytes(), buffer);
}

template <int D, class Handle>
Handle* read_snapshot(const void* given, std::uint64_t size, const Handle* base, const auto* given_shapes,
                      std::uint32_t count) {
  Call call("snapshot_from_bytes");
  const auto bytes = call.items(static_cast<const std::byte*>(given), size);
  std::vector<Shape<D>> shapes;
  for (const auto& shape : call.items(given_shapes, count)) shapes.push_back(call.convert<Shape<D>>(shape));
  if (!call) return nullptr;
  const Handle none;
  Result<Snapshot<D>> snapshot = Snapshot<D>::from_bytes(bytes, base != nullptr ? *base : none, shapes);
  return call.require(snapshot) ? new Handle{*std::move(snapshot)} : nullptr;
}

template <int D>
std::uint64_t write_state(const auto* given, void* bytes, std::uint64_t capacity) {
  Call call("character_state_to_bytes");
  const auto state = call.read<CharacterState<D>>(given);
  const auto buffer = call.items(static_cast<std::byte*>(bytes), capacity);
  return call ? hand_over(state.to_bytes(), buffer) : 0;
}

template <int D>
bool read_state(const void* given, std::uint64_t size, auto* out) {
  Call call("character_state_from_bytes");
  const Result<CharacterState<D>> state =
      CharacterState<D>::from_bytes(call.items(static_cast<const std::byte*>(given), size));
  return call.require(state) && call.write(out, *state);
}

}  // namespace

extern "C" {

sidle_snapshot2* sidle_snapshot2_create() { return new sidle_snapshot2; }

void sidle_snapshot2_destroy(sidle_snapshot2* snapshot) { delete snapshot; }

uint32_t sidle_snapshot2_simulation_version(const sidle_snapshot2* snapshot) { return version_of(snapshot); }

sidle_bool sidle_scene2_save(const sidle_scene2* scene, sidle_snapshot2* snapshot) {
  return save_scene(scene, snapshot);
}

sidle_bool sidle_scene2_restore(sidle_scene2* scene, const sidle_snapshot2* snapshot) {
  return restore_scene(scene, snapshot);
}

uint64_t sidle_snapshot2_to_bytes(const sidle_snapshot2* snapshot, const sidle_snapshot2* base, void* bytes,
                                  uint64_t capacity) {
  return write_snapshot(snapshot, base, bytes, capacity);
}

sidle_snapshot2* sidle_snapshot2_from_bytes(const void* bytes, uint64_t size, const sidle_snapshot2* base,
                                            const sidle_shape2* shapes, uint32_t shape_count) {
  return read_snapshot<2>(bytes, size, base, shapes, shape_count);
}

uint64_t sidle_character_state2_to_bytes(const sidle_character_state2* state, void* bytes, uint64_t capacity) {
  return write_state<2>(state, bytes, capacity);
}

sidle_bool sidle_character_state2_from_bytes(const void* bytes, uint64_t size, sidle_character_state2* state) {
  return read_state<2>(bytes, size, state);
}

sidle_snapshot3* sidle_snapshot3_create() { return new sidle_snapshot3; }

void sidle_snapshot3_destroy(sidle_snapshot3* snapshot) { delete snapshot; }

uint32_t sidle_snapshot3_simulation_version(const sidle_snapshot3* snapshot) { return version_of(snapshot); }

sidle_bool sidle_scene3_save(const sidle_scene3* scene, sidle_snapshot3* snapshot) {
  return save_scene(scene, snapshot);
}

sidle_bool sidle_scene3_restore(sidle_scene3* scene, const sidle_snapshot3* snapshot) {
  return restore_scene(scene, snapshot);
}

uint64_t sidle_snapshot3_to_bytes(const sidle_snapshot3* snapshot, const sidle_snapshot3* base, void* bytes,
                                  uint64_t capacity) {
  return write_snapshot(snapshot, base, bytes, capacity);
}

sidle_snapshot3* sidle_snapshot3_from_bytes(const void* bytes, uint64_t size, const sidle_snapshot3* base,
                                            const sidle_shape3* shapes, uint32_t shape_count) {
  return read_snapshot<3>(bytes, size, base, shapes, shape_count);
}

uint64_t sidle_character_state3_to_bytes(const sidle_character_state3* state, void* bytes, uint64_t capacity) {
  return write_state<3>(state, bytes, capacity);
}

sidle_bool sidle_character_state3_from_bytes(const void* bytes, uint64_t size, sidle_character_state3* state) {
  return read_state<3>(bytes, size, state);
}

}  // extern "C"

}  // namespace sidle::c
