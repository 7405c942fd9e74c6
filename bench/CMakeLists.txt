if(NOT SIDLE_APPS OR NOT SIDLE_LEVELS)
  message(FATAL_ERROR "SIDLE_BENCH needs SIDLE_APPS and SIDLE_LEVELS")
endif()
find_package(benchmark REQUIRED)

# The program sidle_bench_NAME from one source, linked with the libraries that follow. Only `sidle_bench` builds them.
add_custom_target(sidle_bench DEPENDS sidle_cli)
function(sidle_bench_program source)
  get_filename_component(name ${source} NAME_WE)
  set(target sidle_bench_${name})
  add_executable(${target} EXCLUDE_FROM_ALL ${source})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${target} PRIVATE ${ARGN})
  sidle_warnings(${target})
  add_dependencies(sidle_bench ${target})
endfunction()

sidle_bench_program(moves.cpp sidle::sidle benchmark::benchmark_main)
sidle_bench_program(grid.cpp sidle::sidle)
foreach(name game loading mesh rollback scale streaming)
  sidle_bench_program(${name}.cpp sidle_runs)
endforeach()

# With SSE4.1, rounding down is one instruction and not a call.
function(sidle_bench_2d_baseline name)
  sidle_bench_program(baselines/${name}.cpp sidle_runs ${ARGN})
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    target_compile_options(sidle_bench_${name} PRIVATE -msse4.1)
  endif()
endfunction()

sidle_bench_2d_baseline(tutorial)
find_package(box2d 2.4 CONFIG QUIET)
if(box2d_FOUND)
  sidle_bench_2d_baseline(box2d box2d::box2d)
endif()

# bench.py puts conda-forge's Jolt here. The definitions and instructions must be the ones that it was built with.
set(jolt ${PROJECT_BINARY_DIR}/jolt)
if(EXISTS ${jolt}/lib/libJolt.so)
  set(definitions SHARED_LIBRARY CROSS_PLATFORM_DETERMINISTIC OBJECT_STREAM
                  USE_AVX2 USE_AVX USE_SSE4_1 USE_SSE4_2 USE_LZCNT USE_TZCNT USE_F16C)
  list(TRANSFORM definitions PREPEND JPH_)
  find_package(Threads REQUIRED)
  sidle_bench_program(baselines/jolt.cpp sidle_runs ${jolt}/lib/libJolt.so Threads::Threads)
  target_include_directories(sidle_bench_jolt SYSTEM PRIVATE ${jolt}/include)
  target_compile_definitions(sidle_bench_jolt PRIVATE NDEBUG ${definitions})
  target_compile_options(sidle_bench_jolt PRIVATE -O2 -mavx2 -mbmi -mpopcnt -mlzcnt -mf16c)
endif()
