#include "window/gui.hpp"

#include <algorithm>
#include <cfloat>
#include <stdexcept>
#include <utility>

#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include "panels/style.hpp"

namespace sidle::playground {

Gui::Gui(const Window& window) : window_(window) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  set_style(window.pixels_per_point());
  if (ImGui_ImplOpenGL3_Init("#version 330 core")) return;
  ImGui::DestroyContext();
  throw std::runtime_error("Dear ImGui cannot load OpenGL");
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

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
  io.DisplayFramebufferScale = {window_.pixels_per_point(), window_.pixels_per_point()};
  io.DeltaTime = std::max(seconds, FLT_EPSILON);
  io.MouseDown[0] = std::exchange(was_pressed_, false) || is_down_;
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
}

void Gui::end_frame() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace sidle::playground
