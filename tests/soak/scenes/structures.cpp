#include "soak/scenes/structures.hpp"

#include <array>

namespace sidle::soak {
namespace {

constexpr float half_length = 24;

template <int D>
void add_floor(Site<D>& site) {
  site.add_block(-half_length, half_length, -2, 0);
}

/// Often the very limit of what the character can do, or a hair to either side.
template <int D>
float about(Site<D>& site, float limit) {
  if (site.dice.one_in(2)) return limit * site.dice.between(0.2f, 1.6f);
  const float hair = site.dice.number(0, 0.05f);
  return limit * (1 + site.dice.sign() * hair);
}

template <int D>
float step_height_of(const Site<D>& site) {
  return std::clamp(site.settings.step_height.value_or(site.height * site.unit / 6) / site.unit, 0.02f, 3.f);
}

template <int D>
void add_stairs(Site<D>& site) {
  add_floor(site);
  const float riser = about(site, step_height_of(site));
  const float tread = site.dice.between(0.5f, 3);
  for (std::size_t i = 1 + site.dice.below(5); i-- > 0;) {
    const auto step = static_cast<float>(i);
    site.add_block(1 + step * tread, half_length, step * riser, (step + 1) * riser);
  }
}

/// Ramps, ridges, creases and walls in a row.
template <int D>
void add_hills(Site<D>& site) {
  std::vector<Vec2> line = {{-half_length, 0}, {-6, 0}};
  for (std::size_t i = 2 + site.dice.below(5); i > 0; --i) {
    const float degrees = site.dice.one_in(2) ? site.dice.number(0, 90) : about(site, site.settings.max_slope_degrees);
    const SinCos pitch = sin_cos(radians(std::min(degrees, 90.f)));
    const Vec2 way = {std::max(pitch.cos, 0.f), line.back().y > 1 ? -pitch.sin : pitch.sin};
    line.push_back(line.back() + way * site.dice.between(1, 8));
    if (site.dice.one_in(2)) line.push_back(line.back() + Vec2{site.dice.between(1, 4), 0});
  }
  line.push_back(line.back() + Vec2{half_length, 0});
  site.add_ground(line);
}

template <int D>
void add_slope(Site<D>& site) {
  ColliderDef<D>& slope = site.add_block(-half_length, half_length, -1, 0);
  slope.rotation = site.turn * tilt_of<D>(radians(site.dice.number(0, 89)));
}

template <int D>
void add_gap(Site<D>& site) {
  const float width = about(site, 2 + 2 * site.skin);
  site.add_block(-half_length, 0, -8, 0);
  site.add_block(width, half_length, -8, site.dice.one_in(2) ? 0 : site.dice.between(-1, 1));
}

template <int D>
void add_tunnel(Site<D>& site) {
  add_floor(site);
  const float roof = about(site, site.height + 2 * site.skin);
  site.add_block(-2, half_length, roof, roof + 2);
}

template <int D>
void add_overhang(Site<D>& site) {
  add_floor(site);
  site.add_block(3, 3.5f, -20, 20).rotation = site.turn * tilt_of<D>(radians(site.dice.number(0, 80)));
}

/// A fence or a parapet, with a drop behind it, and a wall along the way.
template <int D>
void add_parapet(Site<D>& site) {
  const float thickness = site.dice.magnitude(0.05f, 4);
  site.add_block(-half_length, 2 + thickness, -2, 0);
  site.add_block(2, 2 + thickness, 0, step_height_of(site) * site.dice.between(0.8f, 4));
  if (D == 3) site.add(Box<D>{vec_of<D>(30, 12, 1) * site.unit}, 0, 0, 4);
}

/// So many stones that a foot is on more than a step can list.
template <int D>
void add_paving(Site<D>& site) {
  site.add_block(-half_length, -1.5f, -2, 0);
  site.add_block(1.5f, half_length, -2, 0);
  for (int i = -8; i < 8; ++i)
    site.add_block(static_cast<float>(i) * 0.1875f, static_cast<float>(i + 1) * 0.1875f, -1, 0);
}

template <int D>
void add_cabin(Site<D>& site) {
  const float roof = site.height + site.dice.between(0.5f, 6);
  if (site.dice.one_in(2)) {
    site.add(shell_of(Box<D>{vec_of<D>(16, roof, 12) * site.unit}), 0, roof / 2).tag = hull_tag;
    return;
  }
  site.add_block(-9, 9, -0.5f, 0);
  site.add_block(-9, 9, roof, roof + 0.5f);
  for (const float side : {-1.f, 1.f}) {
    site.add_block(8 * side - 0.25f, 8 * side + 0.25f, -0.5f, roof + 0.5f);
    if (D == 3) site.add(Box<D>{vec_of<D>(18, roof + 1, 0.5f) * site.unit}, 0, roof / 2, 6 * side);
  }
}

void add_terrain(Site<3>& site) {
  std::array<float, 36> heights{};
  const float roughness = site.dice.magnitude(0.01f, 6) * site.unit;
  for (float& height : heights) height = site.dice.between(-roughness, 0);
  const float spacing = 4 * site.unit;
  site.add(
      *HeightField::create({.columns = 6, .rows = 6, .spacing_x = spacing, .spacing_z = spacing, .heights = heights}),
      -10, 0, -10);
}

std::vector<TileKind> tile_kinds(Site<2>& site, float side) {
  const std::array<Vec2, 3> wedge = {{{0, side}, {side, 0}, {side, side}}};
  std::vector<TileKind> kinds = {{.id = slope}, {.id = slab}};
  kinds[0].shapes.emplace_back().shape = *Polygon2::create(wedge);
  kinds[1].shapes.emplace_back().shape = Box2{{side, side / 2}};
  kinds[1].shapes[0].position = {side / 2, side / 4};
  if (site.uses(Feature::one_way)) kinds.push_back({.id = shelf, .one_way = Vec2{0, -1}});
  if (site.uses(Feature::conveyors)) kinds.push_back({.id = belt, .surface_velocity = {8 * site.unit, 0}});
  if (site.uses(Feature::triggers)) kinds.push_back({.id = water, .trigger = true});
  return kinds;
}

/// A walled room, strewn with tiles or with a hill of them. Its cells are often just as wide as the character.
void add_tile_map(Site<2>& site) {
  constexpr int width = 10;
  constexpr int height = 8;
  const float side = site.dice.one_of({2, 2, 2.5f, 4, site.dice.between(1, 4)}) * site.unit;
  const bool is_plain = site.dice.one_in(2);
  const int hill = is_plain || site.dice.one_in(2) ? width + height : 11;
  TileGrid grid = *TileGrid::create({.width = width,
                                     .height = height,
                                     .tile_size = {side, side},
                                     .kinds = is_plain ? std::vector<TileKind>() : tile_kinds(site, side),
                                     .solid_outside = site.dice.one_in(4)});
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      Tile tile;
      if (x == 0 || y == 0 || x == width - 1 || y == height - 1 || x + y > hill) {
        tile.id = site.dice.one_in(4) ? spikes : rock;
      } else if (x + y == hill) {
        tile.id = slope;
      } else if (site.dice.one_in(5)) {
        tile = {static_cast<std::uint32_t>(rock + site.dice.below(is_plain ? spikes : water)), site.dice.one_in(2)};
        tile.flip_y = tile.id != shelf && site.dice.one_in(4);
      }
      grid.set_tile({x, y}, tile);
    }
  }
  site.script.colliders.push_back({.shape = grid, .position = site.origin - Vec2{width / 2.f, height - 2.f} * side});
}

/// A star, or a chain of segments.
Shape2 any_outline(Site<2>& site) {
  std::vector<Vec2> points(3 + site.dice.below(8));
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Rotation2 spoke = Rotation2::by(6.283f * static_cast<float>(i) / static_cast<float>(points.size()));
    points[i] = spoke * Vec2{site.dice.between(1, 5) * site.unit, 0};
  }
  if (site.dice.one_in(3)) return *Polyline2::create(points);
  return *Polygon2::create(points);
}

/// Loose triangles, some without area.
Shape3 any_shards(Site<3>& site) {
  std::vector<Vec3> corners(3 * (1 + site.dice.below(6)));
  for (Vec3& corner : corners) corner = site.dice.within<3>(6 * site.unit);
  if (site.dice.one_in(4)) corners[1] = corners[0];
  return *Mesh::create({.vertices = corners});
}

}  // namespace

template <int D>
void add_structure(Site<D>& site) {
  if constexpr (D == 2) {
    if (site.uses(Feature::tiles)) return add_tile_map(site);
  } else {
    if (site.uses(Feature::height_fields)) return add_terrain(site);
  }
  constexpr std::array structures = {add_floor<D>,   add_stairs<D>, add_hills<D>,  add_hills<D>,
                                     add_slope<D>,   add_gap<D>,    add_tunnel<D>, add_overhang<D>,
                                     add_parapet<D>, add_paving<D>, add_cabin<D>,  add_cabin<D>};
  structures[site.dice.below(structures.size())](site);
}

template <int D>
ColliderDef<D> any_primitive(Site<D>& site) {
  Dice& dice = site.dice;
  const Vec3 size = Vec3{dice.magnitude(0.1f, 12), dice.magnitude(0.1f, 4), dice.magnitude(0.1f, 12)} * site.unit;
  const Vec3 place = {dice.between(-8, 8), dice.between(-1, 6), dice.between(-3, 3)};
  ColliderDef<D> def = {.shape = Box<D>{vec_of<D>(size.x, size.y, size.z)},
                        .position = site.at(place.x, place.y, place.z),
                        .rotation = dice.one_in(2) ? site.turn : dice.rotation<D>()};
  if (dice.one_in(4)) def.shape = Ball<D>{size.y};
  if (dice.one_in(6)) def.shape = Capsule<D>{size.y / 2, size.y + size.x};
  if (dice.one_in(6)) def.scale = dice.between(0.5f, 1.5f);
  return def;
}

template <int D>
ColliderDef<D> any_clutter(Site<D>& site) {
  ColliderDef<D> def = any_primitive(site);
  if (site.dice.one_in(2) && site.uses(D == 2 ? Feature::outlines : Feature::meshes)) {
    if constexpr (D == 2) def.shape = any_outline(site);
    if constexpr (D == 3) def.shape = any_shards(site);
  }
  return def;
}

template void add_structure(Site<2>&);
template void add_structure(Site<3>&);
template ColliderDef2 any_primitive(Site<2>&);
template ColliderDef3 any_primitive(Site<3>&);
template ColliderDef2 any_clutter(Site<2>&);
template ColliderDef3 any_clutter(Site<3>&);

}  // namespace sidle::soak
