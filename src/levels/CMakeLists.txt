# sidle::levels, the loaders.
find_package(draco REQUIRED)
find_package(FastFloat REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(pugixml REQUIRED)
find_package(utf8cpp REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB c_api CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/c/levels/*.cpp)
add_library(sidle_levels ${sources} ${c_api})
add_library(sidle::levels ALIAS sidle_levels)
target_link_libraries(sidle_levels
  PUBLIC sidle::sidle
  PRIVATE draco::draco meshoptimizer::meshoptimizer pugixml::pugixml ZLIB::ZLIB
          $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>
          $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
          $<BUILD_INTERFACE:$<IF:$<TARGET_EXISTS:utf8cpp::utf8cpp>,utf8cpp::utf8cpp,utf8cpp>>)
sidle_library(sidle_levels)
sidle_unite(sidle_levels levels ${sources})
sidle_unite(sidle_levels c ${c_api})
