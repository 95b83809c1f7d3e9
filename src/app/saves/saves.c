#include "app/saves/saves.h"

#include "app/output.h"

bool has_saving_flag(const Arguments *arguments) {
    return has_flag(arguments, "--saves") || has_flag(arguments, "--profile") ||
           has_flag(arguments, "--note");
}

static void warn_on_standard_error(void *context, const char *text) {
    (void)context;
    complain(STATUS_FINE, "%s", text);
}

bool open_saves(Saves *saves, const Arguments *arguments, const Game *game) {
    qs_GameInfo info = qs_game_info(game->compiled);
    const char *tag = info.save_tag[0] ? info.save_tag : info.title;
    *saves = (Saves){
        .note = {flag_value(arguments, "--note"), qs_copy_text(arguments->arena, slice_of(tag))},
        .profile =
            has_flag(arguments, "--profile") ? flag_value(arguments, "--profile") : DEFAULT_PROFILE,
        .warn = warn_on_standard_error,
    };
    const char *fault = profile_name_fault(saves->profile);
    if (saves->note.path && has_flag(arguments, "--profile")) {
        fault = "the slots can be in a note or in a profile, but not in both";
    } else if (saves->note.path && tag[0] == '\0') {
        fault = "to use a note, the game needs a 'Save File Tag' or a 'Title'";
    }
    if (fault) {
        misuse(arguments, "%s", fault);
        return false;
    }
    if (!saves->note.path) {
        saves->shelf = find_shelf(arguments->arena, game, flag_value(arguments, "--saves"));
    }
    qs_arena_init(&saves->scratch, heap);
    return true;
}

void close_saves(Saves *saves) {
    qs_arena_release(&saves->scratch);
}

const char *save_slot(Saves *saves, int slot, qs_Play *play) {
    qs_arena_reset(&saves->scratch);
    if (saves->note.path) {
        return save_to_note(&saves->scratch, saves->note, slot, play);
    }
    const char *warning = NULL;
    const char *failure =
        save_to_profile(&saves->scratch, &saves->shelf, saves->profile, slot, play, &warning);
    if (warning) {
        saves->warn(saves->warn_context, warning);
    }
    return failure;
}

void keep_run(Saves *saves, qs_Play *play) {
    if (saves->note.path) {
        return;
    }
    qs_arena_reset(&saves->scratch);
    const char *warning = NULL;
    const char *failure = qs_play_scene(play).ending
                              ? end_run_in_profile(&saves->scratch, &saves->shelf, saves->profile,
                                                   day_of(play), is_run_lost(play), &warning)
                              : save_slot(saves, AUTOSAVE, play);
    if (warning) {
        saves->warn(saves->warn_context, warning);
    }
    if (failure) {
        saves->has_failed_to_keep_run = true;
        saves->warn(saves->warn_context,
                    qs_format(&saves->scratch, "the day wasn't saved: %s", failure));
    }
}

const char *load_slot(Saves *saves, int slot, qs_Play *play) {
    qs_arena_reset(&saves->scratch);
    return saves->note.path
               ? load_from_note(&saves->scratch, saves->note, slot, play)
               : load_from_profile(&saves->scratch, &saves->shelf, saves->profile, slot, play);
}

const char *summarise_slots(const Saves *saves, Arena *arena, SlotSummary slots[SAVE_SLOTS + 1]) {
    ProfileSummary profile = saves->note.path
                                 ? (ProfileSummary){0}
                                 : summarise_profile(arena, &saves->shelf, saves->profile);
    memcpy(slots, profile.slots, sizeof profile.slots);
    return saves->note.path ? summarise_note(arena, saves->note, slots) : profile.problem;
}

static const char *save_for_runner(void *context, int slot, qs_Play *play) {
    return save_slot(context, slot, play);
}

static const char *load_for_runner(void *context, int slot, qs_Play *play) {
    return load_slot(context, slot, play);
}

SlotStore slot_store(Saves *saves) {
    return (SlotStore){save_for_runner, load_for_runner, saves};
}
