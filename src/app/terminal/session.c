#include "app/terminal/session.h"

#include "app/report.h"
#include "app/safe_text.h"
#include "base/hash.h"

#include <ctype.h>
#include <time.h>

void add_notice(Session *session, Style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Notice notice = {style, qs_format_list(&session->notice_arena, format, arguments)};
    va_end(arguments);
    ARENA_PUSH(&session->notice_arena, session->notices, notice);
}

void clear_notices(Session *session) {
    qs_arena_reset(&session->notice_arena);
    memset(&session->notices, 0, sizeof session->notices);
    session->credits = NULL;
}

// For the engine's sentences, which start in lower case and have no full stop.
static void add_sentence(Session *session, Style style, const char *text) {
    add_notice(session, style, "%c%s.", toupper((unsigned char)text[0]), text + (text[0] != '\0'));
}

static void hear_event(void *context, const qs_Event *event) {
    Session *session = context;
    const char *text = event_text(&session->notice_arena, session->game->folder, event);
    Style alarm = event->kind == QS_EVENT_ERROR ? STYLE_BAD : STYLE_WARNING;
    switch (event->kind) {
    case QS_EVENT_MESSAGE:
        add_notice(session, STYLE_NEWS, "%s", text);
        break;
    case QS_EVENT_WORKSHOP:
        if (text) {
            add_notice(session, STYLE_PLAIN, "%s", text);
        }
        break;
    case QS_EVENT_CREDITS:
        session->credits = text;
        break;
    case QS_EVENT_ERROR:
    case QS_EVENT_WARNING:
        if (event->where.file) {
            add_notice(session, alarm, "%s", text);
        } else {
            add_sentence(session, alarm, event->text);
        }
        break;
    default:
        break; // an ending shows as the scene
    }
}

static void hear_value(void *context, qs_Value value) {
    Session *session = context;
    add_notice(session, STYLE_PLAIN, "%s", value_text(&session->notice_arena, value));
}

static void hear_warning(void *context, const char *text) {
    add_sentence(context, STYLE_WARNING, text);
}

static void hear_state(void *context, qs_Play *play) {
    Session *session = context;
    add_notice(session, STYLE_PLAIN, "%s",
               state_text(&session->notice_arena, session->game->compiled, play));
}

static void hear_selection(void *context, qs_Play *play, const qs_ObjectId *objects, size_t count) {
    Session *session = context;
    add_notice(session, STYLE_PLAIN, "%s",
               selection_text(&session->notice_arena, play, objects, count));
}

static const char *save_for_runner(void *context, int slot, qs_Play *play) {
    Session *session = context;
    const char *failure = save_slot(&session->saves, slot, play);
    if (!failure) {
        session->recording.saved |= 1U << slot;
        add_notice(session, STYLE_GOOD, "Saved in slot %d.", slot);
    }
    return failure;
}

static const char *load_for_runner(void *context, int slot, qs_Play *play) {
    Session *session = context;
    const char *failure = load_slot(&session->saves, slot, play);
    if (!failure) {
        session->loaded_older_save =
            session->recording.file && !(session->recording.saved >> slot & 1);
        add_notice(session, STYLE_GOOD, "Loaded slot %d.", slot);
    }
    return failure;
}

static void keep_run_for_runner(void *context, qs_Play *play) {
    keep_run(&((Session *)context)->saves, play);
}

void end_play(Session *session) {
    if (session->play) {
        qs_runner_destroy(session->runner);
        qs_play_destroy(session->play);
        session->play = NULL;
    }
}

static void start_runner(Session *session, const char *cause) {
    session->runner = qs_runner_create(&(RunnerDef){
        .play = session->play,
        .slots = {save_for_runner, load_for_runner, session},
        .keep_run = keep_run_for_runner,
        .listener = {hear_event, hear_value, hear_warning, hear_state, hear_selection, session},
        .allocator = heap,
    });
    qs_runner_flush(session->runner);
    if (cause) {
        record_jump(&session->recording, session->play, cause);
    }
}

void adopt_play(Session *session, qs_Play *play, const char *cause) {
    end_play(session);
    session->play = play;
    start_runner(session, cause);
    session->autosaved = ++session->changes; // only a move replaces the autosave
}

static uint64_t fresh_seed(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return hash_add((uint64_t)now.tv_sec, (uint64_t)now.tv_nsec);
}

static qs_Play *fresh_play(const Session *session) {
    return start_play(session->game, session->seed_is_fixed ? session->seed : fresh_seed(), false);
}

void start_new_game(Session *session) {
    if (is_watching(session)) {
        end_play(session);
        reload_game(session); // an edit that the old play didn't fit
    }
    adopt_play(session, fresh_play(session), session->changes ? "A new game began." : NULL);
}

bool load_game(Session *session, int slot) {
    if (session->play && slot != AUTOSAVE) {
        return play_command_line(session, qs_format(&session->notice_arena, "load %d", slot)) !=
               OUTCOME_FAILED;
    }
    qs_Play *play = fresh_play(session);
    skip_events(play);
    const char *failure = load_slot(&session->saves, slot, play);
    if (failure) {
        add_sentence(session, STYLE_BAD, failure);
        qs_play_destroy(play);
        return false;
    }
    adopt_play(session, play, "A save was loaded.");
    return true;
}

void autosave(Session *session) {
    if (!session->play || session->autosaved == session->changes || session->saves.note.path) {
        return;
    }
    qs_Mode mode = qs_play_scene(session->play).mode;
    if (mode != QS_MODE_MENU && mode != QS_MODE_LEVEL) {
        return;
    }
    const char *failure = save_slot(&session->saves, AUTOSAVE, session->play);
    if (failure && !session->autosave_failed) {
        add_notice(session, STYLE_WARNING, "The autosave failed: %s.", failure);
    }
    session->autosave_failed = failure != NULL;
    session->autosaved = session->changes;
}

static Outcome follow_up(Session *session, const char *line, Outcome outcome) {
    bool has_changed = qs_runner_has_changed(session->runner);
    if (session->loaded_older_save) {
        session->loaded_older_save = false;
        qs_runner_destroy(session->runner);
        start_runner(session, "A save was loaded.");
    } else if (outcome != OUTCOME_FAILED) {
        record_line(&session->recording, line);
    } else if (has_changed) { // time passed before it failed
        record_line(&session->recording, qs_format(&session->notice_arena, "try %s", line));
    }
    if (has_changed) {
        session->changes++;
        autosave(session);
    }
    return outcome;
}

Outcome play_command_line(Session *session, const char *line) {
    return follow_up(session, line, qs_runner_do(session->runner, line));
}

// The names are the game's own, so equal ones are the same pointer.
static Lines items_held(Session *session) {
    Lines items = {0};
    uint32_t cursor = 0;
    for (const char *name; (name = qs_play_next_item(session->play, &cursor));) {
        ARENA_PUSH(&session->notice_arena, items, name);
    }
    return items;
}

static void list_difference(Buffer *text, const char *lead, Lines items, Lines others) {
    size_t listed = 0;
    for (uint32_t i = 0; i < items.count; i++) {
        uint32_t same = 0;
        while (same < others.count && others.items[same] != items.items[i]) {
            same++;
        }
        if (same == others.count) {
            qs_append_format(text, "%s%s", listed++ == 0 ? lead : ", ", items.items[i]);
        }
    }
    qs_append_text(text, listed > 0 ? "." : "");
}

void pick_option(Session *session, const qs_Option *option) {
    const char *line =
        qs_copy_text(&session->notice_arena, slice_of(qs_runner_line_for(session->runner, option)));
    Lines before = items_held(session);
    follow_up(session, line, qs_runner_pick(session->runner, option));

    Lines after = items_held(session);
    Buffer news = {.allocator = &session->notice_arena.allocator};
    list_difference(&news, " Gained: ", after, before);
    list_difference(&news, " Gone: ", before, after);
    if (news.bytes.count > 0 && !qs_play_scene(session->play).ending) {
        add_notice(session, STYLE_GOOD, "%s", qs_buffer_text(&news) + 1);
    }
}

bool open_session(Session *session, const Arguments *arguments, Game *game) {
    const char *record_path = flag_value(arguments, "--record");
    // A recording has the seed that `run` and `test` use, unless another is asked for.
    *session = (Session){.arguments = arguments,
                         .game = game,
                         .seed = 1,
                         .seed_is_fixed = record_path || has_flag(arguments, "--seed")};
    qs_arena_init(&session->notice_arena, heap);
    if (!flag_whole_number(arguments, "--seed", &session->seed) ||
        !open_saves(&session->saves, arguments, game)) {
        return false;
    }
    session->saves.warn = hear_warning;
    session->saves.warn_context = session;

    qs_Play *play = fresh_play(session);
    bool ready = apply_from_flag(arguments, play) &&
                 (!record_path || open_recording(&session->recording, arguments->arena, record_path,
                                                 game, session->seed));
    if (ready && has_flag(arguments, "--from")) {
        adopt_play(session, play, "Play began from a save string.");
    } else {
        qs_play_destroy(play);
    }
    start_watching(session);
    return ready;
}

ExitStatus close_session(Session *session) {
    end_play(session);
    close_saves(&session->saves);
    qs_arena_release(&session->notice_arena);
    return close_recording(&session->recording) ? STATUS_FINE : STATUS_FAILED;
}
