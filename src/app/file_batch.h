// Changes several files together.
#pragma once

#include "app/files.h"

// Bytes with NULL data mean that there is no file.
typedef struct FileChange {
    const char *path; // absolute
    Slice before;
    Slice after;
} FileChange;

typedef struct BatchOutcome {
    uint32_t failed; // the change that couldn't be made, or NONE if all were
    int cause;       // an errno
    // For each file that then couldn't be put back, a sentence that says how to do so.
    Lines left_changed;
} BatchOutcome;

// Makes all of the changes or none. Hold the lock on a folder above them.
BatchOutcome change_files(Arena *arena, const FileChange *changes, uint32_t count);
