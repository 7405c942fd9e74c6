# `cmake --build build --target package` makes an archive and, where dpkg's tools are, a .deb.
set(CPACK_GENERATOR TGZ)
find_program(SIDLE_SHLIBDEPS dpkg-shlibdeps)
if(SIDLE_SHLIBDEPS AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "The sidle authors")
set(CPACK_PACKAGE_DESCRIPTION "A C++20 character controller for tile grids, 2D and 3D, with its command line.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The programs run without these. A game that links the static libraries needs them: Draco and meshoptimizer only
# for sidle::meshes, and the last three only for sidle::maps.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "libhwy-dev, draco, libdraco-dev, libmeshoptimizer-dev, libpugixml-dev, libzstd-dev, zlib1g-dev")
if(TARGET sidle_playground)
  # These are opened at run time, so no scan of the program finds them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1")
  string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", fonts-dejavu-core")
endif()
include(CPack)
