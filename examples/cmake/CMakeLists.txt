cmake_minimum_required(VERSION 3.20)
project(demo C)

find_program(TABLEGEN_EXECUTABLE tablegen REQUIRED)
execute_process(COMMAND "${TABLEGEN_EXECUTABLE}" --cmake-dir
                OUTPUT_VARIABLE tablegen_DIR OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(tablegen CONFIG REQUIRED)

tablegen_add_library(toy SOURCE tables C_PREFIX toy_)

add_executable(demo main.c)
target_link_libraries(demo PRIVATE toy)
