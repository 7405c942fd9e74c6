find_package(CLI11 2.1 CONFIG REQUIRED)
find_package(SDL2 CONFIG REQUIRED)
find_package(fmt 8 CONFIG REQUIRED)
find_package(glm CONFIG REQUIRED)
include(imgui.cmake)

# What needs no window, so that tests can link it.
add_library(sidle_play STATIC
  draw/cameras.cpp
  play/console.cpp play/crowd.cpp play/game.cpp play/input.cpp play/settings_code.cpp play/table.cpp
  level/file_watch.cpp level/level_file.cpp level/mesh_level.cpp level/mesh_walk.cpp level/spawn.cpp
  map/art.cpp map/fences.cpp map/harm.cpp map/images.cpp map/map_walk.cpp map/props.cpp map/rooms.cpp
  map/side_view.cpp map/start.cpp)
target_include_directories(sidle_play PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(sidle_play PUBLIC sidle_png sidle_samples glm::glm SDL2::SDL2 PRIVATE fmt::fmt)
# On Windows, SDL would otherwise rename `main`.
target_compile_definitions(sidle_play PUBLIC SDL_MAIN_HANDLED)
sidle_warnings(sidle_play)

add_executable(sidle_playground
  main.cpp playground.cpp
  draw/draw_2d.cpp draw/draw_3d.cpp draw/draw_art.cpp draw/models.cpp draw/overlays.cpp draw/trapezoids.cpp
  panels/dials.cpp panels/level_panel.cpp panels/notices.cpp panels/panels.cpp panels/style.cpp
  window/gl.cpp window/gl_functions.cpp window/gui.cpp window/window.cpp)
set_target_properties(sidle_playground PROPERTIES OUTPUT_NAME sidle-playground)
target_compile_definitions(sidle_playground PRIVATE SIDLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(sidle_playground PRIVATE sidle_outline sidle_play sidle_png
  CLI11::CLI11 imgui::imgui)
sidle_warnings(sidle_playground)
