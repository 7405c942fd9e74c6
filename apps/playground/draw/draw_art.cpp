#include "draw/draw_art.hpp"

#include <cmath>
#include <cstddef>

#include "draw/colours.hpp"
#include "play/extent.hpp"

namespace sidle::playground {
namespace {

constexpr const char* patch_vertex = R"(
layout(location = 0) in vec4 upper_corners;
layout(location = 1) in vec4 lower_corners;
layout(location = 2) in vec4 patch_source;
layout(location = 3) in vec4 patch_colour;
uniform vec4 centres;  // Of the view: in the map, and in clip space.
uniform vec4 scale;
out vec2 texel;
flat out vec4 source;
flat out vec4 colour;

void main() {
  vec2 corners[4] = vec2[](upper_corners.xy, upper_corners.zw, lower_corners.zw, lower_corners.xy);
  source = patch_source;
  colour = patch_colour;
  texel = mix(source.xy, source.zw, vec2(gl_VertexID % 2, gl_VertexID / 2));
  gl_Position = vec4((corners[gl_VertexID] - centres.xy) * scale.xy + centres.zw, 0, 1);
})";

// No texel outside the patch's own rectangle is ever read, so nothing bleeds in from the tile beside it. Where the art
// is shrunk its colours are averaged, but never its alpha: tiles that interlock would show the ground between them.
constexpr const char* patch_fragment = R"(
uniform sampler2D image;
in vec2 texel;
flat in vec4 source;
flat in vec4 colour;
out vec4 pixel;

vec4 fetch(vec2 at) {
  ivec2 cell = ivec2(max(source.xy, min(at, source.zw - 0.5)));
  return all(lessThan(cell, textureSize(image, 0))) ? texelFetch(image, cell, 0) : vec4(0);
}

void main() {
  vec2 spread = fwidth(texel);
  pixel = fetch(texel);
  if (max(spread.x, spread.y) > 1.01) {
    vec4 sum = vec4(pixel.rgb, 1) / 256;
    for (int i = 0; i < 4; ++i) {
      vec4 near = fetch(texel + spread * (vec2(i % 2, i / 2) - 0.5) / 2);
      sum += vec4(near.rgb, 1) * near.a;
    }
    pixel.rgb = sum.rgb / sum.a;
  }
  pixel *= colour;
})";

}  // namespace

ArtRenderer::ArtRenderer(const Window& window)
    : window_(window),
      program_({patch_vertex}, {patch_fragment}),
      white_(std::make_shared<const apps::Image>(apps::Image{1, 1, {{{255, 255, 255, 255}}}})) {
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
  gl_attribute(0, 4, GL_FLOAT, sizeof(Patch), offsetof(Patch, corners));
  gl_attribute(1, 4, GL_FLOAT, sizeof(Patch), offsetof(Patch, corners) + 2 * sizeof(Vec2));
  gl_attribute(2, 4, GL_FLOAT, sizeof(Patch), offsetof(Patch, source));
  gl_attribute(3, 4, GL_UNSIGNED_BYTE, sizeof(Patch), offsetof(Patch, colour));
  for (GLuint location = 0; location < 4; ++location) glVertexAttribDivisor(location, 1);
}

void ArtRenderer::draw(const MapWalk& walk, const Lens<2>& lens) {
  std::erase_if(textures_, [](const auto& texture) { return texture.first.expired(); });
  aim(lens);
  waiting_.push_back(flat_patch(lens.picture(), {}, rgba(palette::ink)));
  for (const auto& [level, error] : walk.rooms().failed()) {
    waiting_.push_back(flat_patch(walk.levels()[level].bounds, lens.isometric, rgba(palette::error, 0.4f)));
  }
  for (const auto& [level, room] : walk.rooms().loaded()) {
    const samples::Colour backdrop = room.art.is_complete() ? palette::slate : palette::floor;
    waiting_.push_back(flat_patch(room.map->bounds, lens.isometric, rgba(backdrop)));
  }
  for (const auto& [level, room] : walk.rooms().loaded()) {
    for (const Batch& batch : room.art.batches) add(batch, lens.picture());
  }
  flush();
  image_ = nullptr;
}

void ArtRenderer::aim(const Lens<2>& lens) {
  const Vec2 points = window_.size();
  const Vec2 pixels = points * window_.pixels_per_point();
  glViewport(0, 0, static_cast<GLsizei>(std::lround(pixels.x)), static_cast<GLsizei>(std::lround(pixels.y)));
  for (const int feature : {GL_DEPTH_TEST, GL_CULL_FACE}) glDisable(static_cast<GLenum>(feature));
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  program_.use();
  const Vec2 middle = centre_of(lens.screen);
  glUniform4f(program_.uniform("centres"), lens.centre.x, lens.centre.y, 2 * middle.x / points.x - 1,
              1 - 2 * middle.y / points.y);
  glUniform4f(program_.uniform("scale"), 2 * lens.zoom / points.x, -2 * lens.zoom / points.y, 0, 0);
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, buffer_);
}

void ArtRenderer::add(const Batch& batch, const Bounds2& visible) {
  if (!overlap(batch.bounds, visible)) return;
  if (batch.image != image_) flush();
  image_ = batch.image;
  for (const Patch& patch : batch.patches) {
    Bounds2 bounds = no_bounds<2>();
    for (const Vec2 corner : patch.corners) include(bounds, corner);
    if (overlap(bounds, visible)) waiting_.push_back(patch);
  }
}

void ArtRenderer::flush() {
  if (waiting_.empty()) return;
  bind(image_ ? image_ : white_);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(waiting_.size() * sizeof(Patch)), waiting_.data(),
               GL_STREAM_DRAW);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(waiting_.size()));
  waiting_.clear();
}

void ArtRenderer::bind(const SharedImage& image) {
  const auto [texture, is_new] = textures_.try_emplace(image);
  glBindTexture(GL_TEXTURE_2D, texture->second);
  if (!is_new) return;
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image->columns, image->rows, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               image->pixels.data());
}

}  // namespace sidle::playground
