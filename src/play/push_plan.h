// Works out how to push one object to a tile, while everything else stays where it is.
#pragma once

#include "play/stopper.h"
#include "runtime/state.h"

typedef struct PushRequest {
    const World *world;
    TilePoint player;
    TilePoint crate; // which it alone blocks
    TilePoint goal;
    Stopper stopper;
} PushRequest;

typedef enum PushSearchResult { PUSHES_FOUND, PUSHES_IMPOSSIBLE, PUSHES_GAVE_UP } PushSearchResult;

// The first to make comes last.
typedef LIST(Direction) Pushes;

// Finds as few pushes as will do. All memory, that of *pushes too, comes from the arena. If that
// fails, the result means nothing.
PushSearchResult qs_plan_pushes(Arena *arena, const PushRequest *request, Pushes *pushes);
