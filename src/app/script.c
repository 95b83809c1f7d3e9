#include "app/script.h"

#include "app/files.h"
#include "app/line_reader.h"
#include "app/output.h"
#include "app/report.h"
#include "app/saves/saves.h"
#include "base/codes.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

typedef struct Script {
    ScriptDef def;
    LineReader reader;
    const char *line; // the one being played, or NULL
    bool saw_error;
    Arena scratch; // emptied after each line
} Script;

static void tell(const Script *script, const char *text) {
    if (text && script->def.telling == TELL_TEXT) {
        print(stdout, "%s\n", text);
    }
}

// The script's path as JSON gives it: from the game's folder, if it lies there.
static const char *path_in_game(Script *script) {
    const char *folder = qs_format(&script->scratch, "%s/",
                                   folder_of(&script->scratch, script->def.game->main_file));
    const char *real = real_path(&script->scratch, script->def.path);
    return slice_starts_with(slice_of(real), folder) ? real + strlen(folder) : script->def.path;
}

// A problem with no position in the game is put at the script's line.
static void report_problem(Script *script, qs_Event event) {
    bool in_script = !event.where.file && script->line;
    if (in_script) {
        event.where =
            (qs_Where){script->def.path ? script->def.path : "<stdin>", script->reader.number, 1};
    }
    qs_Diagnostic diagnostic = event_diagnostic(&event);
    diagnostic.excerpt = in_script ? shorten(&script->scratch, script->line, 100) : "";
    print_diagnostic(in_script ? "" : script->def.game->folder, &diagnostic);
    if (script->def.telling == TELL_JSON) {
        if (in_script && script->def.path) {
            event.where.file = path_in_game(script);
        }
        print_event_json(&event);
    }
    ScriptFault *fault = script->def.fault;
    if (diagnostic.is_error && fault && !fault->text) {
        fault->text = qs_copy_text(fault->arena, slice_of(event.text));
        fault->line = script->reader.number;
    }
    script->saw_error |= diagnostic.is_error;
}

static void hear_event(void *context, const qs_Event *event) {
    Script *script = context;
    if (script->def.overhear) {
        script->def.overhear(script->def.overhear_context, event);
    }
    if (event->kind == QS_EVENT_ERROR || event->kind == QS_EVENT_WARNING) {
        report_problem(script, *event);
    } else if (script->def.telling == TELL_JSON) {
        print_event_json(event);
    } else {
        tell(script, event_text(&script->scratch, script->def.game->folder, event));
    }
}

static void hear_value(void *context, qs_Value value) {
    Script *script = context;
    if (script->def.telling == TELL_JSON) {
        print_value_json(value);
    } else {
        tell(script, value_text(&script->scratch, value));
    }
}

static void hear_refusal(void *context, const char *reason) {
    Script *script = context;
    if (script->def.telling == TELL_JSON) {
        print_refusal_json(reason);
    } else {
        tell(script, qs_format(&script->scratch, "(refused: %s)", reason));
    }
}

static void hear_state(void *context, qs_Play *play) {
    Script *script = context;
    if (script->def.telling == TELL_JSON) {
        print_state_json(script->def.game->compiled, play);
    } else {
        tell(script, state_text(&script->scratch, script->def.game->compiled, play));
    }
}

static void hear_selection(void *context, qs_Play *play, const qs_ObjectId *objects, size_t count) {
    Script *script = context;
    if (script->def.telling == TELL_JSON) {
        print_selection_json(play, objects, count);
    } else {
        tell(script, selection_text(&script->scratch, play, objects, count));
    }
}

bool play_script_line(Runner **runner, const RunnerDef *def, const char *line) {
    if (!slice_starts_with(slice_of(line), JUMP_COMMENT "{")) {
        return qs_runner_do(*runner, line) != OUTCOME_FAILED;
    }
    Slice snapshot = slice_from(slice_of(line), strlen(JUMP_COMMENT));
    qs_runner_destroy(*runner);
    bool loaded = qs_play_load_json(def->play, snapshot.data, snapshot.length) == QS_OK;
    *runner = qs_runner_create(def);
    qs_runner_flush(*runner);
    return loaded;
}

static ExitStatus report_unreadable(Script *script, const char *cause) {
    const char *path = script->def.path ? script->def.path : "<stdin>";
    script->line = NULL;
    report_problem(script,
                   (qs_Event){.kind = QS_EVENT_ERROR,
                              .name = qs_code_info(CODE_FILE_UNREADABLE)->id,
                              .text = qs_format(&script->scratch, "can't read the script '%s': %s",
                                                path, cause)});
    return STATUS_UNREADABLE;
}

static ExitStatus play_lines(Script *script) {
    RunnerDef def = {
        .play = script->def.play,
        .slots = script->def.slots,
        .listener = {hear_event, hear_value, hear_refusal, hear_state, hear_selection, script},
        .allocator = heap,
    };
    Runner *runner = qs_runner_create(&def);
    qs_runner_flush(runner);
    do {
        qs_arena_reset(&script->scratch);
        if (!has_whole_line(&script->reader)) {
            flush_output(); // whoever writes the next line may be waiting for this answer
        }
        script->line = read_line(&script->reader);
    } while (script->line && play_script_line(&runner, &def, script->line));
    qs_runner_destroy(runner);
    if (script->reader.problem) {
        return report_unreadable(script, script->reader.problem);
    }
    const Saves *saves = script->def.slots.context;
    return script->saw_error || (saves && saves->has_failed_to_keep_run) ? STATUS_FAILED
                                                                         : STATUS_FINE;
}

ExitStatus play_script(const ScriptDef *def) {
    Script script = {.def = *def,
                     .reader.file = def->path ? open(def->path, O_RDONLY) : STDIN_FILENO};
    qs_arena_init(&script.scratch, heap);
    ExitStatus status =
        script.reader.file < 0 ? report_unreadable(&script, strerror(errno)) : play_lines(&script);
    if (def->path && script.reader.file >= 0) {
        close(script.reader.file);
    }
    release_reader(&script.reader);
    qs_arena_release(&script.scratch);
    return status;
}
