#include "panels/style.hpp"

#include <filesystem>
#include <initializer_list>

#include <imgui.h>

#include "draw/colours.hpp"

namespace sidle::playground {
namespace {

constexpr float text_points = 15;
constexpr float heading_points = 22;

// Dear ImGui's own font, which is made of pixels, serves where none of these is installed.
constexpr const char* font_files[] = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
    "/usr/share/fonts/TTF/DejaVuSans.ttf", "/System/Library/Fonts/Supplemental/Arial.ttf"};

void add_font(float pixels) {
  // Latin, Greek and Cyrillic, for the names of files and layers.
  static constexpr ImWchar letters[] = {0x20, 0x17f, 0x370, 0x4ff, 0};
  ImFontConfig config;
  config.SizePixels = pixels;
  config.GlyphRanges = letters;
  for (const char* file : font_files) {
    std::error_code ignored;
    if (!std::filesystem::exists(file, ignored)) continue;
    if (ImGui::GetIO().Fonts->AddFontFromFileTTF(file, pixels, &config)) return;
  }
  ImGui::GetIO().Fonts->AddFontDefault(&config);
}

void paint(std::initializer_list<ImGuiCol> parts, samples::Colour colour, float opacity = 1) {
  for (const ImGuiCol part : parts) ImGui::GetStyle().Colors[part] = ImColor(rgba(colour, opacity));
}

}  // namespace

void set_style(float pixels_per_point) {
  add_font(text_points * pixels_per_point);
  add_font(heading_points * pixels_per_point);
  ImGui::GetIO().FontGlobalScale = 1 / pixels_per_point;

  ImGui::StyleColorsLight();
  paint({ImGuiCol_Text}, palette::ink);
  paint({ImGuiCol_TextDisabled}, palette::slate);
  paint({ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_ScrollbarBg}, palette::paper);
  paint({ImGuiCol_FrameBg, ImGuiCol_Button}, palette::slate, 0.14f);
  paint({ImGuiCol_Header}, palette::slate, 0.07f);
  paint({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab}, palette::slate, 0.25f);
  paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered}, palette::blue, 0.2f);
  paint({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive}, palette::blue, 0.3f);
  paint({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, palette::blue, 0.5f);
  paint({ImGuiCol_CheckMark}, palette::blue);

  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {16, 14};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {6, 6};
  style.ItemInnerSpacing = {8, 4};
  style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
  style.WindowBorderSize = 0;
  style.ScrollbarSize = 10;
}

void heading(const char* text) {
  ImGui::PushFont(ImGui::GetIO().Fonts->Fonts.back());
  ImGui::TextWrapped("%s", text);
  ImGui::PopFont();
}

void note(const std::string& text, samples::Colour colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, rgba(colour));
  ImGui::TextWrapped("%s", text.c_str());
  ImGui::PopStyleColor();
}

}  // namespace sidle::playground
