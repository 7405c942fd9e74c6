find_package(GTest REQUIRED)
include(GoogleTest)

add_library(sidle_allocations OBJECT support/allocations.cpp)
target_include_directories(sidle_allocations PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
sidle_warnings(sidle_allocations)

# One test program from all the sources in a folder and its subfolders, linked with the libraries that follow the
# folder's name. Each subfolder compiles as one unit.
function(sidle_test_folder folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
  if(NOT sources)
    message(FATAL_ERROR "tests/${folder} has no tests")
  endif()
  set(target sidle_${folder}_tests)
  add_executable(${target} ${sources})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE sidle::sidle sidle_allocations GTest::gtest_main GTest::gmock ${ARGN})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  foreach(source ${sources})
    get_filename_component(subfolder ${source} DIRECTORY)
    string(MAKE_C_IDENTIFIER ${subfolder} group)
    sidle_unite(${target} ${group} ${source})
  endforeach()
  sidle_warnings(${target})
  sidle_exact_arithmetic(${target})
  sidle_quick_to_compile(${target})
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()

add_subdirectory(soak)

foreach(folder geometry space world)
  sidle_test_folder(${folder})
endforeach()
foreach(folder movement scene)
  sidle_test_folder(${folder} sidle_soak_scenes)
endforeach()

if(SIDLE_LEVELS)
  find_package(draco REQUIRED)
  find_package(meshoptimizer REQUIRED)
  sidle_test_folder(levels sidle::levels sidle_loading draco::draco meshoptimizer::meshoptimizer)
endif()

add_subdirectory(c)

add_subdirectory(bits)
sidle_warnings(sidle_bits)
add_test(NAME SameBits.TheRecordedHashesComeOut COMMAND sidle_bits WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/bits)

# One test for each class in a Python file whose name ends in `Test`. These run the programs that were built.
function(sidle_program_tests module)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${module}.py)
  file(STRINGS ${module}.py classes REGEX "^class [A-Za-z0-9]+Test\\(")
  list(TRANSFORM classes REPLACE "^class ([A-Za-z0-9]+).*" "\\1")
  foreach(class ${classes})
    add_test(NAME ${class} COMMAND Python3::Interpreter -B -m unittest ${module}.${class}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_property(TEST ${class} PROPERTY ENVIRONMENT SIDLE=$<TARGET_FILE:sidle_cli>
                 SIDLE_REFEREE=$<TARGET_FILE:sidle_referee> PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/referee)
  endforeach()
endfunction()

if(SIDLE_APPS)
  find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
  add_subdirectory(referee)
  add_subdirectory(cli)
  add_subdirectory(runs)
  # A game could not link sanitized libraries without their flags.
  if(SIDLE_INSTALL AND NOT CMAKE_BUILD_TYPE STREQUAL Sanitize)
    add_subdirectory(install)
  endif()
  add_subdirectory(fuzz)
endif()

if(SIDLE_APPS)
  sidle_test_folder(samples sidle_samples)
endif()

if(TARGET sidle_playground)
  sidle_test_folder(playground sidle_play)
  add_subdirectory(playground)
endif()
