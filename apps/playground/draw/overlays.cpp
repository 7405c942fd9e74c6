#include "draw/overlays.hpp"

#include <cmath>

#include <imgui.h>

#include "draw/colours.hpp"
#include "draw/poses.hpp"
#include "play/ground_name.hpp"

namespace sidle::playground {
namespace {

constexpr float line_width = 2.5f;
constexpr float longest_stride = 4;  // In the hero's heights; a longer one was a teleport.

samples::Colour colour_of(std::optional<Ground> ground) {
  if (!ground || ground == Ground::air) return palette::blue;
  return ground == Ground::steep ? palette::coral : palette::green;
}

samples::Colour colour_of(Side side) {
  if (side == Side::floor) return palette::green;
  return side == Side::wall ? palette::coral : palette::purple;
}

template <int D>
void draw_path(ImDrawList& list, const Stage<D>& stage, const Lens<D>& lens) {
  const float height = size_of(stage.view.hero.prop.body.shape).y;
  const Vec<D> to_feet = {.y = D == 3 ? -height / 2 : 0};
  for (std::size_t i = 1; i < stage.path.size(); ++i) {
    const Footprint<D>& before = stage.path[i - 1];
    const Footprint<D>& after = stage.path[i];
    const std::optional<Vec2> from = lens.project(before.position + to_feet);
    const std::optional<Vec2> to = lens.project(after.position + to_feet);
    if (!from || !to || length(after.position - before.position) > longest_stride * height) continue;
    list.AddLine(from->as<ImVec2>(), to->as<ImVec2>(), rgba(colour_of(after.ground), 0.8f), line_width);
  }
}

void draw_arrow(ImDrawList& list, Vec2 from, Vec2 to, ImU32 colour) {
  const Vec2 back = normalized(from - to) * 4 * line_width;
  const Vec2 aside = Vec2{-back.y, back.x} / 2;
  list.AddCircleFilled(from.as<ImVec2>(), 1.6f * line_width, colour);
  list.AddLine(from.as<ImVec2>(), (to + back).as<ImVec2>(), colour, line_width);
  list.AddTriangleFilled(to.as<ImVec2>(), (to + back - aside).as<ImVec2>(), (to + back + aside).as<ImVec2>(), colour);
}

template <int D>
void draw_contacts(ImDrawList& list, const samples::Hero<D>& hero, const Lens<D>& lens) {
  const float reach = 1.5f * size_of(hero.prop.body.shape).x;
  for (const Touch<D>& touch : hero.contacts) {
    const std::optional<Vec2> from = lens.project(touch.point);
    const std::optional<Vec2> to = lens.project(touch.point + touch.normal * reach);
    if (from && to) draw_arrow(list, *from, *to, rgba(colour_of(touch.side)));
  }
}

void draw_badge(ImDrawList& list, Vec2 centre, const char* text, samples::Colour colour) {
  const Vec2 size = to_vec2(ImGui::CalcTextSize(text));
  const Vec2 padding = {8, 3};
  const Vec2 corner = centre - size / 2;
  list.AddRectFilled((corner - padding).as<ImVec2>(), (corner + size + padding).as<ImVec2>(), rgba(colour), size.y);
  list.AddText(corner.as<ImVec2>(), IM_COL32_WHITE, text);
}

// Over the hero's head; in the first person, low in the view.
template <int D>
void draw_ground(ImDrawList& list, const samples::Hero<D>& hero, const Lens<D>& lens, float share_of_tick) {
  const Vec<D> to_top = CharacterState<D>{}.up * size_of(hero.prop.body.shape).y / 2;
  std::optional<Vec2> top = lens.project(pose_of(hero.prop, share_of_tick).position + to_top);
  if constexpr (D == 3) {
    if (!lens.shows_hero) top = {centre_of(lens.screen).x, std::lerp(lens.screen.min.y, lens.screen.max.y, 0.85f)};
  }
  if (!top || !hero.ground) return;
  draw_badge(list, *top - Vec2{0, 1.5f * ImGui::GetTextLineHeight()}, name_of(*hero.ground), colour_of(hero.ground));
}

}  // namespace

void draw_sights(const Lens<3>& lens) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  if (lens.crosshair) {
    list.AddCircle(lens.crosshair->as<ImVec2>(), 5, rgba(palette::ink, 0.7f), 0, 4);
    list.AddCircle(lens.crosshair->as<ImVec2>(), 5, IM_COL32_WHITE, 0, 1.5f);
  }
  if (!lens.exit) return;
  const auto [place, onwards] = *lens.exit;
  if (onwards != Vec2{}) draw_arrow(list, place, place + onwards * Sign::margin * 0.8f, rgba(palette::news));
  draw_badge(list, place, "exit", palette::news);
}

template <int D>
void draw_hero_overlays(const Stage<D>& stage, const Lens<D>& lens, const Overlays& overlays, float share_of_tick) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  if (overlays.path) draw_path(list, stage, lens);
  if (overlays.contacts) draw_contacts(list, stage.view.hero, lens);
  if (overlays.ground) draw_ground(list, stage.view.hero, lens, share_of_tick);
}

template void draw_hero_overlays(const Stage<2>&, const Lens<2>&, const Overlays&, float);
template void draw_hero_overlays(const Stage<3>&, const Lens<3>&, const Overlays&, float);

}  // namespace sidle::playground
