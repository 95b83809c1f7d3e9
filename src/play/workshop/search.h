// For when room is short, and plans go round in circles: a best-first search over what lies where.
// It leaves out time and walking, and takes one load of fuel to last.
#pragma once

#include "play/workshop/plan.h"

typedef enum DeedKind { DEED_TAKE, DEED_PUT, DEED_CRAFT } DeedKind;

typedef struct Deed {
    DeedKind kind;
    uint32_t station;
    uint32_t subject; // the item or, for DEED_CRAFT, the recipe
} Deed;

// The first to do comes last.
typedef LIST(Deed) Deeds;

// Finds deeds that leave the item in the player's hands, or else none. Each layout that it looks at
// comes off *allowance.
void qs_search_deeds(const Plan *plan, uint32_t item, Range parts, int *allowance, Deeds *deeds);
