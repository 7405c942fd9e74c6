// A projectile ends outside all solids, gains no energy, passes nothing that a sweep hits, and stays at rest. A polygon
// meets what a box with its corners meets. A shape overlaps a cell of a grid just if it overlaps the grid.
//
// These hold within `Body::slack`, and are checked on one move in eight.
#include "soak/laws/projectiles.hpp"

#include <array>

#include <sidle/bounce.hpp>

namespace sidle::soak {
namespace {

/// A shape near the character, among all the colliders.
template <int D>
struct Shot {
  const Move<D>& move;
  const World<D>& world;
  Shape<D> shape;
  Pose<D> pose;
  float slack;

  /// Statements that name the `world`, the `shape` and its `pose`, and then these.
  std::string test(std::string_view statements) const {
    std::string code = text("World", D, " world;\n");
    for (const ColliderDef<D>& def : move.moment.props) code += text("world.add(", def, ");\n");
    return code + text("[[maybe_unused]] const Shape", D, " shape = ", shape,
                       ";\n[[maybe_unused]] const auto pose = ", pose, ";\n", statements);
  }
};

template <int D>
void check_bounce(const Shot<D>& shot, Dice& dice, Judge& judge) {
  const World<D>& world = shot.world;
  const float radius = shot.move.body.radius;
  const bool falls = !dice.one_in(3);
  const BounceSettings<D> settings = {shot.move.body.up * (falls ? -30 * radius : 0), dice.between(0, 0.9f),
                                      dice.between(0, 1)};
  const Vec<D> velocity = dice.within<D>(20 * radius);
  const float dt = dice.magnitude(0.01f, 2);
  const Bounce<D> bounce = move_and_bounce(world, shot.shape, shot.pose, velocity, settings, dt);
  const auto test = [&](const std::string& statements) {
    return shot.test(text("const BounceSettings", D, " settings = {", settings.gravity, ", ", settings.restitution,
                          ", ", settings.friction, "};\nconst auto bounce = move_and_bounce(world, shape, pose, ",
                          velocity, ", settings, ", dt, ");\n", statements));
  };
  const bool starts_free = world.fits(shot.shape, shot.pose);
  const Pose<D> end = {bounce.position, shot.pose.rotation};
  judge.expect("a projectile ends outside all solids",
               bounce.ok && (bounce.crushed ? !starts_free : world.fits(shot.shape, end)), [&] {
                 return test("EXPECT_TRUE(bounce.ok && world.fits(shape, {bounce.position, pose.rotation}));\n");
               });
  if (bounce.at_rest) {
    const Bounce<D> next = move_and_bounce(world, shot.shape, end, {}, settings, dt);
    judge.expect("a projectile at rest stays so", next.at_rest && next.position == end.position, [&] {
      return test(
          "EXPECT_TRUE(move_and_bounce(world, shape, {bounce.position, pose.rotation}, {}, settings, 1).at_rest);\n");
    });
  }
  if (!starts_free) return;

  // In radii, where no square overflows.
  const auto square_speed = [&](Vec<D> of) { return dot(of / radius, of / radius); };
  const float work = dot(settings.gravity / radius, (end.position - shot.pose.position) / radius);
  // One that has all but left a one-way platform is put on top of it, from twice as deep as a query forgives.
  const float lift = shot.slack + 32 * shot.move.body.grain;
  const float most = square_speed(velocity) + 2 * work + 2 * length(settings.gravity / radius) * lift / radius +
                     square_speed(velocity) / 100'000;
  judge.expect("a projectile gains no energy", square_speed(bounce.velocity) <= most, [&] {
    return test(text("EXPECT_LE(dot(bounce.velocity / ", radius, ", bounce.velocity / ", radius, "), ", most, ");\n"));
  });

  const auto& props = shot.move.moment.props;
  if (falls || std::any_of(props.begin(), props.end(), [](const Prop<D>& prop) { return is_passable<D>(prop); }))
    return;
  if (const std::optional<Hit<D>> hit = world.sweep(grown(shot.shape, -shot.slack), shot.pose, velocity * dt)) {
    const float latest = hit->fraction * dt;
    judge.expect(
        "a projectile passes nothing that a sweep hits", !bounce.hits.empty() && bounce.hits[0].time <= latest,
        [&] { return test(text("EXPECT_TRUE(!bounce.hits.empty() && bounce.hits[0].time <= ", latest, ");\n")); });
  }
}

void check_polygon(const Shot<2>& shot, Dice& dice, Judge& judge) {
  const auto* box = shot.shape.get_if<Box2>();
  if (box == nullptr) return;
  const Vec2 centre = dice.within<2>(length(box->size));
  const Vec2 half = box->size / 2;
  const Vec2 other = {half.x, -half.y};
  const Shape2 polygon = *Polygon2::create(std::array{centre + half, centre + other, centre - half, centre - other});
  const Pose2 pose = {shot.pose.position - shot.pose.rotation * centre, shot.pose.rotation};
  const bool fits = shot.world.fits(polygon, pose);
  const Shape2 twin = grown(shot.shape, fits ? -shot.slack : shot.slack);
  judge.expect("a polygon meets what a box with its corners meets", shot.world.fits(twin, shot.pose) == fits, [&] {
    return shot.test(text("EXPECT_EQ(world.fits(", polygon, ", ", pose, "), world.fits(", twin, ", pose));\n"));
  });
}

void check_cells(const Shot<2>& shot, Judge& judge) {
  for (const ColliderDef2& def : shot.move.moment.props) {
    const TileGrid* grid = grid_of(def);
    if (grid == nullptr || grid->solid_outside() || is_passable(def)) continue;
    const World2 alone = world_of(def);
    judge.expect("a shape overlaps a cell just if it overlaps the grid",
                 (alone.overlap_cells(shot.shape, shot.pose, {}) == 0) == alone.fits(shot.shape, shot.pose), [&] {
                   return shot.test(
                       text("World2 alone;\nalone.add(", def,
                            ");\nEXPECT_EQ(alone.overlap_cells(shape, pose, {}) == 0, alone.fits(shape, pose));\n"));
                 });
  }
}

}  // namespace

template <int D>
void check_projectiles(const Move<D>& move, Judge& judge) {
  Dice dice(~move.moment.salt);
  // A throw goes up to 130 radii, and must stay within the outer limit.
  if (!dice.one_in(8) || !move.body.is_in_range(move.from.position) || move.body.radius > 1e8f) return;
  const float radius = move.body.radius * dice.between(0.5f, 1.5f);
  Shape<D> shape = Ball<D>{radius};
  if (dice.one_in(4)) shape = Capsule<D>{radius, radius * dice.number(2, 4)};
  if (dice.one_in(3)) shape = Box<D>{vec_of<D>(2 * radius, radius * dice.between(1, 3), radius)};
  const Pose<D> pose = {move.from.position + dice.within<D>(2 * radius),
                        dice.one_in(2) ? Rotation<D>{} : dice.rotation<D>()};
  const Shot<D> shot = {move, move.before.world(), shape, pose, move.body.slack()};
  if (radius >= 4e-6f) check_bounce(shot, dice, judge);  // a smaller one is refused
  if constexpr (D == 2) {
    check_polygon(shot, dice, judge);
    check_cells(shot, judge);
  }
}

template void check_projectiles(const Move<2>&, Judge&);
template void check_projectiles(const Move<3>&, Judge&);

}  // namespace sidle::soak
