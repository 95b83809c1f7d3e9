cmake_minimum_required(VERSION 3.21)
project(Questsmith VERSION 0.1.0 LANGUAGES C)

option(QUESTSMITH_COMPILER "Build the compiler library (needs yajl, utf8proc, expat, zlib, zstd)" ON)
option(QUESTSMITH_PROGRAM "Build the questsmith program" ${PROJECT_IS_TOP_LEVEL})
option(QUESTSMITH_TESTS "Build the tests (needs cmocka)" OFF)
option(QUESTSMITH_BENCH "Build the benchmarks" OFF)
option(QUESTSMITH_STRICT "Treat warnings in the source as errors" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
include(cmake/Parts.cmake)

questsmith_library(runtime FOLDERS base image runtime)
target_include_directories(questsmith_runtime PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

include(cmake/Art.cmake)

if(QUESTSMITH_COMPILER)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(QUESTSMITH_READERS REQUIRED IMPORTED_TARGET yajl libutf8proc expat zlib libzstd)
  questsmith_library(compiler FOLDERS compiler)
  target_link_libraries(questsmith_compiler PUBLIC questsmith_art questsmith_runtime PkgConfig::QUESTSMITH_READERS m)
endif()

if(QUESTSMITH_PROGRAM)
  questsmith_library(play FOLDERS play)
  target_link_libraries(questsmith_play PUBLIC questsmith_compiler)
  include(cmake/Program.cmake)
endif()

if(QUESTSMITH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(QUESTSMITH_BENCH)
  add_subdirectory(bench)
endif()
