// Sliding down walls and jumping off them, and hanging from their tops and mantling onto those.
#include <array>

#include "scene/modes/modes.hpp"

namespace sidle::detail {
namespace {

constexpr float wall_reach = 0.25f;  // in radii
constexpr float most_lean = 0.5f;    // the sine of the angle by which a wall may be out of plumb
constexpr float hands = 0.75f;       // their height over the feet in a hang, as a share of its own

/// With a horizontal normal; nothing if the surface leans too much.
template <int D>
std::optional<Contact<D>> as_wall(Contact<D> contact, Vec<D> up) {
  if (abs(dot(contact.normal, up)) > most_lean) return std::nullopt;
  contact.normal = normalized(horizontal_part(contact.normal, up));
  return contact;
}

/// The wall within reach that the stick aims at, or else the nearer. An overlap would tell only the way out of a whole
/// grid, which in a shaft or a corner is no wall's normal, and depends on where the rooms are joined.
std::optional<Contact2> wall_beside(const Situation<2>& now) {
  std::optional<Contact2> nearest;
  float least_distance = 0;
  for (const Vec2 side : {sideways_of(now.up), sideways_of(-now.up)}) {
    const std::optional<Hit2> hit =
        now.query.shape_cast(now.character.shape, now.state.position, side * (wall_reach * now.radius)).first();
    if (!hit) continue;
    const Surface2& surface = *hit;
    const std::optional<Contact2> wall = as_wall<2>({surface, hit->point, hit->normal}, now.up);
    if (!wall) continue;
    if (now.aims_along(-wall->normal, true)) return wall;
    if (nearest && hit->distance >= least_distance) continue;
    nearest = wall;
    least_distance = hit->distance;
  }
  return nearest;
}

/// The nearest wall within reach.
std::optional<Contact3> wall_beside(const Situation<3>& now) {
  std::array<Contact3, 4> contacts;
  const CharacterSize size = size_of(now.character.shape);
  const float radius = size.radius + wall_reach * now.radius;
  const Capsule3 widened = {radius, max(size.height, 2 * radius)};
  const std::size_t count = min(now.query.shape_cast(widened, now.state.position).overlaps(contacts), contacts.size());
  for (std::size_t i = 0; i < count; ++i) {
    if (const std::optional<Contact3> wall = as_wall(contacts[i], now.up)) return wall;
  }
  return std::nullopt;
}

template <int D>
std::optional<Ledge<D>> ledge_over(const Situation<D>& now, Vec<D> normal, float height, Vec<D> offset = {}) {
  const CharacterState<D> state = {.position = now.state.position + offset, .up = now.state.up};
  std::optional<Ledge<D>> ledge =
      find_ledge(now.world, now.character, state, normal * (-2 * wall_reach * now.radius), height);
  if (ledge) ledge->normal = normalized(horizontal_part(ledge->normal, now.up));
  return ledge;
}

/// A mantle goes straight up and then forwards. What is left of each is counted down, so one that is blocked ends too.
template <int D>
Input<D> mantle(const Situation<D>& now, const Surface<D>& ledge, Vec<D> normal, float rise, float advance) {
  const bool rises = rise > 0;
  float& left = rises ? rise : advance;
  const Vec<D> velocity = now.velocity_over((rises ? now.up : -normal) * left, now.climb_speed());
  left = max(left - now.climb_speed() * now.dt, 0.f);
  const Vec<D> landing = !rises && advance == 0 ? now.up * (-2 * now.margin) : Vec<D>{};
  const Input<D> input = now.fly(MotorMode::mantle, ledge, normal, velocity, landing);
  now.motor.mantle_rise = rise;
  now.motor.mantle_advance = advance;
  return input;
}

/// Nothing if there is no room on the ledge, or on the way up.
template <int D>
std::optional<Input<D>> begin_mantle(const Situation<D>& now, const Ledge<D>& ledge) {
  if (!ledge.standing || now.climb_speed() == 0) return std::nullopt;
  const Vec<D> way = *ledge.standing - now.state.position;
  const float rise = max(dot(way, now.up), ledge.height);
  if (now.query.shape_cast(now.character.shape, now.state.position, now.up * (rise - now.margin)).first())
    return std::nullopt;
  // It must fit all the same where the room on top is no higher than itself.
  const bool has_headroom = now.query.fits_at(*ledge.standing + now.up * now.margin);
  const Vec<D> across = horizontal_part(way, now.up);
  return mantle<D>(now, ledge, -normalized(across), has_headroom ? rise + now.margin : rise, length(across));
}

/// Brings the hands to the edge and the body to the wall, and goes along the ledge for as far as that goes on.
template <int D>
Input<D> hang(const Situation<D>& now, const Ledge<D>& ledge) {
  const auto unless_slight = [&](float gap) { return abs(gap) > now.margin ? gap : 0; };
  const float most = now.climb_speed() * now.dt;
  const float rise = min(unless_slight(ledge.height - hands * now.height), most);
  const float gap = min(unless_slight(dot(now.state.position - ledge.point, ledge.normal) - now.radius), most);
  Vec<D> along = horizontal_part(horizontal_part(now.stick, now.up), ledge.normal) * now.climb_speed();
  const Vec<D> ahead = along * now.dt + normalized(along) * now.radius;
  const bool shimmies = D == 3 && length(along) > now.climb_speed() / 4 &&
                        now.query.fits_at(now.state.position + ahead) &&
                        ledge_over(now, ledge.normal, now.height, ahead);
  if (!shimmies) along = {};
  return now.fly(MotorMode::hang, ledge, ledge.normal, along, now.up * rise - ledge.normal * max(gap, 0.f));
}

/// Takes hold in the tick in which the hands pass the edge. Where the ground leaves no room to hang, it mantles.
template <int D>
std::optional<Input<D>> grab_ledge(const Situation<D>& now, Vec<D> normal) {
  const float falling = -dot(now.state.velocity, now.up);
  if (!now.settings.grabs_ledges || now.motor.regrab_left > 0 || now.controls.drop || falling < 0 ||
      now.aims_along(-now.up))
    return std::nullopt;
  const std::optional<Ledge<D>> ledge = ledge_over(now, normal, now.height);
  if (!ledge) return std::nullopt;
  const float to_fall = hands * now.height - ledge->height;
  // A round foot may still be over the edge.
  const float overhang = max(now.radius + now.margin - dot(now.state.position - ledge->point, ledge->normal), 0.f);
  const Vec<D> beside = now.state.position + ledge->normal * overhang;
  if (to_fall > 0 && now.query.shape_cast(now.character.shape, beside, now.up * -(to_fall + 2 * now.margin)).first())
    return begin_mantle(now, *ledge);
  if (to_fall > (falling + now.tuning.gravity * now.dt / 2) * now.dt) return std::nullopt;
  return hang(now, *ledge);
}

/// Whether it falls onto ground while a press still waits, which is then an ordinary jump.
template <int D>
bool lands_in_time(const Situation<D>& now) {
  const float wait = (now.motor.buffer_left > 0 ? now.motor.buffer_left : now.tuning.jump_buffer) - now.dt;
  const float fall = -dot(now.state.velocity, now.up) * wait;
  if (wait <= 0 || fall <= 0) return false;
  const std::optional<Hit<D>> hit =
      now.query.shape_cast(now.character.shape, now.state.position, now.up * -fall).first();
  return hit && now.query.is_walkable(hit->normal);
}

template <int D>
std::optional<Input<D>> slide_down(const Situation<D>& now, const Contact<D>& wall) {
  const float upward = dot(now.state.velocity, now.up);
  if (!now.settings.wall_slide_speed || upward > 0) return std::nullopt;
  MotorTuning tuning = now.tuning;
  tuning.terminal_speed = min(tuning.terminal_speed, *now.settings.wall_slide_speed);
  Input<D> input = now.walk(tuning);
  if (now.motor.jumped) return input;
  if (upward < -tuning.terminal_speed) input.fly = *input.move - now.up * tuning.terminal_speed;
  now.motor.mode = MotorMode::wall_slide;
  now.motor.collider = wall.collider;
  now.motor.wall_normal = in_3d(wall.normal);
  return input;
}

}  // namespace

template <int D>
std::optional<Input<D>> stay_on_ledge(const Situation<D>& now) {
  const Motor motor = now.motor;
  const Vec<D> normal = now.last_wall_normal();
  if (motor.mode == MotorMode::mantle && motor.mantle_advance > 0 && now.climb_speed() > 0 && !now.is_thrown())
    return mantle<D>(now, {.collider = motor.collider}, normal, motor.mantle_rise, motor.mantle_advance);
  if (motor.mode != MotorMode::hang) return std::nullopt;
  const bool holds_on = now.settings.grabs_ledges && !now.controls.drop && !now.aims_along(-now.up) &&
                        !now.is_thrown() && !now.state.is_on_ground();
  const std::optional<Ledge<D>> ledge = holds_on ? ledge_over(now, normal, now.height + now.margin) : std::nullopt;
  if (!ledge) {
    now.let_go();
    return std::nullopt;
  }
  const bool leans_back = now.aims_along(ledge->normal);
  if (!leans_back && (now.wants_to_jump() || now.aims_along(now.up))) {
    if (const std::optional<Input<D>> input = begin_mantle(now, *ledge)) return input;
  }
  if (!now.wants_to_jump() || now.tuning.jump_height == 0) return hang(now, *ledge);
  now.let_go();
  return now.jump_off(ledge->normal, leans_back ? now.settings.wall_jump_speed.value_or(now.tuning.speed) : 0);
}

template <int D>
std::optional<Input<D>> meet_wall(const Situation<D>& now) {
  if (!uses_walls(now.settings) || now.state.is_on_ground()) return std::nullopt;
  // Just after walking off an edge, a press is an ordinary jump.
  const bool may_kick = now.settings.wall_jump_speed && now.wants_to_jump() && now.motor.coyote_left <= 0;
  if (!may_kick && horizontal_part(now.stick, now.up) == Vec<D>{}) return std::nullopt;
  const std::optional<Contact<D>> wall = wall_beside(now);
  if (!wall) return std::nullopt;
  if (may_kick && !lands_in_time(now)) return now.jump_off(wall->normal, *now.settings.wall_jump_speed);
  if (!now.aims_along(-wall->normal, now.motor.mode == MotorMode::wall_slide)) return std::nullopt;
  const std::optional<Input<D>> grab = grab_ledge(now, wall->normal);
  return grab ? grab : slide_down(now, *wall);
}

template <int D>
std::optional<Input<D>> climb_out(const Situation<D>& now, float height) {
  if (horizontal_part(now.stick, now.up) == Vec<D>{}) return std::nullopt;
  const std::optional<Contact<D>> wall = wall_beside(now);
  if (!wall || !now.aims_along(-wall->normal)) return std::nullopt;
  const std::optional<Ledge<D>> bank = ledge_over(now, wall->normal, height);
  return bank ? begin_mantle(now, *bank) : std::nullopt;
}

template std::optional<Input2> stay_on_ledge(const Situation<2>&);
template std::optional<Input3> stay_on_ledge(const Situation<3>&);
template std::optional<Input2> meet_wall(const Situation<2>&);
template std::optional<Input3> meet_wall(const Situation<3>&);
template std::optional<Input2> climb_out(const Situation<2>&, float);
template std::optional<Input3> climb_out(const Situation<3>&, float);

}  // namespace sidle::detail
