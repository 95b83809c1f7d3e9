# How each part of the project is compiled.

# Lets a target see the inner headers, and POSIX.
function(questsmith_inner_target target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700)
  target_compile_options(${target} PRIVATE -Wall)
endfunction()

# The same, with the warnings that the product's own source must pass.
function(questsmith_strict_target target)
  questsmith_inner_target(${target})
  target_compile_options(${target} PRIVATE
    -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wundef -Wvla
    $<$<BOOL:${QUESTSMITH_STRICT}>:-Werror>)
endfunction()

# questsmith_NAME, from every C file under the given folders of src/.
function(questsmith_library name)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "" FOLDERS)
  list(TRANSFORM part_FOLDERS PREPEND ${PROJECT_SOURCE_DIR}/src/)
  list(TRANSFORM part_FOLDERS APPEND /*.c)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${part_FOLDERS})
  add_library(questsmith_${name} STATIC ${sources})
  add_library(questsmith::${name} ALIAS questsmith_${name})
  set_target_properties(questsmith_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_compile_options(questsmith_${name} PRIVATE -fno-semantic-interposition)
  questsmith_strict_target(questsmith_${name})
endfunction()
