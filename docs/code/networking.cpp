// The code of docs/networking.md.
#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <gtest/gtest.h>
#include <sidle/sidle.hpp>

namespace {

// [client]
constexpr float dt = 1.f / 60;
constexpr std::uint32_t ticks_kept = 64;  // more than the longest round trip

struct Client {
  sidle::Scene2 scene;
  sidle::CharacterId hero;
  std::uint32_t tick = 0;  // the next one to play
  // At `tick % ticks_kept`: the scene before that tick, and the input for it.
  std::array<sidle::Snapshot2, ticks_kept> past = {};
  std::array<sidle::Input2, ticks_kept> inputs = {};
};

void predict(Client& client, sidle::Input2 input) {
  client.scene.save(client.past[client.tick % ticks_kept]);
  client.inputs[client.tick % ticks_kept] = input;
  client.scene.set_input(client.hero, input);
  client.scene.tick(dt);
  ++client.tick;
}
// [client]

// [reconcile]
// The server sends `scene.state(hero).to_bytes()` as it is before `tick`.
bool reconcile(Client& client, std::uint32_t tick, std::span<const std::byte> packet) {
  const sidle::Result<sidle::CharacterState2> truth = sidle::CharacterState2::from_bytes(packet);
  const std::uint32_t now = client.tick;
  if (!truth || tick >= now || now - tick > ticks_kept) return false;

  client.scene.restore(client.past[tick % ticks_kept]);
  client.scene.set_state(client.hero, *truth);
  for (client.tick = tick; client.tick < now;) predict(client, client.inputs[client.tick % ticks_kept]);
  return true;
}
// [reconcile]

// [server]
struct Server {
  sidle::Scene3 scene;
  std::uint32_t tick = 0;
  std::array<sidle::Snapshot3, ticks_kept> past = {};
  sidle::Scene3 rewound = {};  // kept, so that each restore changes only what differs
};

void advance(Server& server) {
  server.scene.save(server.past[server.tick++ % ticks_kept]);
  server.scene.tick(dt);
}

std::optional<sidle::Hit3> shoot(Server& server, sidle::CharacterId shooter, std::uint32_t seen_tick, sidle::Vec3 aim) {
  if (seen_tick >= server.tick || server.tick - seen_tick > ticks_kept) return std::nullopt;
  server.rewound.restore(server.past[seen_tick % ticks_kept]);
  return server.rewound.raycast(server.scene.state(shooter).position, aim * 100.f, {.ignore_character = shooter});
}
// [server]

const sidle::CharacterSettings3 human = {.shape = sidle::Capsule3{.radius = 0.35f, .height = 1.8f}};

sidle::Scene3 load_level() {
  sidle::Scene3 scene;
  scene.add({.shape = *sidle::load_mesh("dungeon.obj")});
  return scene;
}

TEST(Networking, AClientCatchesUpWithAPushThatItCouldNotForesee) {
  constexpr std::size_t delay = 6;
  sidle::Scene2 server;
  server.add(
      {.shape = *sidle::TileGrid::create({.width = 20, .height = 8, .tile_size = {16, 16}, .solid_outside = true})});
  const sidle::CharacterId hero =
      server.add_character({.shape = sidle::Box2{.size = {12, 14}}, .gravity = 900}, {24, 120});
  Client client{server, hero};
  std::deque<std::pair<std::uint32_t, std::vector<std::byte>>> wire;

  for (std::uint32_t tick = 0; tick < 100; ++tick) {
    wire.emplace_back(tick, server.state(hero).to_bytes());
    sidle::Input2 input = {.move = sidle::Vec2{60, 0}, .jump = tick == 32 ? 250.f : 0.f};
    predict(client, input);
    if (tick == 30) input.displacement = {8, 0};
    server.set_input(hero, input);
    server.tick(dt);
    if (wire.size() > delay) {
      ASSERT_TRUE(reconcile(client, wire.front().first, wire.front().second));
      wire.pop_front();
    }
    const bool has_yet_to_hear = tick >= 30 && tick <= 30 + delay;
    EXPECT_EQ(client.scene.hash() != server.hash(), has_yet_to_hear) << tick;
  }
}

TEST(Networking, AShotHitsWhereTheTargetWasSeen) {
  Server server{load_level()};
  const sidle::CharacterId shooter = server.scene.add_character(human, {0, 1, 0});
  const sidle::CharacterId target = server.scene.add_character(human, {3, 1, 0});
  server.scene.set_input(target, {.move = sidle::Vec3{0, 0, 3}});
  for (int tick = 0; tick < 20; ++tick) advance(server);

  EXPECT_EQ(shoot(server, shooter, 2, {1, 0, 0})->character, target);
  EXPECT_FALSE(shoot(server, shooter, 19, {1, 0, 0})->character);
}

void fail(const std::string& message) { FAIL() << message; }

TEST(Networking, ALateClientJoinsFromBytes) {
  sidle::Scene3 server = load_level();
  sidle::Scene3 client = load_level();
  // [join]
  // Each side, just after loading:
  sidle::Snapshot3 server_level;
  server.save(server_level);
  sidle::Snapshot3 client_level;
  client.save(client_level);

  // [join]
  const sidle::CharacterId hero = server.add_character(human, {0, 2, 0});
  server.set_input(hero, {.move = sidle::Vec3{2, 0, 1}});
  for (int tick = 0; tick < 10; ++tick) server.tick(dt);
  // [join]
  // The server, at any time:
  sidle::Snapshot3 now;
  server.save(now);
  const std::vector<std::byte> bytes = now.to_bytes(server_level);

  // The client:
  const sidle::Result<sidle::Snapshot3> received = sidle::Snapshot3::from_bytes(bytes, client_level);
  if (!received) return fail(received.error().message);
  client.restore(*received);
  // [join]

  for (int tick = 0; tick < 60; ++tick) {
    server.tick(dt);
    client.tick(dt);
  }
  EXPECT_EQ(client.hash(), server.hash());
  EXPECT_EQ(client.state(hero).ground, sidle::Ground::ground);
}

}  // namespace
