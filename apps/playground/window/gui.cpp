#include "window/gui.hpp"

#include <algorithm>
#include <cfloat>
#include <utility>

#include <imgui.h>

#include "panels/style.hpp"

namespace sidle::playground {
namespace {

constexpr const char* vertex_shader = R"(
layout(location = 0) in vec2 point;
layout(location = 1) in vec2 glyph_point;
layout(location = 2) in vec4 colour;
uniform vec2 window_size;
out vec2 uv;
out vec4 tint;
void main() {
  uv = glyph_point;
  tint = colour;
  gl_Position = vec4((point / window_size * 2 - 1) * vec2(1, -1), 0, 1);
})";

constexpr const char* fragment_shader = R"(
in vec2 uv;
in vec4 tint;
uniform sampler2D glyphs;
out vec4 pixel;
void main() { pixel = vec4(tint.rgb, tint.a * texture(glyphs, uv).a); })";

void upload_glyphs(GLuint texture) {
  unsigned char* pixels = nullptr;
  int width = 0;
  int height = 0;
  ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

void draw(const ImDrawList& list, float window_height, float pixels_per_point) {
  const auto pixels = [&](float points) { return std::max(0, static_cast<GLint>(points * pixels_per_point)); };
  glBufferData(GL_ARRAY_BUFFER, list.VtxBuffer.size_in_bytes(), list.VtxBuffer.Data, GL_STREAM_DRAW);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, list.IdxBuffer.size_in_bytes(), list.IdxBuffer.Data, GL_STREAM_DRAW);
  for (const ImDrawCmd& command : list.CmdBuffer) {
    const ImVec4 clip = command.ClipRect;
    glScissor(pixels(clip.x), pixels(window_height - clip.w), pixels(clip.z - clip.x), pixels(clip.w - clip.y));
    glDrawElementsBaseVertex(GL_TRIANGLES, static_cast<GLsizei>(command.ElemCount),
                             sizeof(ImDrawIdx) == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                             gl_offset(command.IdxOffset * sizeof(ImDrawIdx)), static_cast<GLint>(command.VtxOffset));
  }
}

}  // namespace

Gui::Gui(const Window& window) : window_(window), program_({vertex_shader}, {fragment_shader}) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  set_style(window.pixels_per_point());
  upload_glyphs(glyphs_);

  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
  gl_attribute(0, 2, GL_FLOAT, sizeof(ImDrawVert), offsetof(ImDrawVert, pos));
  gl_attribute(1, 2, GL_FLOAT, sizeof(ImDrawVert), offsetof(ImDrawVert, uv));
  gl_attribute(2, 4, GL_UNSIGNED_BYTE, sizeof(ImDrawVert), offsetof(ImDrawVert, col));
}

Gui::~Gui() { ImGui::DestroyContext(); }

void Gui::handle(const SDL_Event& event) {
  ImGuiIO& io = ImGui::GetIO();
  if (SDL_GetRelativeMouseMode()) {
    io.MousePos = {-FLT_MAX, -FLT_MAX};
    is_down_ = false;
  } else if (event.type == SDL_MOUSEMOTION) {
    io.MousePos = to_vec2(event.motion).as<ImVec2>();
  } else if (event.type == SDL_MOUSEWHEEL) {
    io.MouseWheel += static_cast<float>(event.wheel.y);
  } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
    if (event.button.button != SDL_BUTTON_LEFT) return;
    io.MousePos = to_vec2(event.button).as<ImVec2>();
    is_down_ = event.type == SDL_MOUSEBUTTONDOWN;
    was_pressed_ |= is_down_;
  }
}

void Gui::begin_frame(float seconds) {
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = window_.size().as<ImVec2>();
  io.DeltaTime = std::max(seconds, FLT_EPSILON);
  io.MouseDown[0] = std::exchange(was_pressed_, false) || is_down_;
  ImGui::NewFrame();
}

void Gui::end_frame() {
  ImGui::Render();
  const Vec2 size = window_.size();
  const float density = window_.pixels_per_point();
  glViewport(0, 0, static_cast<GLsizei>(size.x * density), static_cast<GLsizei>(size.y * density));
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glEnable(GL_SCISSOR_TEST);
  program_.use();
  glUniform2f(program_.uniform("window_size"), size.x, size.y);
  glBindTexture(GL_TEXTURE_2D, glyphs_);
  glBindVertexArray(layout_);
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  const ImDrawData& data = *ImGui::GetDrawData();
  for (int i = 0; i < data.CmdListsCount; ++i) draw(*data.CmdLists[i], size.y, density);
  glDisable(GL_SCISSOR_TEST);
  glDisable(GL_BLEND);
}

}  // namespace sidle::playground
