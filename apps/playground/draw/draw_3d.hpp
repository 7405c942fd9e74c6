// Draws a 3D game: shadows first, then the lit faces and the sky into a multisampled target, then that to the window.
#pragma once

#include <array>
#include <span>

#include "draw/cameras.hpp"
#include "draw/models.hpp"
#include "draw/overlay_choice.hpp"
#include "play/game.hpp"
#include "window/window.hpp"

namespace sidle::playground {

class Renderer3 {
 public:
  explicit Renderer3(const Window& window);

  void set_scenery(std::span<const samples::Prop<3>> scenery);
  void draw(const Stage<3>& stage, const Lens<3>& lens, const Overlays& overlays, float share_of_tick);

 private:
  enum Kind { solid, decoration, paint, hidden, trigger, kind_count };
  using Models = std::array<Model, kind_count>;

  static void fill(Models& models, std::span<const samples::Prop<3>> props, bool is_terrain, float share_of_tick);
  void set_movers(const Stage<3>& stage, const Lens<3>& lens, float share_of_tick);
  void cast_shadows(const glm::mat4& to_shadow);
  void begin_target(GLsizei width, GLsizei height);
  void draw_sky(const Lens<3>& lens);
  void draw_lit(const Lens<3>& lens, const glm::mat4& to_shadow, float max_slope_degrees);
  void draw_overlays(const Lens<3>& lens, const Overlays& overlays);
  void draw_kind(Kind kind) const;

  const Window& window_;
  GlProgram sky_;
  GlProgram lit_;
  GlProgram depth_;
  GlProgram tint_;
  GlVertexArray no_vertices_;

  GlTexture shadow_map_;
  GlFramebuffer shadow_target_;
  GlRenderbuffer colours_;
  GlRenderbuffer depths_;
  GlFramebuffer target_;
  std::array<GLsizei, 2> target_size_ = {};

  Models scenery_;
  Models actors_;
  Model hero_;
  Model crowd_;
};

}  // namespace sidle::playground
