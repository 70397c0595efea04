# Found by find_package(tablegen CONFIG PATHS <what `tablegen --cmake-dir` prints>).
#
#   tablegen_add_library(<name> SOURCE <source> [DEFINES <name>=<value>...]
#                        [C_PREFIX <prefix>] [TEMPLATES <folder>...])
#
# Adds the static library <name>, which holds the generated C and offers its headers.

cmake_policy(VERSION 3.20...3.25)
find_program(TABLEGEN_EXECUTABLE tablegen REQUIRED)

function(tablegen_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "SOURCE;C_PREFIX" "DEFINES;TEMPLATES")
  if(NOT DEFINED arg_SOURCE OR DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: tablegen_add_library(<name> SOURCE <source> "
                        "[DEFINES <name>=<value>...] [C_PREFIX <prefix>] [TEMPLATES <folder>...])")
  endif()

  # A source that is no path here is the name of bundled definitions.
  cmake_path(ABSOLUTE_PATH arg_SOURCE NORMALIZE OUTPUT_VARIABLE source)
  if(NOT EXISTS "${source}" OR (IS_DIRECTORY "${source}" AND NOT EXISTS "${source}/tablegen.yaml"))
    set(source "${arg_SOURCE}")
  endif()
  set(arguments "${source}" "--c-prefix=${arg_C_PREFIX}")
  foreach(define IN LISTS arg_DEFINES)
    list(APPEND arguments -D "${define}")
  endforeach()
  foreach(folder IN LISTS arg_TEMPLATES)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    list(APPEND arguments --templates "${folder}")
  endforeach()

  set(work "${CMAKE_CURRENT_BINARY_DIR}/${name}.tablegen")
  set(step "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/generate.cmake")
  file(CONFIGURE OUTPUT "${work}/run.cmake" @ONLY CONTENT [===[
set(tool [==[@TABLEGEN_EXECUTABLE@]==])
set(arguments [==[@arguments@]==])
set(work [==[@work@]==])
set(generator [==[@CMAKE_GENERATOR@]==])
include([==[@step@]==])
]===])

  # Only the definitions know which files they yield, and Ninja must be told before it starts.
  # So the step runs once now, and a change to its list of files configures again.
  set(generate "${CMAKE_COMMAND}" -P "${work}/run.cmake")
  execute_process(COMMAND ${generate} COMMAND_ERROR_IS_FATAL ANY)
  file(STRINGS "${work}/outputs.txt" outputs ENCODING UTF-8)
  list(TRANSFORM outputs PREPEND "${work}/generated/")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${work}/outputs.txt")

  add_custom_command(
    OUTPUT "${work}/stamp"
    BYPRODUCTS "${work}/tables.c" "${work}/outputs.txt" ${outputs}
    COMMAND ${generate}
    # With Make, CMake only ever adds to this cache, and a deleted input would rerun us for ever.
    COMMAND "${CMAKE_COMMAND}" -E rm -f "CMakeFiles/${name}_generate.dir/compiler_depend.internal"
    DEPENDS "${work}/run.cmake" "${step}"
    DEPFILE "${work}/inputs.d"
    COMMENT "Generating tables for ${name}"
    VERBATIM)
  add_custom_target(${name}_generate DEPENDS "${work}/stamp")

  add_library(${name} STATIC "${work}/tables.c")
  add_dependencies(${name} ${name}_generate)
  target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${work}/generated/c>")
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  if(NOT CMAKE_C_COMPILER_LOADED)
    set_source_files_properties("${work}/tables.c" PROPERTIES LANGUAGE CXX)
  endif()
endfunction()
