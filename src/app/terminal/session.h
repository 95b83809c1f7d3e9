// A person's sitting at a game: the play, its saves and its recording, and what they have yet to
// read. It neither draws nor reads keys.
#pragma once

#include "app/output.h"
#include "app/saves/saves.h"
#include "app/terminal/recording.h"

typedef struct Notice {
    Style style;
    const char *text;
} Notice;

// It must stay where it is.
typedef struct Session {
    const Arguments *arguments;
    Game *game;
    qs_Play *play; // NULL until a game has been started or loaded
    Runner *runner;
    Saves saves;
    Recording recording;
    uint64_t seed;
    bool seed_is_fixed;
    uint64_t changes;   // counts up whenever the play does
    uint64_t autosaved; // `changes`, at the last autosave
    bool autosave_failed;
    bool loaded_older_save; // in the command being played: one that a replay wouldn't have

    LIST(Notice) notices; // of the last thing done
    const char *credits;  // likewise; NULL unless it won the game
    Arena notice_arena;

    uint64_t files_seen;  // by --watch
    uint64_t faults_seen; // covers the errors of a broken edit; 0 if the game compiles
} Session;

// False after complaining of the arguments; there is then nothing to close.
bool open_session(Session *session, const Arguments *arguments, Game *game);
ExitStatus close_session(Session *session);

void add_notice(Session *session, Style style, const char *format, ...) PRINTF_LIKE(3, 4);
void clear_notices(Session *session);

// Each of these tells how it went in the notices.
void start_new_game(Session *session);
bool load_game(Session *session, int slot);
Outcome play_command_line(Session *session, const char *line);
void pick_option(Session *session, const qs_Option *option);

// Saves the play if it has changed, unless it is in a choice or has ended.
void autosave(Session *session);

// Goes on with `play` in place of the present one, with nothing to undo. `cause` is for the
// recording, and NULL if a replay starts in this same state.
void adopt_play(Session *session, qs_Play *play, const char *cause);
void end_play(Session *session);

// ---- watch.c ----

enum { WATCH_MILLISECONDS = 250 };

bool is_watching(const Session *session);
void start_watching(Session *session);

// Reloads the game if its files have changed. True if there is something new to show.
bool follow_edits(Session *session);

// Takes up the game as its files now stand, if it compiles and the play fits it.
bool reload_game(Session *session);
