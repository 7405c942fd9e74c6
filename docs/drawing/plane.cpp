// The pictures of 2D shapes, whose world unit is the picture's pixel.
#include <array>
#include <optional>
#include <vector>

#include <sidle/slide.hpp>

#include "pictures.hpp"

namespace sidle::drawing {
namespace {

constexpr float normal_length = 40;

PlacedShape2 box(Vec2 size, Vec2 position, float degrees = 0) {
  return {.shape = Box2{.size = size}, .position = position, .rotation = Rotation2::by(radians(degrees))};
}

PlacedShape2 moved(PlacedShape2 placed, Vec2 motion) {
  placed.position += motion;
  return placed;
}

World2 world_of(std::span<const PlacedShape2> solids) {
  World2 world;
  for (const PlacedShape2& solid : solids) {
    world.add({.shape = solid.shape, .position = solid.position, .rotation = solid.rotation});
  }
  return world;
}

void draw_pair(Drawing& drawing, const PlacedShape2& a, const PlacedShape2& b) {
  drawing.shape(b, Style::solid);
  drawing.shape(a, Style::body);
  const std::optional<Collision2> overlap = penetration(a, b);
  drawing.label({b.position.x, 190}, overlap ? "depth " + number(overlap->depth) : "touching: no overlap");
  if (!overlap) return;
  const Vec2 way_out = separation(overlap->normal, overlap->depth);
  drawing.shape(moved(a, way_out), Style::ghost);
  drawing.arrow(a.position, a.position + way_out, Style::steep);
}

/// The way of one slide is found by making ever longer parts of it.
void draw_slide(Drawing& drawing, std::span<const PlacedShape2> walls, const PlacedShape2& mover) {
  constexpr int parts = 40;
  const World2 world = world_of(walls);
  std::vector<Vec2> path;
  Slide2 slide;
  for (int i = 0; i <= parts; ++i) {
    slide = move_and_slide(world, mover.shape, mover.position, mover.motion * (static_cast<float>(i) / parts));
    path.push_back(slide.position);
  }
  for (const PlacedShape2& wall : walls) drawing.shape(wall, Style::solid);
  drawing.shape(mover, Style::ghost);
  drawing.shape(moved(mover, mover.motion), Style::wish);
  drawing.arrow(mover.position, mover.position + mover.motion, Style::wish);
  drawing.line(path, Style::ground);
  drawing.moving_shape(mover.shape, path, 2);
  for (const Touch2& touch : slide.contacts) {
    drawing.arrow(touch.point, touch.point + touch.normal * normal_length, Style::steep);
  }
}

/// The common way by hand: move, and then get out of each block in turn.
Vec2 move_and_back_out(std::span<const PlacedShape2> blocks, PlacedShape2 mover) {
  mover.position += mover.motion;
  for (const PlacedShape2& block : blocks) {
    if (const auto overlap = penetration(mover, block)) mover.position += separation(overlap->normal, overlap->depth);
  }
  return mover.position;
}

template <class Move>
void draw_run_over_blocks(Drawing& drawing, float top, std::string_view caption, Move move) {
  std::vector<PlacedShape2> blocks;
  for (int i = 3; i >= 0; --i) blocks.push_back(box({160, 40}, {120 + 160 * static_cast<float>(i), top + 20}));
  PlacedShape2 mover = box({24, 32}, {60, top - 16});
  mover.motion = {5, 8};
  for (const PlacedShape2& block : blocks) drawing.shape(block, Style::solid);
  drawing.shape(mover, Style::ghost);

  std::vector<Vec2> path = {mover.position};
  for (int tick = 0; tick < 120; ++tick) path.push_back(mover.position = move(blocks, mover));
  drawing.line(path, Style::ground);
  drawing.moving_shape(mover.shape, path, 3);
  drawing.label({360, top + 58}, std::string(caption) + ": " + number(path.back().x - path.front().x) + " px");
}

}  // namespace

Drawing draw_overlap() {
  Drawing drawing("Two overlaps with their shortest ways out, and two boxes that only touch", 205);
  draw_pair(drawing, {.shape = Circle2{.radius = 34}, .position = {140, 88}}, box({150, 56}, {125, 125}, 15));
  const std::array<Vec2, 3> corners = {{{-85, 45}, {75, -55}, {75, 45}}};
  draw_pair(drawing, {.shape = Capsule2{.radius = 22, .height = 84}, .position = {360, 90}},
            {.shape = *Polygon2::create(corners), .position = {365, 125}});
  draw_pair(drawing, box({56, 56}, {580, 86}), box({150, 56}, {595, 142}));
  return drawing;
}

Drawing draw_time_of_impact() {
  constexpr int frames = 10;
  Drawing drawing("A fast ball meets a thin wall that neither end of its motion overlaps", 190);
  const PlacedShape2 ball = {.shape = Circle2{.radius = 24}, .position = {60, 115}, .motion = {600, -50}};
  const PlacedShape2 wall = box({6, 140}, {430, 88}, -20);
  const Collision2 impact = time_of_impact(ball, wall).value();

  std::vector<Vec2> path;
  for (int i = 0; i <= frames; ++i) {
    path.push_back(ball.position + ball.motion * (impact.fraction * static_cast<float>(i) / frames));
  }
  drawing.shape(wall, Style::solid);
  drawing.shape(ball, Style::ghost);
  drawing.shape(moved(ball, ball.motion), Style::wish);
  drawing.arrow(ball.position, ball.position + ball.motion, Style::wish);
  drawing.line(path, Style::ground);
  drawing.moving_shape(ball.shape, path, 1.5f);
  drawing.arrow(impact.point, impact.point + impact.normal * (normal_length * 1.5f), Style::steep);
  drawing.label({ball.position.x, 175}, "0");
  drawing.label({path.back().x, 175}, "fraction " + number(impact.fraction, 2));
  drawing.label({ball.position.x + ball.motion.x, 175}, "1");
  return drawing;
}

Drawing draw_sliding() {
  Drawing drawing("One move slides along a wall, and another ends in a corner", 230);
  const Circle2 ball = {.radius = 18};
  draw_slide(drawing, std::array{box({300, 12}, {185, 120}, -10)},
             {.shape = ball, .position = {45, 40}, .motion = {235, 135}});
  draw_slide(drawing, std::array{box({250, 12}, {510, 140}), box({12, 126}, {641, 83})},
             {.shape = ball, .position = {410, 45}, .motion = {275, 135}});
  drawing.label({170, 215}, "a wall takes what points into it");
  drawing.label({530, 215}, "a corner takes all the rest");
  return drawing;
}

Drawing draw_seams() {
  Drawing drawing("A box that backs out of each block in turn catches on a seam; one that slides does not", 240);
  draw_run_over_blocks(drawing, 50, "backing out of each block in turn", move_and_back_out);
  draw_run_over_blocks(drawing, 168, "move_and_slide",
                       [](std::span<const PlacedShape2> blocks, const PlacedShape2& mover) {
                         return move_and_slide(world_of(blocks), mover.shape, mover.position, mover.motion).position;
                       });
  return drawing;
}

}  // namespace sidle::drawing
