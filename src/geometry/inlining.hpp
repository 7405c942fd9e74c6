// For the few functions of a move whose cost is mostly that of handing values on.
#pragma once

#ifdef __GNUC__
#define SIDLE_FLATTEN [[gnu::flatten]]    // all that the function calls is inlined, so its objects live in registers
#define SIDLE_NOINLINE [[gnu::noinline]]  // keeps a rare path out of such a function
#else
#define SIDLE_FLATTEN
#define SIDLE_NOINLINE
#endif
