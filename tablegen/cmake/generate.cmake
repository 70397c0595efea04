# The build step of tablegen_add_library: runs `tool` with `arguments` in the folder `work`.
# It runs in the folder above, from which CMake reads any relative path in the depfile.

cmake_policy(VERSION 3.20...3.25)

cmake_path(GET work PARENT_PATH above)

macro(generate)
  execute_process(
    COMMAND "${tool}" build ${arguments} --emit c --force -o "${work}/generated"
            --depfile "${work}/inputs.d" --depfile-target "${work}/stamp"
    WORKING_DIRECTORY "${above}"
    COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE "([[*?])" "[\\1]" pattern "${work}")
  file(GLOB manifests "${pattern}/generated/.tablegen/*.sha256")
endmacro()

function(write_if_changed path text)
  file(CONFIGURE OUTPUT "${path}" CONTENT "@text@" @ONLY)
endfunction()

generate()
list(LENGTH manifests packages)
if(packages GREATER 1)
  # The package was renamed, and the old one must not be compiled beside it.
  file(REMOVE_RECURSE "${work}/generated")
  generate()
endif()

# Make takes a `[` for the start of a pattern, so the depfile has `[[]`, which only Make reads. And
# CMake would put the folders above this one back in front of a relative path, unescaped.
file(READ "${work}/inputs.d" rule)
if(NOT generator MATCHES "Makefiles")
  string(REPLACE "[[]" "[" rule "${rule}")
elseif(above MATCHES "\\[")
  string(REGEX REPLACE "[ #]" "\\\\\\0" escaped "${above}")
  string(REPLACE "$" "$$" escaped "${escaped}")
  string(REPLACE "[" "[[]" escaped "${escaped}")
  string(REPLACE "\n  ../" "\n  ${escaped}/../" rule "${rule}")
endif()
write_if_changed("${work}/inputs.d" "${rule}")

file(STRINGS "${manifests}" outputs ENCODING UTF-8)
list(TRANSFORM outputs REPLACE "^[0-9a-f]+  " "")
list(JOIN outputs "\n" text)
write_if_changed("${work}/outputs.txt" "${text}\n")

# One file includes every module, so that a new module is compiled in the build that adds it.
list(FILTER outputs INCLUDE REGEX "^c/.*\\.c$")
list(TRANSFORM outputs REPLACE "^.+$" "#include \"generated/\\0\"")
list(JOIN outputs "\n" text)
write_if_changed("${work}/tables.c" "${text}\n")

file(TOUCH "${work}/stamp")
