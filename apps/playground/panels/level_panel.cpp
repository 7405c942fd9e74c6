#include "panels/level_panel.hpp"

#include <algorithm>
#include <set>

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

std::string label_of(const WorldLevel& level, bool has_depths) {
  return (level.world_name.empty() ? "" : level.world_name + "/") + level.name +
         (has_depths ? ", depth " + std::to_string(level.depth) : "");
}

std::optional<std::size_t> room_choice(const MapWalk& walk) {
  const bool has_depths = walk.has_depths();
  const std::string current = label_of(walk.levels()[walk.level()], has_depths);
  if (walk.levels().size() < 2 || !ImGui::BeginCombo("go to", current.c_str())) return {};
  std::optional<std::size_t> chosen;
  for (std::size_t index = 0; index < walk.levels().size(); ++index) {
    ImGui::PushID(static_cast<int>(index));
    if (ImGui::Selectable(label_of(walk.levels()[index], has_depths).c_str(), index == walk.level())) chosen = index;
    ImGui::PopID();
  }
  ImGui::EndCombo();
  return chosen;
}

bool layer_choices(const Map& map, LevelOptions& options) {
  const std::vector<std::string> before = options.solid_layers;
  std::set<std::string> optional_layers(before.begin(), before.end());
  for (const MapLayer& layer : map.layers) {
    if (layer.solid_count == 0 && !layer.name.empty()) optional_layers.insert(layer.name);
  }
  const ImGuiTreeNodeFlags flags = map.warnings.empty() ? 0 : ImGuiTreeNodeFlags_DefaultOpen;
  if (optional_layers.empty() || !ImGui::TreeNodeEx("Make layers solid", flags)) return false;
  std::vector<std::string>& solid = options.solid_layers;
  for (const std::string& name : optional_layers) {
    bool is_solid = std::find(solid.begin(), solid.end(), name) != solid.end();
    if (!ImGui::Checkbox(name.c_str(), &is_solid)) continue;
    std::erase(solid, name);
    if (is_solid) solid.push_back(name);
  }
  ImGui::TreePop();
  return solid != before;
}

void show_warnings(const std::vector<std::string>& warnings, samples::Colour colour) {
  for (std::size_t i = 0; i < std::min(warnings.size(), most_warnings); ++i) note(warnings[i], colour);
}

// Going to a room may drop the one in hand, so that comes last.
bool map_choices(Table& table, LevelOptions& options) {
  const Room* room = table.map_walk()->room();
  if (room) show_warnings(room->map->warnings, palette::error);
  if (room) show_warnings(room->art.warnings, palette::slate);
  const bool has_new_view = view_choice(options);
  const std::optional<std::size_t> chosen = room_choice(*table.map_walk());
  const bool has_new_layers = room != nullptr && layer_choices(*room->map, options);
  if (chosen) table.go_to(*chosen);
  return has_new_view || has_new_layers;
}

}  // namespace

void show_level_panel(Table& table) {
  const LevelFile* level = table.level();
  if (!level || !ImGui::CollapsingHeader("Level", ImGuiTreeNodeFlags_DefaultOpen)) return;
  show_warnings(level->facts().warnings, palette::error);
  LevelOptions options = level->facts().options;
  if (table.map_walk() ? map_choices(table, options) : mesh_choices(options)) table.open_level(level->path(), options);
}

}  // namespace sidle::playground
