// A timer has no state of its own: it fires when its scope's clock says so. Between two such
// moments the clock's value makes no difference, and after the last `on after` it repeats with the
// cycle of the periods. So a clock's slot holds the tick of its last moment, folded into the first
// cycle.
#include "check/model/attempt.h"

enum { LONGEST_CYCLE = 1 << 30 };

static uint64_t greatest_divisor(uint64_t a, uint64_t b) {
    return b == 0 ? a : greatest_divisor(b, a % b);
}

static int compare_ticks(const void *a, const void *b) {
    return ORDER_OF(*(const uint64_t *)a, *(const uint64_t *)b);
}

static void add_timer(Model *model, const Condition *condition) {
    Schedule *schedule = &model->schedules[scope_index(lane_scope(model->image, condition->scope))];
    if (condition->kind == ON_AFTER) {
        ARENA_PUSH(&model->arena, schedule->moments, condition->subject);
        return;
    }
    uint64_t cycle = MAX(schedule->cycle, 1);
    ARENA_PUSH(&model->arena, schedule->periods, condition->subject);
    schedule->cycle = cycle / greatest_divisor(cycle, condition->subject) * condition->subject;
    if (schedule->cycle > LONGEST_CYCLE) {
        schedule->cycle = cycle;
        qs_doubt(&model->slice, model->image->triggers[condition->trigger].site,
                 "this timer and the others never fall into step. Give them periods with a common "
                 "factor");
    }
}

// The first tick at which `time` is at least that.
static uint64_t first_tick_from(Number seconds) {
    uint64_t tick = ticks_in(seconds);
    return tick + (seconds_in(tick) < seconds);
}

static void add_comparison(Model *model, uint32_t address) {
    const Image *image = model->image;
    Schedule *schedule = &model->schedules[scope_index(EVERYWHERE)];
    Number constant;
    if (!qs_is_only_compared(image, &image->instructions[address], &constant)) {
        qs_doubt(&model->slice, image->instruction_sites[address],
                 "this calculates with `time`, which is different at every tick. Compare it with a "
                 "plain number, or use [wait] or [on after]");
        return;
    }
    ARENA_PUSH(&model->arena, schedule->moments, first_tick_from(constant));
    ARENA_PUSH(&model->arena, schedule->moments, first_tick_from(constant + 1));
}

void qs_make_schedules(Model *model) {
    const Image *image = model->image;
    for (const Condition *condition = image->conditions;
         condition < image->conditions + image->count.conditions; condition++) {
        if ((condition->kind == ON_EVERY || condition->kind == ON_AFTER) &&
            is_watched(&model->slice, condition->trigger)) {
            add_timer(model, condition);
        }
    }
    for (uint32_t address = 0; address < image->count.instructions; address++) {
        if (deeds_at(&image->instructions[address]) & DOES_READ_TIME &&
            bit_test(model->slice.is_live, address)) {
            add_comparison(model, address);
        }
    }
    for (uint32_t i = 0; i <= image->count.levels; i++) {
        LIST_SORT(model->schedules[i].moments, compare_ticks);
    }
}

uint64_t qs_ticks_to_next_moment(const Schedule *schedule, uint64_t ticks) {
    uint64_t soonest = UINT64_MAX;
    for (uint32_t i = 0; i < schedule->periods.count; i++) {
        soonest = MIN(soonest, schedule->periods.items[i] - ticks % schedule->periods.items[i]);
    }
    for (uint32_t i = 0; i < schedule->moments.count; i++) {
        if (schedule->moments.items[i] > ticks) {
            return MIN(soonest, schedule->moments.items[i] - ticks);
        }
    }
    return soonest;
}

void qs_pack_clock(Packer *packer, const Schedule *schedule, uint64_t ticks) {
    uint32_t passed = 0;
    while (passed < schedule->moments.count && schedule->moments.items[passed] <= ticks) {
        passed++;
    }
    if (passed == schedule->moments.count) {
        uint64_t last = passed > 0 ? schedule->moments.items[passed - 1] : 0;
        ticks = last + (ticks - last) % MAX(schedule->cycle, 1);
    }
    begin_packing(packer);
    pack_detail(packer, (uint32_t)ticks);
    pack_detail(packer, (uint32_t)(ticks >> 32));
    packer->sketch = ticks == 0 ? 0 : passed;
}

uint64_t qs_ticks_to_next_event(const Model *model, const qs_Play *play) {
    const uint32_t scopes[] = {EVERYWHERE, current_level(play)};
    uint64_t soonest = UINT64_MAX;
    for (size_t i = 0; i < COUNT_OF(scopes); i++) {
        soonest = MIN(soonest, qs_ticks_to_next_moment(schedule_of(model, scopes[i]),
                                                       qs_scope_clock(play, scopes[i])));
    }
    for (uint32_t index = NONE; (index = qs_next_strand(play, index)) != NONE;) {
        const Run *run = run_at(play, index);
        uint32_t scope = model->image->triggers[run->trigger].scope;
        if (run->wait == WAIT_TIME && (scope == EVERYWHERE || scope == scopes[1]) &&
            bit_test(model->slice.has_future, run->address)) {
            soonest = MIN(soonest, MAX(run->due, qs_scope_clock(play, scope) + 1) -
                                       qs_scope_clock(play, scope));
        }
    }
    return soonest;
}

uint64_t qs_timing_of(const Model *model, const qs_Play *play) {
    const uint32_t scopes[] = {EVERYWHERE, current_level(play)};
    Packer *packer = &model->attempt->packer;
    uint64_t timing = 0;
    for (size_t i = 0; i < COUNT_OF(scopes); i++) {
        const Schedule *schedule = schedule_of(model, scopes[i]);
        uint64_t now = qs_scope_clock(play, scopes[i]);
        if (qs_ticks_to_next_moment(schedule, now) != UINT64_MAX) {
            qs_pack_clock(packer, schedule, now + qs_ticks_to_next_moment(schedule, now));
            timing = hash_add(timing, packer->words.items[0]);
        }
    }
    for (uint32_t index = NONE; (index = qs_next_strand(play, index)) != NONE;) {
        uint32_t address = run_at(play, index)->address;
        timing += bit_test(model->slice.has_future, address) ? hash_mix(address + 1) : 0;
    }
    return timing;
}
