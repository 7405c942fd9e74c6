// The laws of movement. Each has a file, which says it in words and checks it on one move, or on one tick of a
// crowd.
#pragma once

#include <array>
#include <string_view>

#include "soak/crowd_tick.hpp"
#include "soak/move.hpp"

namespace sidle::soak {

template <int D>
void check_finite(const Move<D>& move, Judge& judge);
template <int D>
void check_walls_win(const Move<D>& move, Judge& judge);
template <int D>
void check_steady_motion(const Move<D>& move, Judge& judge);
template <int D>
void check_one_way(const Move<D>& move, Judge& judge);
template <int D>
void check_untouched(const Move<D>& move, Judge& judge);
void check_tile_paths(const Move<2>& move, Judge& judge);     // a part of that
void check_ordinary_move(const Move<3>& move, Judge& judge);  // a part of that
template <int D>
void check_a_solid_is_a_solid(const Move<D>& move, Judge& judge);
template <int D>
void check_place(const Move<D>& move, Judge& judge);
template <int D>
void check_tick_rate(const Move<D>& move, Judge& judge);
template <int D>
void check_state_tells_the_truth(const Move<D>& move, Judge& judge);
template <int D>
void check_every_hit_is_told(const Move<D>& move, Judge& judge);
template <int D>
void check_state_is_all(const Move<D>& move, Judge& judge);
template <int D>
void check_queries_agree(const Move<D>& move, Judge& judge);
template <int D>
void check_probes_foretell(const Move<D>& move, Judge& judge);
template <int D>
void check_no_call_is_lost(const Move<D>& move, Judge& judge);
template <int D>
void check_whole_or_refused(const Move<D>& move, Judge& judge);
template <int D>
void check_a_volume_is_a_volume(const Move<D>& move, Judge& judge);
template <int D>
void check_floors_bear(const Move<D>& move, Judge& judge);
template <int D>
void check_props_yield(const Move<D>& move, Judge& judge);
template <int D>
void check_a_crush_is_foretold(const Move<D>& move, Judge& judge);
template <int D>
void check_a_crush_in_a_crowd_is_foretold(const CrowdTick<D>& tick, Judge& judge);

template <int D>
void check_nobody_overlaps(const CrowdTick<D>& tick, Judge& judge);
template <int D>
void check_nobody_goes_first(const CrowdTick<D>& tick, Judge& judge);
template <int D>
void check_neighbours_are_real(const CrowdTick<D>& tick, Judge& judge);

/// It has one of the two checks, or both.
template <int D>
struct Law {
  std::string_view name;
  void (*check)(const Move<D>&, Judge&) = nullptr;
  bool holds_out_of_range = false;
  void (*check_crowd)(const CrowdTick<D>&, Judge&) = nullptr;
};

template <int D>
inline constexpr auto laws = std::to_array<Law<D>>({
    {"finite", check_finite<D>, true},
    {"walls-win", check_walls_win<D>},
    {"steady-motion", check_steady_motion<D>},
    {"one-way", check_one_way<D>},
    {"untouched", check_untouched<D>},
    {"a-solid-is-a-solid", check_a_solid_is_a_solid<D>},
    {"place", check_place<D>},
    {"tick-rate", check_tick_rate<D>},
    {"state-tells-the-truth", check_state_tells_the_truth<D>},
    {"every-hit-is-told", check_every_hit_is_told<D>},
    {"state-is-all", check_state_is_all<D>, true},
    {"queries-agree", check_queries_agree<D>},
    {"probes-foretell", check_probes_foretell<D>},
    {"no-call-is-lost", check_no_call_is_lost<D>},
    {"whole-or-refused", check_whole_or_refused<D>},
    {"a-volume-is-a-volume", check_a_volume_is_a_volume<D>},
    {"floors-bear", check_floors_bear<D>},
    {"props-yield", check_props_yield<D>},
    {"a-crush-is-foretold", check_a_crush_is_foretold<D>, false, check_a_crush_in_a_crowd_is_foretold<D>},
    {.name = "nobody-overlaps", .check_crowd = check_nobody_overlaps<D>},
    {.name = "nobody-goes-first", .check_crowd = check_nobody_goes_first<D>},
    {.name = "neighbours-are-real", .check_crowd = check_neighbours_are_real<D>},
});

}  // namespace sidle::soak
