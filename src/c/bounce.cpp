// Move and bounce.
#include <sidle/bounce.hpp>

#include "c/call.hpp"

namespace sidle::c {

static_assert(SIDLE_MAX_BOUNCE_HITS == BounceHits<3>::capacity);

template <int D>
struct Fields<BounceSettings<D>> {
  static constexpr std::size_t c_fields = 4;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [gravity, restitution, friction, deceleration] = cpp;
    copy(c.gravity, gravity);
    copy(c.restitution, restitution);
    copy(c.friction, friction);
    copy(c.deceleration, deceleration);
  }
};

template <int D>
struct Fields<BounceHit<D>> {
  static constexpr std::size_t c_fields = 5;
  static void pair(auto& c, auto& cpp, auto& copy) {
    static_assert(detail::has_fields<BounceHit<D>, 5>);
    copy(c.surface, static_cast<const Surface<D>&>(cpp));
    copy(c.point, cpp.point);
    copy(c.normal, cpp.normal);
    copy(c.speed, cpp.speed);
    copy(c.time, cpp.time);
  }
};

/// It only goes out. `ok` is what the C function returns.
template <int D>
struct Fields<Bounce<D>> {
  static constexpr std::size_t c_fields = 6 + SIDLE_MAX_BOUNCE_HITS;
  static void pair(auto& c, auto& cpp, auto& copy) {
    auto& [position, velocity, hits, at_rest, crushed, ok] = cpp;
    copy(c.position, position);
    copy(c.velocity, velocity);
    copy(c.at_rest, at_rest);
    copy(c.crushed, crushed);
    copy(c.hit_count, hits.size());
    copy(c.more_hits, hits.more());
    for (std::size_t i = 0; i < hits.size(); ++i) copy(c.hits[i], hits[i]);
  }
};

namespace {

template <int D>
bool bounce_in(const WorldHandle<D>* world, const auto& shape, const auto& pose, auto velocity,
               const auto* given_settings, float dt, const sidle_filter* given, auto* out) {
  Call call("move_and_bounce", world);
  const auto mover = call.convert<Shape<D>>(shape);
  const auto settings = call.read<BounceSettings<D>>(given_settings);
  if (!call.accepts(out)) return false;
  const Bounce<D> outcome =
      move_and_bounce(world->get(), mover, to_cpp<Pose<D>>(pose), to_vec(velocity), settings, dt, to_filter(given));
  return outcome.ok && call.write(out, outcome);
}

}  // namespace

extern "C" {

sidle_bool sidle_bounce_settings2_init(sidle_bounce_settings2* settings) { return init<BounceSettings2>(settings); }

sidle_bool sidle_world2_move_and_bounce(const sidle_world2* world, sidle_shape2 shape, sidle_pose2 pose,
                                        sidle_vec2 velocity, const sidle_bounce_settings2* settings, float dt,
                                        const sidle_filter* filter, sidle_bounce2* bounce) {
  return bounce_in(world, shape, pose, velocity, settings, dt, filter, bounce);
}

sidle_bool sidle_bounce_settings3_init(sidle_bounce_settings3* settings) { return init<BounceSettings3>(settings); }

sidle_bool sidle_world3_move_and_bounce(const sidle_world3* world, sidle_shape3 shape, sidle_pose3 pose,
                                        sidle_vec3 velocity, const sidle_bounce_settings3* settings, float dt,
                                        const sidle_filter* filter, sidle_bounce3* bounce) {
  return bounce_in(world, shape, pose, velocity, settings, dt, filter, bounce);
}

}  // extern "C"

}  // namespace sidle::c
