// What a game's code can tell apart. The rest can't affect play, and compared states leave it out.
#pragma once

#include "check/checker.h"

// Values above `high` are all alike, and so are those below `low`.
typedef struct Distinctions {
    bool is_read;
    Number low, high;
} Distinctions;

typedef struct Usage {
    uint64_t *facts; // that are read, or count toward progress
    Distinctions *variables;
    uint64_t *goes_back;     // by location: `Previous` can be used before it is left
    uint64_t *is_only_shown; // by instruction: it fills in text for the player, and can't fail
    int needed_day;          // of a workshop: no later one brings anything new
} Usage;

Usage qs_find_usage(Checker *checker);

// Whether a slot holds a constant; if so, *value is set.
bool qs_is_constant(const Image *image, uint32_t slot, Number *value);

// Whether the instruction may roll dice or divide by zero.
bool qs_is_risky(const Image *image, const Instruction *instruction);

// One value for all those that are alike.
static inline Number typical_value(const Distinctions *distinctions, Number value) {
    return distinctions->is_read ? number_clamp(value, distinctions->low, distinctions->high) : 0;
}
