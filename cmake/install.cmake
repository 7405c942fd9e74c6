# What `cmake --install` and CPack bring: whichever parts were built. The installed tree may be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/sidle)
set(own_folder $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)

# A C compiler does not link these by itself.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|c\\+\\+abi|m)$")
list(REMOVE_DUPLICATES cxx_runtime)

# Installs `target` as sidle::`name`, and as `package` for pkg-config. Only a static library passes on what it USES
# (pkg-config's packages) and LINKS (libraries that have none).
function(sidle_install_library target name package)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "ABOUT" "REQUIRES;USES;LINKS")
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} INSTALL_RPATH ${own_folder})
  install(TARGETS ${target} EXPORT ${package}-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${package}-targets NAMESPACE sidle:: DESTINATION ${config_folder})

  set(requires ${arg_REQUIRES})
  set(libraries "")
  get_target_property(type ${target} TYPE)
  if(NOT type STREQUAL INTERFACE_LIBRARY)
    set(libraries ${target})
  endif()
  if(NOT BUILD_SHARED_LIBS)
    list(APPEND requires ${arg_USES})
    list(APPEND libraries ${arg_LINKS})
  endif()
  list(JOIN requires " " requires)
  list(TRANSFORM libraries PREPEND -l)
  list(JOIN libraries " " libraries)
  file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/sidle.pc.in ${package}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${package}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

if(NOT SIDLE_HIGHWAY_HEADERS)
  set(highway libhwy)
endif()
sidle_install_library(sidle sidle sidle ABOUT "${PROJECT_DESCRIPTION}" USES ${highway} LINKS ${cxx_runtime})
if(NOT BUILD_SHARED_LIBS)
  foreach(library ${cxx_runtime})
    target_link_libraries(sidle INTERFACE $<INSTALL_INTERFACE:$<$<LINK_LANGUAGE:C>:${library}>>)
  endforeach()
endif()
if(TARGET sidle_loading)
  sidle_install_library(sidle_loading loading sidle-loading ABOUT "What sidle-maps and sidle-meshes share" REQUIRES sidle)
endif()
if(TARGET sidle_maps)
  sidle_install_library(sidle_maps maps sidle-maps ABOUT "Loads Tiled, LDtk and JSON maps for sidle"
                        REQUIRES sidle USES sidle-loading libzstd pugixml zlib)
endif()
if(TARGET sidle_meshes)
  sidle_install_library(sidle_meshes meshes sidle-meshes ABOUT "Loads OBJ and glTF meshes for sidle"
                        REQUIRES sidle USES sidle-loading draco LINKS meshoptimizer)
endif()
if(TARGET sidle_levels)
  sidle_install_library(sidle_levels levels sidle-levels ABOUT "Loads maps and meshes for sidle"
                        REQUIRES sidle-maps sidle-meshes)
endif()
install(DIRECTORY include/sidle TYPE INCLUDE)

configure_file(cmake/sidle-config.cmake.in sidle-config.cmake @ONLY)
write_basic_package_version_file(sidle-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/sidle-config.cmake ${PROJECT_BINARY_DIR}/sidle-config-version.cmake
        DESTINATION ${config_folder})

file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
foreach(program sidle_cli sidle_playground)
  if(TARGET ${program})
    if(BUILD_SHARED_LIBS)
      set_target_properties(${program} PROPERTIES INSTALL_RPATH ${own_folder}/${to_libraries})
    endif()
    install(TARGETS ${program})
  endif()
endforeach()
if(TARGET sidle_cli)
  install(DIRECTORY assets DESTINATION ${CMAKE_INSTALL_DATADIR}/sidle)
endif()
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)
# The manual links to the samples and to the referee's page.
install(DIRECTORY docs samples TYPE DOC PATTERN CMakeLists.txt EXCLUDE)
install(FILES tests/referee/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/tests/referee)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/packages.cmake)
endif()
