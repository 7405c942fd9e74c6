// What a tick works out about characters that could meet. None of it outlasts the tick.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

#include "movement/move_context.hpp"
#include "scene/character_proxy.hpp"
#include "scene/crowd/separating_plane.hpp"
#include "space/box_index.hpp"
#include "space/layered_bounds.hpp"

namespace sidle::detail {

/// All that its neighbours need to know of a character. They come by in no order, so it is kept small.
template <int D>
struct Member {
  CharacterProxy<D> proxy = {};  // before its step
  Vec<D> end = {};               // after its step
  Vec<D> start = {};             // before the tick
  Vec<D> wish = {};              // or what it has agreed to, if it presses on others
  Vec<D> intent = {};            // its wish before any agreement
  Vec<D> drift = {};             // the part of its wish that is a conveyor's
  Vec<D> likely = {};            // by its old velocity, which tells whether it is held up
  Vec<D> push = {};              // what its step is to add to its input
  Vec<D> up = {};                // of length 1
  float radius = 0;              // of a box, its lesser half-size
  float mass = 0;                // zero if it has none
  float travel = 0;              // how far its step may take it in any direction
  float climb = 0;               // and along `up` besides
  float snap = 0;                // how far it may be snapped down
  float step_height = -1;        // negative unless it stands
  CharacterId id = {};
  CharacterId ground = {};         // whom it stands on
  std::uint32_t rider = no_index;  // its place among the `riders`
  bool walks = false;
  bool is_conveyed = false;  // by a platform or a conveyor
  bool is_at_wall = false;   // by its last step; only noted of one with a mass
  bool was_tried = false;    // `wish` is how far it would get alone
  bool has_met = false;      // its step has met a fence, or it has pressed or followed
  std::uint64_t tag = 0;

  Vec<D> position() const { return rounded(proxy.centre); }
  /// The way that it was carried, pushed and separated in this tick.
  Vec<D> shift() const { return position() - start; }
  /// Zero without gravity, where every direction counts as horizontal.
  Vec<D> vertical() const { return walks ? up : Vec<D>{}; }
  CharacterProxy<D> proxy_at(Vec<D> place) const {
    return {precise(place), proxy.half_core, proxy.radius, proxy.tolerance};
  }
  /// Whatever goes in turns goes by this, so that ids decide only between exact twins.
  auto order() const { return std::tuple(start.x, start.y, start[D - 1], id.index); }
};

/// Two that could meet in their steps. They are known by their indices, and `a` is first in `order`.
template <int D>
struct NearPair {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  SeparatingPlane<D> plane = {};  // with the widest gap
  std::uint32_t link_of_a = 0;
  std::uint32_t link_of_b = 0;
  bool is_pressed = false;
};

/// Such a pair as one of the two sees it.
struct Link {
  std::uint32_t other = 0;
  bool overlaps = false;
  bool follows = false;   // it steps after the other, and may use the space that this has left
  bool is_tight = false;  // either presses on the other, follows it or rides it
};

struct LinkRange {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// A constraint between two with a mass that stand side by side, or between one and a wall.
template <int D>
struct Press {
  std::uint32_t a = 0;  // the index of a character when it is listed, and then the place of a `Pusher`
  std::uint32_t b = 0;
  Vec<D> normal = {};      // from `b` to `a`; horizontal
  float gap = 0;           // that their motions may use up
  float share = 1;         // of `a` in giving way
  float amount = 0;        // by which they are held apart; never negative
  float facing = 0;        // 1 for round ones that walk head-on into each other
  bool is_by_mass = true;  // neither has the right of way
  bool is_in_a_row = false;
  NearPair<D>* pair = nullptr;  // null for a wall
};

/// One that presses on others, or rides or carries them.
template <int D>
struct Pusher {
  std::uint32_t index = 0;
  std::uint32_t island = 0;  // the same for all that are joined by presses and rides
  Vec<D> start = {};
  Vec<D> lean = {};
  Vec<D> wall = {};               // the normal of the one most beside it, times the sine of its angle to the heading
  float wall_on_the_right = 0;    // 1 if it walks along one
  float sidestep = 0;             // the tangent of its turn to the right
  std::uint32_t first_press = 0;  // of those in which it is `a`
  std::uint32_t degree = 0;       // how many presses it is in
  std::array<std::uint32_t, 4> presses = {};  // the first of those
  bool is_pressed = false;
};

/// One of a row of pushers, and its part in the row's motion.
template <int D>
struct InRow {
  std::uint32_t pusher = 0;
  Press<D>* to_next = nullptr;
  Vec<D> ahead = {};
  double mass = 0;
  double motion = 0;  // along `ahead`, and counted from where it would be if the gaps before it were closed
  // The last of those that move as one speaks for them.
  double joint_mass = 0;
  double joint_motion = 0;
  std::size_t joint_first = 0;
};

template <int D>
struct Pushing {
  std::vector<std::uint32_t> place_of = {};  // by the index of a character; `no_index` between ticks
  std::vector<Pusher<D>> pushers = {};       // island by island, and by position
  std::vector<Vec<D>> motions = {};          // one for each pusher, and a last for all walls
  std::vector<Press<D>> walls = {};
  std::vector<Press<D>> presses = {};  // by `a`
  std::vector<InRow<D>> row = {};
};

/// One that stands on another.
template <int D>
struct Rider {
  std::uint32_t index = 0;
  std::uint32_t carrier = 0;
  std::uint32_t height = 0;  // 1 on a carrier that stands on nobody
  std::uint32_t island = 0;
  bool has_masses = false;
  Vec<D> conveyed = {};  // how far a platform or a conveyor would take the carrier in this tick
  Vec<D> twist = {};     // how much further a rotating platform takes the rider
  Vec<D> lag = {};       // what it lacks so far of keeping its place on the carrier
  Vec<D> carry = {};     // as foreseen
  float reach = 0;       // the most that it may be carried: across,
  float rise = 0;        // and up or down
  float headroom = 0;    // how far it is known to be free to rise
};

/// A follower's need of the space that its leader leaves.
struct Wait {
  std::uint32_t follower = 0;
  std::uint32_t leader = 0;
  std::uint32_t link = 0;         // the follower's
  float need = 0;                 // in its radii; zero once it is met or given up
  std::uint32_t next = no_index;  // for the same leader
  std::uint32_t job = 0;          // that has found it
};

/// One that leads or follows.
struct Turn {
  std::uint32_t leaders = 0;  // that it still waits for
  std::uint32_t first_wait = no_index;
  std::uint32_t job = no_index;  // that steps it, if it follows
  std::uint32_t wave = 0;        // 0 for those that follow nobody
  std::uint32_t place = 0;       // in the `order`
};

/// Who steps after whom.
struct Waves {
  std::vector<Turn> turns = {};  // by the index of a character; blank between ticks
  std::vector<Wait> waits = {};
  std::vector<std::uint32_t> open_waits = {};
  std::vector<std::uint32_t> order = {};  // each after its leaders
  std::uint32_t last_wave = 0;

  bool is_follower(std::uint32_t index) const { return turns[index].job != no_index; }
};

/// What has happened to one while overlaps are resolved.
template <int D>
struct Shove {
  Vec<D> way = {};  // in which it was last driven, by another or by a wall
  std::uint16_t count = 0;
  bool is_queued = false;
};

/// One that overlaps many, and is given a place of its own.
struct Heaped {
  std::uint32_t index = 0;
  std::uint32_t flood = 0;  // that has taken it, counted from 1
  bool is_placed = false;
};

/// A point of the lattice of a flood.
template <int D>
struct Spot {
  std::array<int, 2> cell = {};
  std::uint32_t from = 0;  // the spot before it
  Vec<D> position = {};
};

template <int D>
struct Heaps {
  std::vector<Heaped> members = {};
  BoxIndex<D> index = {};
  std::vector<std::uint32_t> taken = {};  // by one flood, as places among the `members`
  std::vector<Spot<D>> front = {};
  std::vector<Spot<D>> next_front = {};
  std::vector<std::array<int, 2>> reached = {};  // sorted
  std::vector<std::uint32_t> flood_of = {};      // by the index of a character; 0 between ticks
};

/// What one job finds.
template <int D>
struct CrowdLists {
  std::vector<std::uint32_t> disturbed = {};  // or crushed
  std::vector<std::uint32_t> shifted = {};    // so far that they may have passed through another
  std::vector<std::uint32_t> overlapping = {};
  std::vector<NearPair<D>> pairs = {};
  std::vector<Press<D>> presses = {};
  std::vector<Rider<D>> riders = {};
  std::vector<std::array<std::uint32_t, 2>> steps = {};  // one, and another whose top it is about to step on
  std::vector<Wait> waits = {};
  std::vector<std::uint32_t> followers = {};  // that it steps, each after its leaders
  std::size_t followers_stepped = 0;
  bool has_stray = false;  // that the `bounds` do not hold
};

template <int D>
struct Crowd {
  // These are by the index of a character.
  std::vector<Member<D>> members = {};
  std::vector<LayeredBounds<D>> bounds = {};  // of its step; empty for one that meets nobody
  std::vector<LinkRange> link_ranges = {};
  std::vector<Shove<D>> shoves = {};  // blank between ticks

  std::vector<Link> links = {};
  std::vector<Fence<D>> fences = {};                     // one for each link
  std::vector<Rider<D>> riders = {};                     // each after its carrier
  std::vector<std::array<std::uint32_t, 2>> steps = {};  // of all jobs
  std::vector<std::uint32_t> work = {};
  std::vector<std::uint32_t> near = {};
  std::vector<std::uint32_t> moved = {};
  std::vector<std::pair<std::uint32_t, Vec<D>>> margins = {};  // by which some steps have outgrown their `bounds`
  std::vector<LayeredBounds<D>> old_bounds = {};
  Heaps<D> heaps = {};
  Pushing<D> pushing = {};
  Waves waves = {};

  std::span<const Link> links_of(std::uint32_t i) const {
    return {links.data() + link_ranges[i].first, link_ranges[i].count};
  }
  std::span<Fence<D>> fences_of(std::uint32_t i) {
    return {fences.data() + link_ranges[i].first, link_ranges[i].count};
  }
  void sort_by_position(std::vector<std::uint32_t>& indices) const {
    std::sort(indices.begin(), indices.end(),
              [&](std::uint32_t a, std::uint32_t b) { return members[a].order() < members[b].order(); });
  }
};

}  // namespace sidle::detail
