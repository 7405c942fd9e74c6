#include "draw/draw_3d.hpp"

#include <cmath>
#include <stdexcept>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "draw/colours.hpp"
#include "draw/poses.hpp"
#include "draw/shaders.hpp"

namespace sidle::playground {
namespace {

constexpr GLsizei samples_per_pixel = 4;
constexpr GLsizei shadow_texels = 2048;
constexpr float shadow_reach = 36;  // In metres to each side of the hero.
constexpr float shadow_depth = 120;
constexpr int crowd_meridians = 8;
constexpr float trigger_opacity = 0.55f;
constexpr Vec3 towards_sun = {-0.48f, 0.8f, 0.36f};

// The map moves in whole texels, or the edges of shadows would crawl.
glm::mat4 shadow_matrix(Vec3 focus) {
  const glm::mat4 turn = glm::lookAt(towards_sun.as<glm::vec3>(), glm::vec3(0), glm::vec3(0, 1, 0));
  constexpr float texel = 2 * shadow_reach / shadow_texels;
  const glm::vec3 middle = glm::floor(glm::vec3(turn * glm::vec4(focus.as<glm::vec3>(), 1)) / texel) * texel;
  return glm::ortho(middle.x - shadow_reach, middle.x + shadow_reach, middle.y - shadow_reach, middle.y + shadow_reach,
                    -middle.z - shadow_depth, -middle.z + shadow_depth) *
         turn;
}

void set(const GlProgram& program, const char* name, const glm::mat4& matrix) {
  glUniformMatrix4fv(program.uniform(name), 1, GL_FALSE, &matrix[0][0]);
}

void set(const GlProgram& program, const char* name, Vec3 v) { glUniform3f(program.uniform(name), v.x, v.y, v.z); }

void set_tint(const GlProgram& program, samples::Colour colour, float opacity) {
  const auto share = [&](unsigned shift) { return static_cast<float>(colour >> shift & 0xffU) / 255; };
  glUniform4f(program.uniform("tint"), share(16), share(8), share(0), opacity);
}

ColliderDef3 body_of(const samples::Prop<3>& prop, float share_of_tick) {
  const Pose3 pose = pose_of(prop, share_of_tick);
  return {.shape = prop.body.shape, .position = pose.position, .rotation = pose.rotation, .scale = prop.body.scale};
}

void set_shape(Model& model, const ColliderDef3& body, const Finish& finish) {
  std::vector<Vertex> vertices;
  add_triangles(vertices, body, finish);
  model.set_triangles(vertices);
}

}  // namespace

Renderer3::Renderer3(const Window& window)
    : window_(window),
      sky_({shaders::sky_vertex}, {shaders::sky_colour, shaders::sky_fragment}),
      lit_({shaders::model_vertex}, {shaders::sky_colour, shaders::lit_fragment}),
      depth_({shaders::model_vertex}, {shaders::depth_fragment}),
      tint_({shaders::model_vertex}, {shaders::tint_fragment}) {
  glBindTexture(GL_TEXTURE_2D, shadow_map_);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, shadow_texels, shadow_texels, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
               nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glBindFramebuffer(GL_FRAMEBUFFER, shadow_target_);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, shadow_map_, 0);
  glDrawBuffer(GL_NONE);
  glReadBuffer(GL_NONE);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void Renderer3::set_scenery(std::span<const samples::Prop<3>> scenery) { fill(scenery_, scenery, true, 1); }

void Renderer3::fill(Models& models, std::span<const samples::Prop<3>> props, bool is_terrain, float share_of_tick) {
  std::array<std::vector<Vertex>, kind_count> vertices;
  for (const samples::Prop<3>& prop : props) {
    Kind kind = prop.role == samples::Role::decoration ? decoration : solid;
    if (prop.role == samples::Role::paint) kind = paint;
    if (prop.body.trigger) kind = trigger;
    if (prop.role == samples::Role::hidden) kind = hidden;
    add_triangles(vertices[kind], body_of(prop, share_of_tick),
                  {prop.colour, is_terrain && kind != trigger && kind != paint});
  }
  for (std::size_t kind = 0; kind < kind_count; ++kind) models[kind].set_triangles(vertices[kind]);
}

void Renderer3::draw(const Stage<3>& stage, const Lens<3>& lens, const Overlays& overlays, float share_of_tick) {
  set_movers(stage, lens, share_of_tick);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  const glm::mat4 to_shadow = shadow_matrix(stage.view.camera.eye);
  cast_shadows(to_shadow);

  // The game's part of the window has its corner at the window's.
  const Vec2 pixels = size_of(lens.screen) * window_.pixels_per_point();
  const auto width = static_cast<GLsizei>(pixels.x);
  const auto height = static_cast<GLsizei>(pixels.y);
  begin_target(width, height);
  draw_lit(lens, to_shadow, stage.view.hero.max_slope_degrees);
  draw_sky(lens);

  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glDepthMask(GL_FALSE);
  lit_.use();
  glUniform1f(lit_.uniform("opacity"), trigger_opacity);
  draw_kind(trigger);
  draw_overlays(lens, overlays);
  glDepthMask(GL_TRUE);
  glDisable(GL_BLEND);
  glDisable(GL_DEPTH_TEST);

  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void Renderer3::set_movers(const Stage<3>& stage, const Lens<3>& lens, float share_of_tick) {
  fill(actors_, stage.view.actors, false, share_of_tick);
  const samples::Prop<3>& hero = stage.view.hero.prop;
  lens.shows_hero ? set_shape(hero_, body_of(hero, share_of_tick), {hero.colour}) : hero_.set_triangles({});
  crowd_.set_offsets(stage.crowd ? stage.crowd->positions(share_of_tick) : std::vector<Vec3>{});
  if (!stage.crowd) return;
  set_shape(crowd_, {.shape = stage.crowd->shape()}, {.colour = palette::crowd, .meridians = crowd_meridians});
}

void Renderer3::draw_kind(Kind kind) const {
  scenery_[kind].draw();
  actors_[kind].draw();
  if (kind != solid) return;
  hero_.draw();
  crowd_.draw();
}

void Renderer3::cast_shadows(const glm::mat4& to_shadow) {
  glBindFramebuffer(GL_FRAMEBUFFER, shadow_target_);
  glViewport(0, 0, shadow_texels, shadow_texels);
  glClear(GL_DEPTH_BUFFER_BIT);
  depth_.use();
  set(depth_, "to_clip", to_shadow);
  for (const Kind kind : {solid, decoration, paint}) draw_kind(kind);
}

void Renderer3::begin_target(GLsizei width, GLsizei height) {
  glBindFramebuffer(GL_FRAMEBUFFER, target_);
  if (target_size_ != std::array{width, height}) {
    target_size_ = {width, height};
    const auto attach = [&](GLuint buffer, GLenum format, GLenum attachment) {
      glBindRenderbuffer(GL_RENDERBUFFER, buffer);
      glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples_per_pixel, format, width, height);
      glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    };
    attach(colours_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(depths_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
      throw std::runtime_error("the graphics driver cannot draw a window of this size");
    }
  }
  glViewport(0, 0, width, height);
  glClear(GL_DEPTH_BUFFER_BIT);
}

void Renderer3::draw_sky(const Lens<3>& lens) {
  sky_.use();
  set(sky_, "to_clip", lens.to_clip);
  glBindVertexArray(no_vertices_);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Renderer3::draw_lit(const Lens<3>& lens, const glm::mat4& to_shadow, float max_slope_degrees) {
  constexpr float rounding = 1e-4f;  // A face at exactly the limit is walkable.
  lit_.use();
  set(lit_, "to_clip", lens.to_clip);
  set(lit_, "to_shadow", to_shadow);
  set(lit_, "eye", lens.eye);
  set(lit_, "sun", towards_sun);
  glUniform1f(lit_.uniform("least_walkable_rise"), std::cos(radians(max_slope_degrees)) - rounding);
  glUniform1f(lit_.uniform("opacity"), 1);
  glBindTexture(GL_TEXTURE_2D, shadow_map_);
  // Pushed back a little, so that an overlay on the same face wins.
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(1, 1);
  for (const Kind kind : {solid, decoration, paint}) draw_kind(kind);
  glDisable(GL_POLYGON_OFFSET_FILL);
}

void Renderer3::draw_overlays(const Lens<3>& lens, const Overlays& overlays) {
  tint_.use();
  set(tint_, "to_clip", lens.to_clip);
  const auto mark = [&](Kind kind, GLenum mode, samples::Colour colour, float opacity) {
    glPolygonMode(GL_FRONT_AND_BACK, mode);
    set_tint(tint_, colour, opacity);
    draw_kind(kind);
  };
  if (overlays.shapes) {
    for (const Kind kind : {solid, trigger}) mark(kind, GL_LINE, palette::ink, 0.3f);
  }
  if (overlays.hidden) {
    mark(decoration, GL_FILL, palette::purple, 0.45f);
    mark(hidden, GL_FILL, palette::gold, 0.3f);
    mark(hidden, GL_LINE, palette::gold, 0.9f);
  }
  glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

}  // namespace sidle::playground
