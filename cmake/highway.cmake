# Finds Highway, the core's one dependency, for `target`.
#
# With its library, sidle asks the processor which vector instructions it has. With its headers alone, as when
# cross-compiling, sidle uses those that the compiler's flags allow everywhere.
set(SIDLE_HIGHWAY_HEADERS "" CACHE PATH "A folder that holds hwy/highway.h, to build without Highway's library")

function(sidle_use_highway target)
  if(SIDLE_HIGHWAY_HEADERS)
    if(NOT EXISTS ${SIDLE_HIGHWAY_HEADERS}/hwy/highway.h)
      message(FATAL_ERROR "SIDLE_HIGHWAY_HEADERS is ${SIDLE_HIGHWAY_HEADERS}, which holds no hwy/highway.h")
    endif()
    # The folder may be /usr/include, whose other headers must not hide a cross compiler's own.
    file(COPY ${SIDLE_HIGHWAY_HEADERS}/hwy DESTINATION ${PROJECT_BINARY_DIR}/highway FILES_MATCHING PATTERN *.h)
    target_include_directories(${target} SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/highway)
    target_compile_definitions(${target} PRIVATE SIDLE_HIGHWAY_HEADERS_ONLY)
  elseif(TARGET hwy)
    # The game builds Highway itself.
    target_link_libraries(${target} PRIVATE hwy)
  else()
    find_package(hwy 1.0 CONFIG QUIET)
    if(NOT hwy_FOUND)
      message(FATAL_ERROR
        "sidle needs Highway 1.0 or later, and did not find it. Do one of these:\n"
        "  Debian, Ubuntu:  apt-get install libhwy-dev\n"
        "  macOS:           brew install highway\n"
        "  vcpkg:           vcpkg install highway\n"
        "  anywhere:        git clone --depth 1 --branch 1.0.3 https://github.com/google/highway\n"
        "                   and pass CMake -DSIDLE_HIGHWAY_HEADERS=/the/path/to/highway\n")
    endif()
    target_link_libraries(${target} PRIVATE hwy::hwy)
  endif()
endfunction()
