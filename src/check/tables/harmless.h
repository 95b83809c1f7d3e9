// Decides whether an action can be taken at once, instead of being one of several branches.
//
// Let A be possible now, and let F be all that might happen without A. A is harmless if
//  1. nothing in F disables A, A disables nothing in F, and their order makes no difference;
//  2. A can't make false anything that is looked for: a way to win, or the target of the search;
//  3. A sets a bit for good, so that a run of harmless actions ends;
//  4. the player can walk from where A starts to where it ends, whatever happens in F.
// Then any play from here is still possible after A, leaving out its own A if it has one, and ends
// in the same state or in that state after A. So whatever is looked for is still found.
//
// To keep traps and progress too, it must also hold that
//  5. wherever F takes the player, they can walk back to A, which ends at an action menu;
//  6. A takes away no `!`, and doesn't change whether the state is doomed.
// Then A is still possible at the end of a play into a trap, and leads from it into another trap.
#pragma once

#include "check/tables/model.h"

// `when` holds where taking an action harms something: another action, or a goal in that place.
typedef struct Hazard {
    uint32_t action; // or NONE
    uint32_t place;  // or NONE
    BDD when;
} Hazard;

typedef LIST(Hazard) Hazards;

typedef struct ActionNotes {
    IndexList reads, writes; // bits
    bool has_hazards, is_judged_reversible, is_reversible;
    Hazards hazards;    // to other actions
    Hazards to_outcome; // to what the whole search looks for
} ActionNotes;

typedef struct Referee {
    Model *model;
    ActionNotes *notes;           // by action
    IndexList *readers, *writers; // by bit: actions
    uint64_t *can_become;         // by Term
    IndexList endings;            // the actions that win, or give a `!` with another ending

    // F, by Term, place and action.
    uint64_t *may_hold, *may_visit, *may_take;
    IndexList pending;
    uint64_t *is_joined; // by place: scratch
    IndexList marks;     // by BDD node: the search that last went through it
    uint32_t search;
} Referee;

void qs_init_referee(Referee *referee, Model *model);

// Works out F. `without` may be NONE.
void qs_foresee(Referee *referee, const uint64_t *bits, uint32_t place, uint32_t without);

// Whether the target may be reached in F.
bool qs_may_reach(Referee *referee, const Target *target);

// Condition 3.
bool qs_makes_progress(const Referee *referee, const Action *action, const uint64_t *bits);

// Whether taking it can make one of the target's goals false, in any state at all.
bool qs_may_spoil(const Referee *referee, uint32_t action, const Target *target);

// For an action that makes progress, in the player's own part of the map. With a target, it keeps
// only that.
bool qs_is_harmless(Referee *referee, const uint64_t *bits, uint32_t place, uint32_t action,
                    const Target *target);
