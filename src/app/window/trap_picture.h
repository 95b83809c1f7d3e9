// This exists only if QUESTSMITH_WINDOW is defined.
#pragma once

#include "app/game.h"
#include "check/check.h"

// Plays the finding's replay, and writes a PNG file of its scene's level as that leaves it. The
// finding must have both. False after complaining.
bool write_trap_picture(Arena *arena, const Game *game, const Finding *finding, const char *path);
