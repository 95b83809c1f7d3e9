#include "app/window/store.h"

#include <time.h>

static Arena *fresh_arena(Saves *saves) {
    qs_arena_reset(&saves->scratch);
    return &saves->scratch;
}

static ViewProfile shown_profile(Arena *arena, const ProfileSummary *summary) {
    ViewProfile profile = {summary->name, summary->problem, summary->day, summary->best_day, {{0}}};
    for (int slot = 0; slot <= SAVE_SLOTS; slot++) {
        const SlotSummary *saved = &summary->slots[slot];
        char date[40];
        struct tm local;
        bool is_dated = saved->time && localtime_r(&(time_t){saved->time}, &local) &&
                        strftime(date, sizeof date, "%Y-%m-%d %H:%M", &local) > 0;
        profile.slots[slot] = (ViewSlot){
            saved->day > 0 ? qs_format(arena, "Day %d, %s", saved->day, saved->location)
                           : saved->location,
            is_dated ? qs_copy_text(arena, slice_of(date)) : NULL, saved->time, saved->percent};
    }
    return profile;
}

static const ViewProfile *list(void *context, size_t *count) {
    Saves *saves = context;
    Arena *arena = fresh_arena(saves);
    ProfileList summaries = {0};
    if (saves->note.path) {
        ProfileSummary note = {0};
        note.problem = summarise_slots(saves, arena, note.slots);
        ARENA_PUSH(arena, summaries, note);
    } else {
        summaries = list_profiles(arena, &saves->shelf);
    }
    ViewProfile *profiles = ARENA_ARRAY(arena, ViewProfile, summaries.count);
    for (uint32_t i = 0; i < summaries.count; i++) {
        profiles[i] = shown_profile(arena, &summaries.items[i]);
    }
    *count = summaries.count;
    return profiles;
}

static const char *create(void *context, const char *profile) {
    Saves *saves = context;
    const char *fault = profile_name_fault(profile);
    return fault ? fault : create_profile(fresh_arena(saves), &saves->shelf, profile);
}

static const char *remove_profile(void *context, const char *profile) {
    Saves *saves = context;
    return delete_profile(fresh_arena(saves), &saves->shelf, profile);
}

static const char *save(void *context, const char *profile, int slot, qs_Play *play) {
    Saves *saves = context;
    saves->profile = profile;
    return save_slot(saves, slot, play);
}

static const char *load(void *context, const char *profile, int slot, qs_Play *play) {
    Saves *saves = context;
    saves->profile = profile;
    return load_slot(saves, slot, play);
}

static const char *lose_run(void *context, const char *profile, int day) {
    Saves *saves = context;
    const char *warning = NULL;
    const char *failure =
        end_run_in_profile(fresh_arena(saves), &saves->shelf, profile, day, true, &warning);
    return failure ? failure : warning;
}

ViewStore view_store(Saves *saves) {
    ViewStore store = {.context = saves, .list = list, .save = save, .load = load};
    if (!saves->note.path) {
        store.create = create;
        store.remove = remove_profile;
        store.lose_run = lose_run;
    }
    return store;
}
