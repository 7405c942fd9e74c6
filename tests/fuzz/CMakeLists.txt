find_package(ZLIB REQUIRED)

# It links only under the `fuzz` preset. The others list it for the linter.
add_executable(sidle_fuzz EXCLUDE_FROM_ALL files.cpp folder.cpp main.cpp memory_cap.cpp stored_bytes.cpp)
target_link_libraries(sidle_fuzz PRIVATE sidle_runs ZLIB::ZLIB)
target_link_options(sidle_fuzz PRIVATE -fsanitize=fuzzer LINKER:--wrap=_Znwm)
sidle_warnings(sidle_fuzz)

sidle_program_tests(test_hostile_files)
