# The sample games, without a window. They use the public API alone.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(sidle_samples STATIC ${sources})
target_include_directories(sidle_samples PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(sidle_samples PUBLIC sidle::sidle sidle::levels)
sidle_warnings(sidle_samples)

# The maps become string literals, so that the samples run from any folder. MSVC limits the length of each piece, so
# each line is one.
foreach(map village/village.json platformer/foundry.tmx)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${map})
  file(READ ${map} content)
  string(REPLACE "\n" "\n)map\" R\"map(" content "${content}")
  file(CONFIGURE OUTPUT ${map}.inc CONTENT "R\"map(@content@)map\"\n" @ONLY)
endforeach()
target_include_directories(sidle_samples PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
