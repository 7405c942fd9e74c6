# PNG files, for the command line's pictures and the playground's screenshots and tile art.
find_package(PNG 1.6 REQUIRED)

add_library(sidle_png STATIC decode.cpp encode.cpp)
target_include_directories(sidle_png PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(sidle_png PRIVATE PNG::PNG)
sidle_warnings(sidle_png)
