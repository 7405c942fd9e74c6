#include <sidle/slide.hpp>

#include "geometry/float_mode.hpp"
#include "geometry/shape_faults.hpp"
#include "movement/character_faults.hpp"
#include "movement/checked_moves.hpp"
#include "movement/move_budget.hpp"
#include "movement/outer_limit.hpp"
#include "movement/solvers.hpp"
#include "world/access.hpp"

namespace sidle::detail {
namespace {

template <int D>
const char* fault_of_slide(const Shape<D>& shape, const Pose<D>& pose, Vec<D> motion) {
  if (const char* fault = fault_of_body(shape)) return fault;
  if (const char* fault = fault_of(pose)) return fault;
  if constexpr (D == 2) {
    if (pose.rotation.sin != 0 && shape.template get_if<Box2>() != nullptr) return "a box that slides cannot be turned";
  }
  if (const char* fault = fault_of_place(shape, pose.position)) return fault;
  return fault_of_motion(motion);
}

template <int D>
Slide<D> move_and_slide(const WorldData<D>& world, const Shape<D>& shape, const Pose<D>& pose, Vec<D> motion,
                        const Filter& filter) {
  const StandardFloatMode mode;
  if (world.refuses("move_and_slide", fault_of_slide(shape, pose, motion))) return {.position = pose.position};
  Slide<D> slide =
      slide_shape<D>({world, filter}, shape, pose.position, normalized(pose.rotation * Vec<D>{.y = 1}), motion);
  if (world.refuses("move_and_slide", slide.ok ? fault_of_place(shape, slide.position) : too_long_a_move))
    slide = {.position = pose.position};
  return slide;
}

}  // namespace

template <int D>
Slide<D> slide_shape(const MoveContext<D>& context, const Shape<D>& shape, Vec<D> position, Vec<D> up, Vec<D> motion) {
  Slide<D> slide;
  slide_body(context, shape, position, up, {motion}, slide.contacts, [&](const MoveResult<D>& result) {
    slide.position = result.position;
    slide.blocked = result.blocked || !result.is_whole;
    slide.crushed = result.crushed;
    slide.ok = result.is_whole;
  });
  return slide;
}

template Slide2 slide_shape(const MoveContext<2>&, const Shape2&, Vec2, Vec2, Vec2);
template Slide3 slide_shape(const MoveContext<3>&, const Shape3&, Vec3, Vec3, Vec3);

}  // namespace sidle::detail

namespace sidle {

Slide2 move_and_slide(const World2& world, const Shape2& shape, Pose2 pose, Vec2 motion, const Filter& filter) {
  return detail::move_and_slide(detail::Access::data(world), shape, pose, motion, filter);
}

Slide3 move_and_slide(const World3& world, const Shape3& shape, Pose3 pose, Vec3 motion, const Filter& filter) {
  return detail::move_and_slide(detail::Access::data(world), shape, pose, motion, filter);
}

}  // namespace sidle
