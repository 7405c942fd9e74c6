#include "draw/cameras.hpp"

#include <algorithm>
#include <cmath>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "draw/poses.hpp"

namespace sidle::playground {
namespace {

constexpr float share_of_screen = 0.95f;  // That a level takes which stays in view whole.
constexpr float far_plane = 3000;
constexpr float steepest_pitch = 1.55f;
constexpr float boom_in_heights = 3;
constexpr float boom_tilts[] = {0.25f, 0.5f, 0.8f, 1.1f, 1.4f};
constexpr float least_share_of_boom = 0.4f;  // With less room than this, or the hero out of sight, it rises.
// In radians. Looking up further turns the camera alone: a lower boom would put the hero across the view.
constexpr float steepest_boom_look = 0.3f;
constexpr float over_the_head = 0.14f;
constexpr float boom_radius = 0.15f;
constexpr float boom_easing_per_second = 5;

// The view stops at the level's edge, and a level that is smaller than the view lies in its middle.
float kept_inside(float centre, float half_view, float least, float most) {
  if (most - least <= 2 * half_view) return (least + most) / 2;
  return std::min(std::max(centre, least + half_view), most - half_view);
}

Vec3 direction_of(Vec2 look) {
  const float pitch = std::clamp(look.y, -steepest_pitch, steepest_pitch);
  return {std::sin(look.x) * std::cos(pitch), std::sin(pitch), -std::cos(look.x) * std::cos(pitch)};
}

/// From the hero's head to the camera.
Vec3 boom_direction(Vec2 look, float tilt) {
  return -direction_of({look.x, std::min(look.y, steepest_boom_look) - tilt});
}

Sign sign_to(Vec3 point, const Lens<3>& lens) {
  const glm::vec4 clip = lens.to_clip * glm::vec4(point.as<glm::vec3>(), 1);
  const Vec2 half = size_of(lens.screen) / 2;
  const Vec2 room = half - Vec2{Sign::margin, Sign::margin};
  // What is behind is reached by turning, so its sign is at the left or the right.
  const Vec2 way =
      clip.w > 0 ? Vec2{clip.x * half.x, -clip.y * half.y} / clip.w : Vec2{std::copysign(half.x, clip.x), 0};
  const float excess = std::max({1.f, std::abs(way.x) / room.x, std::abs(way.y) / room.y});
  return {centre_of(lens.screen) + way / excess, excess > 1 ? normalized(way) : Vec2{}};
}

}  // namespace

Vec2 Lens<2>::to_screen(Vec2 point) const {
  return centre_of(screen) + ((isometric ? isometric->to_screen(point) : point) - centre) * zoom;
}

Bounds2 Lens<2>::picture() const {
  const Vec2 half = size_of(screen) / (2 * zoom);
  return {centre - half, centre + half};
}

Bounds2 Lens<2>::visible() const {
  if (!isometric) return picture();
  Bounds2 around = no_bounds<2>();
  for (const Vec2 corner : corners_of(picture())) include(around, isometric->from_screen(corner));
  return around;
}

std::optional<Vec2> Lens<3>::project(Vec3 point) const {
  const glm::vec4 clip = to_clip * glm::vec4(point.as<glm::vec3>(), 1);
  if (clip.z < -clip.w) return {};
  return centre_of(screen) + Vec2{clip.x * size_of(screen).x, -clip.y * size_of(screen).y} / (2 * clip.w);
}

Lens<2> lens_for(const samples::View<2>& view, const Bounds2& screen, float share_of_tick) {
  const samples::Camera2& camera = view.camera;
  const Bounds2 level = on_screen(camera.level, camera.isometric);
  const Vec2 room = size_of(screen);
  if (!camera.view_height) {
    const float zoom = share_of_screen * std::min(room.x / size_of(level).x, room.y / size_of(level).y);
    return {screen, centre_of(level), zoom, camera.isometric};
  }
  const Vec2 hero = pose_of(view.hero.prop, share_of_tick).position;
  Lens<2> lens{screen, camera.isometric ? camera.isometric->to_screen(hero) : hero, room.y / *camera.view_height,
               camera.isometric};
  if (camera.has_pixels && lens.zoom > 1) lens.zoom = std::round(lens.zoom);
  for (int axis = 0; axis < 2; ++axis) {
    const float half = room[axis] / 2;
    lens.centre[axis] = kept_inside(lens.centre[axis], half / lens.zoom, level.min[axis], level.max[axis]);
    // Art that scrolls by whole points does not shimmer.
    if (camera.has_pixels) lens.centre[axis] = (std::round(lens.centre[axis] * lens.zoom - half) + half) / lens.zoom;
  }
  return lens;
}

void CameraRig::set_scenery(std::span<const samples::Prop<3>> scenery) {
  obstacles_ = {};

  for (const samples::Prop<3>& prop : scenery) {
    if (prop.role == samples::Role::hidden || prop.role == samples::Role::paint || prop.body.trigger) continue;
    const ColliderDef3& body = prop.body;
    obstacles_.add({.shape = body.shape, .position = body.position, .rotation = body.rotation, .scale = body.scale});
  }
}

void CameraRig::aim(Vec2 look, bool is_third_person, float seconds) {
  look_ = look;
  is_third_person_ = is_third_person;
  seconds_ = seconds;
}

Lens<3> CameraRig::lens_for(const samples::View<3>& view, const Bounds2& screen, float share_of_tick) {
  const samples::Camera3& camera = view.camera;
  const Vec2 look = Vec2{camera.yaw, camera.pitch} + look_;
  const Vec3 hero_size = size_of(view.hero.prop.body.shape);
  const Vec3 head = blend(camera.previous_eye, camera.eye, share_of_tick);
  swing_boom(head, view.hero.prop.body.position, look, is_third_person_ ? boom_in_heights * hero_size.y : 0);
  const Vec3 ahead = direction_of(look - Vec2{.y = std::max(boom_tilt_ - over_the_head, 0.f)});
  const Vec3 eye = head + boom_direction(look, boom_tilt_) * boom_length_;

  const glm::mat4 projection = glm::perspective(radians(camera.vertical_view_degrees),
                                                size_of(screen).x / size_of(screen).y, camera.near_plane, far_plane);
  const glm::mat4 turn = glm::lookAt(glm::vec3(0), ahead.as<glm::vec3>(), glm::vec3(0, 1, 0));
  Lens<3> lens = {.screen = screen,
                  .eye = eye,
                  .to_clip = projection * glm::translate(turn, -eye.as<glm::vec3>()),
                  .shows_hero = boom_length_ > 2 * hero_size.x};
  if (camera.crosshair) lens.crosshair = lens.project(head + direction_of(look) * *camera.crosshair);
  if (camera.exit) lens.exit = sign_to(*camera.exit, lens);
  return lens;
}

float CameraRig::free_length(Vec3 pivot, Vec3 boom) const {
  const std::optional<Hit3> hit = obstacles_.sweep(Sphere3{boom_radius}, pivot, boom);
  return hit ? hit->distance : length(boom);
}

// It shortens at once, so that the view is never blocked; all else it does gently.
void CameraRig::swing_boom(Vec3 pivot, Vec3 hero, Vec2 look, float full_length) {
  if (full_length == 0) {
    boom_length_ = boom_tilt_ = 0;
    return;
  }
  const auto back = [&](float tilt) { return boom_direction(look, tilt); };
  const auto room = [&](float tilt) { return free_length(pivot, back(tilt) * full_length); };
  const float* roomy = std::find_if(std::begin(boom_tilts), std::end(boom_tilts), [&](float tilt) {
    const float free = room(tilt);
    return free > least_share_of_boom * full_length && !obstacles_.raycast(hero, pivot + back(tilt) * free - hero);
  });
  const float easing = 1 - std::exp(-boom_easing_per_second * seconds_);
  boom_tilt_ = std::lerp(boom_tilt_, roomy == std::end(boom_tilts) ? boom_tilts[0] : *roomy, easing);
  const float free = room(boom_tilt_);
  boom_length_ = std::min(free, std::lerp(boom_length_, free, easing));
}

}  // namespace sidle::playground
