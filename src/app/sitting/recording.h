// Writes what a player does as a play script. Each line is on disk as soon as it has been played.
#pragma once

#include "app/game.h"

#include <stdio.h>

// A zeroed one records nothing.
typedef struct Recording {
    FILE *file;
    const char *path;
    int failure; // the errno of the first write that failed, or 0
} Recording;

// Anything but STATUS_FINE comes after complaining.
ExitStatus open_recording(Recording *recording, Arena *arena, const char *path, const Game *game,
                          uint64_t seed);
void record_line(Recording *recording, const char *line);

// For a state that no command leads to: an older save, another new game, an edited game.
void record_jump(Recording *recording, qs_Play *play, const char *cause);

// False after complaining that some of it wasn't written.
bool close_recording(Recording *recording);
