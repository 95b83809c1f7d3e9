#include "app/check_replays.h"

#include "app/check_report.h"
#include "app/files.h"
#include "app/output.h"
#include "app/window/trap_picture.h"

#include <errno.h>
#include <unistd.h>

static bool cannot_write(const char *folder) {
    complain(STATUS_FAILED, "can't write the replays in '%s': %s", folder, strerror(errno));
    return false;
}

static bool write_script(Arena *arena, const char *folder, const char *name, const Replay *replay,
                         const char *comment) {
    const char *path = qs_format(arena, "%s/%s.play", folder, name);
    return replace_file(arena, path, slice_of(replay_script(arena, replay, comment))) ||
           cannot_write(folder);
}

static bool write_picture(Arena *arena, const Game *game, const Finding *finding,
                          const char *path) {
    // One from an earlier check would show some other trap than the script beside it.
    (void)unlink(path);
    if (!finding->scene) {
        return true;
    }
#ifdef QUESTSMITH_WINDOW
    return write_trap_picture(arena, game, finding, path);
#else
    (void)arena;
    (void)game;
    complain(STATUS_FINE, "wrote no picture '%s': this program was built without a window", path);
    return true;
#endif
}

bool write_replays(Arena *arena, const char *folder, const Game *game, const CheckReport *report) {
    if (!make_folders(arena, folder)) {
        return cannot_write(folder);
    }
    bool is_fine = !report->walkthrough ||
                   write_script(arena, folder, "walkthrough", report->walkthrough, "A way to win.");
    for (uint32_t i = 0, number = 0; is_fine && i < report->findings.count; i++) {
        const Finding *finding = &report->findings.items[i];
        if (finding->replay) {
            const char *code = finding->diagnostic.code;
            const char *name = qs_format(arena, "%s-%u", code, ++number);
            const char *comment = qs_format(arena, "%s: %s", code, finding->diagnostic.text);
            is_fine =
                write_script(arena, folder, name, finding->replay, comment) &&
                write_picture(arena, game, finding, qs_format(arena, "%s/%s.png", folder, name));
        }
    }
    return is_fine;
}
