// Lets a play that is carried into an edited game follow the edit.
#pragma once

#include "runtime/state.h"

// qs_play_load, for a snapshot of a play of `before`.
qs_Status qs_load_after_edit(qs_Play *play, const qs_Token *tokens, size_t count,
                             const Image *before);

typedef struct MovedPlacement {
    uint32_t index; // NONE if there is none
    const Placement *old;
} MovedPlacement;

// An object without a name is known by its tile, so one that is moved would seem to be another.
// This finds it where that move is all that has happened to the level's objects. `before` may be
// NULL.
MovedPlacement qs_find_moved_placement(const Image *image, const Image *before, uint32_t level);
