// Swimming, and floating at the surface.
#include "scene/modes/modes.hpp"

namespace sidle::detail {
namespace {

constexpr float default_swim_share_of_speed = 0.5f;
constexpr float default_float_share_of_speed = 0.5f;
constexpr float default_swim_gravities = 2;

// Heights over the feet of one who floats, as shares of its own.
constexpr float waterline = 0.75f;
constexpr float highest_bank = 1.25f;

template <int D>
class Swimmer {
 public:
  /// `depth` is how far it is below where it would float.
  Swimmer(const Situation<D>& now, const Surface<D>& water, float depth)
      : now_(now),
        water_(water),
        depth_(depth),
        speed_(
            min(now.settings.swim_speed.value_or(default_swim_share_of_speed * now.tuning.speed), max_magnitude / 4)),
        float_speed_(min(now.settings.float_speed.value_or(default_float_share_of_speed * speed_), max_magnitude / 4)),
        upward_(dot(now.state.velocity, now.up)) {}

  std::optional<Input<D>> drive() const {
    if (depth_ > 2 * now_.margin) return stroke();
    if (!is_slow()) return upward_ > 0 ? std::nullopt : std::optional(stroke());
    if (const std::optional<Input<D>> input = climb_out(now_, highest_bank * now_.height + depth_)) return input;
    if (now_.state.is_on_ground()) return std::nullopt;  // it wades
    return now_.wants_to_jump() && now_.tuning.jump_height > 0 ? leap() : stroke();
  }

 private:
  /// Whether it goes up or down no faster than it swims.
  bool is_slow() const { return abs(upward_) <= 1.01f * max(speed_, float_speed_); }

  /// It takes the feet out of the water by half of a jump.
  Input<D> leap() const {
    MotorTuning tuning = now_.tuning;
    tuning.jump_height = waterline * now_.height + tuning.jump_height / 2;
    tuning.jump_speed = speed_to_rise(tuning.jump_height, tuning.gravity);
    return now_.walk(tuning, true);
  }

  /// The upward speed that the stick, the buttons and buoyancy ask for.
  float wished_rise() const {
    const float buttons = now_.controls.drop ? -1.f : (now_.controls.jump ? 1.f : 0.f);
    const float tilt = buttons != 0 ? buttons : dot(now_.stick, now_.up);
    return tilt * speed_ + (1 - abs(tilt)) * float_speed_;
  }

  /// Whoever comes to the surface slowly stops there, and so never bobs.
  Input<D> stroke() const {
    const Vec<D> up = now_.up;
    const float wished = wished_rise();
    const bool is_afloat = abs(depth_) <= now_.margin;
    const float rise = wished < 0 || depth_ > now_.margin ? wished : (is_afloat ? 0 : -speed_ / 2);
    const float rate = now_.settings.swim_acceleration.value_or(default_swim_gravities * now_.tuning.gravity);
    Input<D> steered;
    steer(rate, now_.state.velocity, horizontal_part(now_.stick, up) * speed_ + up * rise, now_.dt, steered);
    const Vec<D> velocity = *steered.move;
    const float gained = dot(velocity * now_.dt + steered.displacement, up);
    const bool arrives = is_afloat || (depth_ > 0 ? gained >= depth_ : gained <= depth_);
    if (wished < 0 || !arrives || !is_slow())
      return now_.fly(MotorMode::swim, water_, {}, velocity, steered.displacement);
    const float rest = abs(depth_) > now_.margin / 4 ? depth_ : 0;
    return now_.fly(MotorMode::swim, water_, {}, horizontal_part(velocity, up),
                    horizontal_part(steered.displacement, up) + up * rest);
  }

  const Situation<D>& now_;
  Surface<D> water_;
  float depth_;
  float speed_;
  float float_speed_;
  float upward_;
};

}  // namespace

template <int D>
std::optional<Input<D>> swim(const Situation<D>& now) {
  const std::uint32_t layers = now.settings.water_layers;
  const Vec<D> centre = now.state.position;
  // A ball, as a point could lie in the seam of two volumes.
  const Ball<D> middle = {now.margin};
  const std::optional<Hit<D>> water = now.cast_at_volumes(layers, middle, centre, {});
  if (!water) return std::nullopt;
  const Vec<D> above = now.up * now.height;
  const std::optional<Hit<D>> surface = now.cast_at_volumes(layers, middle, centre + above, -above);
  const float level = now.height * 1.5f - (surface && surface->fraction > 0 ? surface->distance + now.margin : 0);
  return Swimmer<D>(now, *water, level - waterline * now.height).drive();
}

template std::optional<Input2> swim(const Situation<2>&);
template std::optional<Input3> swim(const Situation<3>&);

}  // namespace sidle::detail
