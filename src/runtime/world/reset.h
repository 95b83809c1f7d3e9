// The block `reset`.
#pragma once

#include "runtime/state.h"

// Gives an object of the current level the variables, groups, picture and facing that it began
// with, and ends its order. One that this level placed also goes back to its place, as part of a
// movement step. Watchers wake, but no death or spawn is announced.
void qs_reset_object(qs_Play *play, World *world, uint32_t slot);
