/// @file
/// All of sidle's C API, in C99. `sidle_scene3_tick` is `sidle::Scene3::tick`, whose comment says more.
///
/// - Begin a struct that sidle reads with its `_init` function, if it has one: not all defaults are zeros. A struct
///   that sidle only writes needs no preparing.
/// - An array that sidle fills comes with its capacity. The call may write to all of it, and returns the total, which
///   may be more than fit. With a capacity of 0 the array may be null.
/// - A call that fails changes nothing else, returns 0, null or zeros, and leaves the reason in `sidle_last_error`. If
///   it was made on a world or a scene, the reason also goes to its `on_error`.
/// - sidle keeps no pointer that it is given, but for `on_error` and its `user`. A callback must return normally.
#ifndef SIDLE_SIDLE_H
#define SIDLE_SIDLE_H

#include <sidle/c/base.h>
#include <sidle/c/bounce.h>
#include <sidle/c/character.h>
#include <sidle/c/events.h>
#include <sidle/c/grid_walker.h>
#include <sidle/c/levels.h>
#include <sidle/c/map_scene.h>
#include <sidle/c/map_world.h>
#include <sidle/c/probes.h>
#include <sidle/c/queries.h>
#include <sidle/c/scene.h>
#include <sidle/c/shapes.h>
#include <sidle/c/snapshot.h>
#include <sidle/c/tilesets.h>
#include <sidle/c/world.h>

#endif
