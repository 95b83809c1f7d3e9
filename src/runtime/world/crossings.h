// Turns movement in the current level into `leave`, `enter` and `meet` happenings. Nothing is
// remembered between steps: each follows from where objects were, and where they are.
#pragma once

#include "runtime/state.h"

// These are part of one movement step, which qs_announce_moves ends.
void qs_move_object(qs_Play *play, World *world, uint32_t slot, Point to);
void qs_note_arrival(qs_Play *play, uint32_t slot);

void qs_announce_moves(qs_Play *play);

// Just before the level is left, which drops the happenings about its objects. A walker whose step
// has gone unheard is put back, and takes it again on the player's return.
void qs_take_back_unheard_steps(qs_Play *play);

bool qs_is_in_area(const Image *image, const World *world, uint32_t name, Point at);

// Whether a condition of this kind could take the object as its Self or, if `as_other`, its Other.
bool qs_is_listened_for(qs_Play *play, HappeningKind kind, uint32_t slot, bool as_other);
