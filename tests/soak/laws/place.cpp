// Place does not matter: mirrored, turned with its `up`, shifted to the end of the promised range or by
// `shift_origin`, a scene has the same outcome, but for ties.
//
// It is said of whoever starts in the clear, as two ways out of an overlap may be as short. The tolerance is
// `Move::tolerance`, with the rounding of the coarser place.
#include "soak/laws/laws.hpp"

namespace sidle::soak {
namespace {

/// Applies `turned` to every vector of the character and of its input.
template <int D, class Turned>
void turn_character(Moment<D>& moment, const Turned& turned) {
  turn_vectors(moment.state, turned);
  Input<D>& input = moment.input;
  if (input.move) input.move = turned(*input.move);
  if (input.fly) input.fly = turned(*input.fly);
  if (input.launch) input.launch = turned(*input.launch);
  input.displacement = turned(input.displacement);
}

template <int D>
Vec<D> mirrored(Vec<D> v) {
  v.x = -v.x;
  return v;
}

Rotation2 mirrored(Rotation2 rotation) { return {rotation.cos, -rotation.sin}; }
Rotation3 mirrored(Rotation3 rotation) { return {rotation.x, -rotation.y, -rotation.z, rotation.w}; }

std::vector<Vec2> mirrored(std::span<const Vec2> points) {
  std::vector<Vec2> images;
  for (const Vec2 point : points) images.push_back(mirrored(point));
  return images;
}

Shape2 mirrored(const Shape2& shape) {
  if (const auto* polygon = shape.get_if<Polygon2>()) return *Polygon2::create(mirrored(polygon->points()));
  if (const auto* line = shape.get_if<Polyline2>()) return *Polyline2::create(mirrored(line->points()));
  const auto* grid = shape.get_if<TileGrid>();
  if (grid == nullptr) return shape;
  return with_tiles(*grid, [&](Cell cell) {
    Tile tile = grid->tile({grid->width() - 1 - cell.x, cell.y});
    tile.flip_x = !tile.flip_x;
    return tile;
  });
}

Shape3 mirrored(const Shape3& shape) {
  const auto* mesh = shape.get_if<Mesh>();
  const auto* field = shape.get_if<HeightField>();
  if (mesh == nullptr && field == nullptr) return shape;
  std::vector<Triangle> triangles = mesh != nullptr ? mesh->triangles() : field->triangles();
  for (Triangle& corners : triangles) corners = {mirrored(corners[0]), mirrored(corners[2]), mirrored(corners[1])};
  return mesh_of(triangles);
}

template <int D>
void check_mirrored(const Move<D>& move, Judge& judge) {
  Moment<D> twin = move.moment;
  twin.state.position = mirrored(twin.state.position);
  turn_character(twin, [](Vec<D> v) { return mirrored(v); });
  for (Prop<D>& prop : twin.props) {
    // A grid's position is its left edge.
    const TileGrid* grid = grid_of(prop);
    const Vec<D> width = {.x = grid != nullptr ? static_cast<float>(grid->width()) * grid->tile_size().x : 0};
    prop.shape = mirrored(prop.shape);
    prop.position = mirrored(prop.position + width);
    prop.rotation = mirrored(prop.rotation);
    prop.surface_velocity = mirrored(prop.surface_velocity);
    if (prop.one_way) prop.one_way = mirrored(*prop.one_way);
    if (prop.target) prop.target = Pose<D>{mirrored(prop.target->position + width), mirrored(prop.target->rotation)};
  }
  const auto back = [](CharacterState<D>& state) {
    state.position = mirrored(state.position);
    state.velocity = mirrored(state.velocity);
  };
  move.expect_same(judge, "mirrored, a move ends the same", twin, back,
                   "other.position.x *= -1;\nother.velocity.x *= -1;\n");
}

/// About the character's start. Neither a grid nor a box of a character can be turned.
template <int D>
void check_turned(const Move<D>& move, Dice& dice, Judge& judge) {
  const Rotation<D> turn = dice.rotation<D>();
  const Vec<D> hub = move.from.position;
  Moment<D> twin = move.moment;
  turn_character(twin, [&](Vec<D> v) { return turn * v; });
  for (Prop<D>& prop : twin.props) {
    if (move.body.is_box || grid_of(prop) != nullptr) return;
    prop.position = hub + turn * (prop.position - hub);
    prop.rotation = turn * prop.rotation;
    if (prop.target) prop.target = Pose<D>{hub + turn * (prop.target->position - hub), turn * prop.target->rotation};
  }
  if (move.body.is_box) return;
  const auto back = [&](CharacterState<D>& state) {
    state.position = hub + inverse(turn) * (state.position - hub);
    state.velocity = inverse(turn) * state.velocity;
  };
  move.expect_same(judge, "turned with its up, a move ends the same", twin, back,
                   text("other.position = ", hub, " + ", inverse(turn), " * (other.position - ", hub,
                        ");\nother.velocity = ", inverse(turn), " * other.velocity;\n"),
                   2 * move.body.grain);
}

/// To the origin, or to anywhere in the range.
template <int D>
void check_shifted(const Move<D>& move, Dice& dice, Judge& judge) {
  const Vec<D> way = dice.direction<D>();
  const Vec<D> place = way * (dice.number(0, 16'000) * move.body.radius);
  const Vec<D> origin = move.from.position - place;
  if (!move.body.is_in_range(place) || !move.body.is_in_range(move.to.position - origin)) return;
  Moment<D> twin = move.moment;
  twin.shift = origin;
  for (Prop<D>& prop : twin.props) {
    if (prop.target) prop.target->position -= origin;
  }
  move.expect_same(
      judge, "shifted, a move ends the same", twin, [&](CharacterState<D>& state) { state.position += origin; },
      text("other.position += ", origin, ";\n"), move.body.grain_at(place));
}

}  // namespace

template <int D>
void check_place(const Move<D>& move, Judge& judge) {
  if (!move.starts_free || move.step.crushed || move.has_lost_its_ground()) return;
  Dice dice = move.dice();
  check_mirrored(move, judge);
  check_turned(move, dice, judge);
  check_shifted(move, dice, judge);
}

template void check_place(const Move<2>&, Judge&);
template void check_place(const Move<3>&, Judge&);

}  // namespace sidle::soak
