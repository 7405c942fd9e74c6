// Getting on a ladder, climbing it, and getting off.
#include "scene/modes/ladder.hpp"
#include "scene/modes/modes.hpp"

namespace sidle::detail {
namespace {

template <int D>
class Climber {
 public:
  /// In 3D the stick has no axis to spare, so pushing at the ladder's wall is up, and pulling away is down.
  Climber(const Situation<D>& now, const Ladder<D>& ladder)
      : now_(now),
        ladder_(ladder),
        is_on_(now.motor.mode == MotorMode::climb),
        sideways_(sideways_tilt()),
        exit_(find_exit()),
        tilt_(upward_tilt()) {}

  /// On ground it needs somewhere to go.
  bool holds_on() const {
    if (!now_.state.is_on_ground() && is_on_) return true;
    if (tilt_ == 0) return false;
    if (tilt_ > 0) return exit_.value_or(ladder_.top) > now_.margin / 2;
    return !now_.state.is_on_ground() || leads_down();
  }

  Input<D> drive() const {
    const float speed = now_.climb_speed();
    const float rise_left = exit_.value_or(ladder_.top) + now_.margin;
    if (tilt_ > 0 && exit_ && rise_left < now_.margin / 2) return step_out();
    const Vec<D> across = sideways_ * speed;
    const bool arrives = tilt_ > 0 && tilt_ * speed * now_.dt >= rise_left;
    Vec<D> displacement;
    if (tilt_ != 0 && !arrives) {
      const Vec<D> way = way_onto(now_, ladder_, now_.state.position + across * now_.dt);
      displacement = now_.velocity_over(way, speed) * now_.dt;
    }
    // The last bit is no velocity, which would make it hop.
    if (arrives && rise_left >= now_.margin / 2) displacement = now_.up * rise_left;
    Input<D> input = fly(arrives ? across : across + now_.up * (tilt_ * speed), displacement);
    input.drop = tilt_ < 0;
    return input;
  }

 private:
  /// The stick's part along an axis that it aims along, either way; otherwise 0.
  float tilt_along(Vec<D> axis) const {
    return now_.aims_along(axis, is_on_) || now_.aims_along(-axis, is_on_) ? dot(now_.stick, axis) : 0;
  }

  /// One that steps aside just under the top is taken up the rest, or its feet would catch on the floor there.
  float upward_tilt() const {
    const float tilt = clamp(tilt_along(now_.up) - tilt_along(ladder_.wall_normal), -1.f, 1.f);
    const float rise_left = exit_.value_or(ladder_.top);
    const bool is_just_under = rise_left > now_.margin / 2 && rise_left < now_.height / 4;
    return tilt == 0 && is_on_ && is_just_under ? length(sideways_) : tilt;
  }

  Vec<D> sideways_tilt() const {
    const Vec<D> aside = horizontal_part(horizontal_part(now_.stick, now_.up), ladder_.wall_normal);
    return now_.aims_along(normalized(aside)) ? aside : Vec<D>{};
  }

  /// The height of the floor onto which it steps: one at the top, or one on the way that the stick pushes at.
  std::optional<float> find_exit() const {
    if (ladder_.cap) return ladder_.cap;
    const bool leaves = ladder_.landing && (now_.aims_along(-ladder_.wall_normal, is_on_) ||
                                            *ladder_.landing >= ladder_.top - now_.margin);
    return leaves ? ladder_.landing : std::nullopt;
  }

  /// Whether the ladder goes on under the feet, with nothing but one-way floors in the way.
  bool leads_down() const {
    const Vec<D> place = now_.state.position + way_onto(now_, ladder_, now_.state.position);
    const Vec<D> below = place - now_.up * (now_.height + 2 * now_.margin);
    return now_.query.fits_at(place - now_.up * (now_.radius / 2)) &&
           (ladder_.top < now_.height ||
            now_.cast_at_volumes(now_.settings.ladder_layers, now_.character.shape, below, {}));
  }

  /// Settles on the floor under it, or goes forwards until there is one.
  Input<D> step_out() const {
    const bool is_over_floor = ladder_.cap || dot(now_.state.position - ladder_.wall_point, ladder_.wall_normal) < 0;
    const Vec<D> forwards = ladder_.cap ? Vec<D>{} : ladder_.wall_normal * -tilt_;
    return fly((sideways_ + forwards) * now_.climb_speed(), is_over_floor ? now_.up * (-4 * now_.margin) : Vec<D>{});
  }

  Input<D> fly(Vec<D> velocity, Vec<D> displacement) const {
    return now_.fly(MotorMode::climb, ladder_.surface, ladder_.wall_normal, velocity, displacement);
  }

  const Situation<D>& now_;
  const Ladder<D>& ladder_;
  bool is_on_;
  Vec<D> sideways_;
  std::optional<float> exit_;
  float tilt_;  // of the stick, up the ladder
};

}  // namespace

template <int D>
std::optional<Input<D>> climb(const Situation<D>& now) {
  const bool is_on = now.motor.mode == MotorMode::climb;
  if (is_on && now.wants_to_jump() && now.tuning.jump_height > 0) {
    const Vec<D> wall_normal = now.last_wall_normal();
    now.let_go();
    return now.jump_off(wall_normal, now.settings.wall_jump_speed.value_or(now.tuning.speed));
  }
  // A game may bind `drop` to down, which on a ladder is to climb.
  const bool drops = now.controls.drop && (now.controls.jump || !now.aims_along(-now.up));
  if (is_on && (drops || now.is_thrown())) now.let_go();
  const bool may_reach_for_one = now.aims_along(now.up) || now.aims_along(-now.up) || (D == 3 && now.stick != Vec<D>{});
  const bool jumps = now.state.is_on_ground() && now.wants_to_jump();
  if (now.motor.regrab_left > 0 || drops || (!is_on && (!may_reach_for_one || jumps))) return std::nullopt;
  const std::optional<Ladder<D>> ladder = ladder_at(now);
  if (!ladder) return std::nullopt;
  const Climber<D> climber(now, *ladder);
  return climber.holds_on() ? std::optional(climber.drive()) : std::nullopt;
}

template std::optional<Input2> climb(const Situation<2>&);
template std::optional<Input3> climb(const Situation<3>&);

}  // namespace sidle::detail
