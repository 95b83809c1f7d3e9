// Holds a check's report against what the buttons can really do.
#pragma once

#include "check/check.h"
#include "check/oracle/button_search.h"

// What the oracle makes of a game by itself, with coarse gestures.
typedef enum Truth { TRUTH_TOO_LARGE, TRUTH_SAFE, TRUTH_TRAP, TRUTH_UNWINNABLE, TRUTH_COUNT } Truth;

typedef struct Comparison {
    Arena *arena;
    ButtonGraph *graph; // coarse, from a new game. It gains the wins that finer searches find
    const CheckReport *report;
    bool doubts_refutations; // look for a way out of each trap with fine gestures too

    const char *fault; // the first thing that the report has wrong, or NULL
    uint32_t trap;     // the state that a wrong `proved` overlooks, or NONE
    bool is_doubtful;  // they disagree, but the fine search that would settle it was too large
} Comparison;

Truth truth_of(const ButtonGraph *graph);
const char *truth_word(Truth truth);

// Fills in the last three members.
void compare_with_buttons(Comparison *comparison);

// The play that a script leaves, or NULL if one of its lines fails.
qs_Play *play_script(const qs_Game *game, const Replay *script);
