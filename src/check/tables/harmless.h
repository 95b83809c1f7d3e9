// Decides whether an action can be taken at once, instead of being one of several branches.
//
// Let A be possible now. Its twins are the actions that write the same, such as walking onto the
// same coin from another side. Let F be all that might happen without any of them. A is harmless if
//  1. nothing in F disables A, A disables nothing in F, and their order makes no difference;
//  2. A can't make false anything that is looked for: a way to finish, or the target of the search;
//  3. A flips a bit that can be flipped back only so often, so that a run of harmless actions ends;
//  4. after A, and whatever happens in F, the player can walk back to where A starts, and from
//     where any twin starts to where it ends.
// Then any play from here is still possible after A, with a walk in place of its first twin, and
// ends in the same state or in that state after A. So whatever is looked for is still found.
//
// To keep traps and progress too, it must also hold that
//  5. wherever F takes the player, they can walk back to A, and from A to an action menu;
//  6. A takes away no `!`, and doesn't change whether the state is doomed.
// Then A is still possible at the end of a play into a trap, and leads from it into another trap.
// A and all walks are sure, so the same goes for a state from which no win is sure.
#pragma once

#include "check/tables/future.h"

// `when` holds where taking an action harms something: another action, or a goal in that stand.
typedef struct Conflict {
    uint32_t action; // or NONE
    uint32_t stand;  // or NONE
    BDD when;
} Conflict;

typedef LIST(Conflict) Conflicts;

typedef struct ActionNotes {
    IndexList writes; // bits
    bool has_conflicts, is_judged_reversible, is_reversible;
    Conflicts conflicts;  // with other actions
    Conflicts to_outcome; // with what the whole search looks for
} ActionNotes;

typedef struct Independence {
    Tables *tables;
    Future *future;          // F
    ActionNotes *notes;      // by action
    IndexList *writers;      // by bit: actions
    uint32_t *setters;       // by Term: how many actions may make it true again and again
    uint64_t *before_action; // scratch: F's Terms
    uint64_t *leads_to_menu; // by stand: by walks that are always open
    IndexList endings;       // the actions that finish, or give a `!` with another ending
    IndexList pending;
    uint64_t *is_joined; // by stand: scratch
} Independence;

void qs_init_independence(Independence *independence, Tables *tables);

// Condition 3.
bool qs_makes_progress(const Independence *independence, const Action *action,
                       const uint64_t *bits);

// Whether taking it can make one of the target's goals false, in any state at all.
bool qs_may_spoil(const Independence *independence, uint32_t action, const Target *target);

// Whoever has taken the action can walk straight back, then and ever after.
bool qs_is_reversible(Independence *independence, uint32_t action);

// For a sure action that makes progress, from the player's own part of the map. With a target, it
// keeps only that.
bool qs_is_harmless(Independence *independence, const uint64_t *bits, uint32_t stand,
                    uint32_t action, const Target *target);
