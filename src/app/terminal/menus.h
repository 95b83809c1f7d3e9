// The way through a game in the terminal: from the title menu to the credits.
#pragma once

#include "app/terminal/session.h"

typedef enum Front { FRONT_SCREEN, FRONT_PLAIN } Front;

// Returns when the player quits.
void play_through_menus(Session *session, Front front);
