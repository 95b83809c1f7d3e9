// Plays a script that was found step by step as a whole, with no help from the search.
#include "check/replay/replay.h"

#include "play/runner.h"
#include "runtime/step.h"

enum { MOST_ERRORS = 64 };

typedef struct Audience {
    Spy spy;
    Checker *checker;
    Rerun *rerun;
    uint32_t level; // of the route
    bool is_last_step;
} Audience;

static void notice(Spy *spy, SpyNotice notice) {
    Audience *audience = (Audience *)spy;
    if (notice.kind == NOTICE_START && audience->is_last_step) {
        bit_set(audience->rerun->last_triggers, notice.index);
    }
}

static void hear(void *context, const qs_Event *event) {
    Audience *audience = context;
    if (event->kind == QS_EVENT_ERROR && audience->rerun->errors.count < MOST_ERRORS) {
        qs_Event kept = *event;
        kept.text = qs_copy_text(&audience->checker->arena, slice_of(event->text));
        CHECK_PUSH(audience->checker, audience->rerun->errors, kept);
    }
}

// It is asked before each tick, and never says stop.
static bool trace_route(void *context) {
    Audience *audience = context;
    const qs_Play *play = audience->rerun->play;
    TileList *route = &audience->rerun->route;
    if (current_level(play) != audience->level && !audience->is_last_step) {
        audience->level = current_level(play);
        route->count = 0;
    }
    const World *world = audience->level == NONE ? NULL : world_of_level(play, audience->level);
    uint32_t slot = world_find(world, FIRST_PLAYER_ID);
    TilePoint tile = slot == NONE ? (TilePoint){0} : tile_of(world_position(world, slot));
    if (slot != NONE && (route->count == 0 || !same_tile(route->items[route->count - 1], tile))) {
        ARENA_PUSH(&audience->checker->report->arena, *route, tile);
    }
    return false;
}

bool qs_rerun(Checker *checker, const Playback *playback, Rerun *rerun) {
    const TextList *lines = &playback->replay->lines;
    *rerun = (Rerun){qs_new_play(checker), qs_new_play(checker),
                     .last_triggers = new_bits(&checker->arena, checker->image->count.triggers)};
    Audience audience = {{.notice = notice}, checker, rerun, NONE, lines->count == 0};
    qs_set_spy(rerun->play, &audience.spy);
    dice_of(rerun->play)->state = playback->replay->seed;
    unmute(rerun->play);
    Runner *runner = qs_runner_create(&(RunnerDef){.play = rerun->play,
                                                   .listener = {hear, .context = &audience},
                                                   .without_undo = true,
                                                   .allocator = checker->arena.allocator,
                                                   .must_stop = trace_route,
                                                   .stop_context = &audience});
    bool is_fine = qs_step_start(rerun->play) == QS_OK;
    qs_runner_flush(runner);
    qs_play_copy(rerun->before, rerun->play);
    audience.level = current_level(rerun->play);
    for (uint32_t i = 0; is_fine && i < lines->count; i++) {
        trace_route(&audience);
        if (i == playback->last_step_line) {
            qs_play_copy(rerun->before, rerun->play);
            audience.is_last_step = true;
        }
        is_fine = qs_runner_do(runner, lines->items[i]) != OUTCOME_FAILED;
    }
    trace_route(&audience);
    qs_runner_destroy(runner);
    qs_set_spy(rerun->play, NULL);
    return is_fine && (playback->ending != NONE || qs_play_hash(rerun->play) == playback->hash);
}

void qs_end_rerun(Checker *checker, Rerun *rerun) {
    qs_drop_play(checker, rerun->play);
    qs_drop_play(checker, rerun->before);
}
