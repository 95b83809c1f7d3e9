// Plays a script from start to end, for `run` and `test`.
#pragma once

#include "app/game.h"
#include "play/runner.h"

// A comment of a recording that holds a snapshot: play went on from there, with nothing to undo.
#define JUMP_COMMENT "#! jump to "

typedef enum Telling { TELL_PROBLEMS, TELL_TEXT, TELL_JSON } Telling;

typedef struct ScriptDef {
    const Game *game;
    qs_Play *play;
    const char *path; // NULL for standard input
    Telling telling;  // problems go to standard error whichever it is
    SlotStore slots;  // zeroed, or from slot_store
    // Optional: hears each event as well.
    void (*overhear)(void *context, const qs_Event *event);
    void *overhear_context;
} ScriptDef;

ExitStatus play_script(const ScriptDef *def);
