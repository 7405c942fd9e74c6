// Lets the C tests count the library's allocations.
#include "support/allocations.hpp"

extern "C" std::size_t allocations_so_far() { return sidle::test::allocations_so_far; }
