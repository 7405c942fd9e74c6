add_library(sidle)
add_library(sidle::sidle ALIAS sidle)
target_include_directories(sidle PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(sidle PUBLIC cxx_std_20)
sidle_library(sidle)
sidle_use_highway(sidle)
if(NOT MSVC)
  # It needs no RTTI either, but UBSan in a game rejects shared pointers that were made without.
  target_compile_options(sidle PRIVATE -fno-exceptions)
  # GCC packs pairs of a vector's floats through the stack, and the reloads stall.
  target_compile_options(sidle PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
endif()

# Each folder uses only those before it, and with its subfolders is one unit.
foreach(folder geometry space world movement scene c)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "^c/levels/")  # these belong to the loaders
  target_sources(sidle PRIVATE ${sources})
  sidle_unite(sidle ${folder} ${sources})
endforeach()

# GCC also passes vectors through the stack, so in the solvers more inlining than usual pays. Elsewhere it only slows
# the build.
if(SIDLE_UNITY AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_BUILD_TYPE MATCHES "^Rel")
  set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/sidle.dir/Unity/unity_movement_cxx.cxx PROPERTY COMPILE_OPTIONS
               --param=max-inline-insns-auto=100 --param=max-inline-insns-single=400 --param=inline-unit-growth=200)
endif()
