// A store in memory, with a clock that moves a second each time it is read. Its dates are "<N>".
#pragma once

#include "saves/store.h"

typedef struct StoredFile {
    const char *name;
    const char *text; // NULL once it has been removed
} StoredFile;

// It must stay where it is.
typedef struct MemoryStore {
    Arena arena;
    LIST(StoredFile) files;
    bool is_full;
    // Optional. Called before each change; `after` is NULL for a removal, and `before` for a new
    // file.
    void (*watch)(const char *name, const char *before, const char *after);
} MemoryStore;

Store open_memory_store(MemoryStore *memory);
void close_memory_store(MemoryStore *memory);

// NULL if there is no such file.
const char *stored_text(MemoryStore *memory, const char *name);
void store_text(MemoryStore *memory, const char *name, const char *text);
