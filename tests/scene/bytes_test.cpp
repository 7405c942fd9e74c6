// Snapshots and states as bytes.
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include <sidle/scene.hpp>

#include "scene/format_1.hpp"
#include "scene/format_1_crushed.hpp"
#include "scene/format_1_with_base.hpp"

namespace sidle::test::stored {
namespace {

using Bytes = std::vector<std::byte>;
using testing::HasSubstr;

constexpr float dt = 1.f / 60;
constexpr CharacterId hero = {0, 1};
constexpr ColliderId ground = {0, 1};
constexpr ColliderId lift = {1, 1};

Bytes from_hex(std::string_view hex) {
  Bytes bytes;
  for (; !hex.empty(); hex.remove_prefix(2)) {
    bytes.push_back(static_cast<std::byte>(std::stoi(std::string(hex.substr(0, 2)), nullptr, 16)));
  }
  return bytes;
}

/// Gives changed bytes the checksum that a forger would.
Bytes resealed(Bytes bytes) {
  std::uint32_t crc = ~0U;
  for (std::size_t i = 0; i + 4 < bytes.size(); ++i) {
    crc ^= static_cast<std::uint32_t>(bytes[i]);
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc % 2 == 1 ? 0xedb8'8320 : 0);
  }
  for (std::size_t i = 0; i < 4; ++i) bytes[bytes.size() - 4 + i] = static_cast<std::byte>(~crc >> 8 * i & 0xff);
  return bytes;
}

/// A floor whose top is at y = 0.
template <int D>
ColliderDef<D> ground_of(float width) {
  if constexpr (D == 2) {
    const std::array<std::uint32_t, 8> cells = {1, 1, 1, 1, 1, 1, 1, 2};
    const std::vector<TileKind> kinds = {{.id = 2, .shapes = {{Circle2{0.5f}, {0.5f, 0.5f}}}}};
    return {.shape = *TileGrid::create({8, 1, {width / 8, 1}, cells, kinds}), .position = {-width / 2, -1}};
  } else {
    const std::array<Vec3, 3> corners = {{{-width, 0, -width}, {0, 0, width}, {width, 0, -width}}};
    return {.shape = *Mesh::create({.vertices = corners})};
  }
}

template <int D>
Snapshot<D> snapshot_of(const Scene<D>& scene) {
  Snapshot<D> snapshot;
  scene.save(snapshot);
  return snapshot;
}

template <int D>
Scene<D> level(float width = 8) {
  Scene<D> scene;
  scene.add(ground_of<D>(width));
  return scene;
}

/// It has something of each part of the format. The fixtures of format_1.hpp were written from it.
template <int D>
Scene<D> game() {
  Scene<D> scene = level<D>();
  const Vec<D> up = {.y = 1};
  Box<D> deck;
  for (int axis = 0; axis < D; ++axis) deck.size[axis] = 1;
  scene.add({.shape = deck, .position = {.x = 2, .y = 0.5f}, .one_way = up});
  scene.add({.shape = Capsule<D>{0.5f, 3}, .trigger = true, .tag = 77});
  const ColliderId gone = scene.add({.shape = Ball<D>{1}});
  const CharacterSettings<D> settings = {
      .shape = Ball<D>{0.25f}, .step_height = 0.1f, .gravity = 10, .reports_contacts = true};
  for (const Vec<D> at : {Vec<D>{.y = 0.26f}, Vec<D>{.x = 2, .y = 1.26f}, Vec<D>{.x = -2, .y = 1}}) {
    scene.set_state(scene.add_character(settings, at, 42), {.position = at, .up = up});
  }
  if constexpr (D == 2) {
    const std::array<Vec2, 3> points = {{{0, 0}, {1, 0}, {0, 1}}};
    scene.add({.shape = *Polygon2::create(points), .position = {-3, 4}});
    scene.add({.shape = *Polyline2::create(points), .position = {3, 4}});
    scene.set_tile(ground, {1, 0}, {.id = 9, .flip_y = true});
  }
  scene.remove(gone);
  scene.remove(CharacterId{2, 1});
  for (int tick = 0; tick < 10; ++tick) {
    scene.move_to(lift, Vec<D>{.x = 2 + 0.01f * static_cast<float>(tick), .y = 0.5f});
    scene.tick(dt);
  }
  scene.teleport(ColliderId{2, 1}, Vec<D>{.y = 0.1f});
  scene.move_to(lift, Vec<D>{.x = 2.25f, .y = 0.5f});
  scene.set_input(hero, {.move = Vec<D>{}, .jump = 3});
  return scene;
}

template <int D>
std::string refusal_of(const Bytes& bytes, const Snapshot<D>& base) {
  return Snapshot<D>::from_bytes(bytes, base).error().message;
}

template <class Dimension>
struct SnapshotBytes : testing::Test {
  Snapshot<Dimension::value> base = snapshot_of(level<Dimension::value>());
  Bytes bytes = snapshot_of(game<Dimension::value>()).to_bytes();
};
using Dimensions = testing::Types<std::integral_constant<int, 2>, std::integral_constant<int, 3>>;
TYPED_TEST_SUITE(SnapshotBytes, Dimensions, );

TYPED_TEST(SnapshotBytes, FormatOneStillOpens) {
  constexpr int d = TypeParam::value;
  const Result<Snapshot<d>> read = Snapshot<d>::from_bytes(from_hex(d == 2 ? snapshot_2d : snapshot_3d), this->base);
  ASSERT_TRUE(read) << read.error().message;
  EXPECT_EQ(read->simulation_version(), 1U);
  Scene<d> scene;
  scene.restore(*read);
  EXPECT_EQ(scene.world().size(), d == 2 ? 5U : 3U);
  EXPECT_EQ(scene.read_characters({}), 2U);
  EXPECT_EQ(scene.settings(hero).step_height, 0.1f);
  EXPECT_EQ(scene.state(hero).ground_collider, ground);
  ASSERT_EQ(scene.contacts_of(hero).size(), 2U);
  EXPECT_EQ(scene.contacts_of(hero)[1].other.tag, 77U);
  if constexpr (d == 2) {
    EXPECT_EQ(scene.world().tile(ground, {1, 0}), (Tile{.id = 9, .flip_y = true}));
  }

  scene.tick(dt);
  EXPECT_TRUE(scene.last_step(hero).jumped);
  EXPECT_NEAR(scene.state({1, 1}).position.x, 2.25f, 0.02f);
  EXPECT_TRUE(scene.trigger_events().empty());
  EXPECT_EQ(scene.add({}), (ColliderId{3, 2}));
  EXPECT_EQ(scene.add_character(scene.settings(hero), {}), (CharacterId{2, 2}));
}

TYPED_TEST(SnapshotBytes, FormatOneKeepsWhatCrushesAndWhatCarries) {
  constexpr int d = TypeParam::value;
  const auto read = Snapshot<d>::from_bytes(from_hex(d == 2 ? crushed_2d : crushed_3d));
  ASSERT_TRUE(read) << read.error().message;
  Scene<d> scene;
  scene.restore(*read);
  EXPECT_EQ(scene.state(hero).ride, (Ride<d>{.conveyor_velocity = {.x = 2}, .crushers = {lift}}));
  scene.tick(dt);
  EXPECT_EQ(scene.last_step(hero).crushed_by, lift);
  EXPECT_NEAR(scene.last_step(hero).motion.x, 2 * dt, 1e-5f);
}

TYPED_TEST(SnapshotBytes, FormatOneStillFindsItsBase) {
  constexpr int d = TypeParam::value;
  Scene<d> scene = level<d>();
  Box<d> deck;
  for (int axis = 0; axis < d; ++axis) deck.size[axis] = 1;
  scene.add({.shape = deck,
             .position = {.x = 2, .y = 0.5f},
             .scale = 2,
             .layer = 3,
             .mask = 5,
             .tag = 9,
             .one_way = Vec<d>{.y = 1},
             .surface_velocity = {.x = 1},
             .reports_contacts = true});
  const ColliderId trigger = scene.add({.shape = Capsule<d>{0.5f, 3}, .trigger = true});
  scene.remove(scene.add({.shape = Ball<d>{1}}));

  const auto read = Snapshot<d>::from_bytes(from_hex(d == 2 ? with_base_2d : with_base_3d), snapshot_of(scene));
  ASSERT_TRUE(read) << read.error().message;
  scene.restore(*read);
  EXPECT_EQ(scene.world().get(lift)->tag, 9U);
  EXPECT_EQ(scene.world().get(trigger)->position, Vec<d>{.y = 4});
  EXPECT_EQ(scene.tag(hero), 42U);
  if constexpr (d == 2) {
    EXPECT_EQ(scene.world().tile(ground, {1, 0}), Tile{.id = 2});
  }
}

TYPED_TEST(SnapshotBytes, GeometryIsNamedByItsContents) {
  constexpr int d = TypeParam::value;
  const std::array<Shape<d>, 1> shapes = {ground_of<d>(8).shape};
  const Result<Snapshot<d>> read = Snapshot<d>::from_bytes(this->bytes, {}, shapes);
  ASSERT_TRUE(read) << read.error().message;
  EXPECT_EQ(read->to_bytes(), this->bytes);
  EXPECT_THAT(refusal_of<d>(this->bytes, {}), HasSubstr("name geometry"));
  EXPECT_THAT(refusal_of(this->bytes, snapshot_of(level<d>(9))), HasSubstr("name geometry"));
}

TYPED_TEST(SnapshotBytes, CollidersThatAreAsInTheBaseAreLeftOut) {
  constexpr int d = TypeParam::value;
  const auto wood = [](float gap) {
    Scene<d> scene;
    for (int i = 0; i < 500; ++i) scene.add({.shape = Ball<d>{1}, .position = {.x = gap * static_cast<float>(i)}});
    return scene;
  };
  Scene<d> server = wood(3);
  const Snapshot<d> loaded = snapshot_of(server);
  server.remove(ColliderId{7, 1});
  const Bytes sent = snapshot_of(server).to_bytes(loaded);
  EXPECT_LT(sent.size(), 64U);

  Scene<d> client = wood(3);
  client.restore(*Snapshot<d>::from_bytes(sent, snapshot_of(client)));
  EXPECT_EQ(client.hash(), server.hash());
  EXPECT_THAT(refusal_of(sent, snapshot_of(wood(4))), HasSubstr("a base with other colliders"));
}

TYPED_TEST(SnapshotBytes, ForeignBytesAreToldApart) {
  constexpr int d = TypeParam::value;
  EXPECT_THAT(refusal_of(Bytes(100, std::byte{'x'}), this->base), HasSubstr("not written by sidle"));
  EXPECT_THAT(refusal_of(Snapshot<5 - d>().to_bytes(), this->base),
              HasSubstr(d == 2 ? "a 3D snapshot," : "a 2D snapshot,"));
  EXPECT_THAT(refusal_of(CharacterState<d>{}.to_bytes(), this->base), HasSubstr("character state"));
  this->bytes[4] = std::byte{200};
  EXPECT_THAT(refusal_of(this->bytes, this->base), HasSubstr("format version 200"));
}

TYPED_TEST(SnapshotBytes, AnotherSimulationVersionIsReadAndReported) {
  this->bytes[7] = std::byte{99};
  const auto read = Snapshot<TypeParam::value>::from_bytes(resealed(this->bytes), this->base);
  ASSERT_TRUE(read);
  EXPECT_EQ(read->simulation_version(), 99U);
}

TYPED_TEST(SnapshotBytes, EveryCutAndEveryFlipIsRefused) {
  for (std::size_t size = 0; size < this->bytes.size(); ++size) {
    Bytes cut = this->bytes;
    cut.resize(size);
    ASSERT_THAT(refusal_of(cut, this->base), HasSubstr("cut short"));
    if (size >= 11) {
      ASSERT_NE(refusal_of(resealed(cut), this->base), "") << size;
    }
    Bytes flipped = this->bytes;
    flipped[size] ^= std::byte{1} << size % 8;
    ASSERT_NE(refusal_of(flipped, this->base), "") << size;
  }
}

TYPED_TEST(SnapshotBytes, WhatAForgerGetsAcceptedIsSafeToPlay) {
  constexpr int d = TypeParam::value;
  std::string refusals;
  Scene<d> scene({.on_error = [](std::string_view message) { ADD_FAILURE() << message; }});
  for (std::size_t place = 7; place + 4 < this->bytes.size(); ++place) {
    for (const int value : {0, 1, 3, 0x43, 0x7f, 0xff}) {
      Bytes forged = this->bytes;
      forged[place] = static_cast<std::byte>(value);
      const Result<Snapshot<d>> read = Snapshot<d>::from_bytes(resealed(forged), this->base);
      refusals += read.error().message;
      if (!read) continue;
      scene.restore(*read);
      scene.tick(dt);
      ASSERT_TRUE(scene.add({}) && scene.add({}));
      ASSERT_TRUE(scene.add_character({.shape = Ball<d>{1}}, {.y = 50}));
      scene.tick(dt);
    }
  }
  for (const char* cause : {"NaN", "out of its range", "free ids", "collider is out of order", "null id", "not there",
                            "contact is out of order", "radius", "up is zero"}) {
    EXPECT_NE(refusals.find(cause), std::string::npos) << cause;
  }
}

TEST(SnapshotBytesOfTerrain, AHeightFieldIsNamedByItsHeightsAndHoles) {
  const auto terrain = [](float peak, std::uint8_t hole) {
    const std::array<float, 6> heights = {0, 0, 0, 0, peak, 0};
    const std::array<std::uint8_t, 2> holes = {0, hole};
    Scene3 scene;
    scene.add({.shape = *HeightField::create({.columns = 3, .rows = 2, .heights = heights, .holes = holes})});
    return snapshot_of(scene);
  };
  const Bytes bytes = terrain(1, 0).to_bytes();
  Scene3 scene;
  scene.restore(*Snapshot3::from_bytes(bytes, terrain(1, 0)));
  EXPECT_NEAR(scene.raycast({1, 5, 0.5f}, {0, -10, 0})->point.y, 0.5f, 1e-5f);
  EXPECT_THAT(refusal_of(bytes, terrain(2, 0)), HasSubstr("name geometry"));
  EXPECT_THAT(refusal_of(bytes, terrain(1, 1)),
              testing::AllOf(HasSubstr("name geometry"), HasSubstr("with the tag 0")));
}

TEST(StateBytes, FormatOneStillOpensAndKeepsEveryBit) {
  const CharacterState2 state = {{1, -0.f}, {3, 4}, {0, -1}, Ground::ground, {300, 2}, {0, -1}, 0.5f, {}, {2, 0}};
  // Worked out from docs/byte-format.md.
  const Bytes bytes =
      resealed(from_hex("7369646c010202"
                        "0000803f00000080"
                        "0000404000008040"
                        "00000000000080bf"
                        "02"
                        "ac0202"
                        "00000000000080bf"
                        "0000003f"
                        "0000"
                        "0000004000000000"
                        "00000000"));
  EXPECT_EQ(*CharacterState2::from_bytes(bytes), state);
  EXPECT_NE(CharacterState2{}, state);
  Bytes format_2 = bytes;
  format_2[4] = std::byte{2};
  format_2.insert(format_2.end() - 4, 2, std::byte{0});
  EXPECT_EQ(state.to_bytes(), resealed(format_2));
  EXPECT_EQ(CharacterState2::from_bytes(bytes)->to_bytes(), state.to_bytes());
}

TEST(StateBytes, AFallWithoutEndInFormatOneOpensAtTheLargestNumber) {
  Bytes bytes = CharacterState2{.position = {0, 5e12f}}.to_bytes();
  EXPECT_FALSE(CharacterState2::from_bytes(bytes));
  bytes[4] = std::byte{1};
  bytes.erase(bytes.end() - 6, bytes.end() - 4);  // the two fields that format 2 adds
  EXPECT_EQ(CharacterState2::from_bytes(resealed(bytes))->position.y, 1e12f);
}

TEST(StateBytes, NonsenseIsRefused) {
  const auto refusal = [](const CharacterState3& state) {
    return CharacterState3::from_bytes(state.to_bytes()).error().message;
  };
  EXPECT_THAT(refusal({.velocity = {std::numeric_limits<float>::quiet_NaN()}}), HasSubstr("NaN"));
  EXPECT_THAT(refusal({.up = {}}), HasSubstr("up is zero"));
  EXPECT_THAT(refusal({.ground = static_cast<Ground>(3)}), HasSubstr("out of its range"));
  EXPECT_THAT(CharacterState3::from_bytes(CharacterState2{}.to_bytes()).error().message,
              HasSubstr("a 2D character state"));
}

TEST(Bytes2, ACharacterFromBeyondTheOuterLimitWaitsForTheOrigin) {
  Scene2 scene;
  scene.add_character({.shape = Circle2{6}}, {1234.5f, 0});
  scene.set_input(hero, {.move = Vec2{-60, 0}});
  Snapshot2 saved;
  scene.save(saved);
  Bytes bytes = saved.to_bytes();
  const auto near = std::bit_cast<std::array<std::byte, 4>>(1234.5f);
  const auto far = std::bit_cast<std::array<std::byte, 4>>(1e9f);
  std::copy(far.begin(), far.end(), std::search(bytes.begin(), bytes.end(), near.begin(), near.end()));
  const Result<Snapshot2> read = Snapshot2::from_bytes(resealed(bytes));
  ASSERT_TRUE(read) << read.error().message;
  scene.restore(*read);
  scene.tick(1);
  EXPECT_TRUE(scene.last_step(hero).out_of_bounds);
  EXPECT_EQ(scene.state(hero).position.x, 1e9f);
  EXPECT_TRUE(scene.shift_origin({1e9f, 0}));
  scene.tick(1);
  EXPECT_EQ(scene.state(hero).position.x, -60);
}

}  // namespace
}  // namespace sidle::test::stored
