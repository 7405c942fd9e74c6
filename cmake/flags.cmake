# The compiler flags of sidle's own targets. None of them reaches a target that links sidle.

# For every target of the project.
function(sidle_warnings target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wconversion -Wno-psabi)
  endif()
endfunction()

# For targets that compile or include the library's insides: arithmetic exactly as written, whatever flags came before.
function(sidle_exact_arithmetic target)
  target_compile_definitions(${target} PRIVATE SIDLE_BUILDING)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise)
  else()
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
  endif()
endfunction()
