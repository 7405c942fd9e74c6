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
};

class Canvas {
 public:
  Canvas(const Lens<2>& lens, const Overlays& overlays) : lens_(lens), overlays_(overlays) {}

  void floor(const Bounds2& level) { list_.AddRectFilled(at(level.min), at(level.max), rgba(palette::floor)); }

  void grid_lines(const Bounds2& level, Vec2 spacing) {
    while (std::min(spacing.x, spacing.y) * lens_.zoom < least_grid_points) spacing *= 2;
    const Bounds2 visible = lens_.visible();
    for (int axis = 0; axis < 2; ++axis) {
      const float first = std::max(1.f, std::ceil((visible.min[axis] - level.min[axis]) / spacing[axis]));
      for (int i = 0;; ++i) {
        Bounds2 line = level;
        line.min[axis] = line.max[axis] = level.min[axis] + (first + static_cast<float>(i)) * spacing[axis];
        if (line.min[axis] >= std::min(level.max[axis], visible.max[axis])) break;
        const Vec2 end = lens_.to_screen(line.max) + Vec2{1, 1};
        list_.AddRectFilled(at(line.min), end.as<ImVec2>(), rgba(palette::ink, 0.05f));
      }
    }
  }

  void prop(const samples::Prop<2>& prop, Pose2 pose) {
    if (prop.role == samples::Role::hidden) return;
    Paint paint{.colour = prop.colour, .opacity = prop.body.trigger ? 0.55f : 1};
    if (prop.body.one_way) paint.one_way = pose.rotation * *prop.body.one_way;
    body(prop.body, pose, paint);
  }

  /// What the overlays say of a prop.
  void marks(const samples::Prop<2>& prop, Pose2 pose) {
    const auto edge = [&](samples::Colour colour, float fill) {
      body(prop.body, pose, {.colour = colour, .opacity = fill, .edge = colour});
    };
    if (overlays_.shapes && prop.collides()) edge(palette::ink, 0);
    if (overlays_.hidden && prop.role == samples::Role::decoration) edge(palette::purple, 0);
    if (overlays_.hidden && prop.role == samples::Role::hidden) edge(palette::gold, 0.7f);
  }

  void wanderer(Vec2 position, float radius) {
    list_.AddCircleFilled(at(position), radius * lens_.zoom, rgba(palette::crowd));
  }

 private:
  ImVec2 at(Vec2 point) const { return lens_.to_screen(point).as<ImVec2>(); }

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
    if (kind.shapes.empty() && !paint.edge && !paint.one_way) {
      return list_.AddRectFilled(at(centre - half), at(centre + half), rgba(paint.colour, paint.opacity));
    }
    if (kind.shapes.empty()) figure(apps::outline_of(Box2{grid.tile_size()}, centre), paint);
    for (const TileShape& shape : kind.shapes) {
      Paint own = paint;
      if (shape.one_way) own.one_way = apps::flipped(*shape.one_way, tile);
      figure(apps::flipped(apps::outline_of(shape), tile, grid.tile_size()), own, centre - half);
    }
  }

  void figure(const apps::Outline& outline, const Paint& paint, Vec2 origin = {}) {
    std::vector<Vec2> points = apps::rounded_points(outline);
    for (Vec2& point : points) point = lens_.to_screen(origin + point);
    if (!outline.is_closed) return stroke(points, rgba(paint.edge.value_or(paint.colour)), bold_line);
    fill(points, rgba(paint.colour, paint.one_way ? paint.opacity / 4 : paint.opacity));
    if (paint.one_way) blocking_edges(points, *paint.one_way, rgba(paint.colour));
    // A fill has hard edges, so that neighbours meet without a seam; the stroke smooths them.
    if (paint.edge || !paint.one_way)
      stroke(points, paint.edge ? rgba(*paint.edge) : rgba(paint.colour, paint.opacity), 1, ImDrawFlags_Closed);
  }

  void fill(const std::vector<Vec2>& points, ImU32 colour) {
    const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
    for (const auto& [a, b, c, d] : trapezoids_of(points, lens_.screen.min.y, lens_.screen.max.y)) {
      list_.PrimReserve(6, 4);
      list_.PrimQuadUV(a.as<ImVec2>(), b.as<ImVec2>(), c.as<ImVec2>(), d.as<ImVec2>(), white, white, white, white,
                       colour);
    }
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

}  // namespace

void draw_2d(const Stage<2>& stage, const Lens<2>& lens, const Overlays& overlays, float share_of_tick) {
  const samples::View<2>& view = stage.view;
  Canvas canvas(lens, overlays);
  const auto draw = [&](const samples::Prop<2>& prop) { canvas.prop(prop, pose_of(prop, share_of_tick)); };
  canvas.floor(view.camera.level);
  for (const samples::Prop<2>& prop : view.scenery) draw(prop);
  canvas.grid_lines(view.camera.level, grid_spacing(view));
  if (stage.crowd) {
    const float radius = size_of(stage.crowd->shape()).x / 2;
    for (const Vec2 position : stage.crowd->positions(share_of_tick)) canvas.wanderer(position, radius);
  }
  for (const samples::Prop<2>& prop : view.actors) draw(prop);
  draw(view.hero.prop);
  for (const auto props : {view.scenery, std::span(view.actors), std::span(&view.hero.prop, 1)}) {
    for (const samples::Prop<2>& prop : props) canvas.marks(prop, pose_of(prop, share_of_tick));
  }
}

}  // namespace sidle::playground
