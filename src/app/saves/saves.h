// Where a play's slots are kept, as the command line asks: in a profile or in a note.
#pragma once

#include "app/saves/note.h"
#include "app/saves/profile.h"
#include "play/runner.h"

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
    const char *profile;
    // Hears what went wrong without stopping a save. At first, that goes to standard error.
    void (*warn)(void *context, const char *text);
    void *warn_context;
    bool has_failed_to_keep_run;
    Arena scratch; // holds the last failure
} Saves;

bool has_saving_flag(const Arguments *arguments);

// False after complaining of the arguments; there is then nothing to close.
bool open_saves(Saves *saves, const Arguments *arguments, const Game *game);
void close_saves(Saves *saves);

// These return NULL, or why they failed. A note has no AUTOSAVE.
const char *save_slot(Saves *saves, int slot, qs_Play *play);
const char *load_slot(Saves *saves, int slot, qs_Play *play);
const char *summarise_slots(const Saves *saves, Arena *arena, SlotSummary slots[SAVE_SLOTS + 1]);

// For when a workshop's day has ended or been lost. A failure goes to `warn`.
void keep_run(Saves *saves, qs_Play *play);

// Its context is `saves`.
SlotStore slot_store(Saves *saves);
