find_package(CLI11 2.1 CONFIG REQUIRED)
find_package(nlohmann_json 3.11 CONFIG REQUIRED)
find_package(TBB 2021 CONFIG REQUIRED)

add_executable(sidle_cli
  inspect_command.cpp inspect_map.cpp inspect_world.cpp solid_cells.cpp
  main.cpp output_file.cpp progress.cpp run_command.cpp threads.cpp trace.cpp zone_counts.cpp
  picture/figures.cpp picture/image.cpp picture/page.cpp picture/path_lines.cpp picture/picture.cpp picture/plan.cpp
  picture/plan_tiles.cpp picture/platform_marks.cpp picture/relief.cpp picture/roofs.cpp picture/svg.cpp)
set_target_properties(sidle_cli PROPERTIES OUTPUT_NAME sidle)
target_include_directories(sidle_cli PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(sidle_cli SYSTEM PRIVATE ${SIDLE_UTF8CPP_INCLUDE_DIR})
target_compile_definitions(sidle_cli PRIVATE SIDLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(sidle_cli PRIVATE sidle_outline sidle_png sidle_runs CLI11::CLI11 nlohmann_json::nlohmann_json TBB::tbb)
sidle_warnings(sidle_cli)
