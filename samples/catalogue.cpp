#include "sample.hpp"

namespace sidle::samples {

std::span<const Entry> catalogue() {
  constexpr Key move = {"WASD", "move"};
  constexpr Key look = {"mouse, Q, E", "look"};
  static const std::vector<Entry> entries = {
      {.name = "maze",
       .summary = "First person among wall tiles",
       .hint = "The exit is under the green beacon; the walls are greener near it.",
       .keys = {move, look},
       .create = make_maze},
      {.name = "arena",
       .summary = "Layers, masks, contacts and a trigger",
       .hint = "Walk into the walls and the coloured squares.",
       .keys = {move},
       .create = make_arena},
      {.name = "crates",
       .summary = "Movable against movable and immovable",
       .hint = "Get in the way. The orange crates are the fast ones, and the purple blocks shove.",
       .keys = {move},
       .create = make_crates},
      {.name = "course",
       .summary = "First person: slopes, stairs, a ladder, a pool",
       .hint =
           "Try each way up. On the left are a ledge to jump at, a ladder to walk into, and a pool: look down to dive.",
       .keys = {{"WASD", "move, climb, swim"}, look, {"Shift", "run"}, {"Space", "jump, pull up"}},
       .create = make_course},
      {.name = "village",
       .summary = "Cell-by-cell walking, as in a JRPG",
       .hint = "Walk in eight directions; some walls are invisible.",
       .keys = {move},
       .create = make_village},
      {.name = "platformer",
       .summary = "Side view on a Tiled map",
       .hint = "Get to the gold flag: up the ladder, under the rock, and from wall to wall up the shaft.",
       .keys = {{"A, D", "run"}, {"Space", "jump, wall jump"}, {"W, S", "climb, swim"}, {"S", "drop through"}},
       .create = make_platformer},
      {.name = "horde",
       .summary = "Masses, floors and a thousand chasers",
       .hint = "Push the crates, and lure the horde into the pit. The bridge and the raft lead over it.",
       .keys = {{"WASD", "move, push, board the raft"}},
       .create = make_horde},
  };
  return entries;
}

}  // namespace sidle::samples
