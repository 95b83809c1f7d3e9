// What the passing of time wakes. A timer has no state: it is due when its scope's clock says so.
#include "runtime/script/script.h"

#include "runtime/values.h"

static int compare_due(const void *left, const void *right) {
    const Due *a = left;
    const Due *b = right;
    return a->order != b->order ? ORDER_OF(a->order, b->order) : ORDER_OF(a->index, b->index);
}

static void add_due(qs_Play *play, uint64_t order, uint32_t index) {
    LIST_PUSH(&play->allocator, play->script_scratch.due, (Due){order, index});
}

bool qs_resume_sleepers(qs_Play *play, uint32_t level) {
    ScriptScratch *scratch = &play->script_scratch;
    if (play->state.scripts.run_count == 0) {
        return false;
    }
    const uint32_t scopes[] = {EVERYWHERE, level};
    scratch->due.count = 0;
    for (size_t i = 0; i < COUNT_OF(scopes); i++) {
        for (uint32_t run; (run = qs_take_due_sleeper(play, scopes[i])) != NONE;) {
            add_due(play, play->state.scripts.runs.items[run].serial, run);
        }
    }
    LIST_SORT(scratch->due, compare_due);
    for (uint32_t i = 0; i < scratch->due.count; i++) {
        qs_wake_run(play, scratch->due.items[i].index);
    }
    return scratch->due.count > 0;
}

// Adds the timers that are due, and gives the number of ticks until the next is.
static uint64_t collect_timers(qs_Play *play, HappeningKind kind, uint32_t scope) {
    const Image *image = play->image;
    uint64_t clock = qs_scope_clock(play, scope);
    uint64_t soonest = UINT32_MAX;
    if (handler_of(play) && !(scope == EVERYWHERE ? play->spy->runs_time : play->spy->runs_clock)) {
        return soonest;
    }
    Range all = qs_image_conditions(image, kind, scope, NONE);
    for (uint32_t next = all.first; next < all.first + all.count;) {
        uint64_t period = image->conditions[next].subject;
        if (period > clock) {
            return MIN(soonest, period - clock);
        }
        Range alike = qs_image_conditions(image, kind, scope, (uint32_t)period);
        next = alike.first + alike.count;
        for (uint32_t i = alike.first;
             i < next && (kind == ON_EVERY ? clock % period == 0 : clock == period); i++) {
            add_due(play, image->conditions[i].trigger, i);
        }
        soonest = kind == ON_EVERY ? MIN(soonest, period - clock % period) : soonest;
    }
    return soonest;
}

bool qs_fire_timers(qs_Play *play, uint32_t level) {
    ScriptScratch *scratch = &play->script_scratch;
    if ((scratch->quiet_level == level && play->state.time < scratch->quiet_until) ||
        play_has_ended(play)) {
        return false;
    }
    uint64_t soonest = UINT32_MAX;
    scratch->due.count = 0;
    for (int i = 0; i < 4; i++) {
        uint64_t ticks =
            collect_timers(play, i % 2 ? ON_AFTER : ON_EVERY, i / 2 ? level : EVERYWHERE);
        soonest = MIN(soonest, ticks);
    }
    scratch->quiet_level = level;
    scratch->quiet_until = play->state.time + soonest;
    LIST_SORT(scratch->due, compare_due);
    const Due *due = scratch->due.items;
    for (uint32_t i = 0; i < scratch->due.count; i++) {
        if (i == 0 || due[i].order != due[i - 1].order) {
            qs_enqueue(play, (Happening){ON_EVERY, due[i].index, 0, 0});
        }
    }
    return scratch->due.count > 0;
}
