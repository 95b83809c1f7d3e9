// Playing the game: its commands, what it says, and its saves and recording.
#pragma once

#include "view/view.h"

// Something to read. On a page it is an item; in a level it becomes a Speech.
typedef struct Notice {
    PageItemKind kind; // PAGE_MESSAGE for the game's own words, or PAGE_NOTE or PAGE_WARNING
    const char *text;
    const char *speaker;
    qs_ObjectId object;
} Notice;

typedef struct Session {
    uint64_t seed;
    bool seed_is_fixed;
    bool has_played;      // so a new game isn't where a replay starts
    bool has_moved;       // since the play began; until then the autosave is left alone
    bool is_unsaved;      // it has changed since the last autosave
    bool autosave_failed; // which is said only once
    char store_warning[400];
    double unplayed;       // ticks that are due; the fraction places things between two ticks
    LIST(qs_Play *) undos; // the state before each pick, oldest first

    LIST(Notice) notices; // of the last thing done
    const char *credits;  // or NULL
    Arena notice_arena;

    qs_Input held; // what the recording has yet to write, and for how many ticks
    uint32_t held_ticks;

    LIST(ViewProfile) profiles; // as last read from the store
    Arena profile_arena;
} Session;

// ---- session.c ----

void qs_notify(View *view, PageItemKind kind, const char *format, ...) PRINTF_LIKE(3, 4);

// For the engine's and the store's sentences, which lack their capital and full stop.
void qs_notify_failure(View *view, const char *failure);

void qs_clear_notices(View *view);

// Keeps only the game's own words.
void qs_clear_status(View *view);

// Takes in the play's unread events.
void qs_read_events(View *view);

// With no events waiting. NULL after saying that memory ran out.
qs_Play *qs_blank_play(View *view, const qs_Game *game);

// NULL when out of memory.
qs_Play *qs_copy_play(View *view, const qs_Play *play);

// Goes on with `play`, or with NULL goes to the title. `cause` is for the recording, and NULL if a
// replay starts in this same state.
void qs_replace_play(View *view, qs_Play *play, const char *cause);

// To the title screen, after writing the autosave.
void qs_leave_play(View *view);

void qs_new_game(View *view);
void qs_pick(View *view, qs_Option option);
void qs_undo(View *view);

// After a command that the player chose from a page.
void qs_follow_command(View *view);

// Plays the ticks that are due.
void qs_pass_time(View *view, double seconds);

// Brings in another player. False if that can't be done now.
bool qs_join(View *view);
int qs_player_count(const View *view);

// ---- recording.c ----

void qs_record(View *view, const char *format, ...) PRINTF_LIKE(2, 3);
void qs_record_tick(View *view, const qs_Input *input);
void qs_record_pick(View *view, const qs_Option *option);
void qs_record_jump(View *view, const char *cause);

// Writes the buttons that are being held. Something other than a tick must come next.
void qs_finish_input_line(View *view);

// ---- saving.c ----

void qs_read_profiles(View *view);

// Empty if it hasn't been saved to yet.
ViewProfile qs_current_profile(const View *view);

// The last saved to, or -1.
int qs_newest_slot(const ViewProfile *profile);

bool qs_save_game(View *view, int slot);
bool qs_load_game(View *view, int slot);
void qs_autosave(View *view);
void qs_lose_run(View *view, int day);

// Gives `to` the state of `from`, a play of another version of the game.
qs_Status qs_carry_state(View *view, const qs_Play *from, qs_Play *to);

// Says why a load was refused: by the play's error, or else by `failure`.
void qs_notify_refused_load(View *view, qs_Play *play, const char *failure);
