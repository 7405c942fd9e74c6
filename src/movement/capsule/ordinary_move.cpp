#include "movement/capsule/ordinary_move.hpp"

#include <algorithm>
#include <tuple>

#include "geometry/inlining.hpp"
#include "geometry/near_planes.hpp"
#include "movement/capsule/cache_reader.hpp"
#include "movement/capsule/depenetration.hpp"
#include "movement/capsule/stride.hpp"
#include "movement/half_spaces.hpp"
#include "world/access.hpp"

namespace sidle::detail {
namespace {

// A guess that is off by too much for its planes is followed by one more.
constexpr int max_guesses = 2;

// A floor may turn by this cosine within the move. A sharper bend could cut a stride short.
constexpr float least_floor_likeness = 0.95f;

// Planes are found within this gap of a guess at least. A guess that is further off its floor fails.
constexpr float least_range = 0.1f;

/// Whether a motion is about what some walls would leave of the wish, and less than all of it. Steering changes a wish
/// by less from step to step.
bool is_what_walls_leave(Vec2 motion, const Heading& heading) {
  constexpr float steering = 0.03f;
  const float leeway = steering * square(heading.length);
  const float shared = dot(motion, heading.wish);
  return shared < square(heading.length) - leeway && abs(shared - dot(motion, motion)) <= leeway;
}

/// Places count from the start. Each phase returns false if the move needs strides.
class OrdinaryMove {
 public:
  OrdinaryMove(const CapsuleContext& context, const WalkMove<3>& move, const WalkLimits& limits, NearPlanes& planes)
      : context_(context),
        near_(planes),
        limits_(local_limits_of(limits, context.frame.per_radius())),
        heading_(from_above(context.frame.motion_to_local(move.horizontal))),
        floor_(context.frame.direction_to_local(move.ground_normal)),
        walks_(move.on_ground),
        drops_(move.drops),
        rise_(move.on_ground ? 0 : move.rise * context.frame.per_radius()),
        footing_(-move.footing * context.frame.per_radius()) {}

  /// `before` is how far its old velocity would take it.
  bool guess_end(Vec2 before) {
    const bool was_held = is_what_walls_leave(before, heading_);
    is_guess_free_ = !was_held;
    // However far it wishes to go, a first stride that gets nowhere is the whole move.
    must_stop_ = heading_.length > longest_stride;
    const bool was_stopped = was_held && makes_no_headway(heading_, with_height(before, 0));
    if (must_stop_ && !(walks_ && was_stopped)) return false;
    if (must_stop_) heading_ = heading_.scaled(longest_stride / 2 / heading_.length);
    if (was_stopped) before = {};
    if (!walks_) {
      wish_ = with_height(heading_.wish, rise_);
      guess_ = was_held ? with_height(before, rise_) : wish_;
      return dot(wish_, wish_) <= square(longest_stride) && (floor_.y == 0 || limits_.is_walkable(floor_.y));
    }
    if (!limits_.is_walkable(floor_.y) || !is_unit(floor_) || sag_of(heading_.wish) > limits_.step) return false;
    wish_ = along_floor(heading_, floor_);
    guess_ = was_held ? on_floor(before * (heading_.gain(wish_))) : wish_;
    return true;
  }

  bool find_end() {
    CacheReader reader(context_, limits_.snap, guess_);
    for (int guesses = 0; guesses < max_guesses; ++guesses) {
      const Found found = measure(reader);
      if (found == Found::too_much || (!context_.fences.empty() && !add_fences())) return false;
      if (is_guess_free_ && near_.size == (walks_ ? 1 : 0) && (!walks_ || found == Found::expected_floor)) {
        end_ = guess_;
        return true;
      }
      if (!follow_walls() || (walks_ && !settle())) return false;
      if (planes_hold()) return is_plain_end();
      guess_ = end_;
      is_guess_free_ = false;
    }
    return false;
  }

  void report(MoveResult<3>& result, Contacts3& contacts) const {
    result.position = context_.frame.point_to_world(end_);
    result.blocked = is_blocked_;
    if (walks_) {
      const float height = report(ground(), Side::floor, contacts);
      result.ground = Ground::ground;
      result.ground_collider = contacts[0].collider;
      result.ground_character = contacts[0].character;
      result.ground_normal = contacts[0].normal;
      result.footing = (end_.y - height) * context_.frame.radius();
    }
    for (const NearPlane& plane : near_.all()) {
      if ((walks_ && &plane == &ground()) || gap_at_end(plane) > contact_gap) continue;
      const bool is_ceiling = plane.normal.y <= -ceiling_limit;
      report(plane, is_floor(plane) ? Side::floor : (is_ceiling ? Side::ceiling : Side::wall), contacts);
    }
  }

 private:
  const NearPlane& ground() const { return near_.planes[ground_]; }
  bool is_floor(const NearPlane& plane) const { return walks_ && limits_.is_walkable(plane.normal.y); }
  static bool is_upright(const NearPlane& plane) { return abs(plane.normal.y) <= slop_share; }
  float gap_at_start(const NearPlane& plane) const { return plane.gap - dot(plane.normal, guess_); }
  float gap_at_end(const NearPlane& plane) const { return plane.gap + dot(plane.normal, end_ - guess_); }
  Vec3 on_floor(Vec2 move) const {
    return with_height(move, floor_.y == 1 ? 0 : -dot(from_above(floor_), move) / floor_.y);
  }

  /// What has up to this gap at the guess may have barred a stride: an edge by its tangent, or a steep face that a rise
  /// has drawn away from.
  float shadow() const { return sag_of(guess_) + max(rise_, 0.f) * limits_.walkable + contact_gap; }

  Found measure(CacheReader& reader) {
    range_ = max(least_range, shadow() + contact_gap);
    const float sight = max(range_, bevel_depth);
    const float reach = outer_radius + sight;
    // A drop is through what lies under the start, so that must be known to be solid.
    const Bounds3 centres = drops_ ? bounds_of(Vec3{}, guess_) : Bounds3{guess_, guess_};
    const Bounds3 region = grown(centres, {reach, context_.half_axis + reach, reach});
    if (!reader.load(region) || !cache_tells_all(context_, reader.flags(), region)) return Found::too_much;
    const NearQuery query = {.centre = guess_,
                             .half_axis = context_.half_axis,
                             .outer_radius = outer_radius,
                             .range = range_,
                             .sight = sight,
                             .floor = walks_ && is_guess_free_ ? floor_ : Vec3{},
                             .touching = tolerated_wear,
                             .walkable = limits_.walkable,
                             .least_tilt = limits_.has_high_step(heading_.length) ? -least_support : least_support,
                             .highest_step = footing_ + max(limits_.step, limits_.snap) + range_ - guess_.y,
                             .ramp_up = floor_.y + same_tilt};
    return find_near_planes(context_.world.simd, reader.span(), query, near_);
  }

  /// They come in no set order, and rounding depends on the order of the planes.
  bool add_fences() {
    const std::size_t first = near_.size;
    for (std::uint32_t i = 0; i < context_.fences.size(); ++i) {
      const Vec3 normal = context_.frame.direction_to_local(context_.fences[i].normal);
      const float gap = context_.fences[i].gap * context_.frame.per_radius() + dot(normal, guess_);
      if (gap >= range_) continue;
      if (near_.size == NearPlanes::capacity) return false;
      const float height = (normal.y < 0 ? 1.f : -1.f) * context_.half_axis - normal.y * (outer_radius + gap);
      std::size_t place = near_.size++;
      const auto is_later = [&](Vec3 other) {
        return std::tie(other.x, other.z, other.y) > std::tie(normal.x, normal.z, normal.y);
      };
      for (; place > first && is_later(near_.planes[place - 1].normal); --place)
        near_.planes[place] = near_.planes[place - 1];
      near_.planes[place] = {normal, gap, height, fence_bit | i, 0, true, true};
    }
    return true;
  }

  /// Ends the move where a stride from the start would among the same walls, on the floor that it starts on.
  bool follow_walls() {
    end_ = wish_;
    is_blocked_ = false;
    for (const NearPlane& plane : near_.all()) {
      if (is_floor(plane)) continue;
      // A stride would meet an edge by its tangent plane at the start, which is not known here.
      if (!plane.on_face && dot(guess_, guess_) > square(short_move) && plane.gap < shadow()) return false;
      const float gap = gap_at_start(plane);
      if (gap < -tolerated_wear) return false;
      // Rising does not open the way up a steep face.
      const bool is_steep = !walks_ && plane.normal.y > 0 && !limits_.is_walkable(plane.normal.y);
      const Vec3 move = is_steep ? with_height(heading_.wish, min(rise_, 0.f)) : wish_;
      is_blocked_ = is_blocked_ || max(gap, 0.f) + dot(plane.normal, move) < -slop_share * heading_.length;
    }
    return is_blocked_ ? slide() : !must_stop_;
  }

  bool slide() {
    if (!walks_) {
      end_ = with_height(along_walls(heading_.wish, {}), rise_);
      return std::all_of(near_.all().begin(), near_.all().end(), is_upright) && !limits_.has_high_step(heading_.length);
    }
    const Vec2 slope = from_above(floor_) / floor_.y;
    const Vec2 across = along_walls(from_above(wish_), slope);
    end_ = with_height(across, -dot(slope, across));
    is_blocked_ = is_held_back(heading_, end_);
    if (heading_.gain(end_) <= good_gain && may_have_a_better_way()) return false;
    if (makes_no_headway(heading_, end_)) end_ = {};
    return !must_stop_ || end_ == Vec3{};
  }

  /// On a floor with this slope, each wall is a line, as in `ride`.
  Vec2 along_walls(Vec2 wish, Vec2 slope) const {
    HalfSpaces<2, NearPlanes::capacity> lines;
    for (const NearPlane& plane : near_.all()) {
      if (!is_floor(plane)) lines.add(from_above(plane.normal) - slope * plane.normal.y, max(gap_at_start(plane), 0.f));
    }
    return allowed_move(wish, lines.all(), slop_share * heading_.length);
  }

  /// A stride that is held back looks for one on another floor, in a crease, or off the ground.
  bool may_have_a_better_way() const {
    const std::span<const NearPlane> planes = near_.all();
    for (std::size_t i = 1; i < planes.size(); ++i) {
      for (const NearPlane& other : planes.first(i)) {
        if (is_floor(planes[i]) != is_floor(other) || max(gap_at_start(planes[i]), gap_at_start(other)) > contact_gap)
          continue;
        if (is_floor(other) || floor_of_crease(planes[i].normal, other.normal, limits_)) return true;
      }
    }
    return floor_ != flat_floor &&
           heading_.gain(with_height(along_walls(heading_.wish, {}), 0)) > heading_.gain(end_) + some_headway;
  }

  /// Lifts or lowers the end onto the highest floor.
  bool settle() {
    float drop = far_away;
    for (const NearPlane& plane : near_.all()) {
      if (!is_floor(plane)) continue;
      const float own = gap_at_end(plane) / plane.normal.y;
      if (own < drop) ground_ = static_cast<std::size_t>(&plane - near_.planes.data());
      drop = min(drop, own);
    }
    if (drop > min(limits_.snap, range_)) return false;
    // One that has stopped stays just where it is, and so can fall asleep.
    if (end_ == Vec3{}) return drop >= -tolerated_wear && drop <= contact_gap;
    end_.y -= drop;
    return dot(end_, end_) <= square(stride_stretch * heading_.length + contact_gap);
  }

  /// Whether the end is so near the guess that nothing unseen is touched, and that no contact has slid far.
  bool planes_hold() const {
    const Vec3 correction = end_ - guess_;
    const float size_squared = dot(correction, correction);
    if (size_squared <= square(short_move)) return true;
    if (size_squared - square(correction.y) > square(short_move)) return false;
    for (const NearPlane& plane : near_.all()) {
      const bool has_slid = size_squared - square(dot(plane.normal, correction)) > square(short_move);
      if (has_slid && gap_at_end(plane) <= contact_gap) return false;
    }
    return size_squared <= square(range_ - contact_gap);
  }

  bool is_plain_end() const {
    for (const NearPlane& plane : near_.all()) {
      const float gap = gap_at_end(plane);
      if (gap <= contact_gap && (gap < -tolerated_wear || !(walks_ ? plane.is_plain : is_upright(plane)))) return false;
    }
    if (!walks_ || ground().normal == floor_) return true;
    // The state's ground normal has set the speed. It may be that of a ledge, and a game may have written anything.
    const float likeness = dot(ground().normal, floor_);
    const bool was_underfoot = ground().on_face && abs(gap_at_start(ground())) <= same_gap;
    return likeness >= (was_underfoot ? same_normal : least_floor_likeness) &&
           (ground().normal.y <= floor_.y + same_tilt || near_.has_ramp);
  }

  /// Returns the height of the contact.
  float report(const NearPlane& plane, Side side, Contacts3& contacts) const {
    const float gap = gap_at_end(plane);
    const float slid = plane.on_face ? end_.y - guess_.y - plane.normal.y * (gap - plane.gap) : 0;
    const float height = guess_.y + plane.height + slid;
    const Vec2 point = from_above(end_) - from_above(plane.normal) * (outer_radius + gap);
    Touch3& contact = *Access::append(contacts);
    name_surface(context_, plane.collider, plane.triangle, contact);
    contact.point = context_.frame.point_to_world(with_height(point, height));
    contact.normal = context_.frame.direction_to_world(plane.normal);
    contact.side = side;
    return height;
  }

  const CapsuleContext& context_;
  NearPlanes& near_;
  LocalLimits limits_;
  Heading heading_;
  Vec3 floor_;  // the normal of the ground at the start
  bool walks_;
  bool drops_;
  float rise_;
  float footing_;
  bool must_stop_ = false;  // the wish is longer than a stride

  Vec3 wish_ = {};
  Vec3 guess_ = {};
  bool is_guess_free_ = false;  // it is the wish
  Vec3 end_ = {};
  bool is_blocked_ = false;
  float range_ = 0;
  std::size_t ground_ = 0;  // among the planes
};

}  // namespace

SIDLE_FLATTEN bool take_ordinary_move(const MoveContext<3>& context, const Shape3& shape, const Vec3& position,
                                      const Vec3& up, const WalkMove<3>& move, const WalkLimits& limits,
                                      MoveResult<3>& result, Contacts3& contacts) {
  const CapsuleContext capsule(context, position, up, capsule_of(shape));
  if (!capsule.frame.is_square()) return false;
  NearPlanes planes;
  OrdinaryMove ordinary(capsule, move, limits, planes);
  if (!ordinary.guess_end(from_above(capsule.frame.motion_to_local(move.last_motion))) || !ordinary.find_end())
    return false;
  ordinary.report(result, contacts);
  return true;
}

}  // namespace sidle::detail
