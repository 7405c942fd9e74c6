target_link_libraries(sidle_playground_tests PRIVATE sidle_outline)

sidle_program_tests(test_window)
get_directory_property(tests TESTS)
set_property(TEST ${tests} APPEND PROPERTY ENVIRONMENT SIDLE_PLAYGROUND=$<TARGET_FILE:sidle_playground>)
