// A change marks the watchers of its channel as stale, and those then look in the order of the
// file. A watcher in a frozen level doesn't look; it also watches the location, and so looks on
// return.
#include "runtime/script/script.h"

#include "runtime/evaluate.h"
#include "runtime/output.h"
#include "runtime/values.h"

// From the first stale watcher to just after the last.
typedef struct Stale {
    uint32_t first;
    uint32_t end;
} Stale;

static Stale mark_stale(qs_Play *play) {
    const Image *image = play->image;
    uint64_t *was_true = play->state.scripts.was_true;
    uint32_t level = current_level(play);
    Stale stale = {NONE, 0};
    for (uint32_t i = 0; i < play->step.changed.count; i++) {
        uint32_t channel = play->step.changed.items[i];
        Number value = channel < image->count.variables ? play->state.values[channel] : 0;
        const Watch *end = image->watches + image->watch_starts[channel + 1];
        bit_clear(play->step.is_changed, channel);
        for (const Watch *watch = image->watches + image->watch_starts[channel]; watch < end;
             watch++) {
            bool holds = (uint64_t)(value - watch->low) <= (uint64_t)(watch->high - watch->low);
            bool is_narrow = watch->low <= watch->high;
            if (is_narrow && !holds && (watch->scope == EVERYWHERE || watch->scope == level)) {
                bit_clear(was_true, watch->watcher);
            } else if (!is_narrow || (holds && !bit_test(was_true, watch->watcher))) {
                bit_set(play->script_scratch.stale, watch->watcher);
                stale =
                    (Stale){MIN(stale.first, watch->watcher), MAX(stale.end, watch->watcher + 1)};
            }
        }
    }
    play->step.changed.count = 0;
    return stale;
}

// The requirements may be what guards the expression against a fault, so its errors aren't kept.
static void trace_if_held_back(qs_Play *play, const Watcher *watcher) {
    Output *output = &play->output;
    uint32_t events = output->events.count;
    uint32_t errors = output->error_count;
    bool holds = qs_evaluate(play, watcher->expression, NULL) != 0;
    output->events.count = events;
    output->error_count = errors;
    if (holds) {
        qs_may_start(play, watcher->trigger, NULL, image_string(play->image, watcher->written));
    }
}

static bool has_turned_true(qs_Play *play, uint32_t index) {
    const Watcher *watcher = &play->image->watchers[index];
    tell_spy(play, (SpyNotice){NOTICE_TRIGGER, .index = watcher->trigger});
    tell_spy(play, (SpyNotice){NOTICE_WATCHER, .index = index});
    bool holds = is_enabled(play, watcher->trigger);
    if (holds && play->image->triggers[watcher->trigger].requirements.count > 0 &&
        qs_unmet_requirement(play, watcher->trigger, NULL)) {
        holds = false;
        if (is_tracing(play)) {
            trace_if_held_back(play, watcher);
        }
    }
    holds = holds && qs_evaluate(play, watcher->expression, NULL) != 0;
    bool was_true = bit_test(play->state.scripts.was_true, index);
    bit_put(play->state.scripts.was_true, index, holds);
    return holds && !was_true;
}

static void wake_waiters(qs_Play *play, uint32_t watcher) {
    Run *runs = play->state.scripts.runs.items;
    uint32_t *last = &play->state.scripts.last_waiters[watcher];
    uint32_t newest = *last;
    for (uint32_t before = newest, run = NONE; run != newest;) {
        run = runs[before].next;
        if (qs_evaluate(play, play->image->watchers[watcher].expression, &runs[run].cast) == 0) {
            before = run;
            continue;
        }
        runs[before].next = runs[run].next;
        if (run == newest) {
            *last = before == run ? NONE : before;
        }
        qs_wake_run(play, run);
    }
}

static void wake_move_waiters(qs_Play *play) {
    IndexList *waiters = &play->state.scripts.move_waiters;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < waiters->count; i++) {
        const Run *run = &play->state.scripts.runs.items[waiters->items[i]];
        if (!is_in_scope(play, run->trigger) || qs_are_moving(play, &run->movers, run->goal)) {
            waiters->items[kept++] = waiters->items[i];
        } else {
            qs_wake_run(play, waiters->items[i]);
        }
    }
    waiters->count = kept;
}

void qs_look_at_changes(qs_Play *play) {
    if (play->step.orders_ended) {
        play->step.orders_ended = false;
        wake_move_waiters(play);
    }
    Stale stale = mark_stale(play);
    uint64_t *bits = play->script_scratch.stale;
    uint32_t fired = NONE;
    for (uint32_t index = stale.first; index != NONE;
         index = bit_next(bits, words_for(stale.end), index)) {
        const Watcher *watcher = &play->image->watchers[index];
        bit_clear(bits, index);
        if (!is_in_scope(play, watcher->trigger)) {
            continue;
        }
        if (watcher->is_wait) {
            wake_waiters(play, index);
        } else if (has_turned_true(play, index) && watcher->trigger != fired) {
            fired = watcher->trigger;
            qs_enqueue(play, (Happening){ON_TRUE, index, 0, 0});
        }
    }
}
