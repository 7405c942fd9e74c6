// Queries agree: where a sweep ends free, the shape fits. A contact's point is on the collider, and its depth along its
// normal is the shortest way out. A rewind ends at the last touch. A ray hits a polygon only from outside.
//
// From among the triangles of a mesh or a height field the way out frees, but need not be the shortest. The first
// clause is exact, and the others hold within `Body::slack`.
#include "soak/laws/laws.hpp"
#include "soak/laws/projectiles.hpp"

namespace sidle::soak {
namespace {

/// One collider, and a shape near the character that asks about it.
template <int D>
struct Query {
  ColliderDef<D> def;
  World<D> world;
  Shape<D> shape;
  Pose<D> pose;
  Vec<D> motion;
  float slack;

  bool fits(Vec<D> offset, float growth = 0) const {
    return world.fits(grown(shape, growth), {pose.position + offset, pose.rotation});
  }

  /// Statements that name the `world`, the `shape` and its `pose`, and then these.
  std::string test(std::string_view statements) const {
    return text("World", D, " world;\nworld.add(", def, ");\n[[maybe_unused]] const Shape", D, " shape = ", shape,
                ";\n[[maybe_unused]] const auto pose = ", pose, ";\n", statements);
  }
};

template <int D>
Query<D> any_query(const Move<D>& move, Dice& dice) {
  const ColliderDef<D>& def = move.moment.props[dice.below(move.moment.props.size())];
  const float radius = move.body.radius * dice.between(0.3f, 1.5f);
  Shape<D> shape = Ball<D>{radius};
  if (dice.one_in(3)) shape = Capsule<D>{radius, radius * dice.number(2, 6)};
  if (D == 2 && dice.one_in(2)) shape = Box<D>{vec_of<D>(2 * radius, radius * dice.between(1, 4))};
  const Pose<D> pose = {move.from.position + dice.within<D>(6 * move.body.radius),
                        dice.one_in(2) ? Rotation<D>{} : dice.rotation<D>()};
  return {def, world_of(def), shape, pose, dice.within<D>(12 * move.body.radius), move.body.slack()};
}

template <int D>
bool has_an_inside(const Shape<D>& shape) {
  if constexpr (D == 2) return shape.template get_if<Polyline2>() == nullptr;
  if constexpr (D == 3)
    return shape.template get_if<Mesh>() == nullptr && shape.template get_if<HeightField>() == nullptr;
}

/// The sweep is cut to end a hair past its hit, which is where it may be missed.
template <int D>
void check_sweep(const Query<D>& query, Dice& dice, Judge& judge) {
  Vec<D> motion = query.motion;
  if (const std::optional<Hit<D>> hit = query.world.sweep(query.shape, query.pose, motion)) {
    judge.expect("a shape fits where its sweep is stopped", query.fits(motion * hit->fraction, -query.slack), [&] {
      return query.test(text("const auto hit = world.sweep(shape, pose, ", motion, ");\nEXPECT_TRUE(world.fits(",
                             grown(query.shape, -query.slack), ", {pose.position + ", motion,
                             " * hit->fraction, pose.rotation}));\n"));
    });
    motion = normalized(motion) * (hit->distance + query.slack * dice.magnitude(1e-4f, 1));
    if (query.world.sweep(query.shape, query.pose, motion)) return;
  }
  judge.expect("a shape fits where its sweep ends free", query.fits(motion), [&] {
    return query.test(text("EXPECT_TRUE(world.sweep(shape, pose, ", motion, ") || world.fits(shape, {pose.position + ",
                           motion, ", pose.rotation}));\n"));
  });
}

template <int D>
void check_contact(const Query<D>& query, Dice& dice, Judge& judge) {
  Contact<D> contact;
  query.world.overlap(query.shape, query.pose, {&contact, 1});
  const auto test = [&](const std::string& statements) {
    return query.test(
        text("Contact", D, " contact;\nASSERT_EQ(world.overlap(shape, pose, {&contact, 1}), 1U);\n", statements));
  };
  const Ball<D> dot_on_it = {query.slack};
  judge.expect("a contact's point is on the collider", !query.world.fits(dot_on_it, contact.point),
               [&] { return test(text("EXPECT_FALSE(world.fits(", Shape<D>(dot_on_it), ", contact.point));\n")); });

  // A grid that is solid outside may have no room at all for the shape.
  const TileGrid* grid = grid_of(query.def);
  if (grid == nullptr || !grid->solid_outside()) {
    judge.expect("a contact's depth frees the shape", query.fits(contact.normal * contact.depth, -query.slack), [&] {
      return test(text("EXPECT_TRUE(world.fits(", grown(query.shape, -query.slack),
                       ", {pose.position + contact.normal * contact.depth, pose.rotation}));\n"));
    });
  }
  if (D == 3 && !has_an_inside(query.def.shape)) return;
  const Vec<D> way = dice.within<D>(std::min(contact.depth, length(query.motion)));
  judge.expect("no way out is shorter than a contact's depth",
               length(way) > contact.depth - query.slack || !query.fits(way, query.slack), [&] {
                 return test(text("ASSERT_TRUE(world.fits(shape, {pose.position + ", way,
                                  ", pose.rotation}));\nEXPECT_LE(contact.depth, ", length(way) + query.slack, ");\n"));
               });
}

template <int D>
void check_rewind(const Query<D>& query, Dice& dice, Judge& judge) {
  if (query.def.scale != 1 || length(query.motion) < query.slack) return;
  const PlacedShape<D> mover = {query.shape, query.pose.position, query.pose.rotation, query.motion};
  const std::optional<Collision<D>> hit =
      time_of_impact(mover, {query.def.shape, query.def.position, query.def.rotation});
  if (!hit || hit->rewind == 0) return;
  const float share = dice.between(0, 1);
  const Vec<D> back = query.motion * -hit->rewind;
  const bool is_last_touch = query.fits(back, -query.slack) && !query.fits(back * share, query.slack);
  judge.expect("a rewind ends at the last touch", is_last_touch, [&] {
    return query.test(
        text("const auto hit = time_of_impact(PlacedShape", D, "{shape, pose.position, pose.rotation, ", query.motion,
             "}, {", query.def.shape, ", ", query.def.position, ", ", query.def.rotation,
             "});\nconst auto back = ", query.motion, " * -hit->rewind;\nEXPECT_TRUE(world.fits(",
             grown(query.shape, -query.slack), ", {pose.position + back, pose.rotation}));\nEXPECT_FALSE(world.fits(",
             grown(query.shape, query.slack), ", {pose.position + back * ", share, ", pose.rotation}));\n"));
  });
}

ColliderDef2 border_of(const ColliderDef2& polygon) {
  const std::span<const Vec2> points = polygon.shape.get_if<Polygon2>()->points();
  std::vector<Vec2> loop(points.begin(), points.end());
  loop.push_back(loop.front());
  ColliderDef2 border = polygon;
  border.shape = *Polyline2::create(loop);
  border.one_way.reset();
  return border;
}

/// Whether a point gets out of a polygon that way, which it also does into a crack that is too narrow for a ball.
template <int D>
bool crosses_border([[maybe_unused]] const Query<D>& query, [[maybe_unused]] Vec<D> way) {
  if constexpr (D == 2) {
    if (query.def.shape.template get_if<Polygon2>() != nullptr)
      return world_of(border_of(query.def)).raycast(query.pose.position, way).has_value();
  }
  return false;
}

/// From inside a solid, a ray's normal leads to where a small ball is all but out, by that ball's own depth. A tenth of
/// the depth is allowed for where two ways out are about as short.
template <int D>
void check_ray_from_inside(const Query<D>& query, Judge& judge) {
  const Vec<D> start = query.pose.position;
  const Ball<D> ball = {query.slack};
  const auto depth_at = [&](Vec<D> place) {
    Contact<D> contact;
    query.world.overlap(ball, place, {&contact, 1});
    return contact.depth;
  };
  const float depth = depth_at(start);
  if (!has_an_inside(query.def.shape) || depth < 8 * query.slack) return;
  const std::optional<Hit<D>> hit = query.world.raycast(start, query.motion);
  const float most = depth / 10 + 4 * query.slack;
  judge.expect("a ray from inside has the normal of the nearest way out",
               hit && (depth_at(start + hit->normal * depth) <= most || crosses_border(query, hit->normal * depth)),
               [&] {
                 return query.test(text("const auto hit = world.raycast(pose.position, ", query.motion,
                                        ");\nASSERT_TRUE(hit);\nContact", D, " left;\nworld.overlap(", Shape<D>(ball),
                                        ", pose.position + hit->normal * ", depth,
                                        ", {&left, 1});\nEXPECT_LE(left.depth, ", most, ");\n"));
               });
}

void check_one_way_polygon(const Query<2>& query, Judge& judge) {
  const std::optional<Hit2> hit = query.world.raycast(query.pose.position, query.motion);
  if (!hit || query.def.shape.get_if<Polygon2>() == nullptr) return;
  const ColliderDef2 border = border_of(query.def);
  judge.expect("a one-way polygon is hit on its border", !world_of(border).fits(Circle2{query.slack}, hit->point), [&] {
    return query.test(text("World2 border;\nborder.add(", border, ");\nconst auto hit = world.raycast(pose.position, ",
                           query.motion, ");\nEXPECT_TRUE(!hit || !border.fits(Circle2{", query.slack,
                           "}, hit->point));\n"));
  });
}

}  // namespace

template <int D>
void check_queries_agree(const Move<D>& move, Judge& judge) {
  if (move.moment.props.empty()) return;
  check_projectiles(move, judge);
  Dice dice = move.dice();
  const Query<D> query = any_query(move, dice);
  if constexpr (D == 2) {
    if (query.def.one_way) check_one_way_polygon(query, judge);
  }
  if (is_passable(query.def)) return;
  if (query.fits({})) return check_sweep(query, dice, judge);
  check_contact(query, dice, judge);
  check_ray_from_inside(query, judge);
  if (grid_of(query.def) == nullptr || grid_of(query.def)->kind(water) == nullptr) check_rewind(query, dice, judge);
}

template void check_queries_agree(const Move<2>&, Judge&);
template void check_queries_agree(const Move<3>&, Judge&);

}  // namespace sidle::soak
