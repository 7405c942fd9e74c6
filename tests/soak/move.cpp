#include "soak/move.hpp"

#include <cmath>

namespace sidle::soak {
namespace {

constexpr float least_radius = 1e-6f;

/// In world units. Velocities count by the way that they make in a tick.
template <int D>
float difference(const Outcome<D>& a, const Outcome<D>& b, float dt) {
  // Between `air` and `steep`, the last rounding of a gap to a wall decides.
  if (a.state.is_on_ground() != b.state.is_on_ground() || a.step.crushed != b.step.crushed) return INFINITY;
  return std::max(length(a.state.position - b.state.position), length(a.state.velocity - b.state.velocity) * dt);
}

template <int D>
bool has_wall(const Step<D>& step) {
  return step.contacts.find(Side::wall) != nullptr;
}

template <int D>
Moment<D> nudged(Moment<D> moment, const Body<D>& body, float size, Dice& dice) {
  moment.state.position += dice.direction<D>() * size;
  const Vec<D> way = dice.direction<D>();
  moment.input.displacement += (moment.state.is_on_ground() ? body.level(way) : way) * size;
  for (Prop<D>& prop : moment.props) {
    if (prop.is_platform()) prop.target->position += dice.direction<D>() * size;
  }
  moment.state.footing += dice.sign() * size;
  moment.settings.step_height = std::max(0.f, body.step_height + dice.sign() * size);
  moment.settings.snap_distance = std::max(0.f, body.snap_distance + dice.sign() * size);
  // The normal of an edge turns by this much under a foot that is moved by `size`.
  // Near its top, where a low limit lies, an arc of that height spans more.
  const bool is_near_top = radians(moment.settings.max_slope_degrees) < std::sqrt(2 * size / body.radius);
  const float degrees = dice.sign() * 57.3f * (is_near_top ? std::sqrt(2 * size / body.radius) : size / body.radius);
  moment.settings.max_slope_degrees = std::clamp(moment.settings.max_slope_degrees + degrees, 0.f, 89.f);
  // So is a fall that is off by as much: it decides whether a box skims a gap.
  if (moment.settings.gravity > 0 && dice.one_in(4))
    moment.settings.gravity = std::min(moment.settings.gravity + 2 * size / (moment.dt * moment.dt), 1e12f);
  // An opening of exact fit is a tie too.
  const float growth = body.radius > 2 * least_radius ? dice.sign() * size : size;
  if (dice.one_in(2)) moment.settings.shape = grown(body.shape, growth);
  return moment;
}

}  // namespace

template <int D>
Move<D>::Move(Moment<D> of, const History<D>& in)
    : history(in),
      moment(std::move(of)),
      body(moment.settings, moment.state),
      before(moment.scene()),
      after(before),
      from(moment.state),
      starts_free(before.world().fits(grown(body.shape, 0.9f * body.skin), body.at(from.position))),
      is_still(moment.is_still()) {
  after.tick(moment.dt);
  to = after.state(hero);
  step = after.last_step(hero);
}

template <int D>
bool Move<D>::has_lost_its_ground() const {
  if (!from.is_on_ground()) return false;
  const Filter ground = {.predicate = [&](ColliderId id, std::uint64_t /*tag*/) { return id == from.ground_collider; }};
  const Vec<D> down = body.up * -(body.snap_distance + 2 * body.skin + body.slack());
  return before.world().contains(from.ground_collider) &&
         !before.world().sweep(body.shape, body.at(from.position), down, ground);
}

template <int D>
float Move<D>::wish() const {
  const Input<D>& input = moment.input;
  const float fall = std::abs(moment.gravity()) * moment.dt;
  const float steered =
      length(input.fly.value_or(input.move.value_or(Vec<D>{}))) + input.jump + length(input.launch.value_or(Vec<D>{}));
  return (length(from.velocity) + length(from.ground_velocity) + steered + fall) * moment.dt +
         length(input.displacement);
}

template <int D>
float Move<D>::tolerance() const {
  return body.radius / 35 + std::max(wish(), length(step.motion)) / 50 + 8 * body.grain;
}

template <int D>
float Move<D>::sag() const {
  const float stride = std::min(wish(), body.radius * 5 / 7);
  return D == 3 ? stride * stride / (2 * body.radius) : 0;
}

template <int D>
bool Move<D>::is_at_a_tie(float grain) const {
  // A solver takes a surface for touched within 1/350 of the radius or 8 roundings on either side, and follows a way
  // within 2% of its length, so an edge that is as near as that may be met or missed.
  const float least = std::max(grain, body.grain);
  const float most = std::max({16 * least, body.radius / 350, std::min(wish() / 50, body.radius / 4)});
  Dice nudges(0);
  for (int attempt = 0; attempt < 200; ++attempt) {
    const float size = nudges.magnitude(least, most);
    const Outcome<D> other = outcome_of(nudged(moment, body, size, nudges));
    if (difference({to, step}, other, moment.dt) > tolerance() / 2 + 2 * size) return true;
  }
  return false;
}

template <int D>
void Move<D>::expect_same(Judge& judge, std::string_view words, const Moment<D>& twin,
                          const std::function<void(CharacterState<D>&)>& back, std::string_view back_code,
                          float grain) const {
  Outcome<D> other = outcome_of(twin);
  if (back) back(other.state);
  const bool meets_a_wall = has_wall(step) || has_wall(other.step);
  const float allowed = tolerance() + 8 * grain + (meets_a_wall ? sag() : 0);
  const bool is_same = difference({to, step}, other, moment.dt) <= allowed;
  const bool is_new_breach = !is_same && judge.find({judge.law, words}) == nullptr;
  if (is_new_breach && (is_at_a_tie(grain) || Move(twin, history).is_at_a_tie(grain))) return;
  judge.expect(words, is_same, [&] {
    return test(text(twin.played("twin"), "auto other = twin.state(hero);\n", back_code,
                     "EXPECT_LE(length(other.position - state.position), ", allowed, ");\n",
                     "EXPECT_LE(length(other.velocity - state.velocity), ", allowed / moment.dt, ");\n",
                     "EXPECT_EQ(other.is_on_ground(), state.is_on_ground());\nEXPECT_EQ(twin.last_step(hero).crushed, "
                     "step.crushed);\n"));
  });
}

template <int D>
std::string Move<D>::test(std::string_view statements) const {
  return text(moment.played(), "[[maybe_unused]] const auto state = scene.state(hero);\n",
              "[[maybe_unused]] const auto step = scene.last_step(hero);\n", statements);
}

template struct Move<2>;
template struct Move<3>;

}  // namespace sidle::soak
