/// @file
/// All of sidle.
#pragma once

#include <sidle/bounce.hpp>
#include <sidle/character.hpp>
#include <sidle/collider.hpp>
#include <sidle/contacts.hpp>
#include <sidle/debug.hpp>
#include <sidle/events.hpp>
#include <sidle/grid_walker.hpp>
#include <sidle/height_field.hpp>
#include <sidle/levels.hpp>
#include <sidle/map.hpp>
#include <sidle/map_scene.hpp>
#include <sidle/map_world.hpp>
#include <sidle/mesh.hpp>
#include <sidle/motor.hpp>
#include <sidle/outline.hpp>
#include <sidle/pairs.hpp>
#include <sidle/primitives.hpp>
#include <sidle/probes.hpp>
#include <sidle/query.hpp>
#include <sidle/result.hpp>
#include <sidle/rotation.hpp>
#include <sidle/scene.hpp>
#include <sidle/shape.hpp>
#include <sidle/simd.hpp>
#include <sidle/slide.hpp>
#include <sidle/snapshot.hpp>
#include <sidle/tile_grid.hpp>
#include <sidle/vec.hpp>
#include <sidle/walk_grid.hpp>
#include <sidle/walk_map.hpp>
#include <sidle/world.hpp>

/// A kinematic character controller: it moves game characters through levels.
///
/// A *world unit* is whatever length the game's level is in, such as a metre or a pixel. Times are in seconds.
/// What exists in both dimensions is a template on `D`, with aliases that end in 2 and 3.
namespace sidle {}

/// @mainpage
/// Start at sidle::Scene, which moves characters among colliders, or at sidle::World, which answers questions about
/// colliders. The namespace #sidle lists every name. The guides are in the project's `docs` folder.
