# Makes imgui::imgui, which is Dear ImGui with its OpenGL 3 backend. vcpkg and conda-forge have a CMake package, and
# Debian has imgui.pc. All three compile the backend into the library; vcpkg needs `imgui[opengl3-binding]` for that.
find_package(imgui CONFIG QUIET)
if(NOT imgui_FOUND)
  find_package(PkgConfig QUIET)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(imgui_pc QUIET IMPORTED_TARGET imgui)
  endif()
  if(NOT imgui_pc_FOUND)
    message(FATAL_ERROR "The playground needs Dear ImGui, as a CMake package or as imgui.pc. Install libimgui-dev "
            "(Debian), imgui (conda-forge) or imgui[opengl3-binding] (vcpkg), or pass -DSIDLE_PLAYGROUND=OFF. "
            "${imgui_NOT_FOUND_MESSAGE}")
  endif()
  add_library(imgui::imgui INTERFACE IMPORTED)
  target_link_libraries(imgui::imgui INTERFACE PkgConfig::imgui_pc)
  target_include_directories(imgui::imgui INTERFACE ${imgui_pc_INCLUDEDIR}/backends)
endif()
# The backend opens OpenGL's library by itself.
target_link_libraries(imgui::imgui INTERFACE ${CMAKE_DL_LIBS})
