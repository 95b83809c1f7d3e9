if(CMAKE_C_COMPILER_ID STREQUAL "Clang")
  add_executable(fuzzer ${CMAKE_CURRENT_LIST_DIR}/fuzz.c)
  questsmith_inner_target(fuzzer)
  target_compile_options(fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzzer PRIVATE test_support)
  add_test(NAME fuzz/briefly COMMAND tests/fuzz/run --briefly ${PROJECT_BINARY_DIR}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endif()
