// The terminal as a host of the view.
#pragma once

#include "app/sitting/sitting.h"

typedef enum Front { FRONT_SCREEN, FRONT_PLAIN } Front;

// Returns when the player quits.
void play_in_terminal(Sitting *sitting, Front front);
