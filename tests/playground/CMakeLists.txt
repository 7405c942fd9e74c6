sidle_program_tests(test_window)
get_directory_property(tests TESTS)
set_property(TEST ${tests} APPEND PROPERTY ENVIRONMENT SIDLE_PLAYGROUND=$<TARGET_FILE:sidle_playground>)
