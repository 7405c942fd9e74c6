# A game that takes sidle in each of the ways that docs/install.md shows. The tests copy it out of the checkout.
cmake_minimum_required(VERSION 3.21)
project(game CXX)
enable_testing()

if(FROM_FOLDER)
  add_subdirectory(${FROM_FOLDER} sidle)
elseif(FROM_GIT)
  include(FetchContent)
  FetchContent_Declare(sidle GIT_REPOSITORY ${FROM_GIT} GIT_TAG ${FROM_GIT_TAG})
  FetchContent_MakeAvailable(sidle)
else()
  find_package(sidle 0.1 REQUIRED COMPONENTS ${COMPONENTS})
endif()

# The game names no standard, so C++20 must come from sidle. Nor does it let sidle's headers hide their warnings.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
add_library(walk OBJECT walk.cpp)
target_link_libraries(walk PUBLIC sidle::sidle)
target_compile_options(walk PRIVATE -Wall -Wextra -Wconversion -Wpedantic -Werror -fno-exceptions -fno-rtti)

add_executable(game)
target_link_libraries(game PRIVATE walk)

if(NOT CMAKE_CROSSCOMPILING)
  set_target_properties(walk PROPERTIES POSITION_INDEPENDENT_CODE ON)
  add_library(plugin MODULE)
  target_link_libraries(plugin PRIVATE walk)
endif()

if(TARGET sidle::levels)
  add_executable(game_with_levels load.cpp)
  target_link_libraries(game_with_levels PRIVATE sidle::levels)
endif()

if(TARGET sidle::meshes)
  add_executable(game_with_meshes load.cpp)
  target_link_libraries(game_with_meshes PRIVATE sidle::meshes)
endif()

if(TARGET sidle::maps)
  add_executable(game_with_maps load_map.cpp)
  target_link_libraries(game_with_maps PRIVATE sidle::maps)
endif()

if(BITS)
  add_subdirectory(${BITS} bits)
  set_target_properties(sidle_bits PROPERTIES UNITY_BUILD ON)
  target_compile_options(sidle_bits PRIVATE ${BITS_FLAGS})
  target_link_options(sidle_bits PRIVATE ${BITS_FLAGS})
endif()
