add_executable(compiler_verdicts ${CMAKE_CURRENT_LIST_DIR}/verdicts.c)
questsmith_inner_target(compiler_verdicts)
target_link_libraries(compiler_verdicts PRIVATE questsmith_compiler)
# Debian's own Python has the validator.
add_test(NAME compiler/agreement WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND /usr/bin/python3 tests/compiler/agreement.py $<TARGET_FILE:questsmith> $<TARGET_FILE:compiler_verdicts>)
set_tests_properties(compiler/agreement PROPERTIES TIMEOUT 240)
