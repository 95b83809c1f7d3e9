// --watch. Any change in the game's folder compiles it again, since an edit may also supply a file
// that was missing. The player hears of it only if the result differs.
#include "app/terminal/session.h"

#include "app/files.h"
#include "base/hash.h"
#include "base/table.h"

#include <sys/stat.h>

// A game file may lie in a folder as large as the user's home.
enum { MOST_FILES = 5000 };

bool is_watching(const Session *session) {
    return has_flag(session->arguments, "--watch");
}

// Covers names, sizes and times, nearest files first.
static uint64_t stamp_files(const Game *game) {
    Arena arena;
    qs_arena_init(&arena, heap);
    Lines paths = {0};
    ARENA_PUSH(&arena, paths, game->main_file);
    ARENA_PUSH(&arena, paths, folder_of(&arena, game->main_file));
    uint64_t stamp = 0;
    for (uint32_t i = 0; i < paths.count; i++) {
        struct stat status;
        if (lstat(paths.items[i], &status) != 0) {
            continue;
        }
        if (!S_ISDIR(status.st_mode)) {
            int64_t facts[] = {status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
            stamp = qs_hash_bytes(qs_hash_bytes(stamp, slice_of(paths.items[i])), KEY_OF(facts));
        } else if (paths.count < MOST_FILES) {
            Lines inside = find_files(&arena, paths.items[i], "*");
            for (uint32_t j = 0; j < inside.count; j++) {
                ARENA_PUSH(&arena, paths, inside.items[j]);
            }
        }
    }
    qs_arena_release(&arena);
    return stamp;
}

void start_watching(Session *session) {
    session->files_seen = is_watching(session) ? stamp_files(session->game) : 0;
}

static bool is_same_game(const Game *a, const Game *b) {
    Slice first, second;
    first.data = qs_build_image(a->build, &first.length);
    second.data = qs_build_image(b->build, &second.length);
    return slice_equals(first, second);
}

static uint64_t stamp_diagnostics(const Game *game) {
    size_t count;
    const qs_Diagnostic *diagnostics = qs_build_diagnostics(game->build, &count);
    uint64_t stamp = 1;
    for (size_t i = 0; i < count; i++) {
        stamp = qs_hash_bytes(stamp + diagnostics[i].where.line, slice_of(diagnostics[i].text));
    }
    return stamp;
}

static void tell_diagnostics(Session *session, const Game *game) {
    size_t count;
    const qs_Diagnostic *diagnostics = qs_build_diagnostics(game->build, &count);
    for (size_t i = 0; i < count; i++) {
        add_notice(session, diagnostics[i].is_error ? STYLE_BAD : STYLE_WARNING, "%s",
                   diagnostic_text(&session->notice_arena, game->folder, &diagnostics[i]));
    }
}

// The session's play, carried over to the edited game. NULL after saying why it can't be.
static qs_Play *carry_over(Session *session, const Game *edited) {
    const char *snapshot;
    require_memory(qs_play_save_json(session->play, &snapshot) == QS_OK);
    qs_Play *play = start_play(edited, session->seed, false);
    skip_events(play);
    if (qs_play_load_json(play, snapshot, strlen(snapshot)) != QS_OK) {
        add_notice(session, STYLE_BAD,
                   "This play doesn't fit the edited game: %s. Start a new game to see the edit.",
                   take_failure(play, &session->notice_arena));
        qs_play_destroy(play);
        return NULL;
    }
    return play;
}

// Leaves in *edited whichever game is no longer needed.
static void switch_to(Session *session, Game *edited) {
    qs_Play *play = session->play ? carry_over(session, edited) : NULL;
    if (session->play && !play) {
        return;
    }
    Game old = *session->game;
    *session->game = *edited;
    *edited = old;
    add_notice(session, STYLE_GOOD, "Reloaded the game.");
    if (play) {
        adopt_play(session, play, "The game was edited.");
    }
}

bool reload_game(Session *session) {
    Game edited = compile_game(session->arguments->arena, session->game->path);
    uint64_t faults = edited.compiled ? 0 : stamp_diagnostics(&edited);
    bool is_news = faults != session->faults_seen ||
                   (edited.compiled && !is_same_game(&edited, session->game));
    session->faults_seen = faults;
    if (is_news) {
        clear_notices(session);
        tell_diagnostics(session, &edited);
        if (edited.compiled) {
            switch_to(session, &edited);
        } else {
            add_notice(session, STYLE_WARNING,
                       "The edit has errors, so you are still playing the game as it was.");
        }
    }
    close_game(&edited);
    return is_news;
}

bool follow_edits(Session *session) {
    uint64_t seen = session->files_seen;
    start_watching(session);
    return seen != session->files_seen && reload_game(session);
}
