# A project of its own that embeds Questsmith: from a git repository if given one, else as installed.
cmake_minimum_required(VERSION 3.21)
project(Consumer C)

if(QUESTSMITH_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(Questsmith GIT_REPOSITORY ${QUESTSMITH_REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(Questsmith)
else()
  find_package(Questsmith 0.1 REQUIRED COMPONENTS compiler)
endif()

add_executable(compile compile.c)
target_link_libraries(compile PRIVATE questsmith::compiler)
add_executable(play play.c)
target_link_libraries(play PRIVATE questsmith::runtime)
