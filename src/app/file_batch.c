// All that needs room or permission comes first, while no file has changed: each file's new bytes,
// and a copy of its old ones, are written beside it. What is left is a rename for each file, and
// another to take that back, so a full disk can't stop either half-way.
#include "app/file_batch.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

typedef struct Staged {
    FileChange change;
    const char *draft;  // NULL to delete the file
    const char *backup; // NULL for a new file
    bool is_made;
} Staged;

typedef struct Batch {
    Arena *arena;
    Staged *files;
    uint32_t count;
    Lines new_folders; // each after those above it
} Batch;

static void note_missing_folders(Batch *batch, const char *folder) {
    const char *parent = folder_of(batch->arena, folder);
    if (!is_folder(folder) && strcmp(parent, folder) != 0) {
        note_missing_folders(batch, parent);
        ARENA_PUSH(batch->arena, batch->new_folders, folder);
    }
}

static bool stage(Batch *batch, Staged *file) {
    Arena *arena = batch->arena;
    const FileChange *change = &file->change;
    note_missing_folders(batch, folder_of(arena, change->path));
    if (!make_folders(arena, folder_of(arena, change->path))) {
        return false;
    }
    if (change->before.data) {
        file->backup = write_beside(arena, change->path, "old", change->before);
        if (!file->backup) {
            return false;
        }
    }
    file->draft =
        change->after.data ? write_beside(arena, change->path, "draft", change->after) : NULL;
    return file->draft || !change->after.data;
}

static bool make(Staged *file) {
    const char *path = file->change.path;
    file->is_made = (file->draft ? rename(file->draft, path) : unlink(path)) == 0;
    return file->is_made;
}

static bool take_back(const Staged *file) {
    const FileChange *change = &file->change;
    if (!file->backup) {
        return unlink(change->path) == 0;
    }
    // What stopped one rename may stop this one too.
    return rename(file->backup, change->path) == 0 || overwrite_file(change->path, change->before);
}

// Two paths may be links to one file, which then has one draft.
static bool is_changed_later(const Batch *batch, uint32_t index) {
    for (uint32_t i = index + 1; i < batch->count; i++) {
        if (strcmp(batch->files[i].change.path, batch->files[index].change.path) == 0) {
            return true;
        }
    }
    return false;
}

// The change that fails, or NONE.
static uint32_t attempt(Batch *batch) {
    for (uint32_t i = 0; i < batch->count; i++) {
        if (!is_changed_later(batch, i) && !stage(batch, &batch->files[i])) {
            return i;
        }
    }
    for (uint32_t i = 0; i < batch->count; i++) {
        if (!is_changed_later(batch, i) && !make(&batch->files[i])) {
            return i;
        }
    }
    return NONE;
}

BatchOutcome change_files(Arena *arena, const FileChange *changes, uint32_t count) {
    Batch batch = {arena, ARENA_ARRAY(arena, Staged, count), count, {0}};
    for (uint32_t i = 0; i < count; i++) {
        FileChange *change = &batch.files[i].change;
        *change = changes[i];
        change->path = change->after.data ? real_path(arena, change->path) : change->path;
    }
    BatchOutcome outcome = {.failed = attempt(&batch)};
    outcome.cause = errno;
    for (Staged *file = batch.files; file < batch.files + count; file++) {
        const char *path = file->change.path;
        if (file->draft && !file->is_made) {
            unlink(file->draft);
        }
        if (outcome.failed != NONE && file->is_made && !take_back(file)) {
            const char *advice =
                file->backup ? qs_format(arena, "'%s' was changed; its old text is in '%s'.", path,
                                         file->backup)
                             : qs_format(arena, "'%s' was made; delete it.", path);
            ARENA_PUSH(arena, outcome.left_changed, advice);
        } else if (file->backup) {
            unlink(file->backup);
        }
        sync_folder(folder_of(arena, path));
    }
    while (outcome.failed != NONE && batch.new_folders.count > 0) {
        rmdir(batch.new_folders.items[--batch.new_folders.count]);
    }
    return outcome;
}
