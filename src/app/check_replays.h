// What `check --replays` writes.
#pragma once

#include "app/game.h"
#include "check/check.h"

// The walkthrough and each finding's replay as play scripts, and a picture beside each replay whose
// finding has a scene. False after complaining.
bool write_replays(Arena *arena, const char *folder, const Game *game, const CheckReport *report);
