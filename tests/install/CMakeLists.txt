sidle_program_tests(test_install)
get_directory_property(tests TESTS)
set_property(TEST ${tests} APPEND PROPERTY ENVIRONMENT SIDLE_BUILD=${PROJECT_BINARY_DIR} CXX=${CMAKE_CXX_COMPILER}
             SIDLE_HAS_PLAYGROUND=$<TARGET_EXISTS:sidle_playground> PYTHONPATH=${PROJECT_SOURCE_DIR}/tools)
