// The library's way into a world.
#pragma once

#include <sidle/world.hpp>

#include "space/access.hpp"
