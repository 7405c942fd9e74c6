# sidle::levels, the loaders.
find_package(draco REQUIRED)
find_package(FastFloat REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(sidle_levels ${sources})
add_library(sidle::levels ALIAS sidle_levels)
target_link_libraries(sidle_levels
  PUBLIC sidle::sidle
  PRIVATE draco::draco FastFloat::fast_float meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
          pugixml::pugixml ZLIB::ZLIB $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
sidle_warnings(sidle_levels)
sidle_exact_arithmetic(sidle_levels)
