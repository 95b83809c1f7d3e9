// All that might happen from a state, by relaxed reachability: a bit that may take a value may have
// it ever after, and the other too. So whatever real play can do from there is in the future.
#pragma once

#include "check/tables/actions.h"

typedef struct Future {
    const Tables *tables;
    IndexList *reads,
        *terms;           // by action: the bits of its guard, and the Terms that it may make true
    uint32_t *first_twin; // by action: the first that writes the same
    IndexList *readers;   // by bit: actions

    uint64_t *may_hold, *may_visit, *may_take; // by Term, stand and action
    IndexList twins_met; // of the action that is left out, itself included: those that are possible
    IndexList pending;
    IndexList marks; // by BDD node: the search that last went through it
    uint32_t search;
    uint64_t effort; // actions considered, in all
} Future;

static inline void clear_bits(uint64_t *bits, size_t count) {
    memset(bits, 0, words_for(count) * sizeof *bits);
}

Future *qs_new_future(const Tables *tables);

// Works it out, for play that never takes the action `without` or its twins. It may be NONE.
void qs_foresee(Future *future, const uint64_t *bits, uint32_t stand, uint32_t without);

// Whether the set may be that, bddtrue or bddfalse.
bool qs_may_be(Future *future, BDD set, BDD wanted);

bool qs_may_meet(Future *future, const Target *target);
