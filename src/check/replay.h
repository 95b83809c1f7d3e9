// Plays a witness as a script on the real runtime, from a new game, as `questsmith run` would.
#pragma once

#include "check/outlook.h"

typedef struct Playback {
    Replay *replay;
    qs_Play *play;   // at the end
    qs_Play *before; // just before the last turn; the same as `play` if that is the start
    uint32_t last_turn_line;
    uint64_t *last_triggers; // that the last turn started
    LIST(qs_Event) errors;
} Playback;

// False if the runtime doesn't go along. The two plays last until qs_drop_plays.
bool qs_play_back(Checker *checker, const Witness *witness, Playback *playback);

// ---- trap_note.c ----

// Says what the last move of a playback cost. Gives where that move is in the files.
uint32_t qs_write_trap_note(Checker *checker, const Matcher *matcher, const Witness *witness,
                            const Playback *playback, const Outlook *after, Buffer *note);
