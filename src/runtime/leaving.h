// The opposite of qs_play_join.
#pragma once

#include "runtime/state.h"

// Who would leave, counting from 0. NONE outside a level, in a special choice, and when the last
// player is the first one, or one whom a level placed.
uint32_t qs_last_joined_player(const qs_Play *play);

// Out of every level, as part of a step. What they carry is handed on.
void qs_take_player_out(qs_Play *play, uint32_t player);

// A command: takes that player out of every level. Gives QS_REFUSED if there is none.
qs_Status qs_remove_last_player(qs_Play *play);
