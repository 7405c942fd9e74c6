// A move is a chain of legs, each a parabola from one event to the next: a hit, the end of a face, or a stop. Events
// have their own times, which is why the tick rate does not matter.
#include <sidle/bounce.hpp>

#include "geometry/float_mode.hpp"
#include "movement/bounce/bounding_planes.hpp"
#include "movement/bounce/free_place.hpp"
#include "movement/bounce/parabola.hpp"
#include "movement/bounce/touched_parts.hpp"
#include "movement/character_faults.hpp"
#include "world/access.hpp"

namespace sidle::detail {
namespace {

/// A velocity goes into a surface, or leaves it, by more than this share. Rounding it to floats stays below that.
constexpr double least_closing_share = 4 * float_rounding;

/// Less `loss` of its length, but never turned round.
template <class Vector>
Vector braked(Vector velocity, double loss) {
  const double speed = length(velocity);
  return speed > loss ? velocity * (1 - loss / speed) : Vector{};
}

template <int D>
class BouncingMove {
 public:
  BouncingMove(const Projectile<D>& projectile, Vec<D> velocity, const BounceSettings<D>& settings, float dt)
      : projectile_(projectile),
        gravity_(precise(settings.gravity)),
        restitution_(settings.restitution),
        friction_(settings.friction),
        deceleration_(settings.gravity == Vec<D>{} ? settings.deceleration : 0),
        velocity_(precise(velocity)),
        dt_(dt),
        time_left_(dt) {}

  /// Gives the words for the error handler, or null.
  const char* run(Bounce<D>& bounce) {
    constexpr int most_legs = 32'768;
    for (int legs = 0; legs < most_legs && is_within_limit(); ++legs) {
      if (take_leg(bounce)) continue;
      bounce.position = tidy(projectile_.position);
      bounce.velocity = tidy(velocity_);
      if (is_within_limit()) return nullptr;
    }
    if (is_within_limit()) return "the move is too long: it takes more than 32768 bounces and substeps";
    return "the position is beyond the outer limit of 2^20 radii from the origin; remove what falls out of the level";
  }

 private:
  struct Leg {
    DVec<D> acceleration = {};
    double duration = unbounded;  // for which that holds
    bool stops = false;           // after that time
  };

  bool is_within_limit() const {
    return largest_magnitude(projectile_.position) <= min(0x1p20 * projectile_.size, double{max_magnitude} / 4);
  }

  /// Returns whether the move goes on.
  bool take_leg(Bounce<D>& bounce) {
    const DVec<D> start = projectile_.position;
    if (!settle()) {
      bounce.crushed = true;
      projectile_.move_to(start);
      velocity_ = {};
      return false;
    }
    collide(projectile_.position - start, bounce.hits);
    const Leg leg = plan();
    if (velocity_ == DVec<D>{} && leg.acceleration == DVec<D>{}) {
      // It is at rest only if it also is at the position that the next move is given.
      bounce.at_rest = start == precise(rounded(start)) && !was_freed_;
      projectile_.move_to(bounce.at_rest ? start : precise(rounded(projectile_.position)));
      return !bounce.at_rest;
    }
    if (time_left_ == 0) return false;
    const double tolerance = projectile_.tolerance;
    fly(leg);
    // Nearer to the origin, it must be lifted out of an overlap that was tolerable further out.
    return time_left_ > 0 || velocity_ == DVec<D>{} || projectile_.tolerance < tolerance * (1 - 1. / 16);
  }

  /// Finds what it touches, and puts it on the true surfaces. Returns false if it is crushed.
  bool settle() {
    constexpr int most_lifts = 4;
    was_freed_ = false;
    for (int lifts = 0;; ++lifts) {
      touched_.find(projectile_, velocity_);
      if (touched_.overlaps()) {
        const std::optional<DVec<D>> place = free_place_near(projectile_);
        if (!place) return false;
        was_freed_ = was_freed_ || *place != projectile_.position;
        projectile_.move_to(*place);
        touched_.find(projectile_, velocity_);
      }
      if (lifts == most_lifts) return true;
      const DVec<D> way = lift();
      projectile_.move_to(projectile_.position + way);
      // A longer one may have led into something that it did not touch.
      if (length(way) <= projectile_.tolerance) return true;
    }
  }

  /// In an opening of its own width, rounding may leave no room, and then it stays as deep as a flight may go.
  DVec<D> lift() const {
    for (const double depth : {0., projectile_.tolerance / 4, projectile_.tolerance / 2}) {
      BoundingPlanes<D> planes;
      for (const TouchedPart<D>& touched : touched_) planes.add(touched.normal, touched.gap + depth);
      const std::optional<DVec<D>> way = planes.nearest({}, projectile_.tolerance / 1024);
      if (way && length(*way) <= projectile_.size / 2) return *way;
    }
    return {};
  }

  double closing_speed(const TouchedPart<D>& touched) const { return -dot(velocity_, touched.normal); }

  /// The surface that it goes into fastest, or null.
  const TouchedPart<D>* hardest_hit() const {
    const TouchedPart<D>* hardest = nullptr;
    double speed = least_closing_share * length(velocity_);
    for (const TouchedPart<D>& touched : touched_) {
      if (closing_speed(touched) <= speed) continue;
      hardest = &touched;
      speed = closing_speed(touched);
    }
    return hardest;
  }

  /// What it has after falling that far, squared.
  double square_speed_of_fall(double height) const { return 2 * length(gravity_) * height; }

  /// Bounces off one surface after another, and then loses what still points into any.
  void collide(DVec<D> lifted, BounceHits<D>& hits) {
    // It sank in by falling, so it gives that speed back, or each bounce would gain a little.
    if (const TouchedPart<D>* first = was_freed_ ? nullptr : hardest_hit()) {
      const double speed = closing_speed(*first);
      const double before = sqrt(clamp(square(speed) + 2 * dot(gravity_, lifted), 0., square(speed)));
      velocity_ = braked(velocity_ + first->normal * speed, friction_ * (speed - before)) - first->normal * before;
    }
    const TouchedPart<D>* hit = hardest_hit();
    for (; hit != nullptr && rebounds(closing_speed(*hit)); hit = hardest_hit()) {
      report(*hit, hits);
      const double speed = closing_speed(*hit);
      const DVec<D> along = braked(velocity_ + hit->normal * speed, friction_ * (1 + restitution_) * speed);
      velocity_ = along + hit->normal * (restitution_ * speed);
    }

    BoundingPlanes<D> planes;
    for (const TouchedPart<D>& touched : touched_) {
      report(touched, hits);
      planes.add(touched.normal);
    }
    const DVec<D> kept = planes.clip(velocity_);
    velocity_ = braked(kept, friction_ * length(kept - velocity_));
    if (hit != nullptr && dot(velocity_, velocity_) < square_speed_of_fall(projectile_.tolerance)) velocity_ = {};
  }

  /// Neither a hop that is too low to see is made, nor an endless rattle between walls that leave no room.
  bool rebounds(double speed) {
    constexpr int most_rattles = 32;
    const double hop = projectile_.least_hop();
    if (square(restitution_ * speed) <= square_speed_of_fall(hop)) return false;
    rattles_ = speed * time_since_bounce_ < hop ? rattles_ + 1 : 0;
    time_since_bounce_ = 0;
    return rattles_ <= most_rattles;
  }

  /// Sliding round a curve is a chain of tiny falls, and those are no hits.
  void report(const TouchedPart<D>& touched, BounceHits<D>& hits) const {
    const double speed = closing_speed(touched);
    if (speed <= least_closing_share * length(velocity_)) return;
    if (square(speed) <= square_speed_of_fall(4 * projectile_.tolerance)) return;
    hits.push_back({touched.part.surface, tidy(touched.point), tidy(touched.normal), static_cast<float>(speed),
                    static_cast<float>(dt_ - time_left_)});
  }

  bool slides_on(const TouchedPart<D>& touched) const {
    return -closing_speed(touched) <= least_closing_share * length(velocity_);
  }

  /// For a velocity that is not zero.
  bool is_turned_by(DVec<D> pull) const {
    constexpr double least_share_of_gravity = 0x1p-16;
    const DVec<D> heading = unit(velocity_);
    return length(pull - heading * dot(pull, heading)) > least_share_of_gravity * length(gravity_);
  }

  /// Gravity, less what the surfaces bear, and their friction.
  Leg plan() {
    if (deceleration_ > 0 && velocity_ != DVec<D>{})
      return {unit(velocity_) * -deceleration_, length(velocity_) / deceleration_, true};
    BoundingPlanes<D> supports;
    for (const TouchedPart<D>& touched : touched_) {
      if (slides_on(touched)) supports.add(touched.normal);
    }
    const DVec<D> pull = supports.clip(gravity_);
    if (pull == gravity_) return {gravity_};
    const double grip = friction_ * length(gravity_ - pull);
    if (velocity_ != DVec<D>{} && is_turned_by(pull) &&
        dot(velocity_, velocity_) <= square_speed_of_fall(projectile_.tolerance)) {
      // So slow, it turns downhill at once.
      velocity_ = unit(pull) * max(dot(velocity_, unit(pull)), 0.);
    }
    if (velocity_ == DVec<D>{}) return {braked(pull, grip * (1 + least_closing_share))};

    const double speed = length(velocity_);
    const DVec<D> heading = unit(velocity_);
    if (!is_turned_by(pull)) {
      const double braking = grip - dot(pull, heading);
      return {heading * -braking, braking > 0 ? speed / braking : unbounded, braking > 0};
    }
    // Across a slope friction turns with the heading, so a leg is short and takes the heading at its middle.
    constexpr double most_change = 1. / 8;
    const double duration = min(most_change * speed / (length(pull) + grip), time_left_);
    return {pull - unit(velocity_ + (pull - heading * grip) * (duration / 2)) * grip, duration};
  }

  void fly(const Leg& leg) {
    const Parabola<D> parabola = {velocity_, leg.acceleration};
    // A leg looks at all that is near its chord, so neither that nor the sag may be too long. Both are in half widths.
    constexpr double longest_chord = 4096;
    constexpr double most_sag = 4;
    const double most_fall = 4 * most_sag * projectile_.size;
    double time = min(min(time_left_, leg.duration), min(parabola.time_within(longest_chord * projectile_.size),
                                                         Parabola<D>{{}, leg.acceleration}.time_within(most_fall)));
    time = time_of_flight(projectile_, parabola, time);
    for (const TouchedPart<D>& touched : touched_) {
      if (leg.acceleration != gravity_ && slides_on(touched)) time = time_on(touched.part, projectile_, parabola, time);
    }
    projectile_.move_to(projectile_.position + parabola.move_after(time));
    velocity_ = leg.stops && time == leg.duration ? DVec<D>{} : parabola.velocity_after(time);
    time_left_ -= time;
    time_since_bounce_ += time;
  }

  Projectile<D> projectile_;
  DVec<D> gravity_;
  double restitution_;
  double friction_;
  double deceleration_;
  DVec<D> velocity_;
  double dt_;
  double time_left_;
  TouchedParts<D> touched_;
  bool was_freed_ = false;  // from an overlap, at the start of this leg
  double time_since_bounce_ = far_away;
  int rattles_ = 0;  // bounces in a row with next to no flight between them
};

template <int D>
const char* fault_of_bounce(const Shape<D>& shape, const Pose<D>& pose, Vec<D> velocity,
                            const BounceSettings<D>& settings, float dt) {
  if (const char* fault = fault_of_query_shape(shape)) return fault;
  if (const char* fault = fault_of(pose)) return fault;
  if (!is_sane(velocity)) return "the velocity is not finite, or beyond 1e12";
  if (!is_sane(settings.gravity)) return "gravity is not finite, or beyond 1e12";
  if (!(settings.restitution >= 0 && settings.restitution <= 1)) return "restitution must be from 0 to 1";
  if (!is_length(settings.friction)) return "friction must be finite and not negative";
  if (!is_length(settings.deceleration)) return "deceleration must be finite and not negative";
  return fault_of_time_step(dt);
}

template <int D>
Bounce<D> checked_bounce(const WorldData<D>& world, const Shape<D>& shape, const Pose<D>& pose, Vec<D> velocity,
                         const BounceSettings<D>& settings, float dt, const Filter& filter) {
  const StandardFloatMode mode;
  Bounce<D> bounce = {.ok = true};
  const char* fault = fault_of_bounce(shape, pose, velocity, settings, dt);
  if (fault == nullptr) {
    const Projectile<D> projectile(world, filter, shape, pose);
    fault = projectile.size >= least_radius ? BouncingMove<D>(projectile, velocity, settings, dt).run(bounce)
                                            : "the shape must be at least 2e-6 wide; for a point, use raycast";
  }
  if (world.refuses("move_and_bounce", fault)) bounce = {.position = pose.position, .velocity = velocity};
  return bounce;
}

}  // namespace
}  // namespace sidle::detail

namespace sidle {

Bounce2 move_and_bounce(const World2& world, const Shape2& shape, Pose2 pose, Vec2 velocity,
                        const BounceSettings2& settings, float dt, const Filter& filter) {
  return detail::checked_bounce(detail::Access::data(world), shape, pose, velocity, settings, dt, filter);
}

Bounce3 move_and_bounce(const World3& world, const Shape3& shape, Pose3 pose, Vec3 velocity,
                        const BounceSettings3& settings, float dt, const Filter& filter) {
  return detail::checked_bounce(detail::Access::data(world), shape, pose, velocity, settings, dt, filter);
}

}  // namespace sidle
