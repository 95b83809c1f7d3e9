// Finds where a player must stand for a button to pick one object among others.
#pragma once

#include "runtime/world/stance.h"

typedef LIST(TilePoint) TileList;

// Of the stances from which the button picks the target (a slot), the one that is the shortest walk
// away, without shoving, and on none of the shunned tiles. False if there is none.
bool qs_find_stance(qs_Play *play, uint32_t player, Act act, uint32_t target,
                    const TileList *shunned, Stance *found);
