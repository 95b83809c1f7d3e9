// A player's settings for one game, which lie on its shelf beside the profiles.
#pragma once

#include "app/saves/shelf.h"

// For qs_read_settings. NULL if none have been kept.
const char *read_settings_file(Arena *arena, const Shelf *shelf);

// NULL, or why it failed.
const char *write_settings_file(Arena *arena, const Shelf *shelf, const char *text);
