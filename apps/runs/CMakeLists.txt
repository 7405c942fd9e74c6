# Reading and playing run files, for the command line, the fuzzer and the benchmarks.
find_package(fmt 8 CONFIG REQUIRED)
find_package(nlohmann_json 3.11 CONFIG REQUIRED)

add_library(sidle_runs STATIC platform.cpp player.cpp run.cpp)
target_include_directories(sidle_runs PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(sidle_runs PUBLIC sidle::sidle sidle::levels fmt::fmt PRIVATE sidle_loading nlohmann_json::nlohmann_json)
sidle_warnings(sidle_runs)
sidle_exact_arithmetic(sidle_runs)
