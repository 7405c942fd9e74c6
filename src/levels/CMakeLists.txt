# The loaders: sidle::maps for 2D, sidle::meshes for 3D, and sidle::levels, which is both.
find_package(FastFloat REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_path(SIDLE_UTF8CPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
set(header_libraries $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# What both need: files, text, JSON and errors. It has no public header.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(sidle_loading ${sources})
target_link_libraries(sidle_loading PUBLIC sidle::sidle PRIVATE ${header_libraries})
target_include_directories(sidle_loading SYSTEM PRIVATE ${SIDLE_UTF8CPP_INCLUDE_DIR})
sidle_library(sidle_loading)
sidle_unite(sidle_loading loading ${sources})

# sidle::`name`, from `folder` and the files of the C API whose names begin like it. It links the libraries that follow.
function(sidle_loader name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  file(GLOB c_api CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/c/levels/${folder}*.cpp)
  add_library(sidle_${name} ${sources} ${c_api})
  add_library(sidle::${name} ALIAS sidle_${name})
  target_link_libraries(sidle_${name} PUBLIC sidle::sidle PRIVATE sidle_loading ${header_libraries} ${ARGN})
  sidle_library(sidle_${name})
  sidle_unite(sidle_${name} ${name} ${sources})
  sidle_unite(sidle_${name} c ${c_api})
endfunction()

if(SIDLE_LEVELS OR SIDLE_MAPS)
  find_package(pugixml REQUIRED)
  find_package(ZLIB REQUIRED)
  find_package(zstd REQUIRED)
  sidle_loader(maps map pugixml::pugixml ZLIB::ZLIB
               $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
endif()

if(SIDLE_LEVELS OR SIDLE_MESHES)
  find_package(draco REQUIRED)
  find_package(meshoptimizer REQUIRED)
  sidle_loader(meshes mesh draco::draco meshoptimizer::meshoptimizer)
endif()

if(TARGET sidle_maps AND TARGET sidle_meshes)
  # With a source it is a target that can be built by name.
  add_library(sidle_levels INTERFACE ${PROJECT_SOURCE_DIR}/include/sidle/levels.hpp)
  add_library(sidle::levels ALIAS sidle_levels)
  target_link_libraries(sidle_levels INTERFACE sidle_maps sidle_meshes)
  add_dependencies(sidle_levels sidle_maps sidle_meshes)
endif()
