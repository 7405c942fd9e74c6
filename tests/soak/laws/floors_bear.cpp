// Floors bear: without gravity, the ground is the greatest floor under the centre, and it carries the character as it
// moves. Apart from that, a floor changes nobody's move. The tolerance is `Body::slack`.
#include "soak/laws/laws.hpp"

namespace sidle::soak {
namespace {

template <int D>
int level_of(const ColliderDef<D>& def, const Surface<D>& surface) {
  if constexpr (D == 2) {
    const TileKind* kind = grid_of(def) != nullptr ? grid_of(def)->kind(surface.tile) : nullptr;
    if (kind != nullptr && kind->floor > 0) return kind->floor;
  }
  return def.floor;
}

/// The greatest `floor` that a ball meets at the character's centre; in 3D, on its way down to `more` beyond its reach.
template <int D>
int level_under(const Move<D>& move, float radius, float more) {
  const Filter filter = {.triggers = true};
  int level = 0;
  for (std::size_t i = 0; i < move.moment.props.size(); ++i) {
    const ColliderDef<D> def = *move.after.world().get(collider_at(i));
    if (!has_floors(def)) continue;
    const World<D> alone = world_of(def);
    const Vec<D> reach = D == 3 ? move.body.up * -(move.body.bound() + more) : Vec<D>{};
    if constexpr (D == 2) {
      std::array<Surface2, 16> cells;
      const std::size_t count = alone.overlap_cells(Circle2{radius}, move.to.position, cells, filter);
      for (std::size_t k = 0; k < std::min(count, cells.size()); ++k) level = std::max(level, level_of(def, cells[k]));
      if (grid_of(def) != nullptr) continue;
    }
    if (alone.sweep(Ball<D>{radius}, move.to.position, reach, filter)) level = std::max(level, def.floor);
  }
  return level;
}

/// At a border, either side is right. The ball outreaches both the rim of a floor and the overlap that a query
/// forgives.
template <int D>
void check_topmost_floor(const Move<D>& move, Judge& judge) {
  const int least = level_under(move, 0, -move.body.slack());
  const int most = level_under(move, 3 * move.body.slack(), 0);
  const Touch<D>* contact = move.step.contacts.find(Side::floor);
  const int told = contact != nullptr ? level_of(*move.after.world().get(contact->collider), *contact) : 0;
  const ColliderId ground = contact != nullptr ? contact->collider : ColliderId{};
  judge.expect(
      "the ground is the greatest floor under the centre",
      told >= least && told <= most && move.to.is_on_ground() == (told > 0) && move.to.ground_collider == ground, [&] {
        return move.test(
            text("ADD_FAILURE() << \"it is on a floor of ", told, ", and not of ", least, " to ", most, "\";\n"));
      });
}

template <int D>
void check_floors_block_nobody(const Move<D>& move, Judge& judge) {
  const std::vector<Prop<D>>& props = move.moment.props;
  Moment<D> bare = move.moment;
  bare.remove_props([&](std::size_t i) { return has_floors(props[i]); });
  if (move.moment.settings.gravity > 0 || !move.from.is_on_ground()) {
    const Vec<D> end = outcome_of(bare).state.position;
    return judge.expect("a floor that does not carry changes no move", end == move.to.position,
                        [&] { return move.test(text("EXPECT_EQ(state.position, ", end, ");\n")); });
  }
  const std::size_t index = move.from.ground_collider.index;
  const auto is_in_the_way = [](const Touch<D>& contact) { return contact.side != Side::floor; };
  if (index >= props.size() || !move.starts_free || !move.step.ok || move.step.out_of_bounds ||
      std::any_of(move.step.contacts.begin(), move.step.contacts.end(), is_in_the_way))
    return;
  const Prop<D>& floor = props[index];
  if (world_of<D>(floor).fits(Ball<D>{move.body.bound()}, move.from.position, {.triggers = true})) return;
  const Pose<D> goal = floor.target.value_or(Pose<D>(floor.position, floor.rotation));
  const Vec<D> carried =
      goal.position + goal.rotation * (inverse(floor.rotation) * (move.from.position - floor.position));
  const Vec<D> end =
      carried + (move.to.velocity + move.from.ride.conveyor_velocity) * move.moment.dt + move.moment.input.displacement;
  const float most = move.body.slack() + move.body.skin + move.wish() / 1000;
  judge.expect("a floor carries whoever is on it", length(move.to.position - end) <= most,
               [&] { return move.test(text("EXPECT_LE(length(state.position - ", end, "), ", most, ");\n")); });
}

}  // namespace

template <int D>
void check_floors_bear(const Move<D>& move, Judge& judge) {
  if (std::none_of(move.moment.props.begin(), move.moment.props.end(), has_floors<D>)) return;
  if (move.moment.settings.gravity == 0) check_topmost_floor(move, judge);
  check_floors_block_nobody(move, judge);
}

template void check_floors_bear(const Move<2>&, Judge&);
template void check_floors_bear(const Move<3>&, Judge&);

}  // namespace sidle::soak
