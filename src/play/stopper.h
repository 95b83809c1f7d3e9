// A way to stop long work from outside, so that the library itself needs no clock.
#pragma once

#include <stdbool.h>

// Zeroed, it never stops anything. It is asked very often, so it must be quick, and once it has
// said true it should keep saying so until the work has returned.
typedef struct Stopper {
    bool (*must_stop)(void *context);
    void *context;
} Stopper;

static inline bool is_told_to_stop(Stopper stopper) {
    return stopper.must_stop && stopper.must_stop(stopper.context);
}
