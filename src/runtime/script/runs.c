#include "runtime/state.h"

static size_t disabled_bytes(const Image *image) {
    return words_for(image->count.triggers) * sizeof(uint64_t);
}

static size_t was_true_bytes(const Image *image) {
    return words_for(image->count.watchers) * sizeof(uint64_t);
}

static size_t last_waiters_bytes(const Image *image) {
    return image->count.watchers * sizeof(uint32_t);
}

static uint32_t scope_count(const Image *image) {
    return image->count.levels + 1;
}

void qs_scripts_start(qs_Play *play, Scripts *to) {
    const Image *image = play->image;
    SCRIPTS_MEMBERS(START_MEMBER);
    to->sleepers = qs_allocate(&play->allocator, scope_count(image) * sizeof(IndexList));
    if (play->out_of_memory) {
        return;
    }
    for (uint32_t i = 0; i < image->count.triggers; i++) {
        bit_put(to->disabled, i, image->triggers[i].starts_disabled);
    }
    memset(to->last_waiters, 0xFF, last_waiters_bytes(image));
}

static void release_runs(qs_Play *play, Scripts *scripts) {
    for (uint32_t i = 0; i < scripts->runs.count; i++) {
        const Run *from = &scripts->runs.items[i];
        RUN_MEMBERS(RELEASE_MEMBER);
    }
    LIST_RELEASE(&play->allocator, scripts->runs);
}

static void release_sleepers(qs_Play *play, Scripts *from) {
    for (uint32_t i = 0; from->sleepers && i < scope_count(play->image); i++) {
        LIST_RELEASE(&play->allocator, from->sleepers[i]);
    }
    qs_release(&play->allocator, from->sleepers, scope_count(play->image) * sizeof(IndexList));
}

void qs_scripts_release(qs_Play *play, Scripts *from) {
    SCRIPTS_MEMBERS(RELEASE_MEMBER);
}

// A place keeps the room in its lists from one run to the next.
static void overwrite(Run *place, Run run) {
    Run *to = &run;
    const Run *from = place;
    RUN_MEMBERS(INHERIT_ROOM);
    *place = run;
}

static void release_place(Scripts *scripts, uint32_t index) {
    overwrite(&scripts->runs.items[index], (Run){.next = scripts->free_run});
    scripts->free_run = index;
}

static void copy_run(qs_Play *play, Run *to, const Run *from) {
    RUN_MEMBERS(COPY_MEMBER);
}

static void copy_runs(qs_Play *play, Scripts *to, const Scripts *from) {
    while (to->runs.count < from->runs.count && !play->out_of_memory) {
        LIST_PUSH(&play->allocator, to->runs, (Run){0});
    }
    for (uint32_t i = 0; i < to->runs.count; i++) {
        if (i < from->runs.count) {
            copy_run(play, &to->runs.items[i], &from->runs.items[i]);
        } else {
            release_place(to, i);
        }
    }
}

static void copy_sleepers(qs_Play *play, Scripts *to, const Scripts *from) {
    for (uint32_t i = 0; i < scope_count(play->image); i++) {
        LIST_COPY(&play->allocator, to->sleepers[i], from->sleepers[i]);
    }
}

void qs_scripts_copy(qs_Play *play, const Scripts *from) {
    Scripts *to = &play->state.scripts;
    SCRIPTS_MEMBERS(COPY_MEMBER);
}

static void link_as_newest(Scripts *scripts, uint32_t index) {
    Run *runs = scripts->runs.items;
    runs[index].serial = scripts->next_serial++;
    runs[index].older = scripts->newest_run;
    runs[index].newer = NONE;
    *(scripts->newest_run == NONE ? &scripts->oldest_run : &runs[scripts->newest_run].newer) =
        index;
    scripts->newest_run = index;
}

static void unlink_run(Scripts *scripts, uint32_t index) {
    Run *runs = scripts->runs.items;
    *(runs[index].older == NONE ? &scripts->oldest_run : &runs[runs[index].older].newer) =
        runs[index].newer;
    *(runs[index].newer == NONE ? &scripts->newest_run : &runs[runs[index].newer].older) =
        runs[index].older;
}

uint32_t qs_new_run(qs_Play *play, uint32_t trigger) {
    Scripts *scripts = &play->state.scripts;
    if (scripts->free_run == NONE) {
        if (!LIST_RESERVE(&play->allocator, scripts->runs, scripts->runs.count + 1)) {
            return NONE;
        }
        scripts->free_run = scripts->runs.count++;
        scripts->runs.items[scripts->free_run] = (Run){.next = NONE};
    }
    uint32_t index = scripts->free_run;
    scripts->free_run = scripts->runs.items[index].next;
    scripts->run_count++;
    overwrite(&scripts->runs.items[index],
              (Run){.trigger = trigger,
                    .address = play->image->triggers[trigger].code.first,
                    .caller = NONE,
                    .wait = WAIT_TURN});
    link_as_newest(scripts, index);
    return index;
}

void qs_free_run(qs_Play *play, uint32_t run) {
    unlink_run(&play->state.scripts, run);
    release_place(&play->state.scripts, run);
    play->state.scripts.run_count--;
}

void qs_drop_run(qs_Play *play, uint32_t run) {
    while (run != NONE) {
        uint32_t caller = play->state.scripts.runs.items[run].caller;
        qs_free_run(play, run);
        run = caller;
    }
}

void qs_drop_all_runs(qs_Play *play) {
    Scripts *scripts = &play->state.scripts;
    while (scripts->oldest_run != NONE) {
        const Run *run = &scripts->runs.items[scripts->oldest_run];
        if (run->wait == WAIT_UNTIL) {
            scripts->last_waiters[play->image->instructions[run->address - 1].a] = NONE;
        }
        scripts->sleepers[scope_index(play->image->triggers[run->trigger].scope)].count = 0;
        qs_free_run(play, scripts->oldest_run);
    }
    scripts->move_waiters.count = scripts->talks.count = 0;
    scripts->talk_run = NONE;
}

uint64_t qs_scope_clock(const qs_Play *play, uint32_t scope) {
    return scope == EVERYWHERE ? play->state.time : play->state.worlds.clocks[scope];
}

static void add_sleeper(qs_Play *play, uint32_t run) {
    const Run *runs = play->state.scripts.runs.items;
    IndexList *heap =
        &play->state.scripts.sleepers[scope_index(play->image->triggers[runs[run].trigger].scope)];
    if (!LIST_RESERVE(&play->allocator, *heap, heap->count + 1)) {
        return;
    }
    uint32_t at = heap->count++;
    for (; at > 0 && runs[heap->items[(at - 1) / 2]].due > runs[run].due; at = (at - 1) / 2) {
        heap->items[at] = heap->items[(at - 1) / 2];
    }
    heap->items[at] = run;
}

uint32_t qs_take_due_sleeper(qs_Play *play, uint32_t scope) {
    const Run *runs = play->state.scripts.runs.items;
    IndexList *heap = &play->state.scripts.sleepers[scope_index(scope)];
    if (heap->count == 0 || runs[heap->items[0]].due > qs_scope_clock(play, scope)) {
        return NONE;
    }
    uint32_t taken = heap->items[0];
    uint32_t last = heap->items[--heap->count];
    uint32_t at = 0;
    for (uint32_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count &&
                 runs[heap->items[child + 1]].due < runs[heap->items[child]].due;
        if (runs[heap->items[child]].due >= runs[last].due) {
            break;
        }
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = last;
    return taken;
}

void qs_file_run(qs_Play *play, uint32_t run, Wait wait) {
    Scripts *scripts = &play->state.scripts;
    Run *runs = scripts->runs.items;
    runs[run].wait = wait;
    unlink_run(scripts, run);
    link_as_newest(scripts, run);
    if (wait == WAIT_TIME) {
        add_sleeper(play, run);
    } else if (wait == WAIT_MOVE) {
        LIST_PUSH(&play->allocator, scripts->move_waiters, run);
    } else if (wait == WAIT_UNTIL) {
        uint32_t *last = &scripts->last_waiters[play->image->instructions[runs[run].address - 1].a];
        runs[run].next = *last == NONE ? run : runs[*last].next;
        if (*last != NONE) {
            runs[*last].next = run;
        }
        *last = run;
    }
}
