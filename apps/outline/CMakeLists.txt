# 2D shapes as chains of points, for the command line and the playground.
add_library(sidle_outline STATIC outline.cpp)
target_include_directories(sidle_outline PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(sidle_outline PUBLIC sidle::sidle)
sidle_warnings(sidle_outline)
