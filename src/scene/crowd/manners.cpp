// But for the wedge, each rule changes smoothly with the places of the two, or a crowd would tremble between two
// agreements.
#include "scene/crowd/manners.hpp"

#include "movement/horizontal_part.hpp"

namespace sidle::detail {
namespace {

// Of two that walk the same way, the one ahead counts as this many times its mass. That breaks arches at doors.
constexpr float right_of_way = 16;
// It has all of that once the sine of its lead is this, and its pace this share of the other's.
constexpr float full_lead = 0.2f;
constexpr float full_pace = 0.5f;
// Of two that are just abreast, the one on the right leads by this sine.
constexpr float lead_of_the_right = 0.03f;

// Round ones that walk into each other aim to stay up to this many radii apart, which is still touching. Without it, a
// tight ring in which each waits for the next never turns.
constexpr float cushion = 0.07f;
// They regain this share of it in a tick.
constexpr float firmness = 0.25f;

// The tangent of the angle by which round ones turn right when they meet head-on.
constexpr float widest_sidestep = 6;
// One with a wall on its right has done its part. It goes straight on, and counts as this many times its mass.
constexpr float keeping_right = 3;

// Two are wedged if their press is within 25 degrees of square to a wall behind each. The lighter then backs out, and
// the heavier has only this share in that.
constexpr float wedge_cosine = 0.9f;
constexpr float winners_share = 0.02f;

Vec2 right_of(Vec2 v, Vec2 /*up*/) { return {-v.y, v.x}; }
Vec3 right_of(Vec3 v, Vec3 up) { return cross(v, up); }

/// Where it walks by itself.
template <int D>
Vec<D> pace_of(const Member<D>& member) {
  return horizontal_part(member.wish - member.drift, member.vertical());
}

/// A wedge's press acts only along its walls. The sweeps would take too long to find that out.
template <int D>
void loosen_wedge(Vec<D> wall_of_a, Vec<D> wall_of_b, Press<D>& press) {
  if (min(-dot(wall_of_a, press.normal), dot(wall_of_b, press.normal)) < wedge_cosine) return;
  const Vec<D> along = horizontal_part(press.normal, normalized(wall_of_b - wall_of_a));
  if (length(along) <= noticeable_share) return;
  press.normal = normalized(along);
  if (press.gap > 0) press.gap /= length(along);
  press.share = press.share > 0.5f ? 1 - winners_share : winners_share;
}

}  // namespace

template <int D>
void apply_manners(const Member<D>& a, const Member<D>& b, Press<D>& press) {
  const Vec<D> pace_a = pace_of(a);
  const Vec<D> pace_b = pace_of(b);
  const float speed_a = length(pace_a);
  const float speed_b = length(pace_b);
  double mass_a = a.mass;
  double mass_b = b.mass;
  if (min(speed_a, speed_b) > 0) {
    const Vec<D> heading_a = pace_a / speed_a;
    const Vec<D> heading_b = pace_b / speed_b;
    if (dot(heading_a, heading_b) > 0) {
      const Vec<D> heading = (heading_a + heading_b) / 2;
      const float lead_of_a = dot(heading + right_of(heading, a.up) * lead_of_the_right, press.normal);
      const float pace = lead_of_a > 0 ? speed_a / speed_b : speed_b / speed_a;
      const float claim = min(abs(lead_of_a) / full_lead, 1.f) * min(pace / full_pace, 1.f);
      (lead_of_a > 0 ? mass_a : mass_b) *= 1 + (right_of_way - 1) * claim;
      press.is_by_mass = false;
    }
    if (const auto roundness = static_cast<float>(min(a.proxy.radius, b.proxy.radius)); roundness > 0) {
      press.gap -= clamp(dot(pace_b - pace_a, press.normal), 0.f, cushion * roundness);
      if (press.gap < 0) press.gap *= firmness;
      const float towards = min(-dot(heading_a, press.normal), dot(heading_b, press.normal));
      press.facing = max(min(towards, -2 * dot(heading_a, heading_b)), 0.f);
    }
  }
  press.share = static_cast<float>(mass_b / (mass_a + mass_b));
}

template <int D>
void note_wall(const Member<D>& member, Vec<D> normal, Pusher<D>& pusher) {
  const float to_the_right = -dot(normal, normalized(right_of(pace_of(member), member.up)));
  pusher.wall_on_the_right = max(pusher.wall_on_the_right, to_the_right);
  if (abs(to_the_right) >= length(pusher.wall)) pusher.wall = normal * abs(to_the_right);
}

template <int D>
void meet_face_to_face(Pusher<D>& a, Pusher<D>& b, Press<D>& press) {
  // The lighter one dodges. One of three times the other's mass does not.
  const float widest = widest_sidestep * press.facing;
  a.sidestep = max(a.sidestep, widest * min(4 * press.share - 1, 1.f) * max(1 - a.wall_on_the_right, 0.f));
  b.sidestep = max(b.sidestep, widest * min(3 - 4 * press.share, 1.f) * max(1 - b.wall_on_the_right, 0.f));
  const float for_a = press.share * (1 + (keeping_right - 1) * b.wall_on_the_right);
  press.share = for_a / (for_a + (1 - press.share) * (1 + (keeping_right - 1) * a.wall_on_the_right));
  loosen_wedge(normalized(a.wall), normalized(b.wall), press);
}

template <int D>
Vec<D> dodge_of(const Member<D>& member, float sidestep) {
  const Vec<D> ahead = pace_of(member);
  const Vec<D> right = horizontal_part(right_of(ahead, member.up), member.vertical());
  return normalized(ahead + right * sidestep) * length(ahead) - ahead;
}

template void apply_manners(const Member<2>&, const Member<2>&, Press<2>&);
template void apply_manners(const Member<3>&, const Member<3>&, Press<3>&);
template void note_wall(const Member<2>&, Vec2, Pusher<2>&);
template void note_wall(const Member<3>&, Vec3, Pusher<3>&);
template void meet_face_to_face(Pusher<2>&, Pusher<2>&, Press<2>&);
template void meet_face_to_face(Pusher<3>&, Pusher<3>&, Press<3>&);
template Vec2 dodge_of(const Member<2>&, float);
template Vec3 dodge_of(const Member<3>&, float);

}  // namespace sidle::detail
