#include "draw/draw_2d.hpp"

#include <cmath>

#include <imgui.h>

#include "draw/colours.hpp"
#include "draw/poses.hpp"
#include "draw/trapezoids.hpp"
#include "outline/outline.hpp"

namespace sidle::playground {
namespace {

constexpr float least_grid_points = 14;  // Lines that are closer than this are noise.
constexpr float bold_line = 3;

struct Paint {
  samples::Colour colour = 0;
  float opacity = 1;
  std::optional<samples::Colour> edge = {};
  std::optional<Vec2> one_way = {};
  std::optional<std::uint32_t> zone = {};  ///< The layer bits of a zone, which choose its colour.
};

void paint_as_zone(Paint& paint, std::uint32_t layers, bool is_trigger) {
  const auto use = [&](samples::Colour colour, float opacity) {
    paint.colour = colour;
    paint.opacity = opacity;
  };
  paint.zone = layers;
  if ((layers & hazard_layer) != 0) return use(palette::hazard, 0.85f);
  if ((layers & pit_layer) != 0) return use(palette::pit, 1);
  if ((layers & ladder_layer) != 0 || paint.one_way) return use(palette::gold, 0.8f);
  if ((layers & water_layer) != 0) return use(palette::water, 0.55f);
  is_trigger ? use(palette::green, 0.35f) : use(palette::pale_wood, 1);
}

class Canvas {
 public:
  Canvas(const Lens<2>& lens, const Overlays& overlays) : lens_(lens), overlays_(overlays) {}

  void floor(const Bounds2& level) { rectangle(level, rgba(palette::floor)); }

  void grid_lines(const Bounds2& level, Vec2 spacing) {
    while (std::min(spacing.x, spacing.y) * lens_.zoom < least_grid_points) spacing *= 2;
    const Bounds2 visible = lens_.visible();
    for (int axis = 0; axis < 2; ++axis) {
      const float first = std::max(1.f, std::ceil((visible.min[axis] - level.min[axis]) / spacing[axis]));
      for (int i = 0;; ++i) {
        Bounds2 line = level;
        line.min[axis] = line.max[axis] = level.min[axis] + (first + static_cast<float>(i)) * spacing[axis];
        if (line.min[axis] >= std::min(level.max[axis], visible.max[axis])) break;
        grid_line(line);
      }
    }
  }

  void prop(const samples::Prop<2>& prop, Pose2 pose) {
    if (prop.role == samples::Role::hidden || prop.is_covered) return;
    Paint paint{.colour = prop.colour, .opacity = prop.body.trigger ? 0.55f : 1};
    if (prop.body.one_way) paint.one_way = pose.rotation * *prop.body.one_way;
    if (prop.role == samples::Role::zone) paint_as_zone(paint, prop.body.layer, prop.body.trigger);
    body(prop.body, pose, paint);
  }

  /// So that it stands out against any art.
  void halo(const samples::Prop<2>& prop, Pose2 pose) {
    stroke(points_of(apps::outline_of(prop.body.shape, pose)), rgba(palette::paper), bold_line, ImDrawFlags_Closed);
  }

  /// What the overlays say of a prop.
  void marks(const samples::Prop<2>& prop, Pose2 pose, samples::Colour shape_colour) {
    const auto edge = [&](samples::Colour colour, float fill) {
      body(prop.body, pose, {.colour = colour, .opacity = fill, .edge = colour});
    };
    if (overlays_.shapes && prop.collides()) edge(shape_colour, 0);
    if (overlays_.hidden && prop.role == samples::Role::decoration) edge(palette::purple, 0);
    if (overlays_.hidden && prop.role == samples::Role::hidden) edge(palette::gold, 0.7f);
  }

  void label(Vec2 point, const std::string& text) {
    constexpr float share_of_font = 0.8f;
    if (text.empty() || !holds(lens_.screen, lens_.to_screen(point))) return;
    const Vec2 half = to_vec2(ImGui::CalcTextSize(text.c_str())) * share_of_font / 2;
    const Bounds2 place = {lens_.to_screen(point) - half, lens_.to_screen(point) + half};
    const Bounds2 plate = grown(place, 2);
    list_.AddRectFilled(plate.min.as<ImVec2>(), plate.max.as<ImVec2>(), rgba(palette::paper, 0.6f), 3);
    list_.AddText(nullptr, ImGui::GetFontSize() * share_of_font, place.min.as<ImVec2>(), rgba(palette::ink),
                  text.c_str());
  }

  void wanderer(Vec2 position, float radius) {
    list_.AddCircleFilled(at(position), radius * lens_.zoom, rgba(palette::crowd));
  }

 private:
  ImVec2 at(Vec2 point) const { return lens_.to_screen(point).as<ImVec2>(); }

  std::vector<Vec2> points_of(const apps::Outline& outline, Vec2 origin = {}) const {
    std::vector<Vec2> points = apps::rounded_points(outline);
    for (Vec2& point : points) point = lens_.to_screen(origin + point);
    return points;
  }

  void quad(const std::array<Vec2, 4>& corners, ImU32 colour) {
    const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
    const auto& [a, b, c, d] = corners;
    list_.PrimReserve(6, 4);
    list_.PrimQuadUV(a.as<ImVec2>(), b.as<ImVec2>(), c.as<ImVec2>(), d.as<ImVec2>(), white, white, white, white,
                     colour);
  }

  void rectangle(const Bounds2& bounds, ImU32 colour) {
    std::array<Vec2, 4> corners = corners_of(bounds);
    for (Vec2& corner : corners) corner = lens_.to_screen(corner);
    quad(corners, colour);
  }

  void grid_line(const Bounds2& line) {
    const ImU32 colour = rgba(palette::ink, 0.05f);
    if (lens_.isometric) return list_.AddLine(at(line.min), at(line.max), colour);
    list_.AddRectFilled(at(line.min), (lens_.to_screen(line.max) + Vec2{1, 1}).as<ImVec2>(), colour);
  }

  void body(const ColliderDef2& def, Pose2 pose, const Paint& paint) {
    if (const auto* grid = def.shape.get_if<TileGrid>()) return tiles(*grid, pose.position, paint);
    figure(apps::outline_of(def.shape, pose, def.scale), paint);
  }

  void tiles(const TileGrid& grid, Vec2 origin, const Paint& paint) {
    const Cell first = grid.cell_at(lens_.visible().min - origin);
    const Cell last = grid.cell_at(lens_.visible().max - origin);
    // A tile's shape may reach out of its cell.
    constexpr int margin = 4;
    for (int y = std::max(first.y, margin) - margin; y <= std::min(last.y + margin, grid.height() - 1); ++y) {
      for (int x = std::max(first.x, margin) - margin; x <= std::min(last.x + margin, grid.width() - 1); ++x) {
        const Tile own = grid.tile({x, y});
        if (own.id != 0) tile(own, grid, origin + grid.centre_of({x, y}), paint);
      }
    }
  }

  void tile(Tile tile, const TileGrid& grid, Vec2 centre, Paint paint) {
    static const TileKind plain;
    const TileKind& kind = grid.kind(tile.id) ? *grid.kind(tile.id) : plain;
    const Vec2 half = grid.tile_size() / 2;
    if (kind.trigger) paint.opacity /= 2;
    if (kind.one_way) paint.one_way = apps::flipped(*kind.one_way, tile);
    if (paint.zone) paint_as_zone(paint, kind.layer.is_set() ? std::uint32_t{kind.layer} : *paint.zone, kind.trigger);
    if (kind.shapes.empty() && !paint.edge && !paint.one_way) {
      return rectangle({centre - half, centre + half}, rgba(paint.colour, paint.opacity));
    }
    if (kind.shapes.empty()) figure(apps::outline_of(Box2{grid.tile_size()}, centre), paint);
    for (const TileShape& shape : kind.shapes) {
      Paint own = paint;
      if (shape.one_way) own.one_way = apps::flipped(*shape.one_way, tile);
      figure(apps::flipped(apps::outline_of(shape), tile, grid.tile_size()), own, centre - half);
    }
  }

  void figure(const apps::Outline& outline, const Paint& paint, Vec2 origin = {}) {
    const std::vector<Vec2> points = points_of(outline, origin);
    if (!outline.is_closed) return stroke(points, rgba(paint.edge.value_or(paint.colour)), bold_line);
    fill(points, rgba(paint.colour, paint.one_way ? paint.opacity / 4 : paint.opacity));
    if (paint.one_way) blocking_edges(points, *paint.one_way, rgba(paint.colour));
    // A fill has hard edges, so that neighbours meet without a seam; the stroke smooths them.
    if (paint.edge || !paint.one_way)
      stroke(points, paint.edge ? rgba(*paint.edge) : rgba(paint.colour, paint.opacity), 1, ImDrawFlags_Closed);
  }

  void fill(const std::vector<Vec2>& points, ImU32 colour) {
    for (const auto& corners : trapezoids_of(points, lens_.screen.min.y, lens_.screen.max.y)) quad(corners, colour);
  }

  void stroke(const std::vector<Vec2>& points, ImU32 colour, float width, ImDrawFlags flags = ImDrawFlags_None) {
    for (const Vec2 point : points) list_.PathLineTo(point.as<ImVec2>());
    list_.PathStroke(colour, flags, width);
  }

  void blocking_edges(const std::vector<Vec2>& points, Vec2 side, ImU32 colour) {
    const auto next = [&](std::size_t i) { return points[(i + 1) % points.size()]; };
    float winding = 0;
    for (std::size_t i = 0; i < points.size(); ++i) winding += cross(points[i] - points[0], next(i) - points[0]);
    const Vec2 inwards = normalized(side) * -bold_line / 2;
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (cross(side, next(i) - points[i]) * winding <= 0) continue;
      stroke({points[i] + inwards, next(i) + inwards}, colour, bold_line);
    }
  }

  ImDrawList& list_ = *ImGui::GetBackgroundDrawList();
  const Lens<2>& lens_;
  const Overlays& overlays_;
};

// The level's tiles, or else the hero's width.
Vec2 grid_spacing(const samples::View<2>& view) {
  for (const samples::Prop<2>& prop : view.scenery) {
    if (const auto* grid = prop.body.shape.get_if<TileGrid>()) return grid->tile_size();
  }
  return Vec2{1, 1} * std::max(size_of(view.hero.prop.body.shape).x, size_of(view.camera.level).x / 1000);
}

// Where art is missing, a grid and the names of the objects help to tell what is what.
void draw_guides(Canvas& canvas, const Rooms& rooms) {
  for (const auto& [level, room] : rooms.loaded()) {
    const Map& map = *room.map;
    const bool has_art = room.art.is_complete();
    if (!has_art && std::min(map.tile_size.x, map.tile_size.y) > 0) canvas.grid_lines(map.bounds, map.tile_size);
    for (std::size_t i = 0; i < map.objects.size(); ++i) {
      const MapObject& object = map.objects[i];
      if (object.solid || is_left_to_art(room.art.objects[i], has_art)) continue;
      canvas.label(object.centre, object.name.empty() ? object.type : object.name);
    }
  }
}

}  // namespace

void draw_2d(const Stage<2>& stage, const Rooms* rooms, const Lens<2>& lens, const Overlays& overlays,
             float share_of_tick) {
  const samples::View<2>& view = stage.view;
  Canvas canvas(lens, overlays);
  const auto draw = [&](const samples::Prop<2>& prop) { canvas.prop(prop, pose_of(prop, share_of_tick)); };
  const std::span<const samples::Prop<2>> scenery = rooms ? rooms->props() : view.scenery;
  if (!rooms) canvas.floor(view.camera.level);
  for (const samples::Prop<2>& prop : scenery) draw(prop);
  rooms ? draw_guides(canvas, *rooms) : canvas.grid_lines(view.camera.level, grid_spacing(view));
  if (stage.crowd) {
    const float radius = size_of(stage.crowd->shape()).x / 2;
    for (const Vec2 position : stage.crowd->positions(share_of_tick)) canvas.wanderer(position, radius);
  }
  for (const samples::Prop<2>& prop : view.actors) draw(prop);
  if (rooms) canvas.halo(view.hero.prop, pose_of(view.hero.prop, share_of_tick));
  draw(view.hero.prop);
  const samples::Colour shape_colour = rooms ? palette::pink : palette::ink;
  for (const auto props : {scenery, std::span(view.actors), std::span(&view.hero.prop, 1)}) {
    for (const samples::Prop<2>& prop : props) canvas.marks(prop, pose_of(prop, share_of_tick), shape_colour);
  }
}

}  // namespace sidle::playground
