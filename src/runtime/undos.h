// The states that a play has been in, for undo and redo.
#pragma once

#include "base/memory.h"

#include <questsmith/questsmith.h>

typedef struct Undo {
    qs_Play *play;
    uint64_t playthrough;
} Undo;

// Start it with only `allocator` and `playthrough` set.
typedef struct Undos {
    qs_Allocator allocator;
    uint64_t playthrough; // whose the play is now; it goes back and forth with the play
    // The past, oldest first; then what was undone, nearest first; then spare copies.
    LIST(Undo) steps;
    uint32_t past, future;
    qs_Play *held;
    bool is_held;
} Undos;

void qs_release_undos(Undos *undos);

// Copies the play, before something that may change it.
void qs_hold_for_undo(Undos *undos, const qs_Play *play);

// It did change, so what was held becomes the last step of the past, and there is no future. If
// memory ran out, there is no past either.
void qs_keep_for_undo(Undos *undos);

// The state that a step back or forward leads to, or NULL.
qs_Play *qs_undo_goal(const Undos *undos, bool is_forward);

// There must be such a step.
qs_Status qs_take_undo_step(Undos *undos, qs_Play *play, bool is_forward);
