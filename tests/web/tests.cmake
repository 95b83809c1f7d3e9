if(NOT QUESTSMITH_WEB)
  return()
endif()

# Each FOLDER/NAME_test.ts, here or in another folder of tests, is a program for node:test. Like the
# scripts, it runs from the project's root and is given the questsmith program.
find_program(QUESTSMITH_NODE node REQUIRED)
file(GLOB browser_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.ts)
foreach(file IN LISTS browser_tests)
  string(REPLACE "_test.ts" "" name ${file})
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${name}_test.cjs)
  add_test(NAME ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND sh -c [["$1" "$2" --outfile="$3" --bundle --platform=node --packages=external \
                      --sourcemap=inline --log-level=warning && exec "$4" --enable-source-maps "$3" "$5"]]
            - ${QUESTSMITH_NODE_MODULES}/.bin/esbuild tests/${file} ${script} ${QUESTSMITH_NODE}
            $<TARGET_FILE:questsmith>)
  set_tests_properties(${name} PROPERTIES TIMEOUT 240
    ENVIRONMENT NODE_PATH=${QUESTSMITH_NODE_MODULES})
endforeach()

# replay.c for hashes_test.ts, as gcc builds it and as WebAssembly. It needs the compiler only for a
# script's expressions, so that is built in haste, and the linker drops most of it.
find_program(QUESTSMITH_GCC gcc REQUIRED)
set(gcc ${QUESTSMITH_GCC} -ffunction-sections -fdata-sections)
set(wasm ${QUESTSMITH_WASM_COMPILE} -I${CMAKE_CURRENT_LIST_DIR}/wasi -idirafter /usr/include)
foreach(build gcc wasm)
  questsmith_compile_apart(${build}_rest ${build} COMMAND ${${build}} -O0 -w
    FOLDERS compiler play SOURCES ${CMAKE_CURRENT_LIST_DIR}/replay.c)
endforeach()
questsmith_compile_apart(gcc_runtime gcc COMMAND ${gcc} -O2 FOLDERS base image runtime)

add_custom_command(OUTPUT replay-gcc DEPENDS ${gcc_runtime} ${gcc_rest}
  COMMAND ${gcc} ${gcc_runtime} ${gcc_rest} -Wl,--gc-sections -lutf8proc -lm -o replay-gcc VERBATIM)
add_custom_command(OUTPUT replay.wasm DEPENDS ${QUESTSMITH_WASM_RUNTIME} ${wasm_rest}
  COMMAND ${QUESTSMITH_WASM_LINK} -mexec-model=command -Wl,--import-undefined
          ${QUESTSMITH_WASM_RUNTIME} ${wasm_rest} -o replay.wasm VERBATIM)
add_custom_target(replays ALL DEPENDS replay-gcc replay.wasm)
