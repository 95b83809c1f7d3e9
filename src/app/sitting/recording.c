#include "app/sitting/recording.h"

#include "app/files.h"
#include "app/output.h"
#include "app/script.h"

#include <errno.h>
#include <inttypes.h>

static void write_line(Recording *recording, const char *start, const char *rest) {
    if (recording->file && !recording->failure &&
        (fprintf(recording->file, "%s%s\n", start, rest) < 0 || fflush(recording->file) != 0)) {
        recording->failure = errno;
    }
}

ExitStatus open_recording(Recording *recording, Arena *arena, const char *path, const Game *game,
                          uint64_t seed) {
    if (strcmp(real_path(arena, path), game->main_file) == 0) {
        return complain(STATUS_UNREADABLE, "a recording in '%s' would overwrite the game", path);
    }
    *recording = (Recording){.file = fopen(path, "w"), .path = path};
    if (!recording->file) {
        return complain(STATUS_FAILED, "can't write '%s': %s", path, strerror(errno));
    }
    write_line(recording, "# Recorded with ", qs_format(arena, "--seed %" PRIu64, seed));
    return STATUS_FINE;
}

void record_line(Recording *recording, const char *line) {
    write_line(recording, line, "");
}

void record_jump(Recording *recording, qs_Play *play, const char *cause) {
    if (recording->file) {
        const char *snapshot;
        require_memory(qs_play_save_json(play, &snapshot) == QS_OK);
        write_line(recording, "# ", cause);
        write_line(recording, JUMP_COMMENT, snapshot);
    }
}

bool close_recording(Recording *recording) {
    if (recording->file && fclose(recording->file) != 0 && !recording->failure) {
        recording->failure = errno;
    }
    if (recording->failure) {
        complain(STATUS_FAILED, "the recording in '%s' is cut short: %s", recording->path,
                 strerror(recording->failure));
    }
    return !recording->failure;
}
