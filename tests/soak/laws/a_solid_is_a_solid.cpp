// A solid is a solid: the same solid as boxes, a polygon, a mesh, a height field, full tiles or shaped tiles gives the
// same outcome, to moves and to queries.
//
// That holds from outside: a mesh has no inside, and a way out of an overlap is sought for each collider. Moves have
// the tolerance of `Move::tolerance`, and rays that of `Body::slack`.
#include "soak/laws/laws.hpp"

namespace sidle::soak {
namespace {

/// Full tiles become boxes, which are added to the props, or tiles with a square of their own.
void recast_grid(Moment<2>& moment, std::size_t index, bool as_boxes) {
  const Prop<2> prop = moment.props[index];
  const TileGrid& grid = *grid_of(prop);
  const Box2 square = {grid.tile_size()};
  const auto recast = [&](Cell cell) {
    const Tile tile = grid.tile(cell);
    if (tile.id != rock && tile.id != spikes) return tile;
    if (as_boxes) moment.props.push_back({{.shape = square, .position = prop.position + grid.centre_of(cell)}});
    return Tile{as_boxes ? no_tile : drawn_rock};
  };
  TileKind drawn = {.id = drawn_rock};
  drawn.shapes.emplace_back().shape = square;
  drawn.shapes[0].position = square.size / 2;
  const TileGrid rest = with_tiles(grid, recast, drawn);
  moment.props[index].shape = rest;
}

void recast(Moment<2>& moment, std::size_t index, Dice& dice) {
  Prop<2>& prop = moment.props[index];
  if (const Box2* box = prop.shape.get_if<Box2>()) {
    prop.shape = *Polygon2::create(shell_of(*box).get_if<Polyline2>()->points().first(4));
  } else if (grid_of(prop) != nullptr) {
    recast_grid(moment, index, dice.one_in(4) && !prop.target);
  }
}

void recast(Moment<3>& moment, std::size_t index, Dice&) {
  Prop<3>& prop = moment.props[index];
  if (const Box3* box = prop.shape.get_if<Box3>()) {
    prop.shape = shell_of(*box);
  } else if (const auto* field = prop.shape.get_if<HeightField>()) {
    prop.shape = mesh_of(field->triangles());
  }
}

template <int D>
void expect_same_ray(const Move<D>& move, const Moment<D>& twin, Vec<D> start, Vec<D> motion, bool is_exact,
                     Judge& judge) {
  const auto differ = [&](const std::optional<Hit<D>>& a, const std::optional<Hit<D>>& b, float distance) {
    if (!a || !b) return a.has_value() != b.has_value();
    return std::abs(a->distance - b->distance) > distance || dot(a->normal, b->normal) < 0.99f;
  };
  const World<D>& world = move.before.world();
  const std::optional<Hit<D>> hit = world.raycast(start, motion);
  const float slack = move.body.slack();
  const Scene<D> recast = twin.scene();
  const bool is_same = !differ(hit, recast.world().raycast(start, motion), slack);
  // Boxes in a row may leave a crack of one rounding between them.
  Dice nudges(0);
  for (int attempt = 0; attempt < 50 && !is_same && !is_exact; ++attempt) {
    const Vec<D> near = start + nudges.direction<D>() * (4 * move.body.grain);
    if (differ(hit, world.raycast(near, motion), slack / 2) ||
        !differ(hit, recast.world().raycast(near, motion), slack))
      return;
  }
  judge.expect(is_exact ? "a ray onto a seam hits the same face" : "a ray hits the same face", is_same, [&] {
    return text(code_before_last_tick(move.moment.script(), "scene"), code_before_last_tick(twin.script(), "twin"),
                "const auto a = scene.world().raycast(", start, ", ", motion,
                ");\nconst auto b = twin.world().raycast(", start, ", ", motion,
                ");\nASSERT_TRUE(a && b);\nEXPECT_NEAR(a->distance, b->distance, ", slack,
                ");\nEXPECT_GE(dot(a->normal, b->normal), 0.99f);\n");
  });
}

/// In whole pixels a ray comes down exactly on the seam between two tiles of a floor.
void check_seam(const Move<2>& move, const Moment<2>& twin, Dice& dice, Judge& judge) {
  const Prop<2>& prop = move.moment.props[0];
  const TileGrid* grid = grid_of(prop);
  if (grid == nullptr) return;
  const float side = grid->tile_size().x;
  const auto is_whole = [](float number) { return std::floor(number) == number && std::abs(number) < 0x1p20f; };
  if (!is_whole(side) || !is_whole(prop.position.x) || !is_whole(prop.position.y)) return;
  const Cell cell = {2 + static_cast<int>(dice.below(7)), grid->height() - 1};
  const Vec2 seam = prop.position + grid->centre_of(cell) - Vec2{side, side} / 2;
  if (!move.before.world().fits(Box2{{side, side / 2}}, seam - Vec2{0, side / 4})) return;
  const Vec2 motion = Vec2{dice.one_of({-1, -0.5f, 0, 0.5f, 1}), 1} * (side / 2);
  expect_same_ray(move, twin, seam - motion / 2, motion, true, judge);
}

/// Every collider goes to another layer, which is then the only one that the character collides with.
void check_layers(const Move<2>& move, Judge& judge) {
  constexpr std::uint32_t other_layer = 8;
  if (grid_of(move.moment.props[0]) == nullptr) return;
  Moment<2> twin = move.moment;
  for (Prop<2>& prop : twin.props) prop.layer = other_layer;
  twin.settings.mask = other_layer;
  move.expect_same(judge, "tiles are on the layer of their collider", twin);
}

}  // namespace

template <int D>
void check_a_solid_is_a_solid(const Move<D>& move, Judge& judge) {
  if (!move.starts_free || move.step.crushed || move.moment.props.empty()) return;
  Dice dice = move.dice();
  Moment<D> twin = move.moment;
  for (std::size_t i = 0; i < move.moment.props.size(); ++i) {
    if (!twin.props[i].trigger && !twin.props[i].one_way && !has_floors(twin.props[i])) recast(twin, i, dice);
  }
  move.expect_same(judge, "a move ends the same", twin);
  expect_same_ray(move, twin, move.from.position, dice.within<D>(move.body.bound() + 8 * move.body.radius), false,
                  judge);
  if constexpr (D == 2) {
    check_seam(move, twin, dice, judge);
    check_layers(move, judge);
  }
}

template void check_a_solid_is_a_solid(const Move<2>&, Judge&);
template void check_a_solid_is_a_solid(const Move<3>&, Judge&);

}  // namespace sidle::soak
