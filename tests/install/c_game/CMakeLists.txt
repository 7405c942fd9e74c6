# A game in plain C, whose project knows of no C++ compiler. The tests copy it out of the checkout.
cmake_minimum_required(VERSION 3.21)
project(c_game C)

find_package(sidle 0.2 REQUIRED)

set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
add_executable(c_game game.c)
target_link_libraries(c_game PRIVATE sidle::sidle)
target_compile_options(c_game PRIVATE -std=c99 -pedantic -Wall -Wextra -Wconversion -Werror)
