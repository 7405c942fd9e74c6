# The sample games, without a window. They use the public API alone.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(sidle_samples STATIC ${sources})
target_include_directories(sidle_samples PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(sidle_samples PUBLIC sidle::sidle sidle::levels)
sidle_warnings(sidle_samples)
