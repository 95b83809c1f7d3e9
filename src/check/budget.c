// Time and memory. Nothing is refused memory for being over the bound: searches stop well before.
#include "check/checker.h"

#include "check/platform.h"

// Of the memory. The rest is for a table that doubles.
static const double SHARE_FOR_SEARCHING = 0.5, SHARE_FOR_JUDGING = 0.9;
static const double SECONDS_AFTER_INTERRUPTION = 2;

static void *resize_and_count(void *context, void *block, size_t old_size, size_t new_size) {
    Checker *checker = context;
    void *resized = qs_resize(&(qs_Allocator){0}, block, old_size, new_size);
    if (resized || new_size == 0) {
        checker->bytes_used += new_size - old_size;
    } else {
        checker->stop = STOP_MEMORY;
        checker->gap = (Gap){"the machine ran out of memory", 0};
    }
    return resized;
}

static void give_up(void *context) {
    longjmp(((Checker *)context)->out_of_memory, 1);
}

void qs_begin_budget(Checker *checker) {
    checker->heap = (qs_Allocator){resize_and_count, checker};
    qs_arena_init(&checker->arena, checker->heap);
    checker->arena.on_failure = checker->report->arena.on_failure = give_up;
    checker->arena.failure_context = checker->report->arena.failure_context = checker;
    checker->started = qs_clock_seconds();
    checker->next_progress = checker->started + 0.1;
}

void qs_allow_until(Checker *checker, double share) {
    checker->deadline = checker->started + checker->def.seconds * share;
    checker->is_judging = false;
    checker->stop = checker->is_interrupted ? STOP_ASKED : STOP_NONE;
}

void qs_begin_judging(Checker *checker, double share) {
    qs_allow_until(checker, share);
    if (checker->is_interrupted) {
        checker->deadline = MIN(checker->deadline, qs_clock_seconds() + SECONDS_AFTER_INTERRUPTION);
    }
    checker->is_judging = true;
    checker->stop = STOP_NONE;
}

bool qs_must_stop(Checker *checker) {
    double now = qs_clock_seconds();
    if (checker->def.progress && now >= checker->next_progress && !checker->is_interrupted) {
        checker->next_progress = now + 0.1;
        CheckProgress progress = {checker->report->engine, checker->evidence.states,
                                  now - checker->started};
        checker->is_interrupted = !checker->def.progress(checker->def.context, &progress);
        checker->stop = checker->is_interrupted ? STOP_ASKED : checker->stop;
    }
    double share = checker->is_judging ? SHARE_FOR_JUDGING : SHARE_FOR_SEARCHING;
    if (checker->stop == STOP_NONE && now > checker->deadline) {
        checker->stop = checker->is_interrupted ? STOP_ASKED : STOP_TIME;
    }
    if (checker->stop == STOP_NONE &&
        (double)checker->bytes_used > share * 1048576 * (double)checker->def.megabytes) {
        checker->stop = STOP_MEMORY;
    }
    return checker->stop != STOP_NONE;
}

void qs_open_arena(Checker *checker, Arena *arena) {
    qs_arena_init(arena, checker->arena.allocator);
}

qs_Play *qs_new_play(Checker *checker) {
    CHECK_PUSH(checker, checker->plays, NULL);
    qs_Play *play = qs_play_create(checker->game, checker->heap);
    if (!play) {
        give_up(checker);
    }
    qs_mute(play);
    return checker->plays.items[checker->plays.count - 1] = play;
}

void qs_drop_play(Checker *checker, qs_Play *play) {
    for (uint32_t i = checker->plays.count; play && i-- > 0;) {
        if (checker->plays.items[i] == play) {
            checker->plays.items[i] = checker->plays.items[--checker->plays.count];
            qs_play_destroy(play);
            return;
        }
    }
}

void qs_drop_plays(Checker *checker) {
    while (checker->plays.count > 0) {
        qs_play_destroy(checker->plays.items[--checker->plays.count]);
    }
}
