// All of sidle.
#pragma once

#include <sidle/character.hpp>
#include <sidle/collider.hpp>
#include <sidle/contacts.hpp>
#include <sidle/debug.hpp>
#include <sidle/events.hpp>
#include <sidle/grid_walker.hpp>
#include <sidle/levels.hpp>
#include <sidle/map.hpp>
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
#include <sidle/world.hpp>
