# sidle::levels, the loaders.
find_package(FastFloat REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(sidle_levels ${sources})
add_library(sidle::levels ALIAS sidle_levels)
target_link_libraries(sidle_levels PUBLIC sidle::sidle PRIVATE FastFloat::fast_float)
sidle_warnings(sidle_levels)
sidle_exact_arithmetic(sidle_levels)
