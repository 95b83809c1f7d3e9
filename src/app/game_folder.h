// Reads and writes a game's files for those who change them, and never one outside its folder.
#pragma once

#include "app/app.h"
#include "edit/drafts.h"

typedef struct GameFolder {
    Arena *arena;
    const char *path; // absolute, with links followed
} GameFolder;

// The absolute path of one of the game's files, which need not exist yet. NULL unless the path is
// a plain one that leads, with links followed, to a place inside the folder.
const char *path_inside(const GameFolder *folder, const char *path);

// With NULL data if there is no such file inside the folder.
Slice read_inside(const GameFolder *folder, const char *path);

// The folder must outlive the drafts.
Drafts drafts_of(GameFolder *folder);

typedef enum Writing {
    WRITTEN,
    WRITE_IS_STALE,
    WRITE_FAILED,
    WRITTEN_IN_PART, // the disk refused even to undo; the refusal names the files
} Writing;

// Writes every changed draft or, with a refusal, none: a file that no longer holds the bytes that
// its draft began with is stale.
Writing write_drafts(const GameFolder *folder, Drafts *drafts);
