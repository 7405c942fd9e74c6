# The manual's code, compiled as a game would compile it. It runs in docs/code, where its level files are.
file(GLOB sources CONFIGURE_DEPENDS code/*.cpp)
list(FILTER sources EXCLUDE REGEX "/props\\.cpp$")  # it needs Box2D
add_executable(sidle_docs_tests ${sources})
find_package(GTest REQUIRED)
find_package(Threads REQUIRED)
target_link_libraries(sidle_docs_tests PRIVATE sidle::sidle sidle::levels GTest::gtest_main GTest::gmock Threads::Threads)
set_target_properties(sidle_docs_tests PROPERTIES UNITY_BUILD OFF RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
sidle_warnings(sidle_docs_tests)
sidle_quick_to_compile(sidle_docs_tests)
include(GoogleTest)
gtest_discover_tests(sidle_docs_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                     WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/code)

find_package(box2d 2.4 CONFIG QUIET)
if(box2d_FOUND)
  target_sources(sidle_docs_tests PRIVATE code/props.cpp)
  target_link_libraries(sidle_docs_tests PRIVATE box2d::box2d)
else()
  message(STATUS "Without Box2D 2.4, the code of docs/props.md is not tested")
endif()

sidle_c_program(sidle_docs_c code/c_api.c)
target_link_libraries(sidle_docs_c PRIVATE sidle::levels)
# The wall is at 5, and the capsule has a radius of 0.35 and a skin of 0.01.
add_test(NAME Manual.TheCProgramWalksToTheWall COMMAND sidle_docs_c WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/code)
set_tests_properties(Manual.TheCProgramWalksToTheWall PROPERTIES PASS_REGULAR_EXPRESSION "^stopped at 4\\.64\n")

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
add_test(NAME Manual.ShowsTestedCodeAndLinksToWhatExists COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/tools/check_manual.py)

# `./dev docs` runs this to redraw docs/pictures.
add_executable(sidle_drawing drawing/drawing.cpp drawing/main.cpp drawing/plane.cpp drawing/walks.cpp)
target_link_libraries(sidle_drawing PRIVATE sidle::sidle)
sidle_warnings(sidle_drawing)
