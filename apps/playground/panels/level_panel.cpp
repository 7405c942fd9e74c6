#include "panels/level_panel.hpp"

#include <algorithm>

#include <imgui.h>

#include "draw/colours.hpp"
#include "panels/style.hpp"

namespace sidle::playground {
namespace {

constexpr std::size_t most_warnings = 4;

bool mesh_choices(LevelOptions& options) {
  const float scale = *options.scale;
  const auto scale_button = [&](const char* label, float factor) {
    if (ImGui::Button(label)) options.scale = scale * factor;
    ImGui::SameLine();
  };
  scale_button("÷ 2", 0.5f);
  scale_button("× 2", 2);
  ImGui::Text("a unit is %g m", static_cast<double>(scale));
  return ImGui::Checkbox("Z is up", &*options.z_up) || options.scale != scale;
}

bool view_choice(LevelOptions& options) {
  const bool was_side_view = *options.side_view;
  if (ImGui::RadioButton("Side view", was_side_view)) options.side_view = true;
  ImGui::SameLine();
  if (ImGui::RadioButton("Top-down", !was_side_view)) options.side_view = false;
  return options.side_view != was_side_view;
}

bool ldtk_level_choice(const LevelFacts& facts, LevelOptions& options) {
  if (facts.ldtk_levels.size() < 2 || !ImGui::BeginCombo("level", options.ldtk_level.c_str())) return false;
  for (const std::string& name : facts.ldtk_levels) {
    if (ImGui::Selectable(name.c_str(), name == facts.options.ldtk_level)) options.ldtk_level = name;
  }
  ImGui::EndCombo();
  return options.ldtk_level != facts.options.ldtk_level;
}

bool layer_choices(const LevelFacts& facts, LevelOptions& options) {
  const ImGuiTreeNodeFlags flags = facts.warnings.empty() ? 0 : ImGuiTreeNodeFlags_DefaultOpen;
  if (facts.optional_layers.empty() || !ImGui::TreeNodeEx("Make layers solid", flags)) return false;
  std::vector<std::string>& solid = options.solid_layers;
  for (const std::string& name : facts.optional_layers) {
    bool is_solid = std::find(solid.begin(), solid.end(), name) != solid.end();
    if (!ImGui::Checkbox(name.c_str(), &is_solid)) continue;
    std::erase(solid, name);
    if (is_solid) solid.push_back(name);
  }
  ImGui::TreePop();
  return solid != facts.options.solid_layers;
}

bool map_choices(const LevelFacts& facts, LevelOptions& options) {
  const bool has_new_view = view_choice(options);
  const bool has_new_level = ldtk_level_choice(facts, options);
  return layer_choices(facts, options) || has_new_view || has_new_level;
}

}  // namespace

std::optional<LevelOptions> show_level_panel(const LevelFacts& facts) {
  if (!ImGui::CollapsingHeader("Level", ImGuiTreeNodeFlags_DefaultOpen)) return {};
  for (std::size_t i = 0; i < std::min(facts.warnings.size(), most_warnings); ++i) {
    note(facts.warnings[i], palette::error);
  }
  LevelOptions options = facts.options;
  if (facts.is_map ? map_choices(facts, options) : mesh_choices(options)) return options;
  return {};
}

}  // namespace sidle::playground
