#include "movement/tiles/slide.hpp"

#include "geometry/inlining.hpp"
#include "movement/tiles/clamp.hpp"
#include "movement/tiles/near_grid.hpp"
#include "movement/tiles/sweeps.hpp"

namespace sidle::detail {
namespace {

template <bool IsRound>
bool slide_by_clamping(std::vector<Vec2>* trail, const Tiles& tiles, Vec2 half_size, Vec2 position, Vec2 motion,
                       TileResult& result, Contacts2& contacts) {
  Clamp<IsRound> clamp(tiles, half_size, position, motion, 0);
  if (!clamp.look_around()) return false;
  if (clamp.is_in_the_open()) {
    result = {.position = position + motion};
    return true;
  }
  if (!clamp.move()) return false;
  result = {.position = clamp.end(),
            .blocked = (clamp.x().line() | clamp.y().line()) != 0 || clamp.arrives_at_a_wall()};
  return clamp.report(trail, result.position, contacts, result.touching);
}

}  // namespace

SIDLE_FLATTEN bool slide_among_tiles(const MoveContext<2>& context, const Body& body, const Vec2& position,
                                     const SlideMove<2>& move, TileResult& result, Contacts2& contacts) {
  const NearGrid nearby = grid_near(context, body, position, move.motion);
  if (nearby.collider == nullptr) {
    result = {.position = position + move.motion};
    return !nearby.has_more;
  }
  const Tiles tiles(*nearby.collider, *tidy_grid_of(*nearby.collider), context.filter.mask);
  std::vector<Vec2>* const trail = nearby.needs_trail ? context.trail : nullptr;
  const Vec2 half = body.half_size;
  if (body.is_round ? slide_by_clamping<true>(trail, tiles, half, position, move.motion, result, contacts)
                    : slide_by_clamping<false>(trail, tiles, half, position, move.motion, result, contacts))
    return true;
  // These copies let the originals stay in registers.
  TileResult swept;
  const bool is_swept =
      sweep_among_blocks(context, Tiles(tiles), Body(body), position, move.motion, move.came_along, swept, contacts);
  result = swept;
  return is_swept;
}

}  // namespace sidle::detail
