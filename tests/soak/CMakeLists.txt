# Compiles the sources of a folder as one unit, with the public headers alone.
function(sidle_soak_sources target folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  string(MAKE_C_IDENTIFIER ${folder} group)
  target_sources(${target} PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SIDLE_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# Ordinary tests play these scenes too.
add_library(sidle_soak_scenes STATIC)
sidle_soak_sources(sidle_soak_scenes scenes)
target_include_directories(sidle_soak_scenes PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(sidle_soak_scenes PUBLIC sidle::sidle)

add_executable(sidle_soak)
sidle_soak_sources(sidle_soak .)
sidle_soak_sources(sidle_soak laws)
target_link_libraries(sidle_soak PRIVATE sidle_soak_scenes)
set_target_properties(sidle_soak PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

foreach(target sidle_soak_scenes sidle_soak)
  sidle_warnings(${target})
  # A seed gives the same scenes under any flags. The time goes in the library, so more optimisation gains nothing here.
  target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off;$<$<CONFIG:Release>:-O1>>")
endforeach()

# Two to four minutes in all. With under 1,000 scenes, not every pair of features need meet.
set(seeds 1 2)
set(scenes 1000 200)
if(NOT CMAKE_BUILD_TYPE STREQUAL Release)
  set(scenes 40 40)
endif()
foreach(seed count IN ZIP_LISTS seeds scenes)
  add_test(NAME Soak.TheLawsHoldInTheScenesOfSeed${seed} COMMAND sidle_soak --seed ${seed} --scenes ${count})
endforeach()
