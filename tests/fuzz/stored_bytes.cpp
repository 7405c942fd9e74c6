// The bytes of snapshots and states. What is accepted must be safe to play, and must survive being written again.
#include <zlib.h>

#include <array>
#include <span>

#include <sidle/sidle.hpp>

#include "format_1_seeds.hpp"
#include "targets.hpp"

namespace sidle::fuzz {
namespace {

constexpr std::size_t checksum_bytes = 4;
constexpr float tick_seconds = 1.f / 60;

// An input is stored bytes without their checksum, which no mutation would get right.
std::vector<std::byte> with_checksum(std::string_view input) {
  const std::span<const std::byte> body = std::as_bytes(std::span(input));
  std::vector<std::byte> bytes(body.begin(), body.end());
  const uLong crc = crc32_z(0, reinterpret_cast<const Bytef*>(input.data()), input.size());
  for (std::size_t i = 0; i < checksum_bytes; ++i) bytes.push_back(static_cast<std::byte>(crc >> (8 * i)));
  return bytes;
}

std::string without_checksum(const std::vector<std::byte>& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size() - checksum_bytes};
}

WorldOptions quiet() {
  return {.on_error = [](std::string_view /*message*/) {}};
}

template <int D>
Vec<D> place(float across, float height) {
  return {across, height * CharacterState<D>{}.up.y};
}

template <int D>
Box<D> slab(float width) {
  Box<D> box;
  for (int axis = 0; axis < D; ++axis) box.size[axis] = axis == 1 ? 0.5f : width;
  return box;
}

template <int D>
CharacterSettings<D> walker() {
  if constexpr (D == 2) return {.shape = Box2{{0.8f, 1}}, .gravity = 10};
  if constexpr (D == 3) return {.shape = Capsule3{.radius = 0.4f, .height = 1}, .gravity = 10};
}

void add_geometry(Scene2& scene) {
  const std::array<std::uint32_t, 8> cells = {1, 0, 0, 2, 1, 1, 1, 1};
  const TileKind shelf = {.id = 2, .one_way = Vec2{0, -1}};
  scene.add({.shape = *TileGrid::create({.width = 4, .height = 2, .cells = cells, .kinds = {shelf}})});
  const std::array<Vec2, 3> points = {{{0, 0}, {2, 0}, {2, -1}}};
  scene.add({.shape = *Polygon2::create(points), .position = {3, 0}});
  scene.add({.shape = *Polyline2::create(points), .position = {-4, 0}});
}

void add_geometry(Scene3& scene) {
  const std::array<Vec3, 3> corners = {{{3, 0, -2}, {3, 0, 2}, {5, 1, 0}}};
  scene.add({.shape = *Mesh::create({.vertices = corners})});
  const std::array<float, 4> heights = {0, 0.2f, 0.1f, 0};
  scene.add({.shape = *HeightField::create({.columns = 2, .rows = 2, .heights = heights}), .position = {-4, 0, 0}});
}

template <int D>
Scene<D> level() {
  Scene<D> scene(quiet());
  add_geometry(scene);
  scene.add({.shape = slab<D>(12), .position = place<D>(0, -0.25f)});
  return scene;
}

template <int D>
Snapshot<D> snapshot_of(const Scene<D>& scene) {
  Snapshot<D> snapshot;
  scene.save(snapshot);
  return snapshot;
}

// With a rider, a conveyor, a trigger, contacts, free ids, a motor, a pending move and, in 2D, an edited tile.
template <int D>
Scene<D> busy_scene() {
  Scene<D> scene = level<D>();
  const ColliderId lift = scene.add({.shape = slab<D>(2), .position = place<D>(0, 2), .surface_velocity = {1, 0}});
  scene.add({.shape = slab<D>(3), .position = place<D>(0, 0.5f), .trigger = true, .reports_contacts = true});
  scene.remove(scene.add({.shape = walker<D>().shape}));
  if constexpr (D == 2) scene.set_tile({.index = 0, .generation = 1}, {1, 0}, {.id = 7, .flip_x = true});
  for (const Vec<D> at : {place<D>(0, 2.77f), place<D>(-0.5f, 0.52f), place<D>(0.35f, 0.52f)}) {
    scene.set_input(scene.add_character(walker<D>(), at), {.move = place<D>(-at.x, 0)});
  }
  scene.remove(scene.add_character(walker<D>(), {}));
  for (const float height : {2.01f, 2.02f, 2.03f}) {
    scene.tick(tick_seconds);
    scene.move_to(lift, place<D>(0, height));
  }
  const CharacterId driven = {.index = 2, .generation = 1};
  scene.set_motor(driven, {.speed = 3, .friction = 20.f, .min_jump_height = 0.5f, .terminal_speed = 9.f});
  scene.set_controls(driven, {.stick = place<D>(1, 0), .jump = true, .air_jump = true});
  scene.set_input(driven, {.displacement = place<D>(0.01f, 0), .gravity_scale = 0.5f});
  return scene;
}

// The adds take the ids that the bytes call free.
template <int D>
void play_on(Scene<D>& scene) {
  scene.tick(tick_seconds);
  scene.add({.shape = slab<D>(1)});
  scene.add_character(walker<D>(), place<D>(1, 1));
  scene.raycast(place<D>(-5, 3), place<D>(10, -4));
  scene.tick(tick_seconds);
}

template <int D>
void step_state(const std::vector<std::byte>& bytes) {
  static const Scene<D> scene = level<D>();
  const Result<CharacterState<D>> stored = CharacterState<D>::from_bytes(bytes);
  if (!stored) return;
  if (!CharacterState<D>::from_bytes(stored->to_bytes())) fail("a state can be written and read again");
  CharacterState<D> state = *stored;
  step(scene.world(), walker<D>(), state, {.move = place<D>(2, 0)}, tick_seconds);
}

template <int D>
std::string state_seed() {
  return without_checksum(busy_scene<D>().state({.index = 1, .generation = 1}).to_bytes());
}

std::string from_hex(std::string_view hex) {
  std::string bytes;
  for (; !hex.empty(); hex.remove_prefix(2))
    bytes += static_cast<char>(std::stoi(std::string(hex.substr(0, 2)), nullptr, 16));
  return bytes;
}

}  // namespace

template <int D>
void read_snapshot(std::string_view input) {
  static const Scene<D> busy = busy_scene<D>();
  static const Snapshot<D> base = snapshot_of(level<D>());
  static const Snapshot<D> before = snapshot_of(busy);
  const Result<Snapshot<D>> snapshot = Snapshot<D>::from_bytes(with_checksum(input), base);
  if (!snapshot) return;
  if (!Snapshot<D>::from_bytes(snapshot->to_bytes(base), base)) fail("a snapshot can be written and read again");

  Scene<D> scene = busy;
  scene.restore(*snapshot);
  play_on(scene);
  scene.restore(before);
  if (scene.hash() != busy.hash()) fail("a restore leaves nothing behind");
}

void read_state(std::string_view input) {
  const std::vector<std::byte> bytes = with_checksum(input);
  step_state<2>(bytes);
  step_state<3>(bytes);
}

template <int D>
std::vector<std::string> snapshot_seeds() {
  const Snapshot<D> base = snapshot_of(level<D>());
  const Snapshot<D> busy = snapshot_of(busy_scene<D>());
  return {without_checksum(base.to_bytes()), without_checksum(busy.to_bytes()), without_checksum(busy.to_bytes(base)),
          from_hex(D == 2 ? format_1_in_2d : format_1_in_3d)};
}

std::vector<std::string> state_seeds() { return {state_seed<2>(), state_seed<3>()}; }

template void read_snapshot<2>(std::string_view input);
template void read_snapshot<3>(std::string_view input);
template std::vector<std::string> snapshot_seeds<2>();
template std::vector<std::string> snapshot_seeds<3>();

}  // namespace sidle::fuzz
