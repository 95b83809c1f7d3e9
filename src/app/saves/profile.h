// Profiles: one JSON file each, on the game's shelf. Every change reads the file afresh under the
// shelf's lock, so two running copies lose nothing of each other's.
#pragma once

#include "app/saves/shelf.h"
#include "app/saves/slot.h"

#define DEFAULT_PROFILE "Player"

typedef struct ProfileSummary {
    const char *name; // NULL if there is no such profile, or it can't be read
    const char *id;
    const char *path;
    const char *problem; // why it can't be read, or NULL
    SlotSummary slots[SAVE_SLOTS + 1];
    int day;      // of the slot written last; 0 if there is no workshop run
    int best_day; // the highest that any run has reached
} ProfileSummary;

typedef LIST(ProfileSummary) ProfileList;

// Why a profile can't have this name, or NULL.
const char *profile_name_fault(const char *name);

// Sorted by name.
ProfileList list_profiles(Arena *arena, const Shelf *shelf);
ProfileSummary summarise_profile(Arena *arena, const Shelf *shelf, const char *name);

const char *create_profile(Arena *arena, const Shelf *shelf, const char *name);

// Copies in a profile's file, such as an exported page downloads. With *name NULL, it keeps its
// name.
const char *import_profile(Arena *arena, const Shelf *shelf, const char *path, const char **name);

const char *delete_profile(Arena *arena, const Shelf *shelf, const char *name);

// Creates the profile if need be. A damaged one is first set aside, and *warning then says so.
const char *save_to_profile(Arena *arena, const Shelf *shelf, const char *name, int slot,
                            qs_Play *play, const char **warning);
// A workshop's run ended on that day. A lost one takes all the slots with it.
const char *end_run_in_profile(Arena *arena, const Shelf *shelf, const char *name, int day,
                               bool is_lost, const char **warning);
const char *load_from_profile(Arena *arena, const Shelf *shelf, const char *name, int slot,
                              qs_Play *play);
