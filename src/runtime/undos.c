#include "runtime/undos.h"

#include "runtime/inspect.h"

enum { MOST_UNDOS = 1000, FEWEST_UNDOS = 3, BYTES_FOR_UNDOS = 128 * 1024 * 1024 };

// A large game remembers fewer steps. The size of a copy is only roughly known.
static uint32_t undo_depth(const qs_Play *play) {
    const Image *image = play->image;
    uint64_t bytes = 200 * (uint64_t)(total_objects(play) + total_runs(play)) +
                     8 * (uint64_t)(TEMP_SLOTS + image->count.variables + image->count.constants +
                                    image->count.solid_words + image->count.watchers);
    return (uint32_t)MAX(MIN(BYTES_FOR_UNDOS / bytes, MOST_UNDOS), FEWEST_UNDOS);
}

void qs_release_undos(Undos *undos) {
    for (uint32_t i = 0; i < undos->steps.count; i++) {
        qs_play_destroy(undos->steps.items[i].play);
    }
    qs_play_destroy(undos->held);
    LIST_RELEASE(&undos->allocator, undos->steps);
    *undos = (Undos){.allocator = undos->allocator, .playthrough = undos->playthrough};
}

void qs_hold_for_undo(Undos *undos, const qs_Play *play) {
    undos->held = undos->held ? undos->held : qs_play_create(play->game, undos->allocator);
    undos->is_held = undos->held && qs_play_copy(undos->held, play) == QS_OK;
}

// Gives what was there.
static Undo put_held_in(Undos *undos, Undo *step) {
    Undo old = *step;
    *step = (Undo){undos->held, undos->playthrough};
    undos->held = old.play;
    undos->is_held = false;
    return old;
}

void qs_keep_for_undo(Undos *undos) {
    undos->future = 0;
    while (undos->is_held && undos->past >= undo_depth(undos->held)) {
        Undo *steps = undos->steps.items;
        Undo oldest = steps[0];
        memmove(steps, steps + 1, --undos->past * sizeof *steps);
        steps[undos->past] = oldest;
    }
    if (undos->past == undos->steps.count) {
        LIST_PUSH(&undos->allocator, undos->steps, (Undo){0});
    }
    if (undos->is_held && undos->past < undos->steps.count) {
        put_held_in(undos, &undos->steps.items[undos->past++]);
    } else {
        undos->past = 0;
    }
}

qs_Play *qs_undo_goal(const Undos *undos, bool is_forward) {
    if (is_forward) {
        return undos->future > 0 ? undos->steps.items[undos->past].play : NULL;
    }
    return undos->past > 0 ? undos->steps.items[undos->past - 1].play : NULL;
}

qs_Status qs_take_undo_step(Undos *undos, qs_Play *play, bool is_forward) {
    qs_hold_for_undo(undos, play);
    bool can_return = undos->is_held;
    uint32_t all = undos->past + undos->future;
    uint32_t index = is_forward ? undos->past++ : --undos->past;
    Undo goal = put_held_in(undos, &undos->steps.items[index]);
    undos->future = all - undos->past;
    undos->playthrough = goal.playthrough;
    if (!can_return) {
        undos->past = is_forward ? 0 : undos->past;
        undos->future = 0;
    }
    return qs_play_copy(play, goal.play);
}
