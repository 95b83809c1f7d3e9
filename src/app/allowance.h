// The time and memory that `--time` and `--memory` give a command whose work can be stopped.
#pragma once

#include "app/command.h"

// It must stay where it is, because `allocator` points back at it.
typedef struct Allowance {
    qs_Allocator allocator; // the heap, counted
    double deadline;
    double most_bytes;
    size_t bytes_used;
    const char *used_up; // "time" or "memory", as the flags are called; NULL while both last
} Allowance;

// Starts the clock, with the defaults of `check`. False after complaining of a flag's value.
bool begin_allowance(Allowance *allowance, const Arguments *arguments);

// For a Stopper whose context is the allowance. Once true, it stays so.
bool is_used_up(void *context);
