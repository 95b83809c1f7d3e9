#include "view/state.h"

#include "runtime/intervene.h"

enum { MOST_UNDOS = 200, MOST_OBJECTS_IN_UNDOS = 300000, MOST_NOTICES = 500 };

// A frame that comes later than this is a stall, and the game doesn't hurry to catch up with it.
#define LONGEST_FRAME 0.25

// ---- Notices ----

static void add_notice(View *view, Notice notice) {
    if (view->session.notices.count < MOST_NOTICES) {
        LIST_PUSH(&view->allocator, view->session.notices, notice);
    }
}

void qs_notify(View *view, PageItemKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = qs_format_list(&view->session.notice_arena, format, arguments);
    va_end(arguments);
    add_notice(view, (Notice){.kind = kind, .text = text});
}

void qs_notify_failure(View *view, const char *failure) {
    qs_notify(view, PAGE_WARNING, "%s", qs_sentence(&view->session.notice_arena, failure));
}

void qs_clear_notices(View *view) {
    qs_arena_reset(&view->session.notice_arena);
    view->session.notices.count = 0;
    view->session.credits = NULL;
}

void qs_clear_status(View *view) {
    Session *session = &view->session;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < session->notices.count; i++) {
        session->notices.items[kept] = session->notices.items[i];
        kept += session->notices.items[i].kind == PAGE_MESSAGE;
    }
    session->notices.count = kept;
}

void qs_view_hear(View *view, const qs_Event *event) {
    Arena *arena = &view->session.notice_arena;
    switch (event->kind) {
    case QS_EVENT_MESSAGE:
        add_notice(view, (Notice){PAGE_MESSAGE, qs_copy_text(arena, slice_of(event->text)),
                                  event->name ? qs_copy_text(arena, slice_of(event->name)) : NULL,
                                  event->object});
        break;
    case QS_EVENT_CREDITS:
        view->session.credits = qs_copy_text(arena, slice_of(event->text));
        break;
    case QS_EVENT_ENDING:
        qs_sound(view, event->win ? "win" : "lose", 1);
        break;
    case QS_EVENT_SOUND:
        qs_sound(view, event->name, 1);
        break;
    case QS_EVENT_ERROR:
    case QS_EVENT_WARNING:
        if (event->where.file) {
            qs_notify(view, PAGE_WARNING, "%s:%u: %s", event->where.file, event->where.line,
                      event->text);
        } else {
            qs_notify_failure(view, event->text);
        }
        break;
    default:
        qs_stage_event(view, event);
    }
}

// A run is kept at the end of each day, and cleared when it is lost.
static void close_day(View *view, int day, bool is_lost) {
    if (run_is_lost(view->play)) {
        qs_lose_run(view, day);
    } else if (!play_has_ended(view->play)) {
        view->session.is_unsaved = true;
        qs_autosave(view);
        qs_open_screen(view, SCREEN_SUMMARY, is_lost ? -day : day);
        qs_interrupt(view, true);
    }
}

void qs_read_events(View *view) {
    int day = 0;
    bool is_lost = false;
    for (qs_Event event; view->play && qs_play_next_event(view->play, &event);) {
        if (view->host.hear) {
            view->host.hear(view->host.context, &event);
        }
        qs_view_hear(view, &event);
        if (event.kind == QS_EVENT_WORKSHOP &&
            (strcmp(event.name, "day end") == 0 || strcmp(event.name, "day lost") == 0)) {
            day = (int)(event.amount / QS_ONE);
            is_lost = strcmp(event.name, "day lost") == 0;
        }
    }
    if (day > 0) {
        close_day(view, day, is_lost);
    }
}

// ---- Plays ----

static qs_Play *start_play(View *view, const qs_Game *game) {
    qs_Play *play;
    const char *keys[BUTTON_COUNT];
    for (Button button = 0; button < BUTTON_COUNT; button++) {
        keys[button] = qs_button_hint(view, 0, button);
    }
    qs_PlayDef def = {.seed = view->session.seed,
                      .trace = view->trace,
                      .button_keys = keys,
                      .allocator = view->allocator};
    if (qs_play_start(game, &def, &play) != QS_OK) {
        qs_notify(view, PAGE_WARNING, "There isn't enough memory to play.");
    }
    return play;
}

qs_Play *qs_blank_play(View *view, const qs_Game *game) {
    qs_Play *play = start_play(view, game);
    for (qs_Event event; play && qs_play_next_event(play, &event);) {
    }
    return play;
}

qs_Play *qs_copy_play(View *view, const qs_Play *play) {
    qs_Play *copy = qs_play_create(view->game, view->allocator);
    if (!copy || qs_play_copy(copy, play) != QS_OK) {
        qs_play_destroy(copy);
        return NULL;
    }
    qs_set_tracing(copy, view->trace);
    return copy;
}

static void forget_undos(Session *session, uint32_t kept) {
    uint32_t dropped = session->undos.count - MIN(kept, session->undos.count);
    for (uint32_t i = 0; i < session->undos.count; i++) {
        if (i < dropped) {
            qs_play_destroy(session->undos.items[i]);
        } else {
            session->undos.items[i - dropped] = session->undos.items[i];
        }
    }
    session->undos.count -= dropped;
}

static void arrive(View *view, const char *cause) {
    qs_clear_notices(view);
    qs_close_screens(view);
    qs_clear_stage(view);
    qs_let_go(view);
    if (view->play) {
        qs_record_jump(view, cause);
        qs_name_buttons(view);
        qs_read_events(view);
    }
}

void qs_replace_play(View *view, qs_Play *play, const char *cause) {
    Session *session = &view->session;
    qs_finish_input_line(view);
    forget_undos(session, 0);
    qs_play_destroy(view->play);
    view->play = play;
    session->has_played |= play != NULL;
    session->has_moved = session->is_unsaved = false;
    arrive(view, cause);
}

void qs_leave_play(View *view) {
    qs_autosave(view);
    qs_replace_play(view, NULL, NULL);
    qs_read_profiles(view);
}

// What the story has to say on the way into a level is read before time starts.
static void read_before_playing(View *view) {
    for (uint32_t i = 0; i < view->session.notices.count && time_can_pass(view->play); i++) {
        const Notice *notice = &view->session.notices.items[i];
        if (notice->kind == PAGE_MESSAGE && !notice->object) {
            qs_open_screen(view, SCREEN_READING, 0);
            return;
        }
    }
}

void qs_new_game(View *view) {
    Session *session = &view->session;
    qs_Play *play = start_play(view, view->game);
    if (play) {
        qs_replace_play(view, play, session->has_played ? "A new game began." : NULL);
        session->seed = session->seed_is_fixed ? session->seed : hash_mix(session->seed + 1);
        read_before_playing(view);
    }
}

// ---- Commands ----

static void remember(View *view) {
    Session *session = &view->session;
    forget_undos(session,
                 MIN(MOST_UNDOS - 1, MOST_OBJECTS_IN_UNDOS / (total_objects(view->play) + 1)));
    qs_Play *copy = qs_copy_play(view, view->play);
    if (copy && LIST_RESERVE(&view->allocator, session->undos, session->undos.count + 1)) {
        session->undos.items[session->undos.count++] = copy;
    } else {
        qs_play_destroy(copy);
        forget_undos(session, 0);
    }
}

void qs_follow_command(View *view) {
    view->session.has_moved = view->session.is_unsaved = true;
    qs_read_events(view);
    qs_autosave(view);
}

void qs_pick(View *view, qs_Option option) {
    bool was_in_level = shown_world(view) != NULL;
    remember(view);
    qs_clear_notices(view);
    qs_close_screens(view);
    qs_record_pick(view, &option);
    qs_play_pick(view->play, option.menu, option.id);
    qs_follow_command(view);
    if (!was_in_level) {
        read_before_playing(view);
    }
}

void qs_undo(View *view) {
    Session *session = &view->session;
    qs_finish_input_line(view);
    qs_play_destroy(view->play);
    view->play = session->undos.items[--session->undos.count];
    arrive(view, "A move was undone.");
    qs_follow_command(view);
}

int qs_player_count(const View *view) {
    int count = 1;
    while (view->play && count < MAX_PLAYERS && qs_play_player(view->play, count)) {
        count++;
    }
    return count;
}

bool qs_join(View *view) {
    if (qs_play_join(view->play) != QS_OK) {
        return false;
    }
    qs_record(view, "player %d", qs_player_count(view));
    qs_record(view, "player 1");
    qs_follow_command(view);
    return true;
}

static void tick(View *view) {
    Session *session = &view->session;
    qs_Play *play = view->play;
    uint32_t level = current_level(play);
    qs_Input input = qs_take_buttons(view);
    uint32_t buttons = 0;
    for (int player = 0; player < MAX_PLAYERS; player++) {
        buttons |= input.buttons[player];
    }
    qs_hand_notices_to_stage(view);
    bool asks_to_open = qs_asks_to_open(view, &input);
    qs_record_tick(view, &input);
    qs_play_tick(play, &input);
    qs_advance_stage(view);
    qs_show_work(view);
    qs_read_events(view);
    session->has_moved |= (buttons & ~(uint32_t)QS_BUTTON_PAUSE) != 0;
    session->is_unsaved |= session->has_moved;
    if (current_level(play) != level || !time_can_pass(play)) {
        qs_finish_input_line(view); // a replay's `input` stops here too
        qs_autosave(view);
        if (!qs_is_playing_level(view)) {
            qs_interrupt(view, play_has_ended(play) && shown_world(view));
        }
    } else if (buttons & QS_BUTTON_PAUSE && qs_is_playing_level(view)) {
        qs_pause(view);
    } else if (asks_to_open) {
        qs_show_shop(view);
    }
}

void qs_pass_time(View *view, double seconds) {
    Session *session = &view->session;
    if (!qs_is_playing_level(view)) {
        return;
    }
    session->unplayed += MIN(seconds, LONGEST_FRAME) * TICKS_PER_SECOND;
    // A hair's allowance, so that frames of exactly a tick each play one.
    for (; session->unplayed > 0.9999 && qs_is_playing_level(view); session->unplayed -= 1) {
        tick(view);
    }
    if (qs_is_playing_level(view)) {
        qs_hand_notices_to_stage(view);
    } else {
        session->unplayed = 0;
    }
}
