// Throws of any shape in closed rooms full of clutter.
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "movement/bounce/throw.hpp"
#include "support/dice.hpp"
#include "support/scenery.hpp"

namespace sidle::test {
namespace {

constexpr float room_reach = 3;

template <int D>
Vec<D> any_vector(Dice& dice, float reach) {
  const Vec3 v = dice.within(reach);
  if constexpr (D == 2) return {v.x, v.y};
  if constexpr (D == 3) return v;
}

template <int D>
Rotation<D> any_turn(Dice& dice) {
  if (dice.below(2) == 0) return {};
  if constexpr (D == 2) return Rotation2::by(dice.between(-3, 3));
  if constexpr (D == 3) return dice.rotation();
}

template <int D>
Shape<D> any_solid(Dice& dice, float size) {
  const float radius = size * dice.between(0.5f, 1);
  const std::size_t kind = dice.below(D == 2 ? 4 : 3);
  if (kind == 0) return Ball<D>{radius};
  if (kind == 1) return Capsule<D>{radius, radius * dice.between(2, 5)};
  if constexpr (D == 2) {
    if (kind == 3) return *Polygon2::create(std::array<Vec2, 3>{{{0, 0}, {3 * radius, -size}, {2 * size, 2 * radius}}});
  }
  Vec<D> sides = any_vector<D>(dice, size);
  for (int axis = 0; axis < D; ++axis) sides[axis] += 2 * size;
  return Box<D>{sides};
}

/// The walls have no thickness.
void add_room(World2& world, Vec2 centre, Dice& dice) {
  constexpr float r = room_reach;
  world.add({.shape = *Polyline2::create(std::array<Vec2, 5>{{{-r, -r}, {r, -r}, {r, r}, {-r, r}, {-r, -r}}}),
             .position = centre});
  std::vector<std::uint32_t> cells(36);
  for (std::uint32_t& id : cells) id = static_cast<std::uint32_t>(dice.below(4));
  const Polygon2 ramp = *Polygon2::create(std::array<Vec2, 3>{{{0, 0}, {0.5f, 0}, {0.5f, 0.5f}}});
  const std::vector<TileKind> kinds = {{.id = 2, .shapes = {{.shape = ramp}}}, {.id = 3, .one_way = Vec2{0, 1}}};
  world.add({.shape = *TileGrid::create(
                 {.width = 12, .height = 3, .tile_size = {0.5f, 0.5f}, .cells = cells, .kinds = kinds}),
             .position = centre - Vec2{r, r}});
}

void add_room(World3& world, Vec3 centre, Dice& dice) {
  constexpr float r = room_reach;
  world.add({.shape = scenery::block({-r, -r, -r}, {r, r, r}).mesh(), .position = centre});
  scenery::Piece hills = scenery::paving(8, 0.8f);
  const Vec3 waves = dice.within(2);
  for (Vec3& corner : hills.corners) corner.y = 0.3f * std::sin(waves.x * corner.x) * std::cos(waves.z * corner.z);
  world.add({.shape = hills.mesh(), .position = centre + Vec3{0, -2.5f, 0}, .rotation = scenery::yaw(90 * waves.y)});
  world.add({.shape = mesh_of(dice.soup(6, 2)), .position = centre, .rotation = dice.rotation(), .scale = 0.8f});
}

template <int D>
Throw<D> any_throw(Dice& dice, Vec<D> centre) {
  Throw<D> ball = {.shape = any_solid<D>(dice, 0.12f)};
  add_room(ball.world, centre, dice);
  for (int i = 0; i < 8; ++i) {
    ColliderDef<D> def = {any_solid<D>(dice, 0.5f), centre + any_vector<D>(dice, room_reach), any_turn<D>(dice)};
    if (i == 0) def.one_way = Vec<D>{0, 1};
    ball.world.add(def);
  }
  do {
    ball.pose = {centre + any_vector<D>(dice, room_reach - 0.5f), any_turn<D>(dice)};
  } while (!ball.world.fits(ball.shape, ball.pose));
  ball.velocity = any_vector<D>(dice, dice.below(4) == 0 ? 300 : 8);
  ball.settings.restitution = dice.below(4) == 0 ? 0 : dice.between(0, 0.8f);
  ball.settings.friction = dice.between(0.15f, 1);
  return ball;
}

/// Whether a drop of a hundredth of its size is stopped, as it must be for one that is not stuck in the air.
template <int D>
bool is_borne(const Throw<D>& ball) {
  return ball.world.sweep(ball.shape, ball.pose, {0, -0.01f}).has_value();
}

template <int D>
void check_throw(std::uint32_t seed) {
  SCOPED_TRACE(testing::Message() << D << "D, seed " << seed);
  Dice dice(seed);
  const Vec<D> centre = any_vector<D>(dice, seed % 4 == 0 ? 200 : 0);
  Throw<D> ball = any_throw<D>(dice, centre);
  const float dt = std::array{0.1f, 1.f / 60, 1.f / 240}[seed % 3];
  // Lifting it out of what a float's rounding has sunk it into takes this much.
  const double lift = 10 * 2e-6 * (length(centre) + 2 * room_reach);
  double most_energy = ball.energy() + 2e-7 * dot(ball.velocity, ball.velocity);
  while (!ball.at_rest && ball.time < 30) {
    ball.tick(dt);
    ASSERT_TRUE(ball.world.fits(ball.shape, ball.pose)) << ball.time;
    for (int axis = 0; axis < D; ++axis)
      ASSERT_LT(std::abs(ball.pose.position[axis] - centre[axis]), room_reach + 0.01f);
    ASSERT_LE(ball.energy(), most_energy + lift) << ball.time;
    // Each tick rounds the position and the velocity to floats.
    const double rounding = 1e-7 * (dot(ball.velocity, ball.velocity) + 10 * std::abs(ball.pose.position.y));
    most_energy = std::min(most_energy, ball.energy()) + rounding;
  }
  ASSERT_TRUE(ball.at_rest);
  EXPECT_TRUE(is_borne(ball));
  const Vec<D> place = ball.pose.position;
  EXPECT_TRUE(ball.tick(dt).at_rest && ball.pose.position == place);
}

TEST(BounceProperties, ItStaysInTheRoomAndOutOfSolidsGainsNoEnergyAndComesToRest) {
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    check_throw<2>(seed);
    check_throw<3>(seed);
  }
}

/// The first hit, by sweeps along a thousand chords a second.
template <int D>
std::optional<float> time_of_first_hit(const Throw<D>& ball) {
  const auto place = [&](float t) {
    return ball.pose.position + (ball.velocity + ball.settings.gravity * (t / 2)) * t;
  };
  for (int chord = 0; chord < 3000; ++chord) {
    const float time = static_cast<float>(chord) / 1000;
    const auto hit =
        ball.world.sweep(ball.shape, {place(time), ball.pose.rotation}, place(time + 0.001f) - place(time));
    if (hit) return time + hit->fraction / 1000;
  }
  return std::nullopt;
}

template <int D>
void check_first_hit(std::uint32_t seed) {
  Dice dice(seed);
  Throw<D> ball = any_throw<D>(dice, {});
  const std::optional<float> time = time_of_first_hit(ball);
  ball.tick(3);
  ASSERT_TRUE(time && !ball.hits.empty());
  EXPECT_NEAR(ball.hits[0].time, *time, 2e-4) << D << "D, seed " << seed;
}

TEST(BounceProperties, OneLongTickFindsTheHitThatManyShortSweepsDo) {
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    check_first_hit<2>(seed);
    check_first_hit<3>(seed);
  }
}

}  // namespace
}  // namespace sidle::test
