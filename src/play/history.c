// Going back: undo, and the slots.
#include "play/commands.h"

#include "runtime/inspect.h"
#include "runtime/workshop/inspect.h"

enum { MOST_UNDOS = 1000, FEWEST_UNDOS = 3, BYTES_FOR_UNDOS = 128 * 1024 * 1024 };

// A large game remembers fewer steps. The size of a copy is only roughly known.
static uint32_t undo_depth(const qs_Play *play) {
    const Image *image = play->image;
    uint64_t bytes = 200 * (uint64_t)(total_objects(play) + total_runs(play)) +
                     8 * (uint64_t)(TEMP_SLOTS + image->count.variables + image->count.constants +
                                    image->count.solid_words + image->count.watchers);
    return (uint32_t)MAX(MIN(BYTES_FOR_UNDOS / bytes, MOST_UNDOS), FEWEST_UNDOS);
}

// Makes *copy if need be.
static qs_Status copy_into(Runner *runner, qs_Play **copy) {
    *copy = *copy ? *copy : qs_play_create(runner->play->game, runner->def.allocator);
    return *copy ? qs_play_copy(*copy, runner->play) : QS_OUT_OF_MEMORY;
}

static void remember(Runner *runner) {
    while (runner->undo_count >= undo_depth(runner->play)) {
        qs_Play **plays = runner->history.items;
        qs_Play *oldest = plays[0];
        memmove((void *)plays, (void *)(plays + 1), --runner->undo_count * sizeof *plays);
        plays[runner->undo_count] = oldest;
    }
    if (runner->undo_count == runner->history.count) {
        LIST_PUSH(&runner->def.allocator, runner->history, NULL);
    }
    bool is_kept = runner->undo_count < runner->history.count &&
                   copy_into(runner, &runner->history.items[runner->undo_count]) == QS_OK;
    runner->undo_count = is_kept ? runner->undo_count + 1 : 0;
}

static void note_change(Runner *runner) {
    runner->has_changed = true;
    runner->messages.bytes.count = 0;
    runner->last_input = (qs_Input){0};
}

void qs_begin_change(Runner *runner) {
    if (!runner->has_changed && !runner->def.without_undo) {
        remember(runner);
    }
    note_change(runner);
}

bool qs_runner_can_undo(const Runner *runner) {
    return runner->undo_count > 0 && !run_is_lost(runner->play);
}

bool qs_do_undo(Runner *runner, const char *argument) {
    (void)argument;
    if (!qs_runner_can_undo(runner)) {
        return qs_refuse(runner, CODE_NOT_POSSIBLE,
                         runner->undo_count > 0 ? "a lost run can't be undone%s"
                                                : "there is nothing to undo%s",
                         qs_what_is_possible(runner));
    }
    note_change(runner);
    return qs_check_status(runner,
                           qs_play_copy(runner->play, runner->history.items[--runner->undo_count]));
}

// From 1, or 0 after refusing.
static int read_slot(Runner *runner, const char *argument) {
    int slot = argument[0] - '0';
    return slot >= 1 && slot <= SAVE_SLOTS && !argument[1]
               ? slot
               : qs_refuse(runner, CODE_NOT_POSSIBLE, "the slots are 1, 2 and 3, not '%s'",
                           argument);
}

bool qs_do_save(Runner *runner, const char *argument) {
    const SlotStore *store = &runner->def.slots;
    int slot = read_slot(runner, argument);
    if (slot == 0) {
        return false;
    }
    if (is_in_choice(runner->play)) {
        return qs_refuse(runner, CODE_NOT_POSSIBLE,
                         "nothing can be saved inside a special choice%s",
                         qs_what_is_possible(runner));
    }
    if (!store->save) {
        return qs_check_status(runner, copy_into(runner, &runner->slots[slot - 1]));
    }
    const char *refusal = store->save(store->context, slot, runner->play);
    return !refusal || qs_refuse(runner, CODE_NOT_POSSIBLE, "%s", refusal);
}

bool qs_do_load(Runner *runner, const char *argument) {
    const SlotStore *store = &runner->def.slots;
    int slot = read_slot(runner, argument);
    if (slot == 0) {
        return false;
    }
    if (run_is_lost(runner->play)) {
        return qs_refuse(runner, CODE_NOT_POSSIBLE, "the run is lost, and its slots with it");
    }
    if (!store->load && !runner->slots[slot - 1]) {
        return qs_refuse(runner, CODE_NOT_POSSIBLE, "slot %d is empty", slot);
    }
    if (!runner->def.without_undo) {
        remember(runner);
    }
    const char *refusal = store->load ? store->load(store->context, slot, runner->play) : NULL;
    if (refusal) {
        runner->undo_count -= runner->undo_count > 0;
        return qs_refuse(runner, CODE_NOT_POSSIBLE, "%s", refusal);
    }
    note_change(runner);
    return store->load ||
           qs_check_status(runner, qs_play_copy(runner->play, runner->slots[slot - 1]));
}
