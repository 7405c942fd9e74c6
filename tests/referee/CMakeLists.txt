find_package(nlohmann_json 3.11 CONFIG REQUIRED)

add_executable(sidle_referee referee.cpp)
target_link_libraries(sidle_referee PRIVATE nlohmann_json::nlohmann_json)
sidle_warnings(sidle_referee)

# The judge is not what is tested, and it takes most of the time of a judged run, so it is fast in every kind of build.
if(NOT MSVC)
  target_compile_options(sidle_referee PRIVATE -O2 -g0 -fno-sanitize=all)
  target_link_options(sidle_referee PRIVATE -fno-sanitize=all)
endif()
