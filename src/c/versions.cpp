#include <sidle/sidle.h>
#include <sidle/snapshot.hpp>

extern "C" {

uint32_t sidle_version() { return SIDLE_VERSION; }

uint32_t sidle_simulation_version() { return sidle::simulation_version; }
}
