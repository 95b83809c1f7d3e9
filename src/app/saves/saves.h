// Where a play's slots are kept, as the command line asks: in a profile or in a note.
#pragma once

#include "app/saves/disk_store.h"
#include "app/saves/note.h"
#include "play/runner.h"
#include "saves/profile.h"

// clang-format off
#define SAVING_FLAGS \
    {"--profile", "NAME", .help = "use this profile's saves"}, \
    SAVES_FLAG, \
    {"--note", "FILE", .help = "keep the three slots in this SGS-A note"}
// clang-format on

// It must stay where it is.
typedef struct Saves {
    Note note; // its path is NULL if the slots are a profile's
    Shelf shelf;
    Store store; // on the shelf
    const Game *game;
    const char *profile;
    bool has_failed_to_keep_run;
    Arena scratch; // holds the last failure
} Saves;

bool has_saving_flag(const Arguments *arguments);

// False after complaining of the arguments; there is then nothing to close.
bool open_saves(Saves *saves, const Arguments *arguments, const Game *game);
void close_saves(Saves *saves);

static inline Profiles profiles_of(const Saves *saves) {
    return (Profiles){&saves->store, saves->game->compiled};
}

// For a script, which is asked nothing: its `save N` replaces what the slot held. The context is
// `saves`.
SlotStore slot_store(Saves *saves);
