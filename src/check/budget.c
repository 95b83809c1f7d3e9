// Time and memory. Nothing is refused memory for being over the bound: searches stop well before.
#include "check/checker.h"

#include <time.h>

// The rest is for a table that doubles, and for judging what was found.
static const double SHARE_OF_MEMORY = 0.6;

double qs_clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void *resize_and_count(void *context, void *block, size_t old_size, size_t new_size) {
    Checker *checker = context;
    void *resized = qs_resize(&(qs_Allocator){0}, block, old_size, new_size);
    if (resized || new_size == 0) {
        checker->bytes_used += new_size - old_size;
    } else {
        checker->stop = STOP_MEMORY;
        checker->gap = "the machine ran out of memory";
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
    checker->stop = checker->stop == STOP_ASKED ? STOP_ASKED : STOP_NONE;
}

bool qs_must_stop(Checker *checker) {
    double now = qs_clock_seconds();
    if (checker->def.progress && now >= checker->next_progress && checker->stop != STOP_ASKED) {
        checker->next_progress = now + 0.1;
        CheckProgress progress = {checker->report->engine, checker->evidence.states,
                                  now - checker->started};
        if (!checker->def.progress(checker->def.context, &progress)) {
            checker->stop = STOP_ASKED;
        }
    }
    if (checker->stop == STOP_NONE && now > checker->deadline) {
        checker->stop = STOP_TIME;
    }
    if (checker->stop == STOP_NONE &&
        (double)checker->bytes_used > SHARE_OF_MEMORY * 1048576 * (double)checker->def.megabytes) {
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
    play->output.muted = true;
    return checker->plays.items[checker->plays.count - 1] = play;
}

void qs_drop_plays(Checker *checker) {
    while (checker->plays.count > 0) {
        qs_play_destroy(checker->plays.items[--checker->plays.count]);
    }
}
