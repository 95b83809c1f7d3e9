// What all of the program shares: its exit statuses, and memory that never runs out.
#pragma once

#include "base/text.h"

typedef enum ExitStatus {
    STATUS_FINE,
    STATUS_FAILED,     // an expectation, a command or a check failed, or a run-time error happened
    STATUS_UNREADABLE, // the game or the arguments can't be read
    STATUS_UNDECIDED,
} ExitStatus;

// The C library's allocator, but it ends the program when it has nothing to give.
extern const qs_Allocator heap;

// Ends the program if the engine ran out of memory.
void require_memory(bool got_it);
