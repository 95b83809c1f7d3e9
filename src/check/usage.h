// What a game's code can tell apart. The rest can't affect play, and compared states leave it out.
#pragma once

#include "check/checker.h"

// Values above `high` are all alike, and so are those below `low`.
typedef struct Distinctions {
    bool is_read;
    bool is_endless; // play can add to it, and nothing says where that stops mattering
    Number low, high;
} Distinctions;

typedef struct Usage {
    uint64_t *facts; // that are read, or count toward progress
    Distinctions *variables;
    Distinctions *fields; // the variables of objects, other than those that the engine reads
    uint64_t *goes_back;  // by location: `Previous` can be used before it is left
    uint64_t
        *is_only_shown; // by instruction: it decides only what the player reads, and can't fail
    const uint64_t *in_recipes; // by instruction: it is part of a recipe's `Requires`
    int needed_day;             // of a workshop: no later one brings anything new
    bool purchases_matter; // upgrades do more than save time, or use up coins that the game tests
} Usage;

// ---- usage.c ----

Usage qs_find_usage(Checker *checker);

// Whether a slot holds a constant; if so, *value is set.
bool qs_is_constant(const Image *image, uint32_t slot, Number *value);

// Whether the instruction may roll dice or divide by zero.
bool qs_is_risky(const Image *image, const Instruction *instruction);

// Whether the block does no more than show or sound something.
bool qs_is_for_show(const Image *image, const Instruction *block);

// ---- distinctions.c ----

// Fills in `variables`, `fields` and the workshop's part, from the code that isn't only shown.
void qs_find_distinctions(Checker *checker, Usage *usage);

// One value for all those that are alike. No two texts are.
static inline Number typical_value(const Distinctions *distinctions, Number value) {
    if (!distinctions->is_read) {
        return 0;
    }
    return value_is_text(value) ? value
                                : number_clamp(value, distinctions->low, distinctions->high);
}
