// WebAssembly can't jump. The compiler does so only when out of memory, which may end a test.
#pragma once

typedef int jmp_buf;

#define setjmp(buffer) ((void)(buffer), 0)
#define longjmp(buffer, value) ((void)(buffer), __builtin_trap())
