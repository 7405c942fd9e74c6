# The compiler flags of sidle's own targets. None of them reaches a target that links sidle.

if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC" AND MSVC_VERSION LESS 1930)
  message(FATAL_ERROR "sidle needs Visual Studio 2022 or later: earlier ones fuse a*b+c, which changes its results")
endif()

# For every target of the project.
function(sidle_warnings target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wconversion -Wno-psabi)
    # GCC takes the sources of a unit for headers, in which an unnamed namespace would be a fault.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  endif()
endfunction()

# For programs of tests, where optimising any further takes longer than they run.
function(sidle_quick_to_compile target)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-O0>)
  endif()
endfunction()

# For targets that compile or include the library's insides: arithmetic exactly as written, whatever flags came before.
function(sidle_exact_arithmetic target)
  target_compile_definitions(${target} PRIVATE SIDLE_BUILDING)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise)
    # To clang-cl, that flag still allows fusing a*b+c.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
  else()
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
  endif()
endfunction()

# For the libraries that a game links: static or shared as BUILD_SHARED_LIBS says, and fit for a game's own plug-in.
function(sidle_library target)
  sidle_warnings(${target})
  sidle_exact_arithmetic(${target})
  # C++ structs grow from one minor release to the next, so a shared library's name has that number.
  set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION}
                        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} WINDOWS_EXPORT_ALL_SYMBOLS ON)
  if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE AND NOT EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  # Otherwise GCC inlines no function that has a link name into position-independent code.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  if(MINGW)
    # GCC keeps values in the registers that its own copy of a template leaves alone, but the linker may take another's.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-ipa-ra>)
  endif()
endfunction()

# Under SIDLE_UNITY the sources that follow compile as one, so their local names must differ. A file of kernels
# includes itself, and stays alone. Those that instantiate a whole class must not see its members from other files, and
# make a group of their own.
function(sidle_unite target group)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SIDLE_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source ${ARGN})
    file(STRINGS ${source} marks REGEX "foreach_target\\.h|^template class ")
    if(marks MATCHES "template class")
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP classes)
    elseif(NOT marks)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# A test program from the C99 sources that follow.
function(sidle_c_program target)
  add_executable(${target} ${ARGN})
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -pedantic -Wall -Wextra -Wshadow -Wconversion)
  endif()
endfunction()
