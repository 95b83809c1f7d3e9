# The example sees only the public headers, as a user's program would.
add_executable(embedding_host ${PROJECT_SOURCE_DIR}/examples/embedding/host.c)
target_compile_options(embedding_host PRIVATE -Wall -Wextra -Wpedantic)
target_link_libraries(embedding_host PRIVATE questsmith::compiler)
add_test(NAME embedding/example
  COMMAND bash -o pipefail -c "'$<TARGET_FILE:embedding_host>' examples/embedding | diff - tests/embedding/example.txt"
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
