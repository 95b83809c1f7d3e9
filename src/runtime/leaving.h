// The opposite of qs_play_join.
#pragma once

#include "runtime/state.h"

// Who would leave, counting from 0. NONE outside a level, in a special choice, and when the last
// player is the first one, or one whom a level placed.
uint32_t qs_last_joined_player(const qs_Play *play);

// A command: takes that player out of every level. Gives QS_REFUSED if there is none.
qs_Status qs_remove_last_player(qs_Play *play);
