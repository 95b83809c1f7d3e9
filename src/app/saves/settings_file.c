#include "app/saves/settings_file.h"

#include "app/files.h"

#include <errno.h>

static const char *settings_path(Arena *arena, const Shelf *shelf) {
    return qs_format(arena, "%s/settings.txt", shelf->folder);
}

const char *read_settings_file(Arena *arena, const Shelf *shelf) {
    Slice text;
    return shelf->folder && read_file(arena, settings_path(arena, shelf), &text) ? text.data : NULL;
}

const char *write_settings_file(Arena *arena, const Shelf *shelf, const char *text) {
    int lock;
    const char *failure = lock_shelf(arena, shelf, &lock);
    if (failure) {
        return failure;
    }
    const char *path = settings_path(arena, shelf);
    if (!replace_file(arena, path, slice_of(text))) {
        failure = qs_format(arena, "can't write '%s': %s", path, strerror(errno));
    }
    unlock_folder(lock);
    return failure;
}
