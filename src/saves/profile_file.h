// A profile's file, parsed.
#pragma once

#include "saves/profile.h"

enum { PROFILE_FORMAT = 1 };

typedef struct ProfileFile {
    const char *id;
    Slice bytes; // its data is NULL if the file is missing
    Json *root;  // NULL if it is missing or has a problem
    const char *problem;
    bool is_damaged;
} ProfileFile;

// `where` is what a problem calls the file.
ProfileFile qs_parse_profile(Arena *arena, const Store *store, Slice bytes, const char *where);
ProfileFile qs_read_profile(Arena *arena, const Store *store, const char *id);
ProfileSummary qs_summarise_profile_file(const ProfileFile *file);

// The tree is the caller's own, so its members may be changed.
static inline Json *slots_of(const ProfileFile *file) {
    return (Json *)qs_json_get(file->root, "slots");
}
