#include "app/game_folder.h"

#include "app/file_batch.h"

#include <errno.h>
#include <sys/stat.h>

static bool is_plain_path(const char *path) {
    for (Slice rest = slice_of(path), part; qs_split(&rest, "/", &part);) {
        if (part.length == 0 || qs_is_word(part, ".") || qs_is_word(part, "..")) {
            return false;
        }
    }
    return true;
}

const char *path_inside(const GameFolder *folder, const char *path) {
    Arena *arena = folder->arena;
    const char *root = qs_format(arena, "%s/", strcmp(folder->path, "/") == 0 ? "" : folder->path);
    const char *full = qs_format(arena, "%s%s", root, path);
    // A new file is wherever the nearest folder above it really is.
    const char *existing = full;
    struct stat status;
    while (lstat(existing, &status) != 0) {
        existing = folder_of(arena, existing);
    }
    bool is_inside =
        is_plain_path(path) && stat(existing, &status) == 0 &&
        slice_starts_with(slice_of(qs_format(arena, "%s/", real_path(arena, existing))), root);
    return is_inside ? full : NULL;
}

Slice read_inside(const GameFolder *folder, const char *path) {
    const char *full = path_inside(folder, path);
    Slice bytes;
    return full && read_file(folder->arena, full, &bytes) ? bytes : (Slice){0};
}

static Slice read_for_draft(void *folder, const char *path) {
    return read_inside(folder, path);
}

Drafts drafts_of(GameFolder *folder) {
    return (Drafts){.arena = folder->arena, .read = read_for_draft, .context = folder};
}

static Writing refuse_batch(Drafts *drafts, const char *path, const BatchOutcome *outcome) {
    qs_refuse_edit(drafts, "can't write '%s': %s", path, strerror(outcome->cause));
    for (uint32_t i = 0; i < outcome->left_changed.count; i++) {
        qs_refuse_edit(drafts, "%s\n%s", drafts->refusal, outcome->left_changed.items[i]);
    }
    return outcome->left_changed.count > 0 ? WRITTEN_IN_PART : WRITE_FAILED;
}

static Writing write_locked(const GameFolder *folder, Drafts *drafts) {
    LIST(FileChange) changes = {0};
    Lines paths = {0};
    for (uint32_t i = 0; i < drafts->files.count; i++) {
        const Draft *draft = drafts->files.items[i];
        if (!draft_is_changed(draft)) {
            continue;
        }
        if (!same_file_bytes(draft->before, read_inside(folder, draft->path))) {
            qs_refuse_edit(drafts, "'%s' has been changed by another program", draft->path);
            return WRITE_IS_STALE;
        }
        const char *full = path_inside(folder, draft->path);
        if (!full) {
            return refuse_batch(drafts, draft->path, &(BatchOutcome){.cause = EPERM});
        }
        ARENA_PUSH(folder->arena, changes, (FileChange){full, draft->before, draft->after});
        ARENA_PUSH(folder->arena, paths, draft->path);
    }
    BatchOutcome outcome = change_files(folder->arena, changes.items, changes.count);
    return outcome.failed < paths.count
               ? refuse_batch(drafts, paths.items[outcome.failed], &outcome)
               : WRITTEN;
}

Writing write_drafts(const GameFolder *folder, Drafts *drafts) {
    int lock = lock_folder(folder->path);
    if (lock < 0) {
        qs_refuse_edit(drafts, "can't write in '%s': %s", folder->path, strerror(errno));
        return WRITE_FAILED;
    }
    Writing writing = write_locked(folder, drafts);
    unlock_folder(lock);
    return writing;
}
