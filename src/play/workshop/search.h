// A best-first search over what lies where. It leaves out time and walking. The bot turns to it
// when room is short and plans go round in circles, and the checker to show that there is no room.
#pragma once

#include "play/workshop/plan.h"

typedef struct Riddle {
    const Image *image;
    const Routes *routes; // only their usable recipes run
    const Station *stations;
    uint32_t station_count;
    // What is to end up in the hands.
    uint32_t item;
    Range parts;

    // With a plan, the search is of its play: requirements count, one load of fuel is taken to
    // last, and a recipe that runs by itself is seen to at once.
    const Plan *plan;
    // Without one, these bit sets by item must be given.
    const uint64_t *is_sellable;
    const uint64_t *may_vanish; // from anywhere

    Stopper stopper; // makes it give up
} Riddle;

typedef enum DeedKind { DEED_TAKE, DEED_PUT, DEED_CRAFT } DeedKind;

typedef struct Deed {
    DeedKind kind;
    uint32_t station;
    uint32_t subject; // the item or, for DEED_CRAFT, the recipe
} Deed;

// The first to do comes last.
typedef LIST(Deed) Deeds;

typedef enum SearchResult { SEARCH_FOUND, SEARCH_EXHAUSTED, SEARCH_GAVE_UP } SearchResult;

// The size of each layout that it looks at comes off *allowance. With a plan, it gives the deeds
// that it found; without, `deeds` is NULL. The arena must not fail.
SearchResult qs_search_deeds(Arena *arena, const Riddle *riddle, int *allowance, Deeds *deeds);
