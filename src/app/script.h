// Plays a script from start to end, for `run` and `test`.
#pragma once

#include "app/game.h"
#include "play/runner.h"

// A comment of a recording that holds a snapshot: play went on from there, with nothing to undo.
#define JUMP_COMMENT "#! jump to "

typedef enum Telling { TELL_PROBLEMS, TELL_TEXT, TELL_JSON } Telling;

// The first error of a script.
typedef struct ScriptFault {
    Arena *arena;     // for the text
    const char *text; // NULL while there is none
    uint32_t line;    // of the script; 0 before its first
} ScriptFault;

typedef struct ScriptDef {
    const Game *game;
    qs_Play *play;
    const char *path; // NULL for standard input
    Telling telling;  // problems go to standard error whichever it is
    SlotStore slots;  // zeroed, or from slot_store
    // Optional: hears each event as well.
    void (*overhear)(void *context, const qs_Event *event);
    void *overhear_context;
    ScriptFault *fault; // optional
} ScriptDef;

// Plays one line, which may be a jump: that replaces the runner with a new one from `def`. False if
// the line fails, which ends a script.
bool play_script_line(Runner **runner, const RunnerDef *def, const char *line);

ExitStatus play_script(const ScriptDef *def);
