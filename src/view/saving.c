// Profiles and slots, through the host's store.
#include "view/state.h"

static const char *copy_if_any(Arena *arena, const char *text) {
    return text ? qs_copy_text(arena, slice_of(text)) : NULL;
}

void qs_read_profiles(View *view) {
    Session *session = &view->session;
    Arena *arena = &session->profile_arena;
    qs_arena_reset(arena);
    session->profiles.count = 0;
    size_t count = 0;
    const ViewProfile *listed =
        view->store.list ? view->store.list(view->store.context, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        ViewProfile profile = listed[i];
        profile.name = copy_if_any(arena, profile.name ? profile.name : "");
        profile.problem = copy_if_any(arena, profile.problem);
        for (int slot = 0; slot <= SAVE_SLOTS; slot++) {
            profile.slots[slot].location = copy_if_any(arena, profile.slots[slot].location);
            profile.slots[slot].date = copy_if_any(arena, profile.slots[slot].date);
        }
        LIST_PUSH(&view->allocator, session->profiles, profile);
    }
}

static bool is_same_name(const View *view, const char *a, const char *b) {
    char folded[2][4 * PROFILE_NAME_BYTES];
    bool (*fold)(const char *, char *, size_t) = view->image->fold_name;
    return fold && fold(a, folded[0], sizeof folded[0]) && fold(b, folded[1], sizeof folded[1])
               ? strcmp(folded[0], folded[1]) == 0
               : qs_is_word(slice_of(a), b);
}

ViewProfile qs_current_profile(const View *view) {
    for (uint32_t i = 0; i < view->session.profiles.count; i++) {
        const ViewProfile *profile = &view->session.profiles.items[i];
        if (!view->store.create || is_same_name(view, profile->name, view->settings.profile)) {
            return *profile;
        }
    }
    return (ViewProfile){.name = view->settings.profile};
}

int qs_newest_slot(const ViewProfile *profile) {
    int newest = -1;
    for (int slot = 0; slot <= SAVE_SLOTS; slot++) {
        if (profile->slots[slot].location &&
            (newest < 0 || profile->slots[slot].time > profile->slots[newest].time)) {
            newest = slot;
        }
    }
    return newest;
}

bool qs_save_game(View *view, int slot) {
    const char *failure =
        view->store.save(view->store.context, view->settings.profile, slot, view->play);
    if (failure) {
        qs_notify_failure(view, failure);
    } else {
        qs_notify(view, PAGE_NOTE, "Saved in slot %d.", slot);
    }
    qs_read_profiles(view);
    return !failure;
}

void qs_autosave(View *view) {
    Session *session = &view->session;
    if (!view->play || !session->is_unsaved || !view->store.create || play_has_ended(view->play) ||
        is_in_choice(view->play)) {
        return;
    }
    const char *failure =
        view->store.save(view->store.context, view->settings.profile, VIEW_AUTOSAVE, view->play);
    if (failure && !session->autosave_failed) {
        qs_notify(view, PAGE_WARNING, "The autosave failed: %s.", failure);
    }
    session->autosave_failed = failure != NULL;
    session->is_unsaved = false;
}

void qs_lose_run(View *view, int day) {
    const char *failure = view->store.lose_run ? view->store.lose_run(view->store.context,
                                                                      view->settings.profile, day)
                                               : NULL;
    if (failure) {
        qs_notify_failure(view, failure);
    }
    qs_read_profiles(view);
}

void qs_notify_refused_load(View *view, qs_Play *play, const char *failure) {
    for (qs_Event event; qs_play_next_event(play, &event);) {
        failure = event.kind == QS_EVENT_ERROR ? event.text : failure;
    }
    qs_notify_failure(view, failure);
}

bool qs_load_game(View *view, int slot) {
    qs_Play *play = qs_blank_play(view, view->game);
    const char *failure =
        play ? view->store.load(view->store.context, view->settings.profile, slot, play) : NULL;
    if (failure) {
        qs_notify_refused_load(view, play, failure);
        qs_play_destroy(play);
    } else if (play) {
        qs_replace_play(view, play, "A save was loaded.");
    }
    return play && !failure;
}

typedef struct Snapshot {
    Arena arena;
    LIST(qs_Token) tokens;
} Snapshot;

static void keep_token(void *context, const qs_Token *token) {
    Snapshot *snapshot = context;
    qs_Token kept = {token->kind, copy_if_any(&snapshot->arena, token->key),
                     copy_if_any(&snapshot->arena, token->text), token->number};
    ARENA_PUSH(&snapshot->arena, snapshot->tokens, kept);
}

qs_Status qs_carry_state(View *view, const qs_Play *from, qs_Play *to) {
    Snapshot snapshot = {0};
    qs_arena_init(&snapshot.arena, view->allocator);
    qs_play_save(from, keep_token, &snapshot);
    qs_Status status = qs_play_load(to, snapshot.tokens.items, snapshot.tokens.count);
    qs_arena_release(&snapshot.arena);
    return status;
}
