#include "scene/modes/situation.hpp"

#include "movement/outer_limit.hpp"
#include "world/order.hpp"

namespace sidle::detail {
namespace {

constexpr float default_climb_share_of_speed = 0.6f;

constexpr float dead_zone = 0.25f;   // a share of a full tilt
constexpr float aim_to_take = 0.5f;  // cosines
constexpr float aim_to_hold = 0.25f;

// After letting go it holds nothing until a jump has left the ladder, and a fall has taken the ledge out of reach.
constexpr float least_regrab_time = 0.25f;  // in seconds
constexpr float regrab_fall = 0.3f;         // a share of its height

constexpr float margin_in_radii = 1.f / 64;
constexpr float margin_share_of_position = 0x1p-21f;

float half_width_of(const CharacterQuery<2>& query) {
  return static_cast<float>(query.extent_towards(sideways_of(query.up())));
}
float half_width_of(const CharacterQuery<3>& query) { return query.radius() * outer_radius; }

}  // namespace

template <int D>
Situation<D>::Situation(const DriveCall<D>& call)
    : DriveCall<D>(call),
      query({Access::data(call.world)}, call.character, call.state),
      up(query.up()),
      stick(wish_of(1, call.controls.stick)),
      height(2 * query.half_height()),
      radius(half_width_of(query)),
      margin(max(margin_in_radii * radius,
                 margin_share_of_position * static_cast<float>(largest_magnitude(precise(call.state.position))))) {}

template <int D>
std::optional<Hit<D>> Situation<D>::cast_at_volumes(std::uint32_t layers, const Shape<D>& shape, Vec<D> from,
                                                    Vec<D> motion) const {
  const WorldData<D>& colliders = Access::data(this->world);
  const Filter filter = {.mask = layers, .layer = this->character.layer, .triggers = true};
  const CastShape<D> cast_shape = cast_shape_of(shape, {from, pose_of(this->state).rotation}, motion);
  const bool passes_solids = (layers & this->character.mask) == 0;
  std::optional<Hit<D>> first;
  colliders.for_each_along(filter, path_of(cast_shape), whole_path, [&](const Collider<D>& collider) {
    const bool sees_solids = passes_solids || collider.def.trigger;
    if ((collider.named_layers & layers) == 0 || !(sees_solids || layers_of(collider.def) == all_layers)) return;
    const Search search = {.simd = colliders.simd, .tiles = {.mask = layers, .solids = sees_solids, .triggers = true}};
    const std::optional<CastHit<D>> found = first_hit(collider, cast_shape, search);
    if (found && (!first || comes_before(found->hit, *first))) first = found->hit;
  });
  return first;
}

template <int D>
Vec<D> Situation<D>::velocity_over(Vec<D> way, float speed) const {
  return length(way) < speed * this->dt ? way / this->dt : normalized(way) * speed;
}

template <int D>
float Situation<D>::climb_speed() const {
  return min(this->settings.climb_speed.value_or(default_climb_share_of_speed * this->tuning.speed), max_magnitude / 4);
}

template <int D>
bool Situation<D>::aims_along(Vec<D> direction, bool holds) const {
  const float tilt = length(stick);
  return tilt > dead_zone && dot(stick, direction) >= (holds ? aim_to_hold : aim_to_take) * tilt;
}

template <int D>
bool Situation<D>::wants_to_jump() const {
  const bool is_pressed = this->controls.jump && !this->motor.was_held;
  return !this->controls.drop && (is_pressed || this->motor.buffer_left > 0);
}

// What walls leave of a velocity lies in the ball that has it as a diameter.
template <int D>
bool Situation<D>::is_thrown() const {
  const Vec<D> half = from_3d<D>(this->motor.fly_velocity) / 2;
  return length(this->state.velocity - half) > length(half) + climb_speed() / 16;
}

template <int D>
Input<D> Situation<D>::walk(const MotorTuning& with, bool may_jump) const {
  Controls<D> pressed = this->controls;
  pressed.air_jump = pressed.air_jump || may_jump;
  Input<D> input;
  end_mode(this->motor);
  drive_tuned(with, this->motor, this->state, pressed, this->dt, input);
  return input;
}

template <int D>
Input<D> Situation<D>::jump_off(Vec<D> wall_normal, float speed) const {
  Input<D> input = walk(this->tuning, true);
  if (!this->motor.jumped || !input.launch || wall_normal == Vec<D>{}) return input;
  const Vec<D> push = wall_normal * max(min(speed, max_magnitude / 4) - dot(*input.launch, wall_normal), 0.f);
  input.launch = sane(*input.launch + push);
  input.displacement = horizontal_part(input.displacement, wall_normal);
  return input;
}

template <int D>
void Situation<D>::let_go() const {
  end_mode(this->motor);
  const float gravity = this->tuning.gravity;
  this->motor.regrab_left =
      clamp(speed_to_rise(regrab_fall * height, gravity) / gravity, least_regrab_time, max_magnitude);
}

template <int D>
Input<D> Situation<D>::fly(MotorMode mode, const Surface<D>& surface, Vec<D> wall_normal, Vec<D> velocity,
                           Vec<D> displacement) const {
  this->motor = {.was_held = this->controls.jump,
                 .mode = mode,
                 .collider = surface.collider,
                 .wall_normal = in_3d(wall_normal),
                 .regrab_left = this->motor.regrab_left,
                 .fly_velocity = in_3d(sane(velocity))};
  return {.displacement = sane(displacement), .fly = sane(velocity)};
}

template <int D>
Vec<D> Situation<D>::last_wall_normal() const {
  return normalized(horizontal_part(from_3d<D>(this->motor.wall_normal), up));
}

template struct Situation<2>;
template struct Situation<3>;

}  // namespace sidle::detail
